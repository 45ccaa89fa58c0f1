import asyncio
import re
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.failing import explained, fail


def gradebook(
    csv_file: Annotated[
        Path, typer.Option("--csv", help="The file to write. With -, print it instead.")
    ],
    course: Annotated[
        str | None, typer.Option(help="Its file's name without the ending, if there are several.")
    ] = None,
    set_name: Annotated[str, typer.Option("--set", help="One homework set, by id or name.")] = "",
    marks_only: Annotated[
        bool,
        typer.Option(
            "--marks-only", help="Only the roster's students and marks: for Canvas or Moodle."
        ),
    ] = False,
) -> None:
    """Write a row for each student, with their badges, tries, help used and lateness."""
    from bot.commands.records import class_gradebook
    from bot.settings import read_settings

    with explained():
        book = asyncio.run(class_gradebook(read_settings(), course, set_name, marks_only))
    if csv_file == Path("-"):
        typer.echo(book.content, nl=False)
    else:
        try:
            csv_file.write_bytes(book.content)
        except OSError as error:
            fail(f"{csv_file}: {error.strerror}. Check the path, and close the file if it is open.")
    typer.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", "\n".join(book.remarks)), err=True)
