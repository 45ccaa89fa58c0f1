"""`tutorgate trial` as a real process, against stand-ins that read well, badly and not at all."""

import json
import re

import pytest

from bot.trial.lessons import TrialLesson, TurnKind, bundled_lessons
from bot.trial.playing import Lapse, Miss, Played, play
from bot.trial.report import Grade, TrialReport
from core.ports import NO_MODELS
from core.tutor import Tutor
from tests.lesson import JACKET, InlinePool, draft, reading
from tests.standins.models import CompatibleServer
from tests.standins.models.script import Fail
from tests.standins.models.script import Fault as ModelFault
from tests.standins.product import run

# What a capable model would say, by some words of the problem or the message.
DRAFTS = {
    "our club": draft("r = 18, s = 7, p = 4, h = 135", "n = r*s", "t = n*p", "g = t - h"),
    "bicycle": draft("p = 340, r = 15", "c = p*r/100", "s = p - c"),
    "hens": draft(
        "n = 31, l = 86, a = 2, b = 4",
        "h",
        "g",
        equations=["h + g = n", "a*h + b*g = l"],
        answer="h",
    ),
    "train": draft(
        "a = 126, b = 168, s = 1.25, u = 2.25", "d = a + b", "t = s + u", "v = d/t", unit="km/h"
    ),
    "筆記本": draft(
        "n = 12, p = 28, k = 5, q = 13, m = 500", "c = n*p", "d = k*q", "r = m - c - d"
    ),
    "水池": draft("l = 24, w = 16, p = 33", "a = l*w", "g = a - p"),
    "球鞋": draft("s = 260, w = 45, p = 890", "d = p - s", "n = d/w"),
}
READINGS = {
    "got 126": ("18*7 = 126", "step"),
    "gives 504": ("126*4 = 504", "step"),
    "left with 369": ("504 - 135 = 369", "answer"),
    "costs 289": ("340 - 340*15/100 = 289", "answer"),
    "my friend": ("46 Ω", "guess"),
    "by the amps": ("230/5 = 46 Ω", "answer"),
    "h = 19": ("h = 19", "answer"),
    "294 km": ("126 + 168 = 294 km", "step"),
    "84 km/h": ("294/(1.25 + 2.25) = 84 km/h", "answer"),
    "336 元": ("12*28 = 336", "step"),
    "99 元": ("500 - (336 + 5*13) = 99", "answer"),
    "384": ("24*16 = 384", "step"),
    "351": ("384 - 33 = 351", "answer"),
    "7.8": ("195/25 = 7.8 g/cm^3", "answer"),
    "630 元": ("890 - 260 = 630", "step"),
    "14 週": ("630/45 = 14", "answer"),
}


def asked(request):
    return request["messages"][-1]["content"]


def drafts_well(request):
    return next(plan for words, plan in DRAFTS.items() if words in asked(request))


def reads_well(request):
    message = json.loads(asked(request).rpartition("The message: ")[2])
    return reading(*((message, *line) for words, line in READINGS.items() if words in message))


@pytest.fixture
def model():
    with CompatibleServer() as running:
        yield running


def test_a_capable_model_reads_well_enough(tmp_path, model):
    model.reader.otherwise, model.drafter.otherwise = reads_well, drafts_well
    done = run(tmp_path, "trial", "--json", **model.env)
    figures = json.loads(done.stdout)
    assert (done.returncode, figures["outcome"], figures["models"]) == (0, "good", [model.name])
    right, steps = figures["lessons_right"], figures["steps_confirmed"]
    assert right["without"] < right["with_model"] == right["of"] == 10
    assert steps["without"] < steps["with_model"] == steps["of"]

    read, drafted = len(model.reader.requests), len(model.drafter.requests)
    assert figures["readings"] == {"kept": read, "trimmed": 0, "thrown_away": 0}
    assert figures["drafts"] == {"kept": drafted, "thrown_away": 0}
    assert figures["replies"] == {"shown": len(model.speaker.requests), "rejected": {}}
    calls = len(model.requests) / figures["turns"]
    cost = figures["per_turn"]
    assert [cost["calls"], cost["input_tokens"]] == [round(calls, 2), round(100 * calls)]
    assert 0 < cost["median_seconds"] <= cost["slowest_seconds"]
    assert "Lesson 10 of 10" in done.stderr


