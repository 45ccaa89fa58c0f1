import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.commands.failing import explained

if TYPE_CHECKING:
    from adapters.store.privacy import Holdings, Privacy

T = TypeVar("T")
Student = Annotated[
    str, typer.Argument(help="Their id, such as discord-1234, or the id of one of their threads.")
]


def forget(
    student: Student,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
) -> None:
    """Delete all that is held on a student, after showing what that is."""
    held = _about(student, lambda _, held: asyncio.sleep(0, held))
    typer.echo(f"Student: {held.student}")
    for name in dict.fromkeys(a.student.name for a in held.threads if a.student.name):
        typer.echo(f"Name: {name!r}")
    typer.echo(f"Problems with tries or badges: {held.problems}")
    typer.echo(f"Threads, each with its audit trail: {len(held.threads)}")
    for address in held.threads:
        typer.echo(f"  {address.thread} in {address.course}")
    if not yes:
        typer.confirm("Delete all of this for good?", abort=True, err=True)
    _about(held.student, lambda privacy, held: privacy.forget(held.student))
    typer.echo("Deleted. What was posted in Discord or Slack is still there.")


def export(student: Student) -> None:
    """Print all that is held on a student, as JSON. It includes their problems' answers."""
    exported = _about(student, lambda privacy, held: privacy.export(held))
    typer.echo(json.dumps(exported, ensure_ascii=False, indent=2))


def _about(student: str, work: "Callable[[Privacy, Holdings], Awaitable[T]]") -> T:
    from adapters.store.connection import connect
    from adapters.store.privacy import Privacy
    from bot.settings import SetupError, read_settings

    async def run(url: str | None) -> T:
        if url is None:
            raise SetupError(
                "Students' data is in Redis, and REDIS_URL is not set. "
                "Set it to the Redis that `tutorgate serve` uses."
            )
        async with connect(url) as redis:
            privacy = Privacy(redis)
            if held := await privacy.holdings(student):
                return await work(privacy, held)
        raise SetupError(
            f"This Redis holds nothing on {student!r}. Give the whole id of a student or a "
            "thread, which starts with its platform, as in discord-1234."
        )

    with explained():
        return asyncio.run(run(read_settings().redis))
