import asyncio
import re
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from adapters.courses import loading
from adapters.courses.faults import CourseError
from adapters.courses.library import Library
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


def test_all_faults_come_at_once_in_the_order_of_the_file(tmp_path):
    file = tmp_path / "physics.yaml"
    more = (
        "  - {id: x, text: t}\n  - {id: OHM-1, text: t, answer: 2}\n  - {id: y, text: t, answer: +}"
    )
    file.write_text(course("9 A") + more, "utf-8")
    with pytest.raises(CourseError) as raised:
        Library.open(file)
    assert [fault.line for fault in raised.value.faults] == [4, 7, 8, 9]
    assert str(raised.value).startswith(f"{file}:4: The solution gives 8 A, but the answer is 9 A.")


def stall_on_slow(items, thorough):
    while any(item.id == "slow" for _, item in items):
        pass
    return []


def test_heavy_maths_is_pinned_on_its_problem(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "SECONDS_A_JOB", 0.3)
    monkeypatch.setattr(loading, "flaws_in", stall_on_slow)
    file = tmp_path / "physics.yaml"
    file.write_text(course() + "  - {id: slow, text: t, answer: 1}", "utf-8")
    with pytest.raises(CourseError) as raised:
        Library.open(file)
    assert str(raised.value) == f"{file}:7: Its maths is too heavy to check. Simplify it."


async def test_edits_are_picked_up_and_a_broken_one_changes_nothing(tmp_path):
    first, second = tmp_path / "first.yaml", tmp_path / "second.yaml"
    first.write_text(course(), "utf-8")
    library = Library.open(tmp_path)
    original = library.default
    watching = asyncio.create_task(library.watch(every=0.02))
    with capture_logs() as logs:
        first.write_text(course("9 A"), "utf-8")
        second.write_text(course(), "utf-8")
        await until(lambda: "second" in library.courses and logs)
        assert library.default is original
        assert "first.yaml:4: The solution gives 8 A" in logs[0]["fault"]

        first.write_text(course("8000 mA"), "utf-8")
        await until(lambda: library.default.problems[0].answer == "8000 mA")

        first.unlink()
        await until(lambda: list(library.courses) == ["second"])

        second.unlink()
        await until(lambda: any("No course is left" in log.get("fault", "") for log in logs))
        assert library.default.id == "second"
    watching.cancel()


def test_the_examples_in_the_teachers_manual_make_a_faultless_course(tmp_path):
    docs = Path(__file__).parents[3] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("teachers.md", "reference.md"))
    file = tmp_path / "physics.yaml"
    file.write_text("".join(re.findall(r"(?s)```yaml\n(.*?)```", manual)), "utf-8")
    physics = Library.open(file, thorough=True).default
    assert physics.problems
    assert physics.formulas
