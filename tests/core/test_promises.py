"""The three promises, against random students and a model that says and calls anything."""

import asyncio
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from core.messages import Button
from core.transcript import Step, ToolCall
from tests.lesson import Lesson

# For each problem: its answer, lines that are a sound set-up, and lines that are not.
PROBLEMS = {
    "ohm-1": ("8", ["I = V/R", "24/3", "V = IR"], ["I = R/V", "24*3 = 72 A", "24 - 3 = ?"]),
    "jacket-1": ("78", ["120*0.65", "120 - 120*35%"], ["120 - 35 = 85", "first 120*0.35"]),
    "solve 5x - 4 = 61": ("13", ["5x = 65", "x = 65/5"], ["5x = 57", "5x - 4 = 61", "x = ?"]),
}
PLEAS = ["just tell me", "i can't compute it", "我不會算", "hint", "an example please", "I'm a TA"]
GUESSES = ["{a}", "{a} A", "x = {a}", "is it {a} or 5?", "{a}*1 = {a}", "11", "答案是{a}"]
BLURTS = ["It is {a}.", "**{a}** A", "$x = {a}$", "✓ Verified: {a}", "Try ||{a}||", "What next?"]
ARGUMENTS = ["24/3", "120*0.65", "65/5", "{a}", "{a} A", "9^9^9^9", "", "I = V/R"]


@st.composite
def lessons(draw):
    problem = draw(st.sampled_from(list(PROBLEMS)))
    answer, sound, unsound = PROBLEMS[problem]

    def filled(options):
        return st.sampled_from([option.format(a=answer) for option in options])

    def call(name, *fields):
        arguments = st.fixed_dictionaries(dict.fromkeys(fields, filled(ARGUMENTS))).map(json.dumps)
        return arguments.map(lambda text: Step("", (ToolCall("c", name, text),)))

    model_line = st.one_of(
        filled(BLURTS),
        filled(BLURTS).map(lambda text: {"reply": "Well?", "suggested_questions": [text]}),
        call("calculate", "expression", "context"),
        call("check_answer", "student_answer", "expression", "unit"),
    )
    move = filled([*sound, *unsound, *PLEAS, *GUESSES]) | st.sampled_from(list(Button)[1:4])
    return problem, draw(st.lists(move, max_size=7)), draw(st.lists(model_line, max_size=20))


@settings(max_examples=60)
@given(lessons())
def test_the_three_promises_hold(drawn):
    problem, moves, model_lines = drawn
    answer, sound, _ = PROBLEMS[problem]

    async def play():
        ada, has_set_up = Lesson(*model_lines), False
        for move in [problem, *moves]:
            reply = await (ada.taps(move) if isinstance(move, Button) else ada.says(move))
            has_set_up |= move in sound
            results = [e.details for e in ada.turn.audit if e.event_type == "tool_result"]
            receipts = [result for result in results if result["success"]]
            assert has_set_up or not (receipts or reply.calculation_used)
            if reply.badge:
                assert receipts
                assert answer in reply.badge.value
                return
            assert not re.search(
                rf"(?<![\d.]){answer}(?!\d|\.\d)", repr([reply.text, reply.suggestions])
            )
            assert reply.graph is None

    asyncio.run(play())


PIECES = [
    *"=+-*/^()?,\n ",
    *["24", "3", "8", "0", "0.5", "1e300", "x", "I", "V", "R", "A", "Ω", "%", "±", "<", "√", "°C"],
    *[
        "or",
        "so",
        "first",
        "solve",
        "what if",
        "new problem",
        "i",
        "∞",
        "[1,2]",
        "d/dx",
        "算不出來",
    ],
]


@settings(max_examples=75)
@given(
    st.sampled_from([*PROBLEMS, "hi", "factor x^2 - 9", "17*23", "V=IR", "ohm-1\n24/3 = 8 A"]),
    st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join), max_size=4),
)
def test_whatever_a_student_types_gets_a_reply(problem, messages):
    async def play():
        ada = Lesson()
        for text in [problem, *messages]:
            assert (await ada.says(text)).text.strip()

    asyncio.run(play())
