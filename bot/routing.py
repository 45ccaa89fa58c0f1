"""Who is answered, in which course and in whose thread: the same on every chat platform."""

import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from hashlib import sha256
from typing import Protocol

from adapters.store.platform import Reception
from bot.posts import DAY
from core.course import Course
from core.homework import as_students_see
from core.messages import Address, Student

COURSE_MEMORY_SECONDS = 180 * DAY
FRAGMENT_SECONDS = 20  # the longest gap between two messages of one thought


class Venue(Enum):
    CHANNEL = auto()  # would open a thread; so does the first message of a forum post
    THREAD = auto()
    DIRECT = auto()


@dataclass(frozen=True, slots=True)
class Arrival:
    """Where a person's message was written, and to whom."""

    student: Student
    place: Venue
    thread: str  # the platform's id for the thread that it is in or would open
    channel: str  # for a thread, its parent
    neighbours: Collection[str] = ()  # the channels of the same server
    calls_tutor: bool = False
    calls_others: bool = False  # an announcement, or a word to a classmate
    private: bool = False
    link: str = ""
    at: float | None = None  # by the platform's clock; none for what stands alone, as a forum post


class Unanswered(Enum):
    CHATTER = auto()
    CLASSMATES_THREAD = auto()  # they called on the tutor there, and are offered their own


class Courses(Protocol):
    """Read afresh each time, as a teacher may change them while the bot runs."""

    @property
    def courses(self) -> Mapping[str, Course]: ...

    @property
    def default(self) -> Course: ...


class Router:
    def __init__(
        self,
        platform: str,
        reception: Reception,
        library: Courses,
        channels_of: Callable[[Course], Iterable[str]],
    ) -> None:
        self._platform = platform
        self._reception = reception
        self._notes = reception.notes(platform)
        self._library = library
        self._channels_of = channels_of

    @property
    def channels(self) -> Mapping[str, Course]:
        courses = self._library.courses.values()
        return {channel: course for course in courses for channel in self._channels_of(course)}

    async def route(self, heard: Arrival) -> Address | Unanswered:
        if heard.place is Venue.DIRECT:
            return await self.open(heard)
        if heard.calls_others and not heard.calls_tutor:
            return Unanswered.CHATTER
        if known := await self._reception.address(f"{self._platform}-{heard.thread}"):
            if known.student.id == heard.student.id:
                return known
            return Unanswered.CLASSMATES_THREAD if heard.calls_tutor else Unanswered.CHATTER
        if heard.calls_tutor or (heard.place is Venue.CHANNEL and heard.channel in self.channels):
            return await self._gather(heard)
        return Unanswered.CHATTER

    async def _gather(self, heard: Arrival) -> Address:
        """A student's quick messages in a channel all go to the thread of the first."""
        if heard.place is not Venue.CHANNEL or heard.at is None:
            return await self.open(heard)
        note = _last_fragment(heard.student, heard.channel)
        thread, _, at = (await self._notes.get(note) or "").partition(" ")
        follows = thread and abs(heard.at - float(at)) < FRAGMENT_SECONDS
        address = (follows and await self._reception.address(thread)) or await self.open(heard)
        await self._notes.set(note, f"{address.thread} {heard.at}", seconds=DAY, owner=address)
        return address

    async def start_afresh(self, address: Address) -> None:
        """Its first message was deleted, so what the student writes next needs a new thread."""
        note = _last_fragment(address.student, address.channel)
        if (await self._notes.get(note) or "").startswith(f"{address.thread} "):
            await self._notes.delete(note)

    async def open(self, heard: Arrival, course: Course | None = None) -> Address:
        """The address of a thread for this student. Their direct messages follow its course."""
        course = course or await self.course(heard)
        thread = f"{self._platform}-{heard.thread}"
        if heard.place is Venue.DIRECT:
            # A thread has one course, so a direct chat is one thread for each.
            thread += "-" + sha256(course.id.encode()).hexdigest()[:8]
        address = Address(
            thread,
            course.id,
            heard.student,
            self._platform,
            heard.channel,
            private=heard.private or heard.place is Venue.DIRECT,
            link=heard.link,
        )
        name = f"course:{heard.student.id}"
        await self._notes.set(name, course.id, seconds=COURSE_MEMORY_SECONDS, owner=address)
        return address

    async def own_thread(self, heard: Arrival) -> Address | None:
        """The student's own, if that is where they are."""
        route = await self.route(heard) if heard.place is Venue.THREAD else None
        return route if isinstance(route, Address) else None

    async def course(self, heard: Arrival) -> Course:
        return (await self.courses(heard))[0]

    async def courses(self, heard: Arrival) -> list[Course]:
        """Those that may be meant, likeliest first: the channel's, or the one last used."""
        return [as_students_see(course, time.time()) for course in await self._meant(heard)]

    async def _meant(self, heard: Arrival) -> list[Course]:
        channels = self.channels
        if heard.channel in channels:
            return [channels[heard.channel]]
        nearby = [course for id, course in channels.items() if id in heard.neighbours]
        courses = dict.fromkeys(nearby or [self._library.default, *self._library.courses.values()])
        last = await self._notes.get(f"course:{heard.student.id}")
        return sorted(courses, key=lambda course: course.id != last)


def _last_fragment(student: Student, channel: str) -> str:
    return f"fragment:{student.id}:{channel}"
