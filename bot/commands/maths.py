"""The calculator, the solver, the checker and the guard, each by itself."""

import asyncio
from typing import Annotated, Any

import typer

from bot.commands.failing import fail

Batch = Annotated[bool, typer.Option("--batch", help="Read JSON Lines and answer each in turn.")]


def calc(
    expression: Annotated[
        list[str] | None, typer.Argument(help="Quote it if it has * or (.")
    ] = None,
    batch: Batch = False,
) -> None:
    """Calculate exactly, with units: tutorgate calc '12 V / 4 Ω'"""
    if answer := _ask("calc", batch, expression=expression and " ".join(expression)):
        typer.echo(answer["result"])


def solve(
    question: Annotated[list[str] | None, typer.Argument(help="As a textbook words it.")] = None,
    batch: Batch = False,
) -> None:
    """Answer a question that needs no key: tutorgate solve 'factorise x^2 - 9'"""
    if answer := _ask("solve", batch, question=question and " ".join(question)):
        typer.echo(f"Read as: {answer['problem']}", err=True)
        typer.echo(answer["answer"])


def check(
    student: Annotated[str | None, typer.Argument(help="What the student wrote.")] = None,
    reference: Annotated[str | None, typer.Argument(help="The right answer.")] = None,
    batch: Batch = False,
) -> None:
    """Judge a student's answer: tutorgate check '3000 mA' '3 A'"""
    if answer := _ask("check", batch, student=student, reference=reference):
        typer.echo(answer["verdict"] + (f" ({answer['reason']})" if answer["reason"] else ""))
        for reading in answer["readings"]:
            typer.echo(f"  {reading}")


def steps(
    file: Annotated[
        typer.FileText,
        typer.Argument(encoding="utf-8-sig", help="One step a line."),
    ] = "-",  # type: ignore[assignment]
    batch: Batch = False,
) -> None:
    """Find the first wrong line of some work, in a file or on standard input."""
    try:
        work = None if batch else file.read()
    except UnicodeError:
        fail("That is not UTF-8 text. Save it as UTF-8.")
    if answer := _ask("steps", batch, work=work):
        line = answer["first_wrong_line"]
        typer.echo("No wrong line found." if line is None else f"The first wrong line is {line}.")


def leaks(
    answer: Annotated[str | None, typer.Argument(help="The answer to keep secret.")] = None,
    reply: Annotated[str | None, typer.Argument(help="What the tutor would say.")] = None,
    context: Annotated[
        list[str] | None,
        typer.Option(help="The problem, then again for each student message."),
    ] = None,
    batch: Batch = False,
) -> None:
    """Ask the guard whether a reply gives an answer away."""
    if found := _ask("leaks", batch, answer=answer, reply=reply, context=context or []):
        typer.echo("leaks" if found["leaks"] else "safe")


def _ask(command: str, batch: bool, **fields: object) -> dict[str, Any] | None:
    """The answer to the question on the command line, or None once a batch is done."""
    from bot.commands import questions

    kind = questions.KINDS[command]
    if batch:
        if any(fields.values()):
            raise typer.BadParameter("--batch reads standard input and takes no arguments.")
        asyncio.run(questions.answer_lines(kind))
        return None
    if missing := [name.upper() for name, value in fields.items() if value is None]:
        raise typer.BadParameter(f"Give {' and '.join(missing)}, or use --batch.")
    answer = asyncio.run(questions.answer_one(kind, fields))
    if "error" in answer:
        fail(answer["error"]["message"])
    return answer
