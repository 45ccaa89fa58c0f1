"""The commands that students have everywhere."""

import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Protocol

from adapters.store.privacy import Privacy
from bot.routing import Arrival
from bot.students.calls import Call, Dialect, Opening, Told, plainly
from bot.wording import request_for, shown_for
from core.agenda import agenda
from core.catalogue import say
from core.course import Course, Entry
from core.display.clipping import clip
from core.display.spans import spans
from core.messages import Address, Button, Message, Tap
from core.progress import progress
from core.thread import Standing

MAX_LISTED = 20
MAX_ID_LENGTH = 100
YES = "yes"


class Records(Protocol):
    async def standings(self, course: str, student: str) -> Mapping[str, Standing]: ...

    @property
    def privacy(self) -> Privacy: ...


class Whereabouts(Protocol):
    async def courses(self, heard: Arrival) -> list[Course]:
        """Those that may be meant, as students see them, likeliest first."""

    async def own_thread(self, heard: Arrival) -> Address | None: ...


class StudentCommands:
    def __init__(self, dialect: Dialect, records: Records, whereabouts: Whereabouts) -> None:
        self._dialect = dialect
        self._records = records
        self._whereabouts = whereabouts

    async def run(self, name: str, call: Call) -> Told | Opening:
        """A name that is not a command's gets help."""
        return await COMMANDS.get(name, StudentCommands.help)(self, call)

    async def ask(self, call: Call, question: Message) -> Opening:
        """For a question that cannot be answered where it was written."""
        return Opening(await self._course(call), question, question.text, call.language)

    async def problem(self, call: Call) -> Told | Opening:
        courses = await self._whereabouts.courses(call.heard)
        for course in courses:
            for entry in course.problems:
                if entry.id.casefold() == call.words.strip().casefold():
                    question = Message(call.id, request_for(entry))
                    return Opening(course, question, shown_for(entry), call.language)
        return self._no_such_problem(call, [entry for each in courses for entry in each.problems])

    async def problems_like(self, call: Call) -> list[Entry]:
        courses = await self._whereabouts.courses(call.heard)
        return _like(call.words, (entry for course in courses for entry in course.problems))

    async def practice(self, call: Call) -> Opening:
        own = await self._whereabouts.own_thread(call.heard)
        tap, shown = Tap(call.id, Button.PRACTICE), say(call.language, "page.practice")
        return Opening(await self._course(call), tap, shown, call.language, own)

    async def progress(self, call: Call) -> Told:
        return Told(progress(*await self._standings(call), call.language, time.time()))

    async def homework(self, call: Call) -> Told:
        return Told(agenda(*await self._standings(call), call.language, time.time()))

    async def forget(self, call: Call) -> Told:
        """Always of whoever calls, and never of someone that a button names."""
        privacy, student, language = self._records.privacy, call.heard.student.id, call.language
        if call.words.lower() == YES:
            await privacy.forget(student)
            return plainly(say(language, "forget.done"))
        if (held := await privacy.holdings(student)) is None:
            return plainly(say(language, "forget.nothing"))
        text = say(language, "forget.preview", threads=len(held.threads), problems=held.problems)
        if self._dialect.has_menus:
            return Told(spans(text), offers_to_forget=True)
        how = say(language, "forget.type-yes", prefix=self._dialect.prefix)
        return Told(spans(f"{text}\n{how}"))

    async def help(self, call: Call) -> Told:
        dialect, language = self._dialect, call.language
        typed = {} if dialect.has_menus else {"problem": f"problem {say(language, 'typed.id')}"}
        listing = "\n".join(
            f"`{dialect.prefix}{typed.get(name, name)}` {say(language, f'command.{name}')}"
            for name in dialect.listed
        )
        return Told(spans(say(language, dialect.help, commands=listing)))

    def _no_such_problem(self, call: Call, entries: Sequence[Entry]) -> Told:
        language, id = call.language, clip(call.words, MAX_ID_LENGTH)
        if self._dialect.has_menus:
            return plainly(say(language, "chat.unknown-problem", id=id))
        if not entries:
            return plainly(say(language, "typed.no-problems"))
        alike = _like(call.words, entries) or entries
        ids = ", ".join(entry.id for entry in alike[:MAX_LISTED])
        return plainly(
            say(language, "typed.unknown-problem", id=id)
            if id
            else say(language, "typed.which-problem", prefix=self._dialect.prefix, id=alike[0].id),
            say(language, "typed.problems", ids=ids + ("…" if alike[MAX_LISTED:] else "")),
        )

    async def _course(self, call: Call) -> Course:
        return (await self._whereabouts.courses(call.heard))[0]

    async def _standings(self, call: Call) -> tuple[Course, Mapping[str, Standing]]:
        course = await self._course(call)
        return course, await self._records.standings(course.id, call.heard.student.id)


# In the order that help lists them. Each is described under `[command]` in the catalogue.
COMMANDS: Mapping[str, Callable[[StudentCommands, Call], Awaitable[Told | Opening]]] = {
    "problem": StudentCommands.problem,
    "practice": StudentCommands.practice,
    "progress": StudentCommands.progress,
    "homework": StudentCommands.homework,
    "forget": StudentCommands.forget,
    "help": StudentCommands.help,
}


def _like(words: str, entries: Iterable[Entry]) -> list[Entry]:
    """Matches in the id come first."""
    wanted = words.strip().casefold()
    found = (entry for entry in entries if wanted in f"{entry.id} {entry.text}".casefold())
    return sorted(found, key=lambda entry: wanted not in entry.id.casefold())
