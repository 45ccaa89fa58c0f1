import json

import pytest
from ruamel.yaml import YAML

from core.guard import Objection, Watch
from core.problem import Problem, Source
from core.speaking.vetting import Words, vet
from tests.cases import FOLDER

LESSONS = [
    lesson
    for file in sorted(FOLDER.glob("replies-*.yaml"))
    for lesson in YAML(typ="safe").load(file)
]
OBJECTIONS = {
    "tells": Objection.LEAK,
    "oversteps": Objection.TAKES_A_STEP,
    "agrees": Objection.AGREEMENT,
    "teaches": None,
}


def misjudged(lesson):
    worked = lesson.get("givens", {}), lesson.get("solution", "")
    problem = Problem(lesson["question"], Source.KEY, lesson["answer"], *worked)
    said, is_wrong = tuple(lesson.get("said", ())), lesson.get("is_wrong", False)
    watch = Watch((problem.secret,), said, is_wrong, is_locked=True)
    for label, expected in OBJECTIONS.items():
        for reply in lesson.get(label, ()):
            words = vet(json.dumps({"reply": reply}), watch, problem)
            if (found := None if isinstance(words, Words) else words) != expected:
                yield label, reply, found


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["answer"])
def test_each_reply_is_judged_as_labelled(lesson):
    assert list(misjudged(lesson)) == []
