"""The desk's jobs, asked as any platform would ask them. `tests/bot/desk/` shows them drawn."""

import asyncio
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from adapters.classbook import Classbook
from adapters.courses import importing
from adapters.courses.answer_key import AnswerKey
from adapters.courses.live import LiveCourses
from adapters.pictures.gallery import Gallery
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from core.course import Course, Entry
from core.messages import Address, Message, Student
from core.ports import NO_MODELS, TooHeavy
from core.staff.front_desk import FrontDesk, as_command
from core.staff.requests import DeskRequest, Member, Upload, Via, tag
from core.staff.rooms import Room
from core.staff.views import Dialog
from core.tutor import Tutor
from tests.adapters.courses.test_images import MOODLE
from tests.bot.desk.conftest import read_files_in_this_process
from tests.bot.discord.conftest import stop
from tests.lesson import OHM, InlinePool, Lesson

GRACE, ALAN, EVE = (Member("slack", f"U{n}", n) for n in ("Grace", "Alan", "Eve"))
PROBLEMS = (Entry("Q1", OHM.text, "72 A"), Entry("Q2", "Solve 2x = 8.", "4"))
PHYSICS = Course("physics", "Physics", problems=PROBLEMS, staff=(GRACE.id,))


class Desk:
    """With no channel of its own at first, so that the asker is shown what would be posted."""

    def __init__(self, queue, is_sample=False):
        self.queue, self._ids, self.afterwards = queue, map(str, count()), []
        course = replace(PHYSICS, staff=()) if is_sample else PHYSICS
        self.files = SimpleNamespace(courses={"physics": course})
        self.library = LiveCourses(self.files, queue.store, is_sample=is_sample)
        key = AnswerKey(self.library, queue.store, pool := InlinePool())
        book = Classbook(queue.store.class_standings, dict)
        self.front = FrontDesk(self.library, queue, pool, self, None, self, key, book)

    @property
    def course(self):
        return self.library.default

    async def room(self, channel):
        return Room(is_private=True)

    async def set_chart(self, chart):
        return None

    async def ask(self, request):
        def later(work):
            self.afterwards.append(asyncio.create_task(work))

        return await self.front.answer(request, later)

    async def command(self, words, who=GRACE):
        return await self.ask(as_command(next(self._ids), who, "C1", words))

    async def use(self, shown, via, action, argument, who=GRACE, channel="C1", **more):
        request = DeskRequest(next(self._ids), who, channel, via, action, argument, **more)
        return await self.ask(replace(request, course=tag(shown.course)))

    async def press(self, view, label, **more):
        [button] = [each for each in (*view.buttons, view.picker) if each and each.label == label]
        return await self.use(view, Via.BUTTON, button.action, button.argument, **more)

    async def choose(self, view, label):
        [option] = [each for each in view.menu.options if each.label.startswith(label)]
        return await self.use(view, Via.BUTTON, view.menu.action, option.argument)

    async def submit(self, form, who=GRACE, **typed):
        values = {field.name: field.value for field in form.fields} | typed
        return await self.use(form, Via.FORM, form.action, form.argument, who, values=values)

    async def drop(self, content):
        file = Upload("file.csv", content.encode())
        return await self.ask(
            DeskRequest(next(self._ids), GRACE, "C1", Via.FILE, "upload", file=file)
        )

    async def work(self, name, *texts):
        address = Address(name, "physics", Student(f"slack-{name}", name), "mailbox")
        for text in texts:
            await self.queue.enqueue(address, Message(next(self._ids), text))
            await self.settled(address)
        return address

    async def settled(self, address):
        while await self.queue.is_waiting(address):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
async def desk(monkeypatch):
    read_files_in_this_process(monkeypatch)
    async with Queue.open(None) as queue:
        desk = Desk(queue)
        turns = Turns(queue.store, Tutor(NO_MODELS, InlinePool()), lambda: desk.files.courses, 60)
        working = asyncio.create_task(queue.work(turns))
        yield desk
        await stop(working)


def words(view):
    return "\n".join(text.words for text in view.text)


def flaws(form):
    assert isinstance(form, Dialog)
    return {field.name: field.flaw for field in form.fields if field.flaw}


