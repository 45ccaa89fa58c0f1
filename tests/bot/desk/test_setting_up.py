"""What set-up needs of a platform: who can read a channel, and a secret that stays one."""

import pytest

from tests.bot.desk.seats import InDiscord
from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import until


async def test_a_desk_must_be_private_and_open_to_the_tutor(school, seat):
    school.change_course(ta_channel="", discord_ta_channel="")
    await seat.command(seat.grace, "setup", seat.classroom)
    seat.click(seat.grace, await school.answered("Physics: set-up"), "Make this the staff's desk")
    await school.answered("must be a private text channel")

    seat.shut_out(seat.classroom)
    await seat.command(seat.grace, "setup", seat.classroom)
    seat.click(seat.grace, await school.answered("Physics: set-up"), "Students ask here")
    await school.answered("in this channel", "press the button again")
    assert not school.library.default.desk_channel


@pytest.mark.parametrize("seat", [(DiscordServer, InDiscord)], ids=["discord"], indirect=True)
async def test_a_role_that_can_read_the_desk_must_be_named_as_staff(school, seat):
    staff = tuple(map(seat.id, (seat.grace, seat.alan)))
    school.change_course(discord_ta_channel="", discord_staff_role="", staff=staff)
    for ta in seat.alan, seat.grace:  # only Grace holds it
        await seat.command(ta, "setup")
        seat.click(ta, await school.answered("Physics: set-up"), "Make this the staff's desk")
        refused = await school.answered("everyone with these roles can read it: TAs")
        assert bool(refused["components"]) == (ta is seat.grace)
    seat.click(seat.grace, refused, "Make all of TAs staff")
    await school.posted("Grace made this channel the desk")
    assert school.library.default.discord_staff_role == seat.role


async def test_a_code_is_not_shown_back_even_after_a_fault(school, seat, monkeypatch):
    async def fail(typed, person):
        raise ConnectionError

    await seat.command(seat.eve, "setup")
    offer = await school.answered("Only the staff of Physics", "one-time code")
    seat.click(seat.eve, offer, "Join Physics")
    await seat.submit(seat.eve, code="AAAA-BBBB")
    wrong = await school.answered("That code is wrong", "ask whoever runs this tutor")
    if not seat.form(seat.eve):  # Discord has closed it
        seat.click(seat.eve, wrong, "Edit")
        await until(lambda: seat.form(seat.eve) == {"code": ""})
    monkeypatch.setattr(school.queue.setup_code, "redeem", fail)
    await seat.submit(seat.eve, code="AAAA-BBBB")
    await school.answered("did not go through")
    assert "AAAA" not in str(seat.private_answers())
    assert not await school.queue.staffroom.audit("physics")
