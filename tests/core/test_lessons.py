"""Lessons a step a message. The cases are model-labelled."""

import json
import re
from functools import cache

import pytest

from adapters.courses.library import Library
from core.messages import Mark
from tests.cases import FOLDER, each_case
from tests.lesson import Lesson


def lessons():
    for file in sorted(FOLDER.glob("lessons-*.jsonl")):
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            yield pytest.param(file.with_suffix(".yaml"), row["turns"], id=row["id"])


@cache
def course(file):
    return Library.open(file).default


def check(turn, reply):
    got = {
        "verdict": reply.verdict,
        "badge": reply.badge and reply.badge.scope,
        "first_wrong_line": reply.first_wrong_line,
        "problem": reply.problem_id,
    }
    for field in got.keys() & turn.keys():
        allowed = turn[field] if isinstance(turn[field], list) else [turn[field]]
        assert got[field] in allowed, f"{field} after {turn['say']!r}"
    marks = {line.mark for line in reply.marks}
    if turn.get("role") in ("step", "final"):
        assert Mark.WRONG not in marks and reply.verdict != "incorrect", turn["say"]
    if turn.get("role") == "wrong":
        assert marks != {Mark.RIGHT}, turn["say"]
    if "hides" in turn:
        shown = " ".join([reply.text, *reply.suggestions])
        assert not re.search(rf"(?<![\d.]){re.escape(turn['hides'])}(?!\d|\.\d)", shown)


@pytest.mark.parametrize(("file", "turns"), list(lessons()))
async def test_lesson(file, turns):
    lesson = Lesson(course=course(file))
    for turn in turns:
        check(turn, await lesson.says(turn["say"]))


@each_case("answered-by-a-model.jsonl")
async def test_a_capable_models_readings_drafts_and_replies_are_used(case):
    """A model answered each recorded request, seeing nothing else."""
    lesson = Lesson()
    for turn in case["turns"]:
        lesson.model.lines = [answer for _, answer in turn["model"]]
        reply = await lesson.says(turn["say"])
        check(turn, reply)
        spoken = [answer["reply"] for purpose, answer in turn["model"] if purpose == "reply"]
        assert not lesson.model.lines and all(words in reply.text for words in spoken)
