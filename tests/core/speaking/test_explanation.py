"""The tutor answers the question that was asked."""

from dataclasses import replace

from core.course import Entry
from core.passage import Passage
from tests.lesson import COURSE, Lesson

TRIANGLE = Entry(
    "tri-1", "A triangle has sides of 5 cm, 5 cm and 8 cm. What kind is it?", "isosceles"
)
WORKED = Passage("By Ohm's law, 24 V across 3 Ω drives 8 A.", "circuits.md, Examples")
IDEA = Passage("Ohm's law says that push is flow times narrowness.", "circuits.md, Ohm's law")


class Notes:
    def __init__(self, *passages):
        self.passages = passages

    async def find(self, course, question):
        return self.passages if "ohm" in question else ()


async def test_a_rule_is_explained_in_mid_problem_with_no_model():
    ada = Lesson()
    reply = await ada.says("differentiate (3x+1)^5", "whats the chain rule")
    assert reply.text.startswith("**Chain rule**")
    assert (await ada.says("15(3x+1)^4")).badge


async def test_a_question_that_names_an_operation_is_not_taken_for_work():
    reply = await Lesson().says("ohm-1", "how do i divide fractions")
    assert "upside down" in reply.text


async def test_with_nothing_to_offer_it_says_so_and_gives_a_hint():
    reply = await Lesson().says("ohm-1", "what is a flibbertigibbet")
    assert "no explanation" in reply.text and "Which law links" in reply.text


async def test_plain_confusion_gets_a_hint_and_no_apology():
    reply = await Lesson().says("ohm-1", "i dont get it")
    assert "no explanation" not in reply.text and "Which law links" in reply.text


async def test_a_term_is_defined_alike_whether_or_not_it_is_the_answer():
    course = replace(COURSE, problems=(TRIANGLE,))
    right = await Lesson(course=course).says("tri-1", "what does isosceles mean")
    wrong = await Lesson(course=course).says("tri-1", "what does scalene mean")
    assert right.text == wrong.text and "two equal sides" in right.text


async def test_the_notes_are_quoted_with_their_source_but_never_a_worked_answer():
    reply = await Lesson(notes=Notes(WORKED, IDEA)).says("ohm-1", "whats ohms law")
    assert IDEA.text in reply.text and IDEA.source in reply.text
    assert "8 A" not in reply.text


async def test_a_model_is_told_the_passage_and_never_the_worked_answer():
    ada = Lesson(notes=Notes(WORKED, IDEA))
    await ada.says("ohm-1")
    ada.model.lines.append("Your notes call it push and flow. Which is which here?")
    await ada.says("whats ohms law")
    told = ada.model.requests[-1].turn[0].text
    assert IDEA.text in told and IDEA.source in told and "8 A" not in told


async def test_a_count_in_a_question_is_no_guess():
    reply = await Lesson().says("ohm-1", "my friend said use difference of 2 squares whats that")
    assert reply.text.startswith("**Difference of two squares**")
