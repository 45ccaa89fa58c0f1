from dataclasses import replace

import pytest

from core.course import Course, Entry
from core.messages import Button, Scope, Student
from core.teaching import versions
from core.thread import Thread
from tests.lesson import JACKET, Lesson

KETTLE = Entry(
    "kettle-1",
    "A kettle draws 12 A from a 230 V supply. What is its power?",
    "2760 W",
    {"I": "12 A", "V": "230 V"},
    "P = V * I",
    vary=True,
)
IN_CHINESE = replace(KETTLE, id="zh-1", text="電熱水壺接上 230 V 的電源，電流為 12 A。功率是多少？")
LINE = Entry("line-1", "Solve 3x + 5 = 26", "x = 7", vary=True)
COURSE = Course("p", "Physics", problems=(KETTLE, IN_CHINESE, LINE, replace(JACKET, vary=True)))


def student(name, course=COURSE):
    lesson = Lesson(course=course)
    lesson.thread = Thread(replace(lesson.thread.address, student=Student(name)), "en")
    return lesson


def problem(lesson):
    return lesson.thread.attempt.problem


async def version_of(name, id="kettle-1"):
    await (lesson := student(name)).says(id)
    return problem(lesson)


def work(version):
    return f"P = {version.givens['V']} * {version.givens['I']} = {version.answer}"


async def test_each_student_has_numbers_that_outlive_a_restart():
    before = [await version_of(name) for name in "abcdef"]
    versions._first_twin.cache_clear()
    assert [await version_of(name) for name in "abcdef"] == before
    answers = {version.answer for version in before}
    assert len(answers) > 3 and KETTLE.answer not in answers


@pytest.mark.parametrize("entry", [KETTLE, IN_CHINESE], ids=["en", "zh"])
async def test_every_way_in_states_the_students_own_numbers(entry):
    own, bens = await version_of("ada", entry.id), await version_of("ben", entry.id)
    assert own.text != bens.text
    for text in (entry.id, entry.text, bens.text, f"Q4. {bens.text} help", own.text):
        ada = student("ada")
        assert own.text in (await ada.says(text)).text
        assert own.text in (await ada.says(bens.text)).text


async def test_only_their_own_work_earns_the_courses_badge():
    own, bens, ada = await version_of("ada"), await version_of("ben"), student("ada")
    for text in (f"{KETTLE.text} {work(KETTLE)}", f"{bens.text}\n{work(bens)}", work(KETTLE)):
        reply = await ada.says(text)
        assert own.text in reply.text and (reply.badge, reply.verdict) == (None, None)
    for text in (work(bens), bens.answer, f"my answer is {KETTLE.answer}"):
        assert (await ada.says(text)).badge is None
    reply = await ada.says(work(own))
    assert "your own numbers" in reply.badge.detail and reply.problem_id == "kettle-1"
    assert ada.standings["kettle-1"].badge is Scope.ANSWER
    assert ada.turn.card.problem.text == own.text


async def test_their_own_version_may_come_with_its_work():
    own = await version_of("ada")
    assert (await student("ada").says(f"{own.text}\n{work(own)}")).badge
    assert (await student("ada").says(f"kettle-1: {work(own)}")).badge


async def test_an_equation_of_the_same_shape_is_asked_about():
    own, ada = await version_of("ada", "line-1"), student("ada")
    reply = await ada.says("Solve 11x + 2 = 123")
    assert own.text in reply.text and Button.YES in reply.buttons
    await ada.taps(Button.NO)
    assert (await ada.says("11x = 121\nx = 11")).badge and "line-1" not in ada.standings


async def test_a_corrected_key_reaches_their_version():
    ada = student("ada")
    await ada.says("kettle-1")
    own = problem(ada)
    ada.course = replace(COURSE, problems=(replace(KETTLE, hints=("What is a watt?",)),))
    assert "What is a watt?" in (await ada.says("hint")).text and problem(ada).text == own.text
    halved = replace(KETTLE, answer="1380 W", solution="P = V * I / 2")
    ada.course = replace(COURSE, problems=(halved,))
    assert (await ada.says(work(own))).badge is None
    assert problem(ada).solution == halved.solution and problem(ada).varied_from


async def test_work_is_not_marked_when_the_numbers_have_changed_under_it():
    ada = student("ada", replace(COURSE, problems=(replace(KETTLE, vary=False),)))
    await ada.says("kettle-1")
    ada.course = COURSE
    reply = await ada.says(work(KETTLE))
    assert "haven't marked" in reply.text and (await version_of("ada")).text in reply.text
    assert (reply.badge, ada.standings["kettle-1"].tries) == (None, 0)
    assert (await ada.says(work(problem(ada)))).badge


@pytest.mark.parametrize("vary", [True, False])
async def test_a_wrong_route_speaks_against_the_key_only_on_the_keys_numbers(vary):
    ada = student("ada", replace(COURSE, problems=(replace(KETTLE, vary=vary),)))
    await ada.says("kettle-1")
    volts, amps = (int(problem(ada).givens[name].split()[0]) for name in "VI")
    await ada.says(f"my answer is P = {volts} + {amps} = {volts + amps} W")
    assert (ada.turn.note.dissent is None) == vary


async def test_a_problem_that_cannot_vary_is_taught_as_written():
    ada = student("ada")
    assert JACKET.text in (await ada.says("jacket-1")).text
    assert (await ada.says("120 * 0.65 = 78")).badge
    await ada.says(JACKET.text.replace("120", "200"))
    assert problem(ada).entry_id is None


async def test_practice_is_never_their_own_version():
    ada = student("ada")
    await ada.says("kettle-1", "practice")
    twin = problem(ada)
    assert twin.answer != (await version_of("ada")).answer
    assert (await ada.says(twin.text, work(twin))).badge
    assert ada.standings["kettle-1"].badge is None
