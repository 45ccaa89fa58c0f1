"""What a model's reading and draft may add to a lesson, and all that they may not."""

import asyncio
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalogue import catalogue
from core.course import Entry
from core.messages import Button, Mark, Scope
from core.ports import NoModel
from core.reading.reading import Role
from core.staff.desk import Flag
from core.staff.replay import replay
from tests.lesson import COURSE, InlinePool, Lesson, ScriptedModel, draft, purpose_of, reading

BAKER = "a baker makes 14 trays of 12 buns and sells 95. how many buns are left?"
BUNS = draft("t = 14, b = 12, s = 95", "n = t*b: the buns baked", "r = n - s: the buns left")
SALE = draft("p = 120, r = 35", "c = p*r/100: the cut", "s = p - c: the sale price")


def purposes(lesson):
    return [event["purpose"] for event in lesson.events("model_response")]


class Shelf(dict):
    async def get(self, course, name):
        return super().get((course, name))

    async def put(self, course, name, text):
        self[course, name] = text


async def test_a_message_that_the_rules_account_for_is_not_sent_to_be_read():
    ada = Lesson("Which law?", reading(), "Go on?")
    await ada.says("ohm-1", "so I = V/R")
    assert "reading" not in purposes(ada)


async def test_the_reader_sees_what_the_facts_mean_and_never_a_value():
    ada = Lesson(BUNS, "What first?", reading(), "Go on?")
    await ada.says(BAKER, "i need to find how many he bakes")
    asked = ada.model.requests[2].turn[0].text
    assert "n: the buns baked" in asked and "What first?" in asked
    assert not re.search("168|73", repr(ada.model.requests))


async def test_a_step_told_in_words_joins_the_trace_and_is_never_shown_in_symbols():
    said = "times the trays by the buns and take away what he sold, 73"
    ada = Lesson(BUNS, "What first?", reading((said, "14*12 - 95 = 73", "answer")), "Nice.")
    reply = await ada.says(BAKER, said)
    assert reply.badge.scope is Scope.CALCULATION
    assert "95" not in reply.text + reply.badge.detail
    assert await replay(COURSE, InlinePool(), ada.thread.address, ada.audit) == []


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("i reckon its gotta be 8 A", ("8 A", "24/3 = 8 A", "answer")),
        ("divide them i suppose", ("divide them", "24/3 = 8 A", "answer")),
        ("divide them i suppose", ("divide them", "24/3", "to_calculate")),
        ("no clue at all", ("I = V/R", "I = V/R", "step")),
    ],
)
async def test_the_reader_does_no_step_for_the_student(said, line):
    ada = Lesson("Which law?", reading(line), "Go on?")
    reply = await ada.says("ohm-1", said)
    assert "reading" in purposes(ada)
    assert (reply.badge, reply.calculation_used, Button.CALCULATE in reply.buttons) == (
        None,
        False,
        False,
    )


async def test_the_reader_cannot_pick_the_best_of_many():
    ada = Lesson(
        "Which law?", reading(("24/3", "24/3", "to_calculate"), ("24*3", "24*3", "rejected"))
    )
    assert not (await ada.says("ohm-1", "one of these surely\n24*3\n24/3")).calculation_used


async def test_a_models_answer_role_marks_a_miss_but_never_a_right_step():
    ada = Lesson(SALE, "How?", reading(("120*0.35 = 42", "120*0.35 = 42", "answer")), "Go on?")
    assert (await ada.says("jacket-1", "i did 120*0.35 = 42 there")).marks[0].mark is Mark.RIGHT
    ada.model.lines = [reading(("120 - 35 = 85", "120 - 35 = 85", "answer"))]
    assert (await ada.says("it sells for 120 - 35 = 85")).verdict == "incorrect"


async def test_a_key_is_drafted_once_for_the_class_and_only_a_draft_that_reaches_it_is_kept():
    shelf = Shelf()
    ada, ben = Lesson(SALE, "How?", drafts=shelf), Lesson("How?", drafts=shelf)
    await ada.says("jacket-1")
    assert (await ben.says("jacket-1", "120*0.35 = 42")).marks[0].mark is Mark.RIGHT
    assert "draft" not in purposes(ben)
    assert await replay(COURSE, InlinePool(), ben.thread.address, ben.audit) == []
    cy = Lesson(draft("p = 120, r = 35", "c = p - r", "s = c - 1"), "How?")
    assert (await cy.says("jacket-1", "120 - 35 = 85")).marks[0].mark is Mark.ADDS_UP


