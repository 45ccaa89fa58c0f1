"""The `tutorgate` command."""

from typing import Annotated

import typer

from bot.commands import (
    audit,
    chat,
    course,
    doctor,
    gradebook,
    maths,
    privacy,
    report,
    serve,
    setup_code,
    trial,
)

app = typer.Typer(
    help="A Socratic maths and science tutor. Start with `tutorgate chat`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from tutorgate import __version__

        typer.echo(f"tutorgate {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None: ...


tutoring = app.command(rich_help_panel="Tutoring")
tutoring(chat.chat)
tutoring(serve.serve)
tutoring(serve.worker)

# `-3^2` is maths, not an option.
working_out = app.command(
    rich_help_panel="Maths", context_settings={"ignore_unknown_options": True}
)
working_out(maths.calc)
working_out(maths.solve)
working_out(maths.check)
working_out(maths.steps)
working_out(maths.leaks)

STAFF = "For teachers and admins"
app.add_typer(course.app, name="course", rich_help_panel=STAFF)
app.command(rich_help_panel=STAFF)(setup_code.setup_code)
app.command(rich_help_panel=STAFF)(report.report)
app.command(rich_help_panel=STAFF)(gradebook.gradebook)
app.command(rich_help_panel=STAFF)(audit.audit)
app.command(rich_help_panel=STAFF)(privacy.export)
app.command(rich_help_panel=STAFF)(privacy.forget)
app.command(rich_help_panel=STAFF)(doctor.doctor)
app.command(rich_help_panel=STAFF)(trial.trial)
