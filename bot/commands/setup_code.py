import asyncio

import typer

from bot.commands.failing import explained


def setup_code() -> None:
    """Make the one-time code that lets the first teacher set a course up from chat."""
    from adapters.store.setup_code import MINUTES
    from bot.commands.records import new_setup_code
    from bot.settings import read_settings

    with explained():
        typer.echo(asyncio.run(new_setup_code(read_settings())))
    typer.echo(
        f"It works once, within {MINUTES} minutes, and replaces any earlier code. "
        "Whoever gives it to /tutor setup in chat becomes staff, so give it only to the teacher.",
        err=True,
    )
