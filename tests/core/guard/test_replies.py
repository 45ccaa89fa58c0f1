import json

import pytest
from ruamel.yaml import YAML

from core.guard import Objection, Watch
from core.problem import Problem, Source
from core.speaking.vetting import VettedReply, vet
from tests.cases import FOLDER
from tests.lesson import Lesson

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
            if (found := None if isinstance(words, VettedReply) else words) != expected:
                yield label, reply, found


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["answer"])
def test_each_reply_is_judged_as_labelled(lesson):
    assert list(misjudged(lesson)) == []


async def test_a_word_problems_sum_may_be_quoted_but_not_done():
    done, asked = "First, 120 × 0.35 = 42. And then?", "How much is 35% of 120?"
    ada = Lesson(done, asked, "Your 120 × 0.35 = 42 is the discount. And then?")
    assert (await ada.says("jacket-1")).text.endswith(asked)
    assert "42 is the discount" in (await ada.says("120*0.35 = 42")).text


async def test_a_wrong_answer_is_not_praised():
    ada = Lesson("Which law?", "Looks good to me!", "Is current a product?")
    text = (await ada.says("ohm-1", "I = 24*3 = 72 A")).text
    assert "Is current a product?" in text and "Looks good" not in text
