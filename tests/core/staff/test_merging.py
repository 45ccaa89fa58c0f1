from dataclasses import replace

import pytest

from core.course import Course, Entry
from core.staff.changes import applied, wording
from core.staff.merging import merge
from tests.lesson import JACKET, OHM

SOLVE = Entry("", "Solve 2x + 3 = 11.", "x = 4")
AREA = Entry("", "A circle has a radius of 3 cm. To one decimal place, find its area.", "28.3")


def sheet(*entries):
    """As one with no ids is imported."""
    return [Entry(f"Q{n}", e.text, e.answer) for n, e in enumerate(entries, 1)]


def course_of(entries):
    return Course("c", "C", problems=tuple(entries))


def ids_after(old, new, former=None):
    course = course_of(sheet(*old))
    merged = applied(course, merge(course, sheet(*new), former or {}).changes)
    ids = {entry.text: entry.id for entry in merged.problems}
    return [ids[entry.text] for entry in new]


def test_a_new_top_row_moves_no_id():
    assert ids_after([OHM, JACKET], [SOLVE, JACKET, OHM]) == ["Q3", "Q2", "Q1"]


@pytest.mark.parametrize(
    ("old", "new", "is_the_same"),
    [
        (OHM, replace(OHM, text=OHM.text.replace("battery", "batery"), answer="9 A"), True),
        (OHM, replace(OHM, text=OHM.text.replace("flows", "flows through it")), True),
        (SOLVE, replace(SOLVE, text="Solve 2x + 5 = 13."), False),
        (AREA, Entry("", AREA.text.replace("area", "perimeter"), "18.8"), False),
    ],
)
def test_near_text_is_the_same_problem_unless_it_asks_another_thing(old, new, is_the_same):
    assert ids_after([old, JACKET], [JACKET, new]) == ["Q2", "Q1" if is_the_same else "Q3"]


def test_a_number_mended_in_its_own_row_keeps_the_id():
    mended = Entry("", OHM.text.replace("24", "12"), "4 A")
    assert ids_after([JACKET, OHM, SOLVE], [JACKET, mended, SOLVE]) == ["Q1", "Q2", "Q3"]


def test_a_removed_problems_id_goes_to_no_other():
    former = {"Q2": wording(JACKET), "Q3": "", "ohm-1": wording(OHM)}
    assert ids_after([OHM], [OHM, SOLVE, JACKET], former) == ["Q1", "Q4", "Q2"]
    [added] = merge(course_of([]), [replace(SOLVE, id="ohm-1")], former).added
    assert added.id == "ohm-1-2"


def test_a_row_keeps_what_it_does_not_mention_but_no_solution_that_disagrees():
    course = course_of([OHM])
    assert merge(course, sheet(OHM), {}).unchanged == (OHM,)
    [(_, same)] = merge(course, sheet(replace(OHM, answer="8.0 A")), {}).changed
    [(_, other)] = merge(course, [Entry("OHM-1", "What flows?", "9 A")], {}).changed
    assert same == replace(OHM, answer="8.0 A")
    assert other == Entry("ohm-1", "What flows?", "9 A", hints=OHM.hints)


def test_the_preview_tells_all_four_outcomes():
    rows = sheet(replace(JACKET, answer="80"), OHM, SOLVE, SOLVE, replace(AREA, answer="9^9^9^9"))
    lines = merge(course_of([OHM, JACKET]), rows, {}).preview("en").splitlines()
    assert lines[:4] == [
        "Added: 1 · changed: 1 · unchanged: 1 · left out: 2",
        "Added Q3: Solve 2x + 3 = 11. → x = 4",
        "Changed jacket-1: answer: 78 → 80",
        "Left out: “Solve 2x + 3 = 11.” repeats Q3. Delete one of them.",
    ]
    assert "cannot be used" in lines[4]