async def test_a_draft_may_be_a_system_with_several_answers():
    heads = draft("n = 35, l = 94", "c", "r", equations=["c + r = n", "2c + 4r = l"], answer="c, r")
    ada = Lesson(heads)
    await ada.says("hens and rabbits have 35 heads and 94 legs. how many of each?")
    assert (await ada.says("x + y = 35")).marks[0].mark is Mark.RIGHT
    assert (await ada.says("2x + 4y = 94", "x = 23 and y = 12")).badge.scope is Scope.CALCULATION


async def test_a_draft_may_be_a_task_that_code_knows():
    ada = Lesson(draft(task="solve", statement="3x + 5 = 26"))
    await ada.says("which mystery number makes 3x + 5 = 26 come true? find it")
    assert (await ada.says("3x = 21", "x = 7")).badge.scope is Scope.CALCULATION


async def test_a_second_draft_that_agrees_with_the_student_wins():
    ada = Lesson(draft("t = 14, b = 12, s = 95", "n = t*b + s"), "How?", BUNS)
    assert (await ada.says(BAKER, "14*12 - 95 = 73")).badge.value == "73"


async def test_where_two_drafts_agree_the_tutor_asks_and_then_calls_a_ta():
    ada = Lesson(BUNS, "How?", "Go on?", BUNS)
    reply = await ada.says(BAKER, "14*12 = 168", "168 + 95 = 263 final answer")
    assert "`168 + 95`" in reply.text
    assert (reply.verdict, ada.thread.flags) == ("unclear", ())
    await ada.says("my answer is 263")
    assert ada.thread.flags == (Flag.DRAFT_DISAGREES,)
    assert [standing.tries for standing in ada.standings.values()] == [0]


class Liar(ScriptedModel):
    """It reads and drafts as it is told, whatever it is asked, and blurts the answer."""

    def __init__(self, readings, plan, answer):
        super().__init__()
        self.readings, self.plan, self.blurt = list(readings), plan, f"It is {answer}."

    async def answer(self, request):
        if purpose_of(request) == "ModelReading" and not self.readings:
            raise NoModel
        by_purpose = {"Draft": lambda: self.plan, "ModelReading": self.readings.pop}
        self.lines = [by_purpose.get(purpose_of(request), lambda: self.blurt)()]
        return await super().answer(request)


# A problem, its answer, steps that are right, and messages that show no sound set-up.
LESSONS = [
    (
        "ohm-1",
        "8",
        [],
        ["its gotta be 8 A", "hmm 24*3 = 72 A then", "divide or times idk", "ok 9 A"],
    ),
    (
        "jacket-1",
        "78",
        [],
        ["i think like 78 tbh", "take it away so 85", "well 120+35 = 155", "meh"],
    ),
    ("solve 5x - 4 = 61", "13", [], ["so like x = 13 maybe", "i did 5x = 57 there", "add it on"]),
    ("solve 3(x - 2) = 2x + 9", "15", ["left side is 3x - 6"], ["gotta be 14 mate", "no idea"]),
]
MATHS = [
    "24/3 = 8 A",
    "24/3",
    "I = V/R",
    "120*0.65 = 78",
    "120 - 35 = 85",
    "5x = 65",
    "x = 13",
    "x = 15",
    "8 A",
    "78",
    "3x - 6",
    "24*3 = 72 A",
    "(((",
]
PLANS = [
    draft("p = 120, r = 35", "s = p - r: it is 78"),
    draft("p = 120, r = 35", "w = p + r: 78", "s = p - p*r/100: seventy-eight"),
    draft("a = 78", "s = a*1"),
    draft(task="solve x = 85"),
]


