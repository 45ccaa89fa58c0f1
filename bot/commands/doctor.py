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
    from bot.doctor.finding import Level
    from bot.settings import read_settings

    settings = read_settings()
    well = True
    for title, check in (CHECKS | LIVE_CHECKS if live else CHECKS).items():
        typer.secho(title, bold=True)
        async for finding in check(settings):
            level = typer.style(f"{finding.level:4}", COLOURS[finding.level])
            typer.echo(f"  {level}  {textwrap.indent(finding.text, ' ' * 8).lstrip()}")
            well &= finding.level is not Level.FAIL
    return well