async def test_a_slip_in_the_form_does_not_spend_the_code_and_a_code_works_once():
    async with Queue.open(None) as queue:
        desk, code = Desk(queue, is_sample=True), await queue.setup_code.make()
        form = await desk.command("setup", teacher := replace(GRACE, language="zh-TW"))
        again = await desk.submit(
            form, teacher, code=code, name="？", language="法文", timezone="+8"
        )
        assert flaws(again).keys() == {"name", "language", "timezone"} and code not in repr(again)
        assert flaws(await desk.submit(form, EVE, code="guess", name="Mine")).keys() == {"code"}
        assert [*desk.library.courses] == ["physics"] and not await queue.staffroom.audit("physics")

        assert "已建立「高一物理」" in words(
            await desk.submit(form, teacher, code=code, name="高一物理")
        )
        made = desk.course
        assert (made.language, made.timezone, made.staff) == ("zh-TW", "Asia/Taipei", (GRACE.id,))
        joining = await desk.press(await desk.command("setup", EVE), "Join 高一物理", who=EVE)
        assert flaws(await desk.submit(joining, EVE, code=code)).keys() == {"code"}
        await desk.submit(joining, ALAN, code=await queue.setup_code.make())
        assert desk.course.staff == (GRACE.id, ALAN.id)


async def test_staff_change_the_staff_but_one_stays(desk):
    panel = await desk.command("setup")
    leaving = await desk.press(panel, "Remove staff")
    assert "no staff" in words(await desk.press(leaving, "Remove staff", people=(GRACE,)))
    await desk.press(panel, "Add staff", people=(ALAN, GRACE))
    assert "Alan removed Grace" in words(
        await desk.press(leaving, "Remove staff", who=ALAN, people=(GRACE, EVE))
    )
    assert (await desk.press(panel, "Add staff", people=(GRACE,))).is_refusal
    assert desk.course.staff == (ALAN.id,)


async def test_no_channel_is_both_the_desk_and_the_students(desk):
    panel = await desk.command("setup")
    taught = await desk.press(panel, "Students ask here")
    assert "cannot be the desk" in words(await desk.press(panel, "Make this the staff's desk"))
    await desk.press(taught, "Stop answering here")
    await desk.press(panel, "Make this the staff's desk")
    assert "is the desk of Physics" in words(await desk.press(panel, "Students ask here"))
    await desk.press(panel, "Show only calls for a TA")
    await desk.submit(await desk.press(panel, "Name, language, zone"), timezone="new york")
    course = desk.course
    assert (course.ta_channel, course.slack_channels) == ("C1", ())
    assert course.mirror_flagged_only and course.timezone == "America/New_York"


async def test_a_set_is_made_renamed_and_removed_and_a_slip_is_shown_on_its_field(desk):
    form = await desk.press(await desk.command("homework"), "Set homework")
    for name, typed in ("problems", "Q9"), ("opens", "soon"), ("due", "later"), ("name", "?"):
        assert flaws(await desk.submit(form, **{"name": "Week 1", name: typed})).keys() == {name}
    made = await desk.submit(form, name="Week 1", opens="2199-01-01", due="")
    assert "Grace set Week 1: Q1, Q2" in words(made) and "Hidden from students" in words(made)
    assert flaws(await desk.submit(form, name="week 1", problems="Q2")).keys() == {"name"}

    change = await desk.press(made, "Change this set")
    assert "Due Fri" in words(await desk.submit(change, name="Circuits", opens="", due="週五"))
    assert [(each.id, each.name) for each in desk.course.sets] == [("week-1", "Circuits")]
    sure = await desk.press(await desk.command("homework circuits"), "Remove this set")
    assert desk.course.sets
    await desk.press(sure, "Yes, remove it")
    assert not desk.course.sets and (await desk.press(made, "Who needs help")).buttons


async def test_a_problem_of_the_file_is_removed_and_brought_back(desk):
    problem = await desk.choose(await desk.command("key"), "Q2")
    removed = await desk.press(problem, "Remove from the key")
    assert "no problem Q2. Type /tutor key" in words(await desk.command("key Q2"))
    assert "no longer in the key" in words(await desk.press(problem, "Correct the key"))
    history = await desk.press(await desk.command("key"), "Recent changes")
    assert "Added: Q2" in words(await desk.press(history, "Undo 1"))
    assert "undone already" in words(await desk.press(removed, "Undo"))
    assert desk.course.problems == PROBLEMS


async def test_old_badges_are_kept_or_withdrawn_one_at_a_time(desk):
    ben, _ = [await desk.work(name, "Q1", "I = 24*3 = 72 A") for name in ("Ben", "Cy")]
    form = await desk.press(await desk.command("key q1"), "Correct the key")
    await desk.press(await desk.submit(form, answer="8 A"), "Save")
    [listed] = await asyncio.gather(*desk.afterwards)
    assert "Ben: 72 A\nCy: 72 A" in words(listed)
    await desk.choose(listed, "Ben")
    await desk.settled(ben)
    assert "no longer holds" in words(await desk.choose(listed, "Ben"))
    assert "kept the old badges on Q1: Cy." in words(await desk.press(listed, "Keep them"))
    solved = [words(await desk.command(f"progress {name}")) for name in ("Ben", "Cy")]
    assert ["Not solved yet" in record for record in solved] == [True, False]
    assert "Whose record?" in words(await desk.command("progress"))


