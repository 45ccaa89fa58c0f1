"""Is Redis there, and will it keep what it is given?"""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

from redis import ResponseError

from adapters.store.connection import RedisUnreachable, connect
from adapters.store.store import Store
from bot.doctor.diagnosis import Diagnosis, Severity
from bot.settings import Settings

OLDEST_REDIS = 7
NEARLY_FULL = 0.8


async def check_redis(settings: Settings) -> AsyncIterator[Diagnosis]:
    if settings.redis is None:
        yield Diagnosis(
            Severity.WARN,
            "Threads are kept in memory and lost at each restart. "
            "For a class, set REDIS_URL or use `docker compose up`.",
        )
        return
    try:
        async with connect(settings.redis) as redis:
            store = Store(redis)
            if await store.takes_writes():
                yield Diagnosis(Severity.OK, "Redis answers and takes writes.")
            else:
                yield Diagnosis(
                    Severity.FAIL,
                    "Redis refuses writes. Raise its maxmemory, free its disk, "
                    "or point REDIS_URL at the primary.",
                )
            async for diagnosis in _dead_letters(store):
                yield diagnosis
            for diagnosis in _server(await redis.info()):
                yield diagnosis
            yield _syncing((await redis.config_get("appendfsync"))["appendfsync"])
    except RedisUnreachable as error:
        yield Diagnosis(Severity.FAIL, str(error))
    except ResponseError:
        yield Diagnosis(
            Severity.WARN,
            "This Redis does not show all its settings. "
            "Ask its host for appendonly yes, appendfsync always and maxmemory-policy noeviction.",
        )


def _server(info: Mapping[str, Any]) -> Iterator[Diagnosis]:
    version = str(info["redis_version"])
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        yield Diagnosis(
            Severity.FAIL, f"Redis {version} is too old. Use {OLDEST_REDIS}.0 or newer."
        )

    if info["aof_enabled"]:
        yield Diagnosis(Severity.OK, "It logs every write to disk.")
    else:
        yield Diagnosis(
            Severity.FAIL, "A crash would lose recent threads. Start Redis with --appendonly yes."
        )

    if info["maxmemory_policy"] != "noeviction":
        yield Diagnosis(
            Severity.FAIL,
            "When full, it would silently drop questions. "
            "Start Redis with --maxmemory-policy noeviction.",
        )

    used, limit = info["used_memory"], info["maxmemory"]
    memory = f"It uses {used / 2**20:.0f} MB" + (f" of {limit / 2**20:.0f} MB." if limit else ".")
    if limit and used > NEARLY_FULL * limit:
        yield Diagnosis(
            Severity.WARN, f"{memory} When it is full, tutoring stops. Raise maxmemory."
        )
    else:
        yield Diagnosis(Severity.OK, memory)


def _syncing(policy: str | None) -> Diagnosis:
    if policy == "always":
        return Diagnosis(Severity.OK, "It waits for the disk before it confirms a write.")
    return Diagnosis(
        Severity.WARN,
        "A power cut could lose the latest questions. Start Redis with --appendfsync always.",
    )


async def _dead_letters(store: Store) -> AsyncIterator[Diagnosis]:
    for course in await store.courses():
        if letters := await store.dead_letters(course):
            thread = letters[-1].thread
            yield Diagnosis(
                Severity.WARN,
                f"Messages in {course} that could not be answered: {len(letters)}. "
                f"Their students were told. For the latest, search the log for {thread}.",
            )
