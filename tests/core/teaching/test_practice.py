from dataclasses import replace

import pytest

from adapters.store.records import STANDING
from core.catalogue import catalogue, languages
from core.course import Course, Entry
from core.messages import Button, Scope
from core.progress import progress
from core.reading.intents import has_intent
from core.reading.reading import Intent
from core.staff.replay import replay
from core.teaching.practice import Occasion
from core.thread import Thread
from tests.lesson import JACKET, OHM, InlinePool, Lesson, draft

DAY = 86_400
POWER = Entry(
    "power-1",
    "A heater draws 5 A from a 40 V supply. What is its power?",
    "200 W",
    {"I": "5 A", "V": "40 V"},
    "P = V * I",
    topic="Circuits",
)
LINE = Entry("line-1", "Solve 3x + 5 = 26", "x = 7", topic="Algebra")
COURSE = Course("p", "Physics", problems=(replace(OHM, topic="Circuits"), POWER, LINE, JACKET))
SOLVES_OHM = "ohm-1", "I = 24/3 = 8 A"
MISSES_OHM = "ohm-1", "I = 24/3 = 9 A", "I = 24/3 = 8 A"
SOLVES_LINE = "line-1", "3x = 21\nx = 7"


def problem(lesson):
    return lesson.thread.attempt.problem


def work_on_ohm(lesson):
    twin = problem(lesson)
    return f"I = {twin.givens['V']} / ({twin.givens['R']}) = {twin.answer}"


def in_a_new_thread(lesson, days=0):
    lesson.thread = Thread(lesson.thread.address, "en")
    lesson.now += days * DAY + 1
    lesson.audit.clear()


async def practises(lesson):
    await lesson.taps(Button.PRACTICE)
    return problem(lesson).twin_of, lesson.events("problem_set")[-1]["reason"]


@pytest.mark.parametrize(
    "text",
    [
        "give me another one", "ok another one pls", "/practice", "Can I try another problem?",
        "can you give me one more", "I want to practise", "thanks! one more like that", "quiz me",
        "再給我一題", "好，再來一題類似的吧", "我想要練習", "可以再出一題嗎？", "練習",
    ],
)  # fmt: skip
def test_practice_is_asked_for_in_plain_words(text):
    assert has_intent(Intent.PRACTICE, text)


@pytest.mark.parametrize(
    "text",
    [
        "another one: solve 2x = 8", "I have another question", "I don't want another one",
        "give me another hint", "this is from the practice test", "one more thing", "next one",
        "練習第3題", "我不想練習", "再給我一個提示", "下一題",
    ],
)  # fmt: skip
def test_a_mention_is_no_request(text):
    assert not has_intent(Intent.PRACTICE, text)


def test_every_reason_has_words():
    assert all(f"practice.{why}" in catalogue(code) for why in Occasion for code in languages())


async def test_a_badge_is_followed_by_twins_of_that_problem_and_never_the_same_twice():
    ada = Lesson(course=COURSE)
    assert Button.PRACTICE in (await ada.says(*SOLVES_LINE, *SOLVES_OHM)).buttons
    reply = await ada.says("give me another one")
    first = problem(ada)
    assert first.twin_of == "ohm-1" and first.text in reply.text and first.text != OHM.text
    assert first.answer not in reply.text
    await ada.says(work_on_ohm(ada))
    assert [(await practises(ada))[0] for _ in range(2)] == ["line-1", "ohm-1"]
    assert problem(ada).text != first.text


async def test_a_practice_badge_says_what_was_checked_and_is_not_the_courses():
    ada = Lesson(course=COURSE)
    await ada.says("ohm-1", "practice")
    reply = await ada.says(work_on_ohm(ada))
    assert reply.badge.scope is Scope.ANSWER and reply.problem_id is None
    assert "doesn't count as ohm-1" in reply.badge.detail
    assert ada.standings["ohm-1"].badge is None


