import logging
from typing import Annotated

import typer

from bot.commands.failing import explained


def chat(
    course: Annotated[
        str | None, typer.Option(help="Its file's name without the ending, if there are several.")
    ] = None,
) -> None:
    """Talk to the tutor in the terminal. Piped input is one message a line."""
    from bot.logs import configure_logs
    from bot.settings import read_settings
    from bot.terminal.lesson import give_lesson

    configure_logs(logging.WARNING)
    with explained():
        give_lesson(read_settings(), course)
