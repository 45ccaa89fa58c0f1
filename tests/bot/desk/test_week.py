"""A teacher's week, from a tutor that has only its tokens, with no shell but for the code."""

import csv
import io

from core.staff.story import tell_of_staff
from tests.standins.mailbox import until

SHEET = """Question,Answer
A 24 V battery is connected across a 3 Ω resistor. What current flows?,72 A
A cyclist rides 100 m in 20 s. What is her average speed?,5 m/s
A 2 kg mass accelerates at 6 m/s^2. What is the net force on it?,12 N
A cyclist rides 100 m in 20 s. What is her average speed?,6 m/s
"""
MARKS = ("Student", "SIS User ID", "Week 1", "Problem Q1", "Problem Q2", "Wrong tries")


async def gradebook(tutor, seat, user):
    await seat.command(user, "gradebook")
    await tutor.answered("Gradebook for Physics 101. Students: 4.")
    content = seat.files()["physics-101-gradebook.csv"].decode("utf-8-sig")
    return [[row[name] for name in MARKS] for row in csv.DictReader(io.StringIO(content))]


async def test_a_week_is_run_from_chat(tutor, seat):
    grace, alan = seat.grace, seat.alan
    students = {name: seat.server.user(name) for name in ("Ada", "Ben", "Cy", "Di")}
    ada, ben, cy, di = students.values()
    roster = f"Student ID,Name,{seat.name} ID\n" + "".join(
        f"00{number},{name},{seat.id(user)}\n"
        for number, (name, user) in enumerate(students.items())
    )
    seat.let_staff_in_by_name()

    async with tutor.running():
        # Monday: Grace sets the course up, uploads her sheet and sets homework.
        await seat.command(grace, "setup")
        code = await tutor.code()
        await seat.submit(grace, code=code, name="Physics 101", timezone="london")
        panel = await tutor.answered("You have made Physics 101", "English · Europe/London")
        seat.click(grace, panel, "Make this the staff's desk")
        await tutor.posted("Grace made this channel the desk of Physics 101")
        seat.pick(grace, await tutor.answered("This channel is the staff's desk"), alan)
        await tutor.posted("Grace added Alan to the staff")
        await seat.command(grace, "setup", seat.classroom)
        seat.click(grace, await tutor.answered("The staff have a desk"), "Students ask here")
        await tutor.answered("Students ask in this channel")

        seat.drop(grace, "week 1.csv", SHEET.encode())
        preview = await tutor.answered("Added: 3", "left out: 1", "→ 72 A")
        seat.click(grace, preview, "Confirm")
        uploaded = await tutor.posted("Grace updated the key from a file. Added: Q1, Q2, Q3")
        seat.drop(grace, "class.csv", roster.encode())
        await tutor.answered("The roster is saved. Students: 4.")
        seat.click(grace, uploaded, "Set homework")
        await seat.submit(grace, name="Week 1", problems="Q1 to Q2", due="2199-01-04")
        homework = await tutor.posted("Grace set Week 1: Q1, Q2", "Due Fri 2199-01-04 23:59")

        # Tuesday: Ben matches the wrong key, Cy is stuck, and Ada is right and says so.
        bens = await tutor.student(ben, "Q1", "I = 24*3 = 72 A", "Q2", "v = 100/20 = 5 m/s")
        await tutor.student(cy, "Q2", "v = 100/20 = 50 m/s")
        adas = await tutor.student(ada, "Q1", "I = 24/3 = 8 A", "I think the key is wrong")
        card = await tutor.posted("Ada · 🙋", "the answer key is wrong", "answer: 72 A")

        # Wednesday: Alan mends the key, Ada is marked again, and Ben's badge is withdrawn.
        seat.click(alan, card, "Correct the key")
        await seat.submit(alan, answer="8 A")
        seat.click(alan, await tutor.answered("It will replace Q1", "Answer: 8 A"), "Save")
        await tutor.posted("Alan corrected Q1 in the key")
        await tutor.told(adas, "has been corrected, and your work was right")
        seat.click(alan, await tutor.posted("Badges on Q1", "Ben: 72 A"), "Withdraw them")
        await tutor.told(bens, "has withdrawn the badge for Q1")

        # Friday: who needs help, and the marks.
        seat.click(grace, homework, "Who needs help")
        await tutor.answered("Week 1", "Cy: Q2 (1 wrong try)", "Not started (1)\nDi")
        assert seat.files()["homework.png"].startswith(b"\x89PNG")
        await seat.command(alan, "progress Ada")
        await tutor.answered("Ada", "Week 1: 1 of 2 done")
        marks = await gradebook(tutor, seat, grace)
        assert marks == [
            ["Ada", "000", "1", "1", "", "0"],
            ["Ben", "001", "1", "0", "1", "0"],
            ["Cy", "002", "0", "", "0", "1"],
            ["Di", "003", "0", "", "", "0"],
        ]

    tutor.redis.kill()
    tutor.redis.start()
    async with tutor.running():
        assert await gradebook(tutor, seat, alan) == marks
        await tutor.student(di, "Q1", "I = 24/3 = 8 A")
        await until(lambda: any("Di · ✅" in seat.words(post) for post in seat.posts()))
        assert (await gradebook(tutor, seat, alan))[3] == ["Di", "003", "1", "1", "", "0"]
        for words in "gradebook", "progress Ben":
            await seat.command(ada, words, seat.classroom)
            await tutor.answered("Only the staff of Physics 101")
        story = tell_of_staff(await tutor.queue.staffroom.audit("physics-101"))

    assert all(f": {action} (" in story for action in ("new-course", "save", "withdraw-old"))
    assert seat.id(ada) not in story and "Ben" not in story
    assert not tutor.redis.mentions(code) and code not in str(seat.private_answers())
    assert "radebook" not in str([*map(seat.words, seat.posts())]).replace("in the gradebook", "")
