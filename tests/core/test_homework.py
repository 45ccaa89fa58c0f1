"""Homework sets, as a student meets them and as a teacher writes them."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.agenda import agenda
from core.course import Course, Entry, HomeworkSet
from core.homework import as_students_see, schedule
from core.messages import Button, Scope
from core.progress import progress
from core.staff.assigning import with_set, without_set, written_set
from core.staff.changes import ChangeRefused
from core.thread import Standing
from tests.lesson import JACKET, OHM, Lesson

STORY = "A 5 kg cart starts from rest and reaches 12 m/s in 4 s."
PART_A = Entry("cart-a", f"{STORY} (a) What is its acceleration?", "3 m/s^2")
PART_B = Entry("cart-b", f"{STORY} (b) What net force acts on it?", "15 N")
ORGANELLE = Entry("cell-1", "Which part of a cell releases energy from food?", "mitochondria")
COURSE = Course(
    "physics",
    "Physics",
    problems=(OHM, PART_A, PART_B, JACKET, ORGANELLE),
    timezone="Asia/Taipei",
    sets=(
        HomeworkSet("w1", "Week 1", ("OHM-1", "cart-a"), "2027-01-04", "2027-01-08"),
        HomeworkSet("w2", "Week 2", ("ohm-1", "cart-b", "jacket-1", "cell-1"), "2027-01-11 09:00"),
    ),
)


def at(written, zone="Asia/Taipei"):
    return datetime.fromisoformat(written).replace(tzinfo=ZoneInfo(zone)).timestamp()


def student(when, *model_says):
    lesson = Lesson(*model_says, course=COURSE)
    lesson.now = at(when)
    return lesson


def shown(spans):
    return "".join(span.text for span in spans)


def test_a_day_alone_opens_at_its_start_and_is_due_at_its_end_in_the_courses_zone():
    first, second = schedule(COURSE)
    assert (first.opens, first.due) == (at("2027-01-04 00:00"), at("2027-01-09 00:00"))
    assert second.opens == at("2027-01-11 01:00", "UTC")


def test_a_day_is_longer_when_the_clocks_go_back():
    day = HomeworkSet("a", opens="2027-11-07", due="2027-11-07")
    [only] = schedule(Course("c", "C", timezone="America/New_York", sets=(day,)))
    assert only.due - only.opens == 25 * 3600


def test_a_problem_is_hidden_until_one_of_its_sets_opens():
    def ids(when):
        return [entry.id for entry in as_students_see(COURSE, at(when)).problems]

    assert ids("2027-01-03 23:59") == []
    assert ids("2027-01-11 08:59") == ["ohm-1", "cart-a"]
    assert as_students_see(COURSE, at("2027-01-11 09:00")) is COURSE
    monday, friday = (as_students_see(COURSE, at(day)) for day in ("2027-01-04", "2027-01-08"))
    assert monday is friday
    assert "solved: 0 of 2" in shown(progress(monday, {}, "en"))


async def test_a_hidden_id_is_answered_like_one_that_does_not_exist():
    hidden = await student("2027-01-05").says("jacket-1")
    unknown = await student("2027-01-05").says("blazer-1")
    assert (hidden.text, hidden.problem_id) == (unknown.text, None)
    assert "120 dollars" in (await student("2027-01-12").says("jacket-1")).text


async def test_a_pasted_hidden_problem_is_treated_as_if_the_key_lacked_it():
    ada, ben = student("2027-01-05"), Lesson(course=replace(COURSE, problems=(OHM,), sets=()))
    for line in (JACKET.text, "hint", "120 * 0.65 = 78"):
        assert await ada.says(line) == await ben.says(line)
    assert "jacket-1" not in ada.standings


@pytest.mark.parametrize("entry", [JACKET, ORGANELLE])
async def test_its_answer_is_guarded_all_the_same(entry):
    ada = student("2027-01-05", f"The answer is {entry.answer}.", "What do you know already?")
    reply = await ada.says(entry.text)
    assert entry.answer not in reply.text
    assert "What do you know already?" in reply.text


@pytest.mark.parametrize(("when", "is_offered"), [("2027-01-05", False), ("2027-01-12", True)])
async def test_the_next_part_is_offered_only_once_it_is_open(when, is_offered):
    reply = await student(when).says("cart-a", "a = 12/4 = 3 m/s^2")
    assert reply.badge
    assert ("net force" in reply.text, Button.YES in reply.buttons) == (is_offered, is_offered)


async def test_practice_never_draws_on_a_hidden_problem():
    ada = student("2027-01-05")
    set_so_far = [await ada.taps(Button.PRACTICE) for _ in range(4)]
    assert any("battery" in reply.text for reply in set_so_far)
    assert not any(word in r.text for r in set_so_far for word in ("jacket", "force", "cell"))


async def test_a_students_own_numbers_count_for_the_problem_and_a_twin_does_not():
    ada = student("2027-01-05")
    ada.course = replace(COURSE, problems=(replace(OHM, vary=True),))
    for ask in ("ohm-1", "practice"):
        await ada.says(ask)
        problem = ada.thread.attempt.problem
        reply = await ada.says(
            f"I = {problem.givens['V']} / {problem.givens['R']} = {problem.answer}"
        )
        assert (problem.text != OHM.text, reply.badge.scope) == (True, Scope.ANSWER)
        assert "1 of 1 done" in shown(agenda(ada.course, ada.standings, "en", ada.now))
    del ada.standings["ohm-1"]
    assert "0 of 1 done" in shown(agenda(ada.course, ada.standings, "en", ada.now))


async def test_late_work_is_tutored_and_marked_late():
    prompt = await student("2027-01-08 23:59").says("ohm-1", "I = 24/3 = 8 A")
    late = await student("2027-01-09 00:00").says("ohm-1", "I = 24/3 = 8 A")
    assert prompt.badge.scope is late.badge.scope is Scope.ANSWER
    assert "marked late" not in prompt.text
    assert "was due on 2027-01-08 23:59, so it counts but is marked late" in late.text


async def test_the_first_reply_says_that_staff_see_marks():
    assert "Staff also see your marks" in (await student("2027-01-05").says("hello")).text


def test_a_student_sees_what_is_due_and_what_they_have_done():
    standings = {
        "ohm-1": Standing("ohm-1", badge=Scope.ANSWER, earned_at=at("2027-01-09 08:00")),
        "cart-a": Standing("cart-a", tries=2),
    }
    assert shown(agenda(COURSE, standings, "en", at("2027-01-10"))).splitlines()[:-1] == [
        "Homework in Physics",
        "",
        "Week 1",
        "Was due Fri 2027-01-08 23:59 (Asia/Taipei)",
        "1 of 2 done, 1 late",
        "✅ ohm-1 (late) · ✏️ cart-a",
        "",
        "The next set opens Mon 2027-01-11 09:00 (Asia/Taipei).",
    ]
    chinese = shown(agenda(COURSE, {}, "zh-TW", at("2027-01-05")))
    assert "截止時間：2027-01-08（週五）23:59" in chinese
    assert "老師和助教看得到" in chinese
    assert "Week 2" not in chinese


def test_a_set_from_chat_has_its_times_pinned_and_replaces_its_namesake():
    now = at("2027-01-05 10:00")
    made = written_set(COURSE, "第三週", "JACKET-1、ohm-1 到 cart-b", "friday 3pm", "sunday", now)
    ids = ("jacket-1", "ohm-1", "cart-a", "cart-b")
    assert made == HomeworkSet("第三週", "第三週", ids, "2027-01-08 15:00", "2027-01-10")
    again = written_set(COURSE, "week 1", "ohm-1 cell-1", "", "2 days", now)
    assert again == HomeworkSet("w1", "week 1", ("ohm-1", "cell-1"), "", "2027-01-07 10:00")
    changed = with_set(with_set(COURSE, made), again)
    assert changed.sets == (again, COURSE.sets[1], made)
    assert without_set(changed, "w2").sets == (again, made)


@pytest.mark.parametrize(
    ("ids", "typed", "chosen"),
    [("1 2 3 4", "1-3", "1 2 3"), ("Q1 Q2 Q3", "q2-Q3", "Q2 Q3"), ("1 2 3 1-3", "1-3", "1-3")],
)
def test_a_hyphen_joins_numbered_problems_unless_that_is_an_id(ids, typed, chosen):
    problems = tuple(replace(COURSE.problems[0], id=id) for id in ids.split())
    made = written_set(replace(COURSE, problems=problems), "A", typed, "", "", at("2027-01-05"))
    assert made.problems == tuple(chosen.split())


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("週五下午3點半", "2027-01-08 15:30"),
        ("星期日", "2027-01-10"),
        ("明天早上 9 點", "2027-01-06 09:00"),
        ("2027/1/8 晚上11:59", "2027-01-08 23:59"),
        ("2027-01-08 0點", "2027-01-08 00:00"),
    ],
)
def test_a_time_may_be_written_in_chinese(words, due):
    assert written_set(COURSE, "A", "ohm-1", "", words, at("2027-01-05 10:00")).due == due


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (("", "ohm-1", "", ""), "Give the set a name"),
        (("A", " ", "", ""), "List the set's problems"),
        (("A", "ohm-1, ohm-7", "", ""), "no problem “ohm-7”"),
        (("A", "ohm-1", "", "08/01/2027"), "can't read “08/01/2027”"),
        (("A", "ohm-1", "", "週五晚上12點"), "can't read"),
        (("A", "ohm-1", "9999-12-31", ""), "can't read"),
        (("A", "ohm-1", "2027-02-02", "2027-02-01"), "due before it opens"),
    ],
)
def test_a_set_that_cannot_be_used_is_refused_with_its_cause(form, cause):
    with pytest.raises(ChangeRefused) as refused:
        written_set(COURSE, *form, at("2027-01-05"))
    assert cause in refused.value.told("en")
