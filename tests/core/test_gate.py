from itertools import product

import pytest

from core.gate import GATE, Calculator, Move, Setup, decide
from tests.lesson import Lesson

A_LESSON_FOR_EACH_ROW = {
    (Setup.MISSING, Move.CLAIMS): ["ohm-1", "8 A?"],
    (Setup.MISSING, None): ["ohm-1", "I understand it, I promise"],
    (Setup.UNSOUND, None): ["ohm-1", "I = R/V"],
    (Setup.UNDECIDED, None): ["ohm-1", "I would divide them"],
    (Setup.SOUND, Move.CLAIMS): ["ohm-1", "24/3 = 6 A"],
    (Setup.SOUND, Move.IS_STUCK): ["ohm-1", "24/3 = ?"],
    (Setup.SOUND, None): ["ohm-1", "I = V/R"],
    (Setup.NOT_NEEDED, Move.CLAIMS): ["what is 17*23", "381"],
    (Setup.NOT_NEEDED, Move.WORKS): ["what is 17*23", "17*20 = 340"],
    (Setup.NOT_NEEDED, None): ["what is 17*23"],
}


@pytest.mark.parametrize("row", GATE, ids=str)
async def test_a_student_can_reach_every_row(row):
    lesson = Lesson()
    await lesson.says(*A_LESSON_FOR_EACH_ROW[row])
    gate = lesson.events("gate")[-1]
    assert gate["setup"] is row[0]
    assert decide(gate["setup"], gate["move"], paused=False) is GATE[row]


@pytest.mark.parametrize(("setup", "move"), list(product(Setup, Move)))
def test_only_a_sound_setup_lets_the_calculator_give_a_value(setup, move):
    calculator = decide(setup, move, paused=False).calculator
    assert setup is Setup.SOUND or calculator not in (Calculator.OPEN, Calculator.CALCULATES)
    assert decide(setup, move, paused=True).calculator is Calculator.LOCKED
