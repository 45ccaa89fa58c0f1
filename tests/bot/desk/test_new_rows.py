"""A row of the table needs no code of any platform's."""

import asyncio

from bot import desk
from core.staff.office import Action
from core.staff.table import ACTIONS, UPLOAD
from core.staff.views import Dialog, Field, File, PeoplePicker, View, plain


async def test_a_dropped_file_a_picker_and_a_download(school, seat, monkeypatch):
    async def upload(office, request):
        said = f"{request.argument}: {request.file.name} holds {request.file.content.decode()}"
        return View(plain(said), picker=PeoplePicker("Who?", "picked", "a:b"))

    async def picked(office, request):
        names = " and ".join(person.name for person in request.people)
        return View(plain(f"{names} for {request.argument}"), file=File("marks.csv", b"\xff,1"))

    monkeypatch.setitem(ACTIONS, UPLOAD, Action(upload))
    monkeypatch.setitem(ACTIONS, "picked", Action(picked))
    seat.drop(seat.eve, "key.csv", b"mine")
    await school.answered("Only the staff of Physics")
    seat.drop(seat.grace, "key.csv", b"<@1> & *2*", "week 3")
    preview = await school.answered("week 3: key.csv holds <@1> & *2*")
    seat.pick(seat.grace, preview, seat.alan, seat.eve)
    await school.answered("Alan and Eve for a:b")
    assert seat.files() == {"marks.csv": b"\xff,1"} and not seat.posts()

    monkeypatch.setattr(desk, "MAX_UPLOAD_MEGABYTES", 0)
    seat.drop(seat.grace, "big.csv", b"1")
    await school.answered("big.csv was not read")


async def test_an_open_action_that_is_slow_or_fails_still_answers(school, seat, monkeypatch):
    free = asyncio.Event()

    async def setup(office, request):
        if request.argument == "badly":
            raise KeyError("a fault of our own")
        if not request.values:
            return Dialog("Set up", "setup", "", (Field("code", "The code"),), "Go")
        await free.wait()
        return View(plain(f"{request.who.name} gave {request.values['code']}"))

    monkeypatch.setitem(ACTIONS, "setup", Action(setup, is_command=True, is_open=True))
    await seat.command(seat.eve, "setup badly")
    await school.answered("did not go through")
    await seat.command(seat.eve, "setup")
    monkeypatch.setattr(desk, "PROMPT_SECONDS", 0.05)
    asyncio.get_running_loop().call_later(0.3, free.set)
    await seat.submit(seat.eve, code="1234")
    await school.answered("Eve gave 1234")