async def test_a_cancelled_upload_and_a_useless_roster_change_nothing(desk):
    preview = await desk.drop("Question,Answer\nWhat is 17 * 3?,51")
    await desk.press(preview, "Cancel")
    assert (await desk.press(preview, "Confirm")).is_refusal
    await desk.drop("學號,姓名,Slack ID\n001,小明,U0123456789")
    assert (await desk.drop("Student ID,Slack ID\n,U0123456789")).is_refusal
    assert desk.course.problems == PROBLEMS and len(desk.course.students) == 1
    marks = await desk.press(await desk.command("gradebook"), "For Canvas or Moodle")
    assert "小明,,001,,,0" in marks.file.content.decode() and not marks.is_posted


async def test_one_press_withdraws_every_old_badge(desk):
    threads = [await desk.work(name, "Q1", "I = 24*3 = 72 A") for name in ("Ben", "Cy")]
    form = await desk.press(await desk.command("key q1"), "Correct the key")
    await desk.press(await desk.submit(form, answer="8 A"), "Save")
    [listed] = await asyncio.gather(*desk.afterwards)
    await desk.press(listed, "Withdraw them")
    for thread in threads:
        await desk.settled(thread)
        assert "Not solved yet" in words(await desk.command(f"progress {thread.student.name}"))


async def test_a_ta_who_leaves_the_staff_goes_off_duty(desk):
    panel = await desk.command("setup")
    await desk.press(panel, "Add staff", people=(ALAN,))
    await desk.queue.staffroom.go_on_duty("physics", ALAN.id, "Alan")
    await desk.press(panel, "Remove staff", people=(ALAN,))
    assert not await desk.queue.staffroom.on_duty("physics")


async def test_a_preview_counts_each_row_with_no_answer_and_names_a_missing_picture(desk):
    rows = "Name the lightest gas,,\nWhat is 2 + 9?,,\nWhat is the lamp's power?,6 W,lamp.png"
    preview = words(await desk.drop(f"Question,Answer,Image\n{rows}"))
    assert "left out: 2" in preview and "row 2, which has no answer" in preview
    assert "The picture lamp.png is not in this file" in preview


async def test_a_key_is_never_taken_for_a_roster_nor_a_spoilt_roster_for_a_key(desk):
    key = await desk.drop("ID,Account,Question,Answer\ninterest-1,Savings,What is 5% of 80?,4")
    assert "Added: 1" in words(key)
    spoilt = await desk.drop("Student ID,Slack ID\n1.1E+9,U0123456789")
    assert "Roster row 2: The spreadsheet has turned the id" in words(spoilt)
    assert spoilt.is_refusal and not desk.course.students


async def test_a_file_that_is_too_heavy_to_read_is_refused(desk, monkeypatch):
    def too_heavy(*_):
        raise TooHeavy

    monkeypatch.setattr(importing, "with_pool", too_heavy)
    assert "too much time or memory" in words(await desk.drop("Student ID,Slack ID\n1,U0123456789"))
    assert not desk.course.students


async def test_a_picture_outlives_hiding_correcting_uploading_again_and_undoing(desk):
    saved = await desk.press(await desk.drop(MOODLE.read_text("utf-8")), "Confirm")
    [drawn] = [entry for entry in desk.course.problems if entry.image]
    assert "would change nothing" in words(await desk.drop(MOODLE.read_text("utf-8")))

    undone = await desk.press(saved, "Undo")
    assert desk.course.problems == PROBLEMS
    await desk.press(undone, "Undo")
    form = await desk.press(await desk.command(f"key {drawn.id}"), "Correct the key")
    await desk.press(await desk.submit(form, text=f"Look closely. {drawn.text}"), "Save")
    ada = Lesson(course=desk.course)
    await ada.says(drawn.id)
    [image] = [reply.image for reply in ada.turn.outgoing]
    gallery = Gallery(SimpleNamespace(folders={}), desk.queue.store.images, InlinePool())
    assert (await gallery.png("physics", image)).startswith(b"\x89PNG")

    form = await desk.press(saved, "Set homework")
    await desk.submit(form, name="Later", problems=drawn.id, opens="2199-01-01")
    ben = Lesson(course=desk.course)
    await ben.says(drawn.id)
    assert not any(reply.image for reply in ben.turn.outgoing)


async def test_an_extension_drops_no_problem_from_a_set(desk):
    form = await desk.press(await desk.command("homework"), "Set homework")
    made = await desk.submit(form, name="Week 1", opens="2199-01-01")
    removed = await desk.press(await desk.command("key Q2"), "Remove from the key")
    await desk.submit(await desk.press(made, "Change this set"), due="2199-02-01")
    await desk.press(removed, "Undo")
    assert [(each.problems, each.due) for each in desk.course.sets] == [
        (("Q1", "Q2"), "2199-02-01")
    ]
