import asyncio
import logging
import textwrap
from typing import Annotated

import typer

from bot.commands.failing import explained

COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


def doctor(
    live: Annotated[
        bool, typer.Option("--live", help="Also give each model a short lesson, at your cost.")
    ] = False,
) -> None:
    """Test the set-up, and say how to fix what is wrong."""
    from bot.logs import configure_logs

    configure_logs(logging.ERROR)
    with explained():
        if not asyncio.run(_examine(live)):
            raise typer.Exit(1)


async def _examine(live: bool) -> bool:
    from bot.doctor import CHECKS, LIVE_CHECKS
    from bot.doctor.diagnosis import Severity
    from bot.settings import read_settings

    settings = read_settings()
    well = True
    for title, check in (CHECKS | LIVE_CHECKS if live else CHECKS).items():
        typer.secho(title, bold=True)
        async for diagnosis in check(settings):
            level = typer.style(f"{diagnosis.level:4}", COLOURS[diagnosis.level])
            typer.echo(f"  {level}  {textwrap.indent(diagnosis.text, ' ' * 8).lstrip()}")
            well &= diagnosis.level is not Severity.FAIL
    return well
