"""A mark for each line, what it costs, and the questions that the tutor asks in doubt."""

from dataclasses import replace

import pytest

from core.course import Entry
from core.messages import Button, Layer, Scope
from tests.lesson import COURSE, Lesson

APPLES = Entry(
    "apples-1",
    "A shop has 5 boxes. Each holds 4 rows of 6 apples. 10 are rotten. How many are good?",
    "110",
)
LAMP = Entry(
    "lamp-1",
    "A 7 Ω lamp and an 11 Ω buzzer in series carry 2 A. What is the supply voltage?",
    "36 V",
    {"R1": "7 Ω", "R2": "11 Ω", "I": "2 A"},
    "R = R1 + R2\nV = I * R",
)
SHOP = replace(COURSE, problems=(*COURSE.problems, APPLES, LAMP))


def marks(reply):
    return [line.mark for line in reply.marks]


@pytest.mark.parametrize(
    ("problem", "line", "mark"),
    [
        ("lamp-1", "7 + 11 = 18", "right"),
        ("lamp-1", "R = R1 + R2", "right"),
        ("lamp-1", "2 * 7 = 14", "adds_up"),
        ("lamp-1", "7 + 11 = 19", "wrong"),
        ("lamp-1", "R = 7 * 11 = 77", "wrong"),
        ("lamp-1", "V = 2 * 7 * 11 = 154 V", "wrong"),
        ("lamp-1", "so 53", "unread"),
        ("apples-1", "4 * 6 = 24", "adds_up"),
        ("apples-1", "4 * 6 = 24 is my answer", "wrong"),
        ("solve 3(x - 2) = 2x + 9", "3x - 6 = 2x + 9", "right"),
        ("solve 3(x - 2) = 2x + 9", "3x - 2 = 2x + 9", "wrong"),
        ("differentiate (3x^2 + 1)^5", "u = 3x^2 + 1", "right"),
    ],
)
async def test_each_line_gets_a_mark(problem, line, mark):
    ada = Lesson(course=SHOP)
    reply = await ada.says(problem, line)
    assert marks(reply) == [mark]
    assert (reply.verdict == "incorrect") is (mark == "wrong")
    assert [standing.tries for standing in ada.standings.values()] == [mark == "wrong"]


async def test_a_slip_is_named_and_what_is_built_on_it_is_not_blamed():
    ada = Lesson(course=SHOP)
    reply = await ada.says("apples-1", "4*6 = 24\n\n24*5 = 110\n110 - 10 = 100")
    assert marks(reply)[:2] == ["adds_up", "wrong"]
    assert (reply.first_wrong_line, "second line" in reply.text) == (3, True)
    assert (await ada.says("24*5 = 120", "120 - 10 = 110")).badge.value == "110"


async def test_a_number_from_nowhere_is_asked_about_and_counts_once_it_is_explained():
    ada = Lesson(course=SHOP)
    reply = await ada.says("apples-1", "120 - 10 = 110")
    assert "Where does it come from?" in reply.text
    assert (reply.badge, reply.verdict) == (None, None)
    assert (await ada.says("5*4*6 = 120")).badge.value == "110"


async def test_in_doubt_the_tutor_asks_and_only_a_yes_costs_a_try():
    ada = Lesson(course=SHOP)
    reply = await ada.says("jacket-1", "120 * 0.35 = 42")
    assert reply.text.endswith("Is that your final answer?")
    assert reply.buttons[:2] == (Button.YES, Button.NO)
    assert (await ada.taps(Button.NO)).verdict is None
    assert "has passed" in (await ada.taps(Button.YES)).text
    assert ada.standings["jacket-1"].tries == 0
    assert (await ada.says("120 - 35 = 85", "yes")).verdict == "incorrect"
    assert ada.standings["jacket-1"].tries == 1


async def test_a_story_under_an_open_problem_is_asked_about():
    story = "A tank holds 90 litres and loses 15 litres an hour. How long does it last?"
    ada = Lesson()
    assert (await ada.says("ohm-1", "I = V/R", story)).text == "Is this a new problem?"
    assert (await ada.taps(Button.NO)).problem_id == "ohm-1"
    await ada.says(story := story.replace("90", "76").replace("15", "19"))
    assert (await ada.taps(Button.YES)).problem_id is None
    assert ada.thread.attempt.problem.text == story
    assert (await ada.says("ohm-1", "8 A")).badge.scope is Scope.ANSWER


async def test_a_near_match_is_asked_about():
    ada = Lesson(course=SHOP)
    reply = await ada.says(APPLES.text.replace("rotten", "bruised"))
    assert (reply.problem_id, reply.text.endswith("Do you mean that one?")) == (None, True)
    assert (await ada.taps(Button.YES)).problem_id == "apples-1"


async def test_a_few_loose_ends_are_free_and_each_further_one_is_a_try():
    ada = Lesson()
    await ada.says("jacket-1", *(f"120 - {n} = {120 - n}" for n in (41, 43, 44)))
    assert ada.standings["jacket-1"].tries == 0
    await ada.says("120 - 46 = 74", "120 - 47 = 73")
    assert ada.standings["jacket-1"].tries == 2


async def test_subtotals_that_wait_to_be_added_are_no_loose_ends():
    text = "Cost 2 pens at $3, 5 pads at $7, 11 clips at $13, 17 tags at $19, 23 pins at $29."
    ada = Lesson(course=replace(COURSE, problems=(Entry("list-1", text, "1174"),)))
    await ada.says("list-1", "2*3 = 6", "5*7 = 35", "11*13 = 143", "17*19 = 323", "23*29 = 667")
    assert (await ada.says("6 + 35 + 143 + 323 + 667 = 1174")).badge
    assert ada.standings["list-1"].tries == 0


async def test_no_line_is_marked_during_a_pause():
    ada = Lesson()
    await ada.says("ohm-1", *(f"24/3 = {n} A" for n in range(11, 17)))
    reply = await ada.says("24/3 = 8 A")
    assert (reply.marks, reply.badge, reply.layer) == ((), None, Layer.CONCEPT)


async def test_a_corrected_key_marks_the_stored_work_afresh():
    ada = Lesson(course=replace(COURSE, problems=(replace(APPLES, answer="100"),)))
    await ada.says("apples-1", "4*6*5 = 120", "120 - 10")
    ada.course = SHOP
    assert (await ada.says("110")).badge.value == "110"


async def test_a_solution_that_says_what_to_find_next_is_no_new_problem():
    work = (
        "First find how many apples a box holds: 4 * 6 = 24, so 24 * 5 = 120 in the shop\n"
        "Then take off the rotten ones: 120 - 10 = 110\n"
        "So the answer is 110"
    )
    assert (await Lesson(course=SHOP).says("apples-1", work)).badge.value == "110"


@pytest.mark.parametrize(("last", "earns"), [("110", True), ("22", False), ("5", False)])
async def test_a_number_alone_on_the_last_line_is_where_the_work_ended(last, earns):
    work = f"there are 5*4*6 = 120 in all\ngood ones 120 - 10 = 110\nper box 110/22 = 5\n{last}"
    assert bool((await Lesson(course=SHOP).says("apples-1", work)).badge) is earns
