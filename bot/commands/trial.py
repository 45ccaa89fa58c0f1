import asyncio
import json
import logging
from typing import Annotated

import typer

from bot.commands.failing import explained


def trial(
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the figures, for scripts.")
    ] = False,
) -> None:
    """Play ten lessons with your model, at your cost, and say whether it reads well enough."""
    from bot.logs import configure_logs
    from bot.settings import read_settings
    from bot.trial import hold_trial
    from bot.trial.report import in_words

    configure_logs(logging.ERROR)
    with explained():
        report = asyncio.run(hold_trial(read_settings(), lambda text: typer.echo(text, err=True)))
    figures = report.figures()
    typer.echo(json.dumps(figures, ensure_ascii=False) if as_json else in_words(figures))
    if not report.passed:
        raise typer.Exit(1)
