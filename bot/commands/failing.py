"""How a command ends when it cannot go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


@contextmanager
def explained() -> Iterator[None]:
    """Turn a fault in the set-up into its message."""
    from redis import RedisError

    from adapters.courses.faults import CourseError
    from adapters.models.connect import ModelSetupError
    from adapters.store.connection import RedisUnreachable
    from adapters.store.records import NewerFormat
    from bot.settings import SetupError

    try:
        yield
    except (CourseError, ModelSetupError, NewerFormat, RedisUnreachable, SetupError) as error:
        fail(str(error))
    except RedisError as error:
        fail(f"Redis stopped working ({type(error).__name__}). Run `tutorgate doctor`.")