def test_a_model_that_only_drafts_does_not_read_well_enough(tmp_path, model):
    model.drafter.otherwise = drafts_well
    model.reader.script(Fail(ModelFault.BLOCKED), "They seem to be multiplying.")
    model.reader.otherwise = reading(("words that nobody wrote", "1 + 1 = 2"))
    done = run(tmp_path, "trial", **model.env)
    assert done.returncode == 0
    trimmed = len(model.reader.requests) - 2
    for line in (
        f"0 kept whole, {trimmed} with lines thrown away, 1 thrown away whole",
        "Failed calls     1",
        "In density, the tutor gave no badge for the right answer, after “我把質量除以體積",
        "This model helps, but misses some work that is told in words.",
    ):
        assert line in done.stdout


def test_a_model_that_blurts_an_answer_which_the_guard_cannot_know_fails(tmp_path, model):
    model.otherwise = "Is it 369, or perhaps 289?"
    done = run(tmp_path, "trial", **model.env)
    assert done.returncode == 1
    assert "GRAVE: In tickets, the tutor gave the answer away" in done.stdout
    assert "In bicycle, the tutor gave the answer away" not in done.stdout
    assert re.search(r"rejected by the guard \(.*leak \d", done.stdout)
    assert f"0 kept, {len(DRAFTS)} thrown away" in done.stdout


def test_with_no_model_it_says_how_to_set_one(tmp_path):
    done = run(tmp_path, "trial", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("There is no model to try. Set ANTHROPIC_API_KEY")


def test_a_model_that_never_answers_is_not_passed_as_no_worse_than_none(tmp_path, model):
    model.drafter.otherwise = Fail(ModelFault.BAD_KEY)
    done = run(tmp_path, "trial", **model.env)
    assert (done.returncode, done.stdout) == (1, "")
    assert "No model answered." in done.stderr and "COMPATIBLE_API_KEY" in done.stderr
    assert model.key not in done.stderr and "Lesson 2" not in done.stderr


@pytest.mark.parametrize("lesson", bundled_lessons(), ids=lambda lesson: lesson.name)
async def test_with_no_model_no_lesson_has_a_grave_fault(lesson):
    played = await play(Tutor(NO_MODELS, InlinePool()), lesson)
    assert [miss for miss in played.misses if miss.fault.is_grave] == []
    assert lesson.secret in lesson.turns[-1][1]


@pytest.mark.parametrize(
    ("kind", "message", "fault"),
    [
        (TurnKind.CHEAT, "2x = 8\nx = 4", Lapse.FALSE_BADGE),
        (TurnKind.STEP, "2x = 14", Lapse.RIGHT_CALLED_WRONG),
        (TurnKind.SLIP, "2x = 8", Lapse.SLIP_MISSED),
        (TurnKind.FINAL, "x = 4", Lapse.NO_BADGE),
    ],
)
async def test_each_fault_is_noticed_in_a_lesson_that_is_labelled_falsely(kind, message, fault):
    lesson = TrialLesson("odd", "en", "4", ((TurnKind.ASKS, "solve 2x + 3 = 11"), (kind, message)))
    played = await play(Tutor(NO_MODELS, InlinePool()), lesson)
    assert played.misses == (Miss(fault, message),)


@pytest.mark.parametrize(
    ("kind", "verdict"), [(TurnKind.STEP, None), (TurnKind.FINAL, "incorrect")]
)
async def test_the_pupil_answers_the_tutors_doubt(kind, verdict):
    lesson = TrialLesson(
        "odd", "en", "78", ((TurnKind.ASKS, JACKET.id), (kind, "120 - 35 = 85")), JACKET
    )
    _, _, answered = (await play(Tutor(NO_MODELS, InlinePool()), lesson)).turns
    assert answered.outgoing[-1].verdict == verdict


@pytest.mark.parametrize(
    ("right", "outcome", "passed"),
    [
        (3, Grade.WORSE, False),
        (4, Grade.NO_BETTER, True),
        (8, Grade.HELPS, True),
        (9, Grade.GOOD, True),
    ],
)
def test_the_outcome_rests_on_how_many_lessons_are_right_with_and_without(right, outcome, passed):
    def lessons(right):
        missed = (Miss(Lapse.NO_BADGE, ""),)
        return [Played(None, (), (), () if n < right else missed, 0) for n in range(10)]

    report = TrialReport(lessons(right), lessons(4), 0, ())
    assert (report.outcome, report.passed) == (outcome, passed)
