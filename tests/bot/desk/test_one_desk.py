import time

from bot.posts import WEEK
from core.course import Entry
from core.staff.story import tell_of_staff
from tests.lesson import OHM
from tests.standins.mailbox import until

CALL = "I want to talk to a TA"
TRAIN = "A train travels 180 km in 3 h. What is its average speed?"
RIGHT = {"answer": "60 km/h", "givens": "d = 180 km\nt = 3 h", "solution": "v = d / t"}


async def test_a_ta_steps_in_with_buttons_that_outlive_a_restart(closed_school, seat):
    school, grace = closed_school, seat.grace
    async with school.bot():
        await school.says("Ada", "ohm-1", CALL)
        card = await school.posted("Ada · 🙋", "The key's answer: 8 A", "No sound set-up yet")
        await school.under(card, "asked for a TA")
    async with school.bot():
        seat.click(grace, card, "Take over")
        await school.posted("With Grace")
        await school.sends("Ada", "do I multiply?")
        assert seat.called(await school.under(card, "do I multiply?")) == {seat.id(grace)}

        seat.type(grace, card, "No, divide")
        await school.answered("The student did not see that")
        seat.type(grace, card, "!reply Is 2*x*y < 3?")
        await school.is_told("Ada", "**Grace (TA):** Is 2*x*y < 3?")

        seat.click(seat.alan, card, "Accept answer")
        await seat.submit(seat.alan, text="8 A")
        await school.posted("Badge: 8 A")
        seat.type(grace, card, "!withdraw Oops")
        seat.type(grace, card, "!resolve")
        await school.posted("Resolved")
        await school.is_told("Ada", "withdrawn the badge for this problem. Oops")
    assert "divide" not in str(school.told("Ada")[2:])


async def test_staff_run_the_class_from_the_help_and_all_of_it_is_audited(school, seat):
    await school.says("Ada", CALL)
    await seat.command(seat.grace, "help")
    help = await school.answered("Physics: the staff's desk", "/tutor pause 2h")
    seat.click(seat.eve, help, "Pause")
    await school.answered("Only the staff of Physics")

    seat.click(seat.grace, help, "Pause")
    await seat.submit(seat.grace, until="2h")
    await school.posted("Grace paused tutoring in Physics until")
    assert "UTC" in await school.says("Ben", "ohm-1")
    await seat.command(seat.alan, "resume")
    await school.posted("Alan resumed tutoring in Physics.")
    await seat.command(seat.alan, "resume")
    await school.answered("is not paused")

    seat.click(seat.grace, help, "Queue")
    seat.choose(seat.grace, await school.answered("Ada · Waiting 0 min"), "Ada")
    await school.answered("Ada · 🙋 Waiting for a TA")

    story = tell_of_staff(await school.queue.staffroom.audit("physics"))
    grace, alan = (f"{seat.name}-{seat.id(user)}" for user in (seat.grace, seat.alan))
    assert f"{grace}: pause (form)\n  Tutoring paused: until 20" in story
    assert f"{alan}: resume (command)\n  Nothing was done." in story
    assert seat.id(seat.eve) not in story and "Ada" not in story


async def test_a_problem_joins_the_key_after_a_preview_and_can_be_corrected(school, seat):
    grace, desk = seat.grace, school.queue.desk
    await school.says("Ada", TRAIN)
    seat.click(grace, await school.posted("Ada", "not in the key"), "Add to key")
    await seat.submit(grace, **RIGHT | {"answer": "50 km/h"})
    flawed = await school.answered("60")
    if not seat.form(grace):  # Discord has closed it
        seat.click(grace, flawed, "Edit")
        await until(lambda: seat.form(grace).get("answer") == "50 km/h")
    await seat.submit(grace, answer="50 km/h", givens="", solution="")
    seat.click(grace, await school.answered("Answer: 50 km/h", "Nothing is saved yet"), "Save")

    saved = await school.posted("Grace saved this to the key", TRAIN)
    [first] = await desk.entries("physics")
    seat.click(seat.alan, saved, "Correct the key")
    await seat.submit(seat.alan, text=f"{TRAIN} Give its unit.", **RIGHT)
    seat.click(seat.alan, await school.answered("Answer: 60 km/h", first.id), "Save")
    await school.posted(f"Alan corrected {first.id} in the key", "The answer was: 50 km/h")
    [entry] = await desk.entries("physics")
    assert (entry.id, entry.answer) == (first.id, "60 km/h")

    await school.says("Ben", entry.text, "v = d/t = 180/3 = 60 km/h")
    await school.posted("Ben · ✅ Solved", f"{entry.id} (in the key)")


async def test_a_channel_that_students_can_read_is_told_of_doubt_but_of_no_answer(
    closed_school, seat
):
    school = closed_school
    seat.open_to_students()
    school.change_course(problems=(Entry(OHM.id, OHM.text, "72 A"),), mirror_flagged_only=True)
    async with school.bot():
        for name in "Ada", "Ada", "Ben", "Cy", "Di":
            await school.says(name, "ohm-1", "I = 24/3 = 8 A")
        doubt = await school.posted("The key may be wrong", "ohm-1, 3 students reached 8 A")
        await school.says("Eli", "ohm-1", CALL)
        await school.posted("Eli", "ohm-1 (in the key)")
    posts = str([*map(seat.words, seat.posts())])
    assert posts.count("may be wrong") == 1 and "72 A" not in posts
    assert seat.called(doubt) == {seat.id(seat.grace), seat.id(seat.alan)}

    async with school.bot():
        seat.click(seat.alan, doubt, "Make 8 A the answer")
        seat.click(
            seat.alan, await school.answered("Answer: 8 A", "present answer is 72 A"), "Save"
        )
        mended = await school.posted("Alan corrected ohm-1")
        seat.drop(seat.grace, "key.csv", b"Question,Answer\nWhat is 17 * 3?,51")
        counts = await school.answered("Added: 1")
        seat.click(seat.grace, counts, "Show me the preview")
        await school.answered("→ 51", "Nothing is saved")
    assert school.library.default.problems[0].answer == "8 A"
    assert "8 A" not in seat.words(mended) and "51" not in seat.words(counts)


async def test_the_report_comes_with_its_chart_once_a_week(school, seat):
    await school.says("Ada", "ohm-1", "I = 24*3 = 72 A")
    await seat.command(seat.grace, "report")
    report = seat.words(await school.answered("the last 7 days", "ohm-1"))
    for weeks in 0, 1, 1:
        await seat.desk.rounds.report(school.default, time.time() + weeks * WEEK)
    await seat.command(seat.grace, "pause 1h")  # which is posted after any report
    await school.posted("paused")
    assert [*map(seat.words, seat.posts())].count(report) == 1
    assert seat.files()["report.png"].startswith(b"\x89PNG")
