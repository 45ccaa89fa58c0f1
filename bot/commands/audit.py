import asyncio
import json
from dataclasses import asdict
from typing import Annotated

import typer

from bot.commands.failing import explained


def audit(
    thread: Annotated[
        str, typer.Argument(help="Its id, such as discord-1234. `export` lists a student's.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a list, for scripts.")] = False,
    replay: Annotated[
        bool,
        typer.Option(
            "--replay", help="Judge it again with today's code and course, and show what differs."
        ),
    ] = False,
) -> None:
    """Tell why the tutor did what it did in a thread."""
    from bot.commands.records import differences, trail
    from bot.settings import read_settings
    from core.staff.story import tell

    with explained():
        settings = read_settings()
        address, events = asyncio.run(trail(settings, thread))
        if replay:
            found = asyncio.run(differences(settings, address, events))
            data = [asdict(difference) for difference in found]
            words = "\n".join(map(str, found)) or "Every turn is judged today as it was then."
        else:
            data = [event.flat() for event in events]
            words = tell(events)
    typer.echo(json.dumps(data, ensure_ascii=False) if as_json else words)
