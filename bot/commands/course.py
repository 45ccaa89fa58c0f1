"""`tutorgate course`: check a course file, import a spreadsheet, or export TAs' problems."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from adapters.courses.faults import CourseError, Effect, Fault
from bot.commands.failing import explained, fail
from core.course import Course

app = typer.Typer(
    help="Check a course, import a spreadsheet, or export TAs' problems.", no_args_is_help=True
)


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A course, or a folder of them.")]) -> None:
    """List every fault in a course, each with its line and its fix."""
    from adapters.courses.library import Library

    try:
        library = Library.open(file, thorough=True)
    except CourseError as error:
        _show_samples(error.courses)
        fail(f"{error}\n{_summary(error.faults)}")
    _show_samples(library.courses.values())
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
    from adapters.courses.importing import Importer, as_yaml, imported

    try:
        course, importer = imported(Importer(file, decimal_comma), sheet, encoding)
    except CourseError as error:
        fail(str(error))
    if output:
        _write(output, as_yaml(replace(course, name=output.stem)), force)
    else:
        typer.echo(as_yaml(course), nl=False)
    for remark in (*importer.remarks, *importer.faults):
        typer.echo(remark, err=True)
    done = f"Imported {_count(len(course.problems), 'problem')}"
    if importer.faults:
        again = "import again with --force" if output else "import again"
        fail(f"{done}, and left out {len(importer.faults)}. Mend each, and {again}.")
    typer.echo(f"{done}. Next: tutorgate course check {output or 'FILE'}", err=True)


@app.command()
def export(
    file: Annotated[
        Path | None,
        typer.Argument(help="A course, or a folder of them. By default, TUTORGATE_COURSE."),
    ] = None,
    print_only: Annotated[
        bool, typer.Option("--print", help="Print the new file, and leave the old one as it is.")
    ] = False,
) -> None:
    """Write the problems that TAs have confirmed into the course file."""
    from adapters.courses import exporting
    from adapters.courses.loading import SAMPLE, course_files, course_id
    from bot.commands.records import confirmed_entries
    from bot.settings import read_settings

    with explained():
        settings = read_settings()
        files = course_files(file or settings.tutorgate_course or SAMPLE)
        if files == [SAMPLE] and not print_only:
            fail("The sample course cannot be changed. Name your course file, or use --print.")
        if not files or (print_only and len(files) > 1):
            fail(f"That folder has {_count(len(files), 'course')}. Name one file.")
        for each in files:
            confirmed = asyncio.run(confirmed_entries(settings, course_id(each)))
            if print_only:
                content, added = exporting.exported(each, confirmed)
                typer.echo(content, nl=False)
            else:
                added = exporting.export(each, confirmed)
            done = f"{each}: added {len(added)} of {_count(len(confirmed), 'confirmed problem')}."
            typer.echo("\n  ".join([done, *(entry.id for entry in added)]), err=True)


def _show_samples(courses: Iterable[Course]) -> None:
    from adapters.courses.samples import samples

    for versions in samples(courses):
        typer.echo(f"{versions[0].title} varies. For example:")
        for version in versions:
            typer.echo(f"  {' '.join(version.text.split())}  Answer: {version.answer}")


def _summary(faults: Sequence[Fault]) -> str:
    fatal, warnings = (sum(f.effect is e for f in faults) for e in (Effect.FATAL, Effect.WARNING))
    left_out = len({fault.item for fault in faults if fault.effect is Effect.LEFT_OUT})
    counts = f"{_count(fatal, 'fatal fault')}, {left_out} left out, {_count(warnings, 'warning')}."
    if fatal:
        return f"{counts} The tutor cannot start with a fatal fault."
    return f"{counts} The tutor can teach {'the rest' if left_out else 'all of it'}."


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
