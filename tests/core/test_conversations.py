"""Whole lessons with no model. The cases are model-labelled."""

import re
from functools import cache

from adapters.courses.library import Library
from core.messages import Earlier
from tests.cases import FOLDER, each_case
from tests.lesson import Lesson


@cache
def course(name):
    return Library.open(None if name == "sample" else FOLDER / "course.yaml").default


@each_case("conversations-*.jsonl")
async def test_conversation(case):
    lesson = Lesson(course=course(case.get("course")))
    earlier = tuple(Earlier(h["role"], h["parts"][0]["text"]) for h in case.get("history", []))
    for turn in case["turns"]:
        reply = await lesson.says(turn["say"], earlier=earlier)
        got = {
            "layer": reply.layer,
            "verdict": reply.verdict,
            "badge": reply.badge and reply.badge.scope,
            "verified": reply.badge and reply.badge.value,
            "first_wrong_line": reply.first_wrong_line,
            "problem": reply.problem_id,
        }
        for field in got.keys() & turn.keys():
            allowed = turn[field] if isinstance(turn[field], list) else [turn[field]]
            assert got[field] in allowed, f"{field} after {turn['say']!r}"
        assert reply.text.strip()
        assert len(reply.suggestions) == 3
        if "hides" in turn:
            shown = " ".join([reply.text, *reply.suggestions])
            assert not re.search(rf"(?<![\d.]){re.escape(turn['hides'])}(?!\d|\.\d)", shown)
