import asyncio
import json
from typing import Annotated

import typer

from bot.commands.failing import explained

Student = Annotated[
    str, typer.Argument(help="Their id, such as discord-1234, or the id of one of their threads.")
]


def forget(
    student: Student,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
) -> None:
    """Delete all that is held on a student, after showing what that is."""
    from bot.commands import records
    from bot.settings import read_settings

    with explained():
        settings = read_settings()
        held = asyncio.run(records.holdings(settings, student))
        typer.echo(f"Student: {held.student}")
        for name in dict.fromkeys(a.student.name for a in held.threads if a.student.name):
            typer.echo(f"Name: {name!r}")
        typer.echo(f"Problems with tries or badges: {held.problems}")
        typer.echo(f"Threads, each with its audit trail: {len(held.threads)}")
        for address in held.threads:
            typer.echo(f"  {address.thread} in {address.course}")
        if not yes:
            typer.confirm("Delete all of this for good?", abort=True, err=True)
        asyncio.run(records.forget(settings, held))
    typer.echo("Deleted. What was posted in Discord or Slack is still there.")


def export(student: Student) -> None:
    """Print all that is held on a student, as JSON. It includes their problems' answers."""
    from bot.commands import records
    from bot.settings import read_settings

    with explained():
        exported = asyncio.run(records.export(read_settings(), student))
    typer.echo(json.dumps(exported, ensure_ascii=False, indent=2))