async def test_a_missed_problem_comes_back_when_due_and_then_waits_longer():
    ada = Lesson(course=COURSE)
    await ada.says(*MISSES_OHM, "practice")
    await ada.says(work_on_ohm(ada), *SOLVES_LINE)
    in_a_new_thread(ada)
    assert await practises(ada) == ("line-1", Occasion.JUST_DONE)
    gaps = []
    for _ in range(3):
        last = max((s.review for s in ada.standings.values() if s.twin_of and s.review), key=due)
        gaps.append((last.due - last.at) / DAY)
        in_a_new_thread(ada, gaps[-1])
        assert await practises(ada) == ("ohm-1", Occasion.DUE)
        await ada.says(work_on_ohm(ada))
    assert gaps[0] == 1 and gaps[0] < gaps[1] < gaps[2]
    assert all(STANDING.read(STANDING.write(s)) == s for s in ada.standings.values())


def due(review):
    return review.due


async def test_the_weakest_topic_comes_before_the_problem_just_done():
    ada = Lesson(course=COURSE)
    await ada.says(*MISSES_OHM, *SOLVES_LINE)
    assert "**Circuits**" in (await ada.says("再給我一題")).text
    assert problem(ada).twin_of == "ohm-1"
    assert await practises(ada) == ("power-1", Occasion.WEAK_TOPIC)  # the first was passed over


async def test_a_problem_that_the_course_no_longer_gives_is_not_set():
    ada = Lesson(draft("p = 120, r = 0.35", "c = p*(1 - r)"), course=COURSE)
    await ada.says("jacket-1", *MISSES_OHM)
    assert ada.standings["jacket-1"].problem.is_drafted
    ada.course = replace(COURSE, problems=(LINE,))
    in_a_new_thread(ada, days=3)
    assert await practises(ada) == ("line-1", Occasion.FIRST)


async def test_the_students_own_problem_is_practised_in_another_thread():
    ada = Lesson(course=COURSE)
    await ada.says("solve 2x + 3 = 11", "2x = 8\nx = 4")
    own = problem(ada)
    in_a_new_thread(ada)
    assert await practises(ada) == (own.id, Occasion.JUST_DONE)
    assert problem(ada).answer != own.answer


@pytest.mark.parametrize("course", [COURSE, Course("none", "None")], ids=["keyed", "their own"])
async def test_a_twin_of_a_models_method_earns_only_a_calculation(course):
    ada = Lesson(draft("p = 120, r = 0.35", "c = p*(1 - r)"), course=course)
    await ada.says(JACKET.text, "120 * (1 - 0.35) = 78")
    assert (await ada.says("another one")).text.count(problem(ada).text) == 1
    twin = problem(ada)
    reply = await ada.says(f"{twin.givens['p']} * (1 - {twin.givens['r']}) = {twin.answer}")
    assert twin.twin_of and reply.badge.scope is Scope.CALCULATION


async def test_with_no_twin_an_unsolved_problem_is_offered_or_else_nothing():
    sweets = Entry("sweets", "Share 12 among 4. How many each?", "3")
    ada = Lesson(course=replace(COURSE, problems=(JACKET, sweets)))
    reply = await ada.says("jacket-1", "120 * 0.65 = 78", "give me another one please")
    assert "haven't solved" in reply.text and sweets.text in reply.text
    assert (await ada.says("12/4 = 3")).badge
    assert "nothing to set" in (await ada.says("another one")).text


async def test_another_one_after_a_hint_is_another_hint():
    ada = Lesson(course=COURSE)
    assert OHM.hints[1] in (await ada.says("ohm-1", "hint", "give me another one")).text


async def test_mending_the_first_line_keeps_the_practice_problem():
    ada = Lesson(course=COURSE)
    await ada.says("practice")
    await ada.does(slip := ada.message("I = V * R"))
    assert (await ada.edits(slip.id, work_on_ohm(ada))).badge.scope is Scope.ANSWER


async def test_a_replay_follows_the_problem_that_was_set():
    ada = Lesson(course=COURSE)
    await ada.says(*SOLVES_OHM)
    in_a_new_thread(ada)
    await ada.says("practice")
    assert (await ada.says(work_on_ohm(ada))).badge
    assert await replay(COURSE, InlinePool(), ada.thread.address, ada.audit) == []


async def test_progress_shows_each_topic_and_what_is_due():
    ada = Lesson(course=COURSE)
    await ada.says(*SOLVES_LINE, "practice", *MISSES_OHM)
    shown = "".join(span.text for span in progress(COURSE, ada.standings, "en", ada.now + DAY))
    assert "Circuits: 1 of 2 solved · worth practising\nAlgebra: 1 of 1 solved\n" in shown
    assert "Due for another go: 1." in shown and "Still working on: 0" in shown
