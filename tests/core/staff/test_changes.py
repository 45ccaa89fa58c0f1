from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.course import Course, Entry, HomeworkSet
from core.staff.changes import ChangeRefused, applied, between, laid_over, with_problems

A, B, C = (Entry(id, f"Problem {id}.", "1") for id in "abc")
FILE = Course("physics", "Physics", problems=(A, B), staff=("U1",), slack_channels=("C1",))

COURSES = st.builds(
    lambda answers, staff, flagged, due: replace(
        FILE,
        problems=tuple(replace(e, answer=a) for e, a in zip((A, B, C), answers, strict=True) if a),
        staff=tuple(sorted(staff)),
        mirror_flagged_only=flagged,
        sets=(HomeworkSet("w1", due=due),) if due else (),
    ),
    st.tuples(*[st.sampled_from(["", "1", "2"])] * 3),
    st.sets(st.sampled_from(["U1", "U2"])),
    st.booleans(),
    st.sampled_from(["", "2027-01-08", "2027-01-09"]),
)


def contents(course):
    return [sorted(each) if isinstance(each, tuple) else each for each in astuple(course)[:4]], (
        set(course.staff),
        course.mirror_flagged_only,
        course.sets,
    )


@given(COURSES, COURSES)
def test_changes_give_the_course_that_was_wanted_before_and_after_an_export(file, wanted):
    changes = between(file, wanted)
    assert contents(laid_over(file, changes)) == contents(wanted)
    assert contents(laid_over(wanted, changes)) == contents(wanted)


def test_the_later_edit_wins_problem_by_problem():
    changes = between(FILE, replace(FILE, problems=(replace(A, answer="2"), C), staff=("U1", "U2")))
    assert laid_over(replace(FILE, staff=("U3",)), changes).staff == ("U3", "U2")

    a, b = replace(A, answer="3"), replace(B, answer="3")
    assert laid_over(replace(FILE, problems=(a, B)), changes).problems == (a, C)
    assert laid_over(replace(FILE, problems=(b,)), changes).problems == (b, C)


def test_the_files_copy_of_an_added_problem_wins_under_any_id():
    changes = between(FILE, with_problems(FILE, [C]))
    file = with_problems(FILE, [replace(C, id="renamed", answer="2")])
    assert laid_over(file, changes).problems == file.problems


def test_a_desk_gives_way_when_the_file_lets_students_into_it():
    changes = between(FILE, replace(FILE, ta_channel="C2"))
    assert laid_over(replace(FILE, slack_channels=("C1", "C2")), changes).ta_channel == ""


def test_a_change_is_applied_whole_or_not_at_all():
    changes = between(FILE, with_problems(FILE, [replace(A, answer="2"), C]))
    with pytest.raises(ChangeRefused) as refused:
        applied(with_problems(FILE, [replace(A, answer="3")]), changes)
    assert "changed a in the meantime" in refused.value.told("en")
