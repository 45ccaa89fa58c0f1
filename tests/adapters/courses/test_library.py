import asyncio
import re
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from adapters.courses import loading
from adapters.courses.faults import CourseError, Effect
from adapters.courses.library import Library
from core.course import Course, Entry
from core.problems.matching import are_parts, find_entry


def course(answer="8 A"):
    return f"""problems:
  - id: ohm-1
    text: A 24 V battery is across a 3 Ω resistor. What current flows?
    answer: {answer}
    givens: {{V: 24 V, R: 3 Ω}}
    solution: I = V / R
"""


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def test_the_sample_passes_a_thorough_check_and_each_problem_can_be_found():
    sample = Library.open(None, thorough=True).default
    assert len(sample.problems) == 20
    for entry in sample.problems:
        assert find_entry(sample, entry.text).entry is entry
        assert find_entry(sample, f"help with {entry.id} please").entry is entry
    parts = [a.id for a in sample.problems if any(are_parts(a, b) for b in sample.problems)]
    assert parts == ["tram-a", "tram-b"]


def test_a_folder_gives_a_course_for_each_file_under_a_safe_id(tmp_path):
    for name in ("a {b}:*.yaml", "default.yml", ".#default.yml", "notes.txt"):
        (tmp_path / name).write_text(course(), "utf-8")
    library = Library.open(tmp_path)
    assert list(library.courses) == ["a-b-", "default"]
    assert library.default.id == "default"


def test_no_course_is_an_error(tmp_path):
    for path in (tmp_path, tmp_path / "missing.yaml"):
        with pytest.raises(CourseError, match="There is no course here"):
            Library.open(path)


def answers(course):
    return {entry.id: entry.answer for entry in course.problems}


def test_faulty_problems_are_left_out_and_named_in_the_order_of_the_file(tmp_path, caplog):
    file = tmp_path / "physics.yaml"
    more = """\
  - {id: x, text: t}
  - {id: good, text: t, answer: 1}
  - {id: GOOD, text: t, answer: 2}
  - {id: y, text: t, answer: +}
  - {id: z, text: t, answer: 3, hnits: Why?}
  - {text: t, answer: 4}
  - {id: last, text: t, answer: 5}
formulas:
  - {formula: F = k, names: Odd, units: {F: N, k: m}}
  - {formula: y = x, names: Fine, units: {y: m, x: m}}
"""
    file.write_text(course("9 A") + more, "utf-8")
    library = Library.open(file)
    assert answers(library.default) == {"good": "1", "last": "5"}
    assert [law.formula for law in library.default.formulas] == ["y = x"]
    assert [(fault.line, fault.item.name) for fault in library.left_out] == [
        (4, "problem 'ohm-1'"),
        (7, "problem 'x'"),
        (9, "problem 'GOOD'"),
        (10, "problem 'y'"),
        (11, "problem 'z'"),
        (12, "a problem"),
        (15, "formula 'F = k'"),
    ]
    assert caplog.messages == list(map(str, library.left_out))
    assert caplog.messages[0] == (
        f"{file}:4: left out: problem 'ohm-1': The solution gives 8 A, but the answer is 9 A. "
        "Correct the answer, the givens or the solution."
    )


def test_a_fault_outside_the_problems_is_fatal(tmp_path):
    (file := tmp_path / "physics.yaml").write_text(course("9 A") + "privat_threads: yes", "utf-8")
    with pytest.raises(CourseError) as raised:
        Library.open(file)
    assert [fault.effect for fault in raised.value.faults] == ["left out", "fatal"]


def stall_or_crash(items):
    ids = {item.id for _, item in items}
    while "slow" in ids:
        pass
    if "odd" in ids:
        raise ZeroDivisionError
    return []


def test_a_check_that_stalls_or_crashes_is_pinned_on_its_problem(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "SECONDS_A_JOB", 0.3)
    monkeypatch.setattr(loading, "errors_in", stall_or_crash)
    file = tmp_path / "physics.yaml"
    more = "  - {id: slow, text: t, answer: 1}\n  - {id: odd, text: t, answer: 1}"
    file.write_text(course() + more, "utf-8")
    library = Library.open(file)
    assert answers(library.default) == {"ohm-1": "8 A"}
    assert [(fault.line, fault.cause) for fault in library.left_out] == [
        (7, "Its maths is too heavy to check."),
        (8, "Its maths could not be checked (ZeroDivisionError)."),
    ]


TWO = "problems:\n- id: a\n  text: One?\n  answer: 1\n- id: b\n  text: Two?\n  answer: 2\n"


@pytest.mark.parametrize(
    ("old", "new", "taught", "effect"),
    [
        ("answer: 1", "answer: +", {"a": "1", "b": "2"}, Effect.KEPT),
        ("id: a", "di: a", {"a": "1", "b": "2"}, Effect.KEPT),
        ("- id: b", "  id: b", {"a": "1", "b": "2"}, Effect.KEPT),
        ("id: b", "id: a", {"a": "1", "b": "2"}, Effect.KEPT),
        ("id: b\n  text: Two?", "id: new", {"a": "1"}, Effect.LEFT_OUT),
    ],
)
def test_a_broken_problem_keeps_its_last_good_version_but_a_deleted_one_goes(
    tmp_path, old, new, taught, effect
):
    (file := tmp_path / "c.yaml").write_text(TWO.replace(old, new))
    before = Course("c", "c", problems=(Entry("a", "One?", "1"), Entry("b", "Two?", "2")))
    loaded = loading.load(file, before=before)
    assert list(answers(loaded.course).items()) == list(taught.items())
    assert {fault.effect for fault in loaded.faults} == {effect}


async def test_edits_are_picked_up_and_what_they_break_stays_as_it_was(tmp_path, caplog):
    first, second = tmp_path / "first.yaml", tmp_path / "second.yaml"
    first.write_text(course(), "utf-8")
    library = Library.open(tmp_path)
    original = library.default
    watching = asyncio.create_task(library.watch(every=0.02))
    with capture_logs() as logs:
        first.write_text("name: [", "utf-8")
        second.write_text(course(), "utf-8")
        await until(lambda: "second" in library.courses and logs)
        assert library.default is original
        assert "first.yaml:1: fatal: This is not YAML" in logs[0]["fault"]

        first.write_text(course("9 A") + "  - {id: new, text: t, answer: 1}", "utf-8")
        await until(lambda: caplog.messages)
        assert answers(library.default) == {"ohm-1": "8 A", "new": "1"}
        assert "first.yaml:4: last good version kept: problem 'ohm-1': " in caplog.messages[0]

        first.write_text(course("8000 mA"), "utf-8")
        await until(lambda: answers(library.default) == {"ohm-1": "8000 mA"})

        first.unlink()
        await until(lambda: list(library.courses) == ["second"])

        second.unlink()
        await until(lambda: any("No course is left" in log.get("fault", "") for log in logs))
        assert library.default.id == "second"
    watching.cancel()


def test_the_examples_in_the_teachers_manual_are_faultless_courses(tmp_path):
    docs = Path(__file__).parents[3] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("courses.md", "reference.md"))
    file = tmp_path / "physics.yaml"
    courses = []
    for example in re.findall(r"(?s)```yaml\n(.*?)```", manual):
        file.write_text(example, "utf-8")
        courses.append(Library.open(file, thorough=True).default)
    assert any(course.problems for course in courses)
    assert any(course.formulas for course in courses)
