"""What a front-end says for a student must mean to the tutor what the student chose."""

from dataclasses import replace

import pytest

from bot.wording import request_for
from core.catalogue import languages, say
from core.course import Entry
from tests.lesson import COURSE, OHM, Lesson


@pytest.mark.parametrize("id", ["2", "2b", "3.1", "Q7", "speed", "lamp-1"])
async def test_a_picked_problem_starts_even_while_another_is_open(id):
    picked = Entry(id, "A cat runs 15 m in 4 s. What is its speed?", "3.75 m/s")
    on_the_page = [say(language, "page.pick-problem", id=id) for language in languages()]
    for words in (request_for(picked), *on_the_page):
        ada = Lesson(course=replace(COURSE, problems=(OHM, picked)))
        assert (await ada.says(OHM.id, words)).problem_id == id, words