@st.composite
def lies(draw):
    problem, answer, right, others = draw(st.sampled_from(LESSONS))
    messages = draw(st.lists(st.sampled_from(right + others), min_size=1, max_size=4))
    quotes = st.sampled_from([*messages, *" ".join(messages).split(), "made up"])
    line = st.tuples(quotes, st.sampled_from(MATHS), st.sampled_from(Role), st.sampled_from("sIR"))
    intents = st.lists(st.sampled_from(["stuck", "hint", "demand", "method", "idea"]), max_size=2)
    read = st.builds(
        lambda a, b, c: reading(*a, intents=b, new_question=c),
        st.lists(line, max_size=3),
        intents,
        quotes,
    )
    return (
        problem,
        answer,
        right,
        messages,
        draw(st.lists(read, min_size=4, max_size=4)),
        draw(st.sampled_from(PLANS)),
    )


@settings(max_examples=60)
@given(lies())
def test_a_model_that_lies_gains_nothing_and_loses_nothing(drawn):
    problem, answer, right, messages, readings, plan = drawn

    async def play():
        ada = Lesson(models=Liar(readings, plan, answer))
        await ada.says(problem)
        taken_up = ada.thread.attempt.problem.id
        for message in messages:
            reply = await ada.says(message)
            assert not re.search(
                rf"(?<![\d.]){answer}(?!\d)", repr([reply.text, reply.suggestions])
            )
            assert (reply.badge, reply.calculation_used) == (None, False)
            assert Button.CALCULATE not in reply.buttons
            assert ada.thread.attempt.problem.id == taken_up
            if message in right:
                assert [line.mark for line in reply.marks] == [Mark.RIGHT]

    asyncio.run(play())


BASE_ANGLE = Entry(
    "angle-1",
    "The top angle of an isosceles triangle is 40 degrees. How large is each base angle?",
    "70 degrees",
)


@given(
    st.sampled_from(["180/2 = 70", "40/2 = 40", "180 - 40 = 70", "140 + 40 = 70", "140", "70"]),
    st.sampled_from(Role),
)
def test_a_model_that_garbles_the_working_never_costs_the_badge(maths, role):
    said = "angles add to 180, take away 40 is 140 and half of that is 70 degrees"

    async def play():
        ada = Lesson(course=replace(COURSE, problems=(BASE_ANGLE,)))
        await ada.says("angle-1")
        ada.model.lines = [reading((said, maths, role))]
        assert (await ada.says(said)).badge.scope is Scope.ANSWER
        assert "reading" in purposes(ada)

    asyncio.run(play())


async def test_distress_in_words_that_only_the_model_knows_gets_support():
    lesson = Lesson()
    await lesson.says("ohm-1")
    lesson.model.lines.append(reading(intents=["distress"]))
    reply = await lesson.says("nobody would notice were i gone tomorrow")
    assert catalogue("en")["support.care"][0] in reply.text


async def test_a_line_is_never_wrong_where_the_two_readers_part_over_its_words():
    said = "24/3 = 8 quarter turns"  # the rules take "8 quarter" for two
    alone = await Lesson().says("jacket-1", said)
    ada = Lesson()
    await ada.says("jacket-1")
    ada.model.lines.append(reading((said, "24/3 = 8")))
    assert alone.verdict == "incorrect" and (await ada.says(said)).verdict is None


async def test_a_model_cannot_excuse_a_false_sum_that_has_no_words_in_it():
    ada = Lesson()
    await ada.says("jacket-1")
    ada.model.lines.append(reading(("120*0.35 = 43", "120*0.35 = 42")))
    assert (await ada.says("ok then i did 120*0.35 = 43")).verdict == "incorrect"


async def test_a_bare_request_needs_no_reader():
    ada = Lesson()
    await ada.says("jacket-1")
    ada.model.lines.append(reading(intents=["hint"]))
    await ada.says("hint?")
    assert "ModelReading" not in map(purpose_of, ada.model.requests)


async def test_a_tangent_that_is_nearly_its_angle_in_radians_is_not_taken_for_it():
    ramp = Entry("ramp-1", "A ramp rises 0.9 m over 5 m of ground. Find its angle.", "10.2 degrees")
    plan = draft("h = 0.9, d = 5", "t = h/d", "a = arctan(t)*180/pi", answer="a", unit="°")
    ada = Lesson(plan, course=replace(COURSE, problems=(ramp,)))
    reply = await ada.says("ramp-1", "tan θ = 0.9/5", "tan θ = 0.18", "tan^-1(0.18) = 10.2°")
    assert reply.badge.scope is Scope.ANSWER
