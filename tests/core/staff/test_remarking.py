from dataclasses import replace

import pytest

from core.course import Entry
from core.messages import Act, KeyChange, Scope, Unreact
from core.reading.intents import has_intent
from core.reading.reading import Intent
from core.staff.desk import Flag, Status
from core.staff.replay import replay
from core.staff.story import tell
from tests.lesson import COURSE, JACKET, OHM, WITH_TAS, InlinePool, Lesson

WRONG = Entry(OHM.id, OHM.text, "72 A")


def lesson(*problems, course=WITH_TAS):
    return Lesson(course=replace(course, problems=problems or (WRONG, JACKET)))


async def mended(ada, *entries):
    entries = entries or (OHM,)
    ada.course = replace(ada.course, problems=entries)
    ada.now += 9000
    return await ada.does(KeyChange(f"key-{ada.now}", tuple(entry.id for entry in entries)))


async def test_a_student_who_was_right_gets_the_badge_as_of_then_and_only_once():
    ada = lesson()
    await ada.says("ohm-1", "I = 24/3 = 9 A")
    ada.now = right_at = ada.now + 60
    await ada.says("I = 24/3 = 8 A, final answer")
    ada.now += 60
    await ada.says(*["the answer is 24/3 = 8 A"] * 5, "the key is wrong")
    assert ada.standings["ohm-1"].paused_until and Flag.KEY_DISPUTED in ada.thread.flags

    reply = await mended(ada)
    assert "your work was right" in reply.text and reply.badge.value == "8 A"
    assert reply.react_to.id == "3" and ada.turn.card.status is Status.SOLVED
    standing = ada.standings["ohm-1"]
    assert (standing.badge, standing.earned_at) == (Scope.ANSWER, right_at)
    assert (standing.tries, standing.paused_until) == (1, 0)  # the slip is still theirs
    assert "earned the badge" in ada.turn.note.remark
    assert "marked again: ohm-1" in tell(ada.audit)

    assert await mended(ada) is None
    assert (ada.turn.standings, ada.turn.note) == ({}, None)
    differences = await replay(ada.course, InlinePool(), ada.thread.address, ada.audit)
    assert "answer badge" in differences[1].now


@pytest.mark.parametrize(
    "work", [["8 A"], ["I = 24 + 3 = 27 A"], ["my friend got 8 A"], ["I = 24/3 = 9 A"]]
)
async def test_a_guess_or_wrong_work_earns_nothing_and_costs_nothing(work):
    ada = lesson()
    await ada.says("ohm-1", *work)
    before = dict(ada.standings)
    assert await mended(ada) is None
    assert ada.standings == before


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("Which is prime? A) 4 B) 6 C) 7", "B", "C"),
        ("Which part of a cell makes its proteins?", "nucleus", "ribosome"),
        ("Expand (x + 1)^2", "x^2 + 1", "x^2 + 2x + 1"),
    ],
)
async def test_other_kinds_of_answer_are_judged_as_under_a_key_that_was_right(text, wrong, right):
    ada, ben = lesson(Entry("k-1", text, wrong)), lesson(Entry("k-1", text, right))
    said = right if "x" in right else f"the answer is {right} because the others do not match"
    await ada.says("k-1", said)
    assert (await mended(ada, *ben.course.problems)).badge == (await ben.says("k-1", said)).badge
    assert ada.standings["k-1"].badge


async def test_a_student_with_numbers_of_their_own_is_marked_on_those():
    ada = lesson(replace(OHM, answer="72 A", solution="I = V * R", vary=True))
    await ada.says("ohm-1")
    own = ada.thread.attempt.problem
    volts, ohms = (int(own.givens[name].split()[0]) for name in "VR")
    assert (volts, ohms) != (24, 3)
    assert not (await ada.says(f"I = {volts}/{ohms} = {volts / ohms:.4g} A")).badge
    assert (await mended(ada, replace(OHM, vary=True))).badge.value == f"{volts / ohms:.4g} A"
    assert ada.thread.attempt.problem.text == own.text


async def test_work_that_was_set_aside_long_ago_is_marked_too():
    others = [
        Entry(f"sum-{n}", f"Tom has {n} figs and eats 1. How many are left?", str(n - 1))
        for n in range(11, 17)
    ]
    ada = lesson(WRONG, *others)
    await ada.says("ohm-1", "I = 24/3 = 8 A", *(entry.id for entry in others))
    assert (await mended(ada, OHM, *others)).problem_id == "ohm-1"
    assert ada.thread.attempt.problem.id == "sum-16" and not ada.thread.attempt.earned


async def test_a_badge_on_the_old_answer_stays_until_staff_withdraw_it():
    ada = lesson()
    await ada.says("ohm-1", "I = 24*3 = 72 A", "jacket-1", "120 * 0.65 = 78")
    assert await mended(ada, OHM, JACKET) is None and ada.standings["ohm-1"].badge

    reply = await ada.does(replace(ada.action(Act.WITHDRAW), problem="ohm-1"))
    assert "withdrawn the badge for ohm-1" in reply.text
    assert [each.post.id for each in ada.turn.outgoing if isinstance(each, Unreact)] == ["2"]
    assert [each.badge for each in ada.standings.values()] == [None, Scope.ANSWER]
    assert (await ada.says("ohm-1", "I = 24/3 = 8 A")).badge


async def test_a_badge_that_staff_withdrew_does_not_come_back():
    ada = lesson(replace(WRONG, answer="8 A"))
    await ada.says("ohm-1", "I = 24/3 = 8 A")
    await ada.ta(Act.WITHDRAW, "Copied.")
    assert await mended(ada) is None


async def test_a_student_who_disputes_the_key_reaches_a_ta_or_is_told_whom_to_ask():
    ada, ben = lesson(), lesson(course=COURSE)
    assert "我已經請助教" in (await ada.says("ohm-1", "解答是不是錯了？")).text
    assert ada.turn.note.flag is Flag.KEY_DISPUTED and "key is wrong" in ada.turn.note.summary
    assert "to your teacher" in (await ben.says("ohm-1", "I think the answer key is wrong")).text


DISPUTES = ["ur answer is wrong", "the key must be wrong", "is the key wrong?", "你改錯了吧"]
DISPUTES += ["theres a mistake in the answer key", "the key for Q3 isn't right", "標準答案有誤"]
OTHERS = ["my answer is wrong", "the key step is dividing", "the monkey is off", "我的答案錯了"]
OTHERS += ["why is the answer wrong", "我的解答哪裡錯", "is my solution wrong"]


@pytest.mark.parametrize("text", DISPUTES + OTHERS)
def test_doubting_ones_own_answer_is_no_dispute(text):
    assert has_intent(Intent.DISPUTE, text) is (text in DISPUTES)
