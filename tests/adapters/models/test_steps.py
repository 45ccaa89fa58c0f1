import json

import pytest

from adapters.models.failure import ModelFailure
from adapters.models.steps import checked_step
from core.transcript import ToolCall
from tests.adapters.models.talking import TOOLS


@pytest.mark.parametrize(
    "text",
    [
        "<think>3 A</think>\nWhich law?",
        "3 A\n</think>\nWhich law?",
        "Which law? <think>3 A",
        "Which <THINKING>3\nA</THINKING>law?<think>3 A</think>",
        "[THINK]3 A[/THINK]Which law?",
    ],
)
def test_thoughts_are_removed(text):
    assert checked_step(text, (), None, TOOLS).text == "Which law?"


@pytest.mark.parametrize("quote", ["<think>", "</think> 3", '"<think>2</think>"', "[THINK] \\"])
@pytest.mark.parametrize(
    "around",
    [
        "JSON",
        "<think>They wrote </think>, oddly.</think>\nJSON",
        'Perhaps {"quote": "3 A</think>JSON',
        '{"quote": "3 A"} or not</think>JSON',
        "JSON <think>3 A</think>",
    ],
)
def test_a_tag_inside_a_json_string_is_only_text(around, quote):
    reply = json.dumps({"lines": [{"quote": quote}]})
    assert checked_step(around.replace("JSON", reply), (), None, ()).text == reply


def test_so_it_is_in_a_fence_and_beside_a_stray_backslash():
    reply = '```json\n{"quote": "\\sqrt{4} <think>"}\n```'
    assert checked_step(f"<think>2</think>{reply}", (), None, ()).text == reply


WRITTEN_CALLS = [
    '<tool_call>\n{"name": "calculate", "arguments": {"expression": "12/4"}}\n</tool_call>',
    'Sure! {"name": "solve", "parameters": {"expression": "12/4"}}',
    '```json\n{"tool": "calculate", "expression": "12/4"}\n```',
    r'{"reply": "{\"name\": \"calculate\", \"arguments\": {}}"}',
    "[TOOL_CALLS]calculate[ARGS]{}",
    "<function=calculate><parameter=expression>12/4</parameter></function>",
    "<|python_tag|>12/4",
    "<｜tool▁calls▁begin｜>",
    "print(default_api.calculate(expression='12/4'))",
    '[calculate("12/4")]',
]


@pytest.mark.parametrize("text", [*WRITTEN_CALLS, "", " \n", "<think>3 A</think>", "<think>3 A"])
def test_text_that_is_no_reply_fails_alone_and_is_dropped_beside_a_real_call(text):
    with pytest.raises(ModelFailure):
        checked_step(text, (), None, TOOLS)
    assert checked_step(text, [ToolCall("1", "calculate", "{}")], None, TOOLS).text == ""


@pytest.mark.parametrize(
    "text",
    [
        "{} is the empty set, and {1, 2} is not. Why?",
        "2 is a factor. Which others are there?",
        "How would you calculate (12/4)? Think: is a<b or b>a?",
        'The "parameters" of a function f(x=2) are its inputs.',
        'The key word is: "calculate", so what comes first?',
        '{"reply": "What will you calculate?", "suggestions": ["calculate", "Why?"]}',
    ],
)
def test_a_tutors_words_are_left_alone(text):
    assert checked_step(text, (), None, TOOLS).text == text
