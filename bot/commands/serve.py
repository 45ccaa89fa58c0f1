import asyncio
import socket
from functools import partial
from typing import Annotated

import typer

from bot.commands.failing import explained, fail


def serve(
    host: Annotated[str, typer.Option(help="Beyond loopback, set TUTORGATE_API_TOKEN.")] = (
        "127.0.0.1"
    ),
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8080,
    published_on_loopback: Annotated[
        bool,
        typer.Option(
            "--published-on-loopback",
            help="Need no token: this is a container whose port only its host can reach.",
        ),
    ] = False,
) -> None:
    """Run the web page and its API, and each chat platform whose token is set."""
    from bot import service
    from bot.logs import configure_logs
    from bot.settings import read_settings

    configure_logs()
    with explained():
        where = partial(service.serve, read_settings(), host, port)
        run = partial(where, published_on_loopback=published_on_loopback)
        asyncio.run(service.once_redis_stays(run))


def worker(
    check: Annotated[
        bool, typer.Option("--check", help="Only ask whether a worker is alive on this host.")
    ] = False,
) -> None:
    """Add capacity: take turns from the same Redis as `serve`."""
    from bot.logs import configure_logs
    from bot.settings import read_settings

    configure_logs()
    with explained():
        if check:
            asyncio.run(_check_worker(read_settings().shared_redis()))
        else:
            from bot import service

            asyncio.run(service.once_redis_stays(partial(service.work, read_settings())))


async def _check_worker(url: str) -> None:
    from adapters.store.queue import Queue

    async with Queue.open(url) as queue:
        hosts = await queue.worker_hosts()
    if socket.gethostname() not in hosts:
        fail("No worker on this host has reported to Redis lately. Start `tutorgate worker`.")
    typer.echo("A worker on this host is taking turns.")
