"""Worked twins: as a student meets them, and as the marker sees them."""

import re
from dataclasses import replace
from itertools import count
from math import inf
from random import Random

import pytest

from core.course import Entry
from core.guard import leaks
from core.messages import Mark, Scope
from core.problem import Problem
from core.teaching import examples
from tests.lesson import COURSE, JACKET, OHM, Lesson, draft

ASK = "can I see a similar example?"
SALE = draft("c = 120, p = 35", "d = c*p/100: the discount", "s = c - d: the sale price")
QUESTIONS = (
    lambda a, b, c: f"solve {a + b}(x - {a}) = {a}x + {b * (c + 20) - (a + b) * a + 200 * b}",
    lambda a, b, c: f"solve {a} - {b}x > {a + b * c}",
    lambda a, b, c: f"solve x^2 + {c}x - {(a + 9) * (a + 9 + c)} = 0",
    lambda a, b, c: f"solve x + y = {2 * a + 3 * b}, x - y = {b}",
    lambda a, b, c: f"expand (x + {a})(x - {a + b})",
    lambda a, b, c: f"differentiate ({a}x + {b})^4",
    lambda a, b, c: f"work out {a}/11 + {b}/13",
    lambda a, b, c: f"find the distance between ({a}, {b}), ({a + 3 * c}, {b + 4 * c})",
    lambda a, b, c: f"simplify y^{a} * y^{b}",
    lambda a, b, c: "balance CH4 + O2 -> CO2 + H2O",
)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(examples, "SECONDS", inf)


def lines_of(reply):
    return re.findall(r"`([^`]+)`$", reply.text.split("\n\n")[-2], re.MULTILINE)


@pytest.mark.parametrize("seed", range(len(QUESTIONS)))
async def test_a_twins_lines_earn_its_badge_and_never_give_the_students_answer(seed):
    question = QUESTIONS[seed](*Random(seed).sample(range(2, 10), 3))
    ada = Lesson()
    reply = await ada.says(question, ASK)
    problem = ada.thread.attempt.problem
    assert not leaks(problem.answer, [problem.text], reply.text)

    shown = next(examples.worked_twins(problem, after=ada.thread.attempt.twins_used - 1))
    assert lines_of(reply) == [step.maths for step in shown.steps]
    assert shown.twin.answer != problem.answer
    bo = Lesson()
    await bo.says(shown.twin.text)
    replies = [await bo.says(line) for line in lines_of(reply)]
    assert {line.mark for each in replies for line in each.marks} == {Mark.RIGHT}
    assert bo.thread.attempt.earned


@pytest.mark.parametrize("seed", range(4))
async def test_a_formulas_twin_is_true_and_has_another_answer(seed):
    ohms, amps = Random(seed).sample(range(2, 13), 2)
    text = f"A {ohms * amps} V battery is connected across a {ohms} Ω resistor. What current flows?"
    givens = {"V": f"{ohms * amps} V", "R": f"{ohms} Ω"}
    entry = replace(OHM, text=text, answer=f"{amps} A", givens=givens)
    reply = await Lesson(course=replace(COURSE, problems=(entry,))).says("ohm-1", ASK)
    volts, other = re.search(r"(\d+) V battery .* (\d+) Ω", reply.text).groups()
    assert int(volts) / int(other) != amps
    assert lines_of(reply) == [f"I = {volts}/{other} = {int(volts) / int(other):g} A"]


async def test_code_says_a_drafts_twin_below_the_models_words():
    ada = Lesson(SALE, "What does the cut take off?", "Of course.")
    await ada.says(JACKET.id)
    ada.model.lines[:] = ["Of course."]
    reply = await ada.says(ASK)
    assert reply.text.startswith("Of course.\n\nHere is the same kind of problem")
    assert "Find the discount: `" in reply.text
    assert not leaks(JACKET.answer, [JACKET.question], reply.text)


async def test_asking_again_brings_another_until_there_are_no_more():
    ada = Lesson()
    await ada.says("ohm-1")
    texts = [(await ada.says(ASK)).text for _ in range(examples.MOST_TWINS + 1)]
    shown = [re.search("`.*`", text)[0] for text in texts if "**Example:**" in text]
    assert len(set(shown)) == len(shown) > 1
    assert texts[-1].startswith("I have no more worked examples")


async def test_a_variants_example_says_what_was_changed():
    reply = await Lesson().says("ohm-1", "I = 24/3 = 8 A", "what if V = 60 V", ASK)
    assert "`V = 60 V`" in reply.text
    assert lines_of(reply)[0].startswith("I = 60/")


async def test_with_no_example_the_tutor_says_so_and_then_helps():
    reply = await Lesson().says(JACKET.id, ASK)
    assert re.match(r"I can't make a worked example for this problem\. \w", reply.text)


async def test_an_example_is_in_the_students_language():
    reply = await Lesson().says("因式分解 x^2 + 7x + 12", "有類似的例題嗎？")
    assert "**例題：**" in reply.text
    assert not re.search("[a-z]{3}", reply.text)


async def test_a_twins_answer_earns_nothing_on_the_students_problem():
    ada = Lesson()
    (line,) = lines_of(await ada.says("ohm-1", ASK))
    assert (await ada.says(line)).badge is None
    assert (await ada.says("I = 24/3 = 8 A")).badge.scope is Scope.ANSWER


async def test_a_method_that_does_not_suit_is_never_shown():
    reply = await Lesson().says("convert 20 °C to °F", ASK)  # no one number multiplies it
    assert reply.text.startswith("I can't make a worked example")


def test_the_search_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(examples, "SECONDS", 0)
    monkeypatch.setattr(examples, "process_time", count().__next__)
    assert len(list(examples.worked_twins(Problem.from_entry(OHM)))) <= 1


async def test_a_story_that_counts_whole_things_says_which_way_to_round():
    buses = Entry("bus", "230 pupils go on a trip. A bus holds 42. How many buses?", "6 buses")
    plan = draft("p = 230, c = 42", "b = ceil(p/c): the buses")
    reply = await Lesson(plan, course=replace(COURSE, problems=(buses,))).says("bus", ASK)
    assert re.search(r"≈ (\d+)\.\d+`\nRound up.*`\d+ buses`", reply.text)
