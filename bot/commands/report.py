import asyncio
import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.failing import explained, fail
from core.staff.spreadsheet import as_csv

MAX_DAYS = 3660


def report(
    course: Annotated[
        str | None, typer.Option(help="Its file's name without the ending, if there are several.")
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=MAX_DAYS, help="How far back to look.")] = 7,
    csv_file: Annotated[
        Path | None,
        typer.Option("--csv", help="Also write every problem here. With -, print only that."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object, for scripts.")] = False,
) -> None:
    """Show where students stall, their commonest mistakes, and how many reached a badge."""
    from bot.commands.records import class_report
    from bot.settings import read_settings
    from core.staff.report import as_table, as_text

    with explained():
        found = asyncio.run(class_report(read_settings(), course, days))
    if csv_file == Path("-"):
        return typer.echo(as_csv(as_table(found)), nl=False)
    if csv_file:
        try:
            csv_file.write_bytes(as_csv(as_table(found)))
        except OSError as error:
            fail(f"{csv_file}: {error.strerror}. Check the path, and close the file if it is open.")
    if as_json:
        return typer.echo(json.dumps(asdict(found), ensure_ascii=False))
    return typer.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", as_text(found)))
