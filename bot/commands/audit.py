import asyncio
import json
from dataclasses import asdict
from typing import Annotated

import typer

from bot.commands.failing import explained


def audit(
    thread: Annotated[
        str | None, typer.Argument(help="Its id, such as discord-1234. `export` lists a student's.")
    ] = None,
    course: Annotated[
        str | None, typer.Option(help="With no thread: the course whose staff's actions to list.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list, for scripts.")] = False,
    replay: Annotated[
        bool,
        typer.Option(
            "--replay", help="Judge it again with today's code and course, and show what differs."
        ),
    ] = False,
) -> None:
    """Tell why the tutor did what it did in a thread, or with no thread, what staff did."""
    from bot.commands.records import differences, staff_trail, trail
    from bot.settings import SetupError, read_settings
    from core.staff.story import tell, tell_of_staff

    with explained():
        settings = read_settings()
        if thread is None and replay:
            raise SetupError("Only a thread can be replayed. Give its id, as in discord-1234.")
        if thread is None:
            events = asyncio.run(staff_trail(settings, course))
            data = [event.flat() for event in events]
            words = tell_of_staff(events) or "Staff have done nothing at this course's desk yet."
        elif replay:
            address, events = asyncio.run(trail(settings, thread))
            found = asyncio.run(differences(settings, address, events))
            data = [asdict(difference) for difference in found]
            words = "\n".join(map(str, found)) or "Every turn is judged today as it was then."
        else:
            _, events = asyncio.run(trail(settings, thread))
            data = [event.flat() for event in events]
            words = tell(events)
    typer.echo(json.dumps(data, ensure_ascii=False) if as_json else words)
