"""Where settings become running parts."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

from adapters.courses.library import Library
from adapters.courses.live import LiveCourses
from adapters.courses.notes.shelf import Shelf
from adapters.models.connect import PROVIDERS, connect
from adapters.models.failover import Failover
from adapters.pictures.gallery import Gallery
from adapters.pool import ProcessPool, share_with_workers
from adapters.store.counting import count_failover
from adapters.store.platform import Platform
from adapters.store.queue import Queue
from adapters.store.store import Store
from adapters.store.turns import Turns
from bot.photos import PlatformPhotos
from bot.settings import Settings, SetupError
from core.course import Course
from core.tutor import Tutor


@dataclass(frozen=True, slots=True)
class Tutoring:
    files: Library
    library: LiveCourses
    models: Failover
    pool: ProcessPool
    turns: Turns
    photos: PlatformPhotos
    notes: Shelf
    gallery: Gallery


def open_library(settings: Settings) -> Library:
    return Library.open(settings.tutorgate_course)


async def live_courses(settings: Settings, files: Library, store: Store) -> LiveCourses:
    """Whatever reads a course gets it here, so that it sees the changes made from chat."""
    courses = LiveCourses(files, store, is_sample=settings.tutorgate_course is None)
    await courses.refresh()
    return courses


def chosen_course(library: LiveCourses, id: str | None) -> Course:
    """The one that `--course` names, or else the default."""
    if id and id not in library.courses:
        known = ", ".join(library.courses)
        raise SetupError(f"There is no course {id!r}. Choose one of: {known}.")
    return library.courses[id] if id else library.default


def open_models(settings: Settings) -> Failover:
    return connect(
        settings.tutorgate_models.split(","),
        {provider: settings.api_key(provider) for provider in PROVIDERS},
        {provider: settings.base_url(provider) for provider in PROVIDERS},
        audience=settings.tutorgate_audience,
        deadline=settings.tutorgate_turn_deadline,
        on_failover=count_failover,
        options={
            "anthropic": {"workspace_id": settings.anthropic_workspace_id},
            "compatible": {
                "max_tokens": settings.compatible_max_tokens,
                "reasoning_effort": settings.compatible_reasoning_effort,
            },
        },
    )


def turn_time_limit(settings: Settings) -> float:
    """Past this a turn has hung: it allows for the models' deadline, and for maths that queues."""
    return 3 * settings.tutorgate_turn_deadline + 30


def absent_platforms(settings: Settings, *, is_alone: bool = False) -> tuple[str, ...]:
    """Read from the tokens, as a worker runs no platform. A process alone has none of them."""
    has_tokens = {
        "discord": settings.discord_token,
        "slack": settings.slack_bot_token and settings.slack_app_token,
    }
    return tuple(name for name, has in has_tokens.items() if is_alone or not has)


@asynccontextmanager
async def open_tutoring(
    settings: Settings, store: Store, preload: Sequence[str] = (), *, is_alone: bool = False
) -> AsyncIterator[Tutoring]:
    """Faults in the set-up come first, before the pool has taken its second to start."""
    # Each worker loads the program's main module, and with it the commands.
    modules = ["bot.cli", "adapters.pool_rehearsal", *preload]
    share_with_workers(modules)  # now, as checking a course starts a pool too
    files = open_library(settings)
    library = await live_courses(settings, files, store)
    async with (
        aclosing(open_models(settings)) as models,
        ProcessPool(preload=modules) as pool,
        aclosing(PlatformPhotos()) as photos,
    ):
        notes = Shelf(files)
        tutor = Tutor(models, pool, photos, drafts=store.drafts, notes=notes)
        absent = absent_platforms(settings, is_alone=is_alone)
        turns = Turns(store, tutor, lambda: files.courses, turn_time_limit(settings), absent)
        gallery = Gallery(files, store.images, pool)
        yield Tutoring(files, library, models, pool, turns, photos, notes, gallery)


def drawing_modules(settings: Settings) -> tuple[str, ...]:
    """For the pool to preload, as Matplotlib's very first load can outlast a job's time limit."""
    sends_pictures = settings.discord_token or settings.slack_bot_token
    for_the_page = ("bot.web.mathml", "adapters.pictures.plot")
    return (*for_the_page, "adapters.pictures.formula") if sends_pictures else for_the_page


def chat_platforms(settings: Settings, reception: Queue, tutoring: Tutoring) -> list[Platform]:
    """One for each token that is set. A platform's SDK is loaded only if it is used."""
    platforms: list[Platform] = []
    if token := settings.discord_token.get_secret_value():
        from bot.discord.front import DiscordFront

        platforms.append(
            DiscordFront(
                token,
                reception,
                tutoring.library,
                tutoring.pool,
                images=tutoring.gallery,
                api_url=settings.discord_api_url,
                gateway_url=settings.discord_gateway_url,
            )
        )
    if settings.slack_bot_token or settings.slack_app_token:
        from bot.slack.desk import SlackWithDesk

        slack = SlackWithDesk(
            settings.slack_bot_token.get_secret_value(),
            settings.slack_app_token.get_secret_value(),
            reception,
            tutoring.library,
            tutoring.pool,
            images=tutoring.gallery,
            api_url=settings.slack_api_url,
        )
        platforms.append(slack)
    return platforms
