"""The long-running processes, `serve` and `worker`, and the order in which they stop."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import repeat
from typing import Any

import structlog
from redis import exceptions

from adapters.courses.upkeep import Upkeep
from adapters.retrying import retry
from adapters.store.connection import RETRY_SECONDS
from adapters.store.courier import Courier
from adapters.store.platform import Platform, PlatformError
from adapters.store.queue import Queue
from bot.forgetting import keep_for
from bot.settings import Settings
from bot.stopping import cancel_until_done
from bot.wiring import chat_platforms, drawing_modules, open_tutoring, turn_time_limit

GRACE_SECONDS = 10  # for each stage of stopping; what is unfinished then is picked up later
YOUNG_OBJECTS = 10_000  # between collections; at the usual 700, a turn sets off several

log = structlog.get_logger()


async def once_redis_stays(run: Callable[[], Awaitable[None]]) -> None:
    """Redis may go away while a process starts. Once it has started, each part waits by itself."""
    await retry(run, on=exceptions.ConnectionError, pauses=repeat(RETRY_SECONDS))


async def serve(settings: Settings, host: str, port: int, *, published_on_loopback: bool) -> None:
    # A worker has no need of the web's libraries.
    from bot.web.access import Access
    from bot.web.app import create_app
    from bot.web.front import WebFront
    from bot.web.server import listen, serving

    access = Access(settings.tutorgate_api_token.get_secret_value())
    if not published_on_loopback:
        access.permit_listening_on(host)
    async with AsyncExitStack() as parts:
        queue = await parts.enter_async_context(Queue.open(settings.redis, wait=True))
        listener = parts.enter_context(listen(host, port))
        tutoring = await parts.enter_async_context(
            open_tutoring(settings, queue.store, drawing_modules(settings))
        )
        web = WebFront(queue, tutoring.library, patience=turn_time_limit(settings))
        platforms = [web, *chat_platforms(settings, queue, tutoring)]
        tutoring.photos.add(platforms)
        app = create_app(web, tutoring, queue.store, platforms, access)

        # These stop in reverse: requests are answered, then turns end, and senders go last.
        tasks = await parts.enter_async_context(asyncio.TaskGroup())
        for work in (
            tutoring.files.watch(),
            tutoring.library.watch(),
            Upkeep(tutoring.library, queue).run(),
            tutoring.notes.watch(),
            keep_for(queue.privacy, settings.tutorgate_retention_days),
            *(_keep_running(platform) for platform in platforms),
            *(Courier(queue.store, platform).run() for platform in platforms),
            queue.work(tutoring.turns),
        ):
            await parts.enter_async_context(_running(tasks, work))
        await parts.enter_async_context(serving(tasks, app, listener, GRACE_SECONDS))

        if settings.redis is None:
            log.warning(
                "REDIS_URL is not set, so nothing outlives this process. Set it for a class."
            )
        if len(platforms) > 1 and not any(
            c.staff or c.has_desk for c in tutoring.library.courses.values()
        ):
            log.warning(
                "No course has staff yet. To set one up from chat, run `tutorgate setup-code` with "
                "this tutor's REDIS_URL. With Docker: docker compose exec bot tutorgate setup-code"
            )
        _spare_the_collector()
        log.info(
            "serving",
            url=f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}",
            platforms=[platform.name for platform in platforms],
            courses=list(tutoring.library.courses),
            models=list(tutoring.models.models),
        )
        await _told_to_stop()


async def work(settings: Settings) -> None:
    async with (
        Queue.open(settings.shared_redis(), wait=True) as queue,
        open_tutoring(settings, queue.store) as tutoring,
        asyncio.TaskGroup() as tasks,
        _running(tasks, tutoring.files.watch()),
        _running(tasks, tutoring.library.watch()),
        _running(tasks, tutoring.notes.watch()),
        _running(tasks, queue.work(tutoring.turns)),
    ):
        tutoring.photos.add(chat_platforms(settings, queue, tutoring))
        _spare_the_collector()
        log.info(
            "working", courses=list(tutoring.library.courses), models=list(tutoring.models.models)
        )
        await _told_to_stop()


def _spare_the_collector() -> None:
    """Otherwise it stops every turn, now and then, to go through all that was loaded."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


async def _keep_running(platform: Platform) -> None:
    """The process stays up without it: a restart would only spend the platform's login limit."""
    try:
        await platform.run()
    except PlatformError as error:
        log.error(str(error), platform=platform.name)


@asynccontextmanager
async def _running(
    tasks: asyncio.TaskGroup, work: Coroutine[Any, Any, None]
) -> AsyncIterator[None]:
    task = tasks.create_task(work)
    try:
        yield
    finally:
        await cancel_until_done([task], every=GRACE_SECONDS)


async def _told_to_stop() -> None:
    """A second signal ends the process at once, which loses nothing that Redis holds."""
    told = asyncio.Event()
    loop = asyncio.get_running_loop()
    signals = (signal.SIGINT, signal.SIGTERM)
    for number in signals:
        loop.add_signal_handler(number, told.set)
    await told.wait()
    for number in signals:
        loop.remove_signal_handler(number)
        signal.signal(number, signal.SIG_DFL)
    log.info("stopping")
