"""`tutorgate course`: check a course file, import a spreadsheet, or export changes from chat."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adapters.courses.faults import CourseError, Effect, Fault
from bot.commands.failing import explained, fail
from core.course import Course

if TYPE_CHECKING:
    from core.course import Course
    from core.staff.changes import Changes
    from core.staff.merging import Merge

app = typer.Typer(
    help="Check a course, import a spreadsheet, or export changes from chat.", no_args_is_help=True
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
    file: Annotated[Path, typer.Argument(help="CSV, XLSX, Moodle XML, GIFT or a QTI zip.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the course here.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Merge into the output file, if it exists.")
    ] = False,
    sheet: Annotated[str | None, typer.Option(help="Read only this sheet.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Of a CSV file, such as cp1250.")] = None,
    decimal_comma: Annotated[
        bool | None,
        typer.Option("--decimal-comma/--decimal-point", help="Whether 1,234 means 1.234 or 1234."),
    ] = None,
) -> None:
    """Turn a spreadsheet, or a quiz from Moodle, Canvas or a quiz site, into a course."""
    from adapters.courses.images import write_images
    from adapters.courses.importing import Importer, as_yaml, imported

    try:
        course, importer = imported(Importer(file, decimal_comma), sheet, encoding)
    except CourseError as error:
        fail(str(error))
    left_out, done = len(importer.faults), len(course.problems)
    if output and (force or not output.exists()):
        with explained():
            write_images(output.parent, importer.images)
    elif importer.images:
        importer.remarks.append("The pictures are saved only with --output.")
    if output and force and _is_a_course(output):
        with explained():
            merge = _merge_into(output, file, course)
        counted = replace(merge, unread=left_out + importer.passed_over)
        typer.echo(counted.preview("en", most=done), err=True)
        left_out, done = left_out + len(merge.left_out), done - len(merge.left_out)
    elif output:
        fix = "Choose another name, or merge into it with --force."
        _write(output, as_yaml(replace(course, name=output.stem)), "w" if force else "x", fix)
    else:
        typer.echo(as_yaml(course), nl=False)
    for remark in (*importer.remarks, *importer.faults):
        typer.echo(remark, err=True)
    told = f"Imported {_count(done, 'problem')}"
    if left_out:
        again = "import again with --force" if output else "import again"
        fail(f"{told}, and left out {left_out}. Mend each, and {again}.")
    typer.echo(f"{told}. Next: tutorgate course check {output or 'FILE'}", err=True)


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
    """Write all that staff have changed from chat into the course file."""
    from adapters.courses import exporting
    from adapters.courses.images import names_in, write_images
    from adapters.courses.loading import SAMPLE, course_files, course_id
    from adapters.store.changes import blank
    from bot.commands.records import chat_changes, uploaded_images
    from bot.settings import read_settings
    from core.staff.changes import laid_over

    with explained():
        settings = read_settings()
        path = file or settings.tutorgate_course
        files = {course_id(each): each for each in course_files(path)} if path else {}
        changes = asyncio.run(chat_changes(settings, [*files] or [course_id(SAMPLE)]))
        if path is None or path.is_dir():  # a course that was made in chat gets a file there
            alone = (id for id, each in changes.items() if each.stands_alone)
            files = {id: (path or Path()) / f"{id}.yaml" for id in alone} | files
        if path is None and not files:
            if not print_only:
                fail("The sample course cannot be changed. Name your course file, or use --print.")
            files = {course_id(SAMPLE): SAMPLE}
        if not files or (print_only and len(files) > 1):
            fail(f"There are {_count(len(files), 'course')}. Name one file.")
        for id, each in files.items():
            edit = partial(laid_over, changes=changes[id])
            if (names := names_in(changes[id].after)) and not print_only:
                write_images(each.parent, asyncio.run(uploaded_images(settings, id, names)))
            if changes[id].stands_alone and not (path and each.exists()):
                text, made = exporting.as_new_file(edit(blank(id))), changes[id]
                if print_only:
                    typer.echo(text, nl=False)
                else:
                    _write(each, text, "x", "Move it away, or use --print.")
            elif print_only:
                content, made = exporting.exported(each, edit)
                typer.echo(content, nl=False)
            else:
                made = exporting.export(each, edit)
            typer.echo("\n  ".join([f"{each}:", *_written(made)]), err=True)


def _is_a_course(file: Path) -> bool:
    """A course with faults is still one: its channels and staff must not be overwritten."""
    from adapters.courses.document import holds_keys

    with explained():
        return file.is_file() and holds_keys(file)


def _merge_into(output: Path, source: Path, rows: "Course") -> "Merge":
    """Against the course as it is taught, so that a problem added from chat keeps its id."""
    from adapters.courses.exporting import export
    from adapters.courses.loading import course_id
    from adapters.courses.merging import merged
    from bot.commands.records import key_history
    from bot.settings import read_settings
    from core.staff.changes import laid_over, with_problems

    changes, former = asyncio.run(key_history(read_settings(), course_id(output)))
    merges = []

    def edit(file: "Course") -> "Course":
        merges.append(merge := merged(laid_over(file, changes), source, rows, former))
        return with_problems(file, (*merge.unchanged, *merge.changes.after.problems))

    export(output, edit)
    return merges[0]


def _written(changes: "Changes") -> list[str]:
    from core.staff.changes import by_name, keys_that_differ

    old, new = by_name(changes.before.problems), by_name(changes.after.problems)
    lines = [f"{'changed' if id in old else 'added'} {entry.id}" for id, entry in new.items()]
    lines += [f"removed {entry.id}" for id, entry in old.items() if id not in new]
    keys = keys_that_differ(changes.before, changes.after)
    return [*lines, *(f"set {key}" for key in keys if key != "problems")] or ["nothing is new"]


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


def _write(output: Path, text: str, mode: str, if_it_exists: str) -> None:
    try:
        with output.open(mode, encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        fail(f"{output} exists already. {if_it_exists}")
    except OSError as error:
        fail(f"{output}: {error.strerror}. Check the path.")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
