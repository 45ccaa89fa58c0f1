from dataclasses import replace

from core.staff.cards import card_view
from tests.lesson import OHM, WITH_TAS, Lesson


async def test_the_card_shows_the_numbers_that_the_student_has():
    ada = Lesson(course=replace(WITH_TAS, problems=(replace(OHM, vary=True),)))
    for text in ("ohm-1", "practice"):
        await ada.says(text)
        card = "\n".join(text.words for text in card_view(ada.course, ada.turn.card).text)
        assert ada.thread.attempt.problem.text in card.splitlines() and OHM.text not in card
        assert f"this student's numbers: {ada.thread.attempt.problem.answer}" in card
