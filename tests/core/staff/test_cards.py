from dataclasses import replace
from types import SimpleNamespace

from core.staff.calling import holder
from core.staff.cards import card_view, doubt_view
from core.staff.desk import Dissent
from core.staff.views import Summons
from tests.lesson import OHM, WITH_TAS, Lesson


async def test_the_card_shows_the_numbers_that_the_student_has():
    ada = Lesson(course=replace(WITH_TAS, problems=(replace(OHM, vary=True),)))
    for text in ("ohm-1", "practice"):
        await ada.says(text)
        card = "\n".join(text.words for text in card_view(ada.course, ada.turn.card).text)
        assert ada.thread.attempt.problem.text in card.splitlines() and OHM.text not in card
        assert f"this student's numbers: {ada.thread.attempt.problem.answer}" in card


def test_a_value_for_a_students_own_numbers_is_not_offered_as_the_keys():
    def actions(entry):
        course = replace(WITH_TAS, problems=(entry,))
        view = doubt_view(course, Dissent(entry.id, "I = 36/6", "6 A"), 3, Summons())
        return [button.action for button in view.buttons]

    assert actions(OHM) == ["use-answer", "correct-entry"]
    assert actions(replace(OHM, vary=True)) == ["correct-entry"]


def test_a_student_whose_ta_has_left_the_staff_notifies_the_others():
    course = replace(WITH_TAS, ta_channel="C1", staff=("U1", "U2"))
    notes = [SimpleNamespace(student_said="Hello?")]
    for held_by, called in ("slack-U1", ("U1",)), ("slack-U3", ("U1", "U2")):
        assert holder(course, SimpleNamespace(holder_id=held_by), notes) == Summons(called)
