import json
import pickle
from dataclasses import replace

import pytest

from core.course import Course, Entry
from core.problem import Problem, Source
from core.problems.drafting import drafted
from core.problems.matching import find_entry
from core.staff.confirming import (
    TypedProblem,
    can_confirm,
    confirm,
    not_yet_in,
    prefill,
    with_answer,
)
from tests.lesson import draft

EMPTY = Course("physics", "Physics")
RIDE = "A cyclist rides 100 m in 13 s. What is her speed?"
FORM = TypedProblem(RIDE, "7.69 m/s", "d = 100 m\nt = 13 s", "v = d / t")


def having(*entries):
    return replace(EMPTY, problems=entries)


def test_a_draft_is_confirmed_as_it_stands():
    problem = drafted(Problem(RIDE), json.dumps(draft("d = 100, t = 13", "v = d/t", unit="m/s")))
    assert problem.source is Source.DRAFT and can_confirm(problem)
    confirmed = pickle.loads(pickle.dumps(confirm(prefill(problem), EMPTY)))
    assert confirmed.entry.givens == {"d": "100", "t": "13"}
    assert confirmed.entry.id in confirmed.preview
    assert "both method and value" in confirmed.preview
    assert "student's own work" not in confirmed.preview
    assert not can_confirm(Problem.from_entry(confirmed.entry))


@pytest.mark.parametrize(
    ("form", "field", "says"),
    [
        (prefill(Problem(RIDE)), "answer", "empty"),
        (replace(FORM, text=" "), "text", "empty"),
        (replace(FORM, text="why " * 800), "text", "over 3000"),
        (replace(FORM, answer="9 m/s"), "answer", "gives 7.69231 m/s"),
        (replace(FORM, answer="9^9^9^9"), "answer", "cannot be used"),
        (replace(FORM, givens="100 m, 13 s"), "givens", "need names"),
        (replace(FORM, givens="d = 100 m; d = 13 s"), "givens", "two values"),
        (replace(FORM, givens="d = 100 m"), "solution", "no value for t"),
        (
            TypedProblem(RIDE, "10 m/s", "d = 130 m, t = 13 s", "v = d/t"),
            "givens",
            "the text says 100 m",
        ),
    ],
)
def test_a_flaw_is_named_at_its_field(form, field, says):
    [(found, words)] = confirm(form, EMPTY).flaws.items()
    assert found == field
    assert says in words


@pytest.mark.parametrize(
    ("text", "stem"),
    [
        (RIDE, "cyclist-rides"),
        ("小明騎車 13 秒前進 100 公尺，速率是多少？", "小明騎車"),
        ("v?", "added"),
    ],
)
def test_students_can_call_the_problem_by_its_id(text, stem):
    entry = confirm(replace(FORM, text=text), EMPTY).entry
    assert entry.id.rpartition("-")[0] == stem
    assert find_entry(having(entry), f"help with {entry.id} please", None).entry == entry


def test_confirming_again_corrects_the_same_entry():
    first = confirm(TypedProblem(RIDE, "8 m/s"), EMPTY).entry
    second = confirm(replace(FORM, text=f" {RIDE.lower()}\n"), having(first)).entry
    assert (second.id, second.answer) == (first.id, "7.69 m/s")


def test_an_id_never_clashes_and_a_problem_is_never_doubled():
    id = confirm(FORM, EMPTY).entry.id
    assert confirm(FORM, having(Entry(id.upper(), "Another.", "1"))).entry.id != id
    assert "as ride-1" in confirm(FORM, having(Entry("ride-1", RIDE, "1"))).flaws["text"]


def test_the_preview_warns_of_a_students_result_in_the_text():
    form = replace(FORM, text=f"{RIDE} I got 7.69 m/s")
    assert "請返回刪除" in confirm(form, replace(EMPTY, language="zh-TW")).preview


def test_the_courses_own_copy_wins():
    stored, other = Entry("ride-1", RIDE, "8 m/s"), Entry("sum-1", "Add 2 and 3.", "5")
    for own in (replace(stored, text="Reworded."), replace(stored, id="renamed", answer="7.69")):
        assert not_yet_in(having(own), [stored, other]) == (other,)


def test_correcting_one_of_the_files_problems_keeps_its_other_keys():
    hints = ("What does per mean?", "Is it 7.69 m/s?")
    old = Entry("Ride", RIDE, "8 m/s", hints=hints, tolerance="2%", topic="Speed")
    fixed = confirm(replace(prefill(old), answer="7.69 m/s"), having(old), "ride")
    assert (fixed.replaces, fixed.entry) == (old, replace(old, answer="7.69 m/s", hints=hints[:1]))
    assert "whose present answer is 8 m/s" in fixed.preview and "Hints that" in fixed.preview


def test_the_students_value_takes_the_keys_unit_and_ousts_a_solution_that_disagrees():
    old = Entry("ride", RIDE, "1300 m/s", {"d": "100 m", "t": "13 s"}, "v = d / t * 169")
    fixed = with_answer(old, "7.69", having(old))
    assert fixed.entry == Entry("ride", RIDE, "7.69 m/s")
    assert "solution will be removed" in fixed.preview
