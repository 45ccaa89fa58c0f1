"""`tutorgate course`: check a course file, or make one from a spreadsheet."""

from pathlib import Path
from typing import Annotated

import typer

from bot.commands.failing import fail

app = typer.Typer(help="Check a course, or make one from a spreadsheet.", no_args_is_help=True)


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A course, or a folder of them.")]) -> None:
    """List every fault in a course, each with its line and its fix."""
    from adapters.courses.faults import CourseError
    from adapters.courses.library import Library

    try:
        library = Library.open(file, thorough=True)
    except CourseError as error:
        fail(f"{error}\n{_count(len(error.faults), 'fault')}.")
    for course in library.courses.values():
        typer.echo(f"{course.name}: {_count(len(course.problems), 'problem')}, no faults.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="An answer key, as CSV or XLSX.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the course here.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the output file.")] = False,
    sheet: Annotated[str | None, typer.Option(help="Read only this sheet.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Of a CSV file, such as cp1250.")] = None,
    decimal_comma: Annotated[
        bool | None,
        typer.Option("--decimal-comma/--decimal-point", help="Whether 1,234 means 1.234 or 1234."),
    ] = None,
) -> None:
    """Turn an answer key with Question and Answer columns into a course."""
    from adapters.courses.faults import CourseError
    from adapters.courses.importing import Importer, as_yaml

    importer = Importer(file, decimal_comma)
    try:
        course = importer.course(sheet=sheet, encoding=encoding)
    except CourseError as error:
        fail(str(error))
    if output:
        _write(output, as_yaml(course), force)
    else:
        typer.echo(as_yaml(course), nl=False)
    imported = f"Imported {_count(len(course.problems), 'problem')}."
    for remark in (
        *importer.remarks,
        f"{imported} Next: tutorgate course check {output or 'FILE'}",
    ):
        typer.echo(remark, err=True)


def _write(output: Path, text: str, force: bool) -> None:
    try:
        with output.open("w" if force else "x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        fail(f"{output} exists already. Choose another name, or replace it with --force.")
    except OSError as error:
        fail(f"{output}: {error.strerror}. Check the path.")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
