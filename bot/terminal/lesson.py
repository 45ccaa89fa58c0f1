"""One thread with whoever is at the keyboard.

It runs its own turns, so with a class's Redis it is stored there but takes none of their work.
"""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from adapters.store.connection import connect
from adapters.store.store import Store
from adapters.store.turns import Turns
from bot.routing import Arrival, Venue
from bot.settings import Settings
from bot.students.calls import Call, Dialect, Opening
from bot.students.commands import COMMANDS, StudentCommands
from bot.students.taps import as_tap
from bot.terminal.screen import Screen
from bot.wiring import chosen_course, open_tutoring
from core.catalogue import say
from core.course import Course
from core.homework import as_students_see
from core.messages import MAX_MESSAGE_LENGTH, Address, Button, Event, Message, Reply, Student

PLATFORM = "terminal"
DIALECT = Dialect("/", "terminal", tuple(COMMANDS), help="terminal.help")


def give_lesson(settings: Settings, course_id: str | None) -> None:
    # The loop runs only during a turn, so the keyboard is read plainly and Ctrl-C just works.
    with asyncio.Runner() as runner:
        parts = AsyncExitStack()
        try:
            store = Store(runner.run(parts.enter_async_context(connect(settings.redis))))
            opening = open_tutoring(settings, store, is_alone=True)
            tutoring = runner.run(parts.enter_async_context(opening))
            course = chosen_course(tutoring.library, course_id)
            thread = f"{PLATFORM}-{secrets.token_hex(6)}"
            address = Address(thread, course.id, Student(thread), PLATFORM, private=True)
            screen = Screen(course.language)
            screen.welcome(
                as_students_see(course, time.time()), has_model=bool(tutoring.models.models)
            )
            if settings.redis:
                screen.remark(f"tutorgate audit {thread}")
            if course.notes:
                with screen.thinking():
                    runner.run(tutoring.notes.load())
            scratch = Path(parts.enter_context(TemporaryDirectory(prefix="tutorgate-")))
            pictures = partial(tutoring.gallery.file, course.id, scratch=scratch)
            lesson = TerminalChat(store, tutoring.turns, course, address, screen, pictures)
            for text in screen.messages():
                runner.run(lesson.hear(text))
        finally:
            runner.run(parts.aclose())


class TerminalChat:
    def __init__(
        self,
        store: Store,
        turns: Turns,
        course: Course,
        address: Address,
        screen: Screen,
        picture_file: Callable[[str], Awaitable[Path | None]],
    ) -> None:
        self._store = store
        self._turns = turns
        self._course = course
        self._commands = StudentCommands(DIALECT, store, self)
        self._address = address
        self._screen = screen
        self._picture_file = picture_file
        self._choices: list[tuple[Button, str]] = []

    async def courses(self, heard: Arrival) -> list[Course]:
        return [as_students_see(self._course, time.time())]

    async def own_thread(self, heard: Arrival) -> Address:
        return self._address

    async def hear(self, text: str) -> None:
        if (event := await self._event(text)) is None:
            return
        with self._screen.thinking():
            await self._store.settle(self._address)
            await self._store.append(self._address, event, shared=False)
            await self._turns.drain(self._address)
        async for outgoing in self._store.outbox(self._address):
            if isinstance(outgoing, Reply):
                self._choices = choices(outgoing)
                picture = await self._picture_file(outgoing.image) if outgoing.image else None
                self._screen.show(outgoing, [label for _, label in self._choices], picture)

    async def _event(self, text: str) -> Event | None:
        if len(text) > MAX_MESSAGE_LENGTH:
            self._screen.refuse("too-long", length=len(text), limit=MAX_MESSAGE_LENGTH)
            return None
        name, _, words = text.partition(" ")
        if name.startswith("/") and name[1:] in COMMANDS:
            return await self._command(name[1:], words.strip())
        if re.fullmatch(r"/[a-z]{2,}", name):
            self._screen.refuse("no-such-command", name=name)
            return None
        # A bare number is a student's answer, so picking needs the slash.
        if not (pick := re.fullmatch(r"/(\d{1,2})", text)):
            return Message(uuid4().hex, text)
        if not 1 <= (number := int(pick[1])) <= len(self._choices):
            self._screen.refuse("no-such-choice", number=number)
            return None
        button, label = self._choices[number - 1]
        self._screen.picked(label)
        return as_tap(uuid4().hex, button, label)

    async def _command(self, name: str, words: str) -> Event | None:
        heard = Arrival(self._address.student, Venue.DIRECT, self._address.thread, "")
        call = Call(uuid4().hex, heard, self._screen.language, words)
        answer = await self._commands.run(name, call)
        if isinstance(answer, Opening):
            return answer.question
        self._screen.write(answer.words)
        return None


def choices(reply: Reply) -> list[tuple[Button, str]]:
    return [
        *((Button.SUGGESTION, suggestion) for suggestion in reply.suggestions),
        *((button, say(reply.language, f"button.{button}")) for button in reply.buttons),
    ]
