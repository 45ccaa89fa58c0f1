from dataclasses import replace

from bot.slack.desk.layout import card_message
from tests.lesson import OHM, WITH_TAS, Lesson
from tests.standins.slack.rules import shown


async def test_the_card_shows_the_numbers_that_the_student_has():
    ada = Lesson(course=replace(WITH_TAS, problems=(replace(OHM, vary=True),)))
    for text in ("ohm-1", "practice"):
        await ada.says(text)
        card = shown(card_message(ada.course, ada.turn.card))
        assert ada.thread.attempt.problem.text in card.splitlines() and OHM.text not in card
