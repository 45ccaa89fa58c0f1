"""The web as a platform: a reply goes to the request that waits for it, and is kept a while."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from adapters.store.platform import Gone
from adapters.store.queue import Queue
from adapters.store.records import Record
from bot.routing import Courses
from bot.web.refusal import HttpRefusal
from core.messages import Address, Earlier, Event, Message, Outgoing, Reply, Student

REPLIES_KEPT = 30  # for each thread
KEEP_SECONDS = 3 * 24 * 3600  # unless staff have spoken: nobody is waiting for that

_REPLIES = Record[list[Reply]](list[Reply])


class WebFront:
    name = "web"
    connected = True

    def __init__(self, queue: Queue, library: Courses, patience: float) -> None:
        self._queue = queue
        self._notes = queue.notes(self.name)
        self._library = library
        self._patience = patience
        self._waiting: dict[str, asyncio.Future[Reply]] = {}  # by event
        self._photos: dict[str, bytes] = {}

    async def run(self) -> None:
        """The HTTP server does the listening."""

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        if not isinstance(outgoing, Reply):
            return
        others = [reply for reply in await self.kept(address.thread) if reply.id != outgoing.id]
        replies = [*others, outgoing][-REPLIES_KEPT:]
        seconds = KEEP_SECONDS if all(reply.answers for reply in replies) else None
        record = _REPLIES.write(replies).decode()
        await self._notes.set(f"replies:{address.thread}", record, seconds=seconds, owner=address)
        for event in outgoing.answers:
            if (request := self._waiting.get(event)) and not request.done():
                request.set_result(outgoing)

    async def kept(self, thread: str, after: str = "") -> list[Reply]:
        """The replies since the one whose id is `after`, or all if that is not among them."""
        record = await self._notes.get(f"replies:{thread}")
        replies = _REPLIES.read(record.encode()) if record else []
        seen = next((count for count, reply in enumerate(replies, 1) if reply.id == after), 0)
        return replies[seen:]

    async def open_thread(self, course: str | None, language: str | None) -> Address:
        thread = f"{self.name}-{secrets.token_hex(16)}"
        course = course or self._library.default.id
        address = Address(
            thread, course, Student(thread), self.name, private=True, language=language or ""
        )
        return await self._queue.store.settle(self._taught(address))

    async def find_thread(self, thread: str) -> Address:
        """Only the web's own: other platforms' ids are there for a whole class to see."""
        address = await self._queue.address(thread)
        if address is None or address.platform != self.name:
            raise HttpRefusal(
                404, "unknown_thread", "There is no such thread. Leave out thread_id to start one."
            )
        return self._taught(address)

    def _taught(self, address: Address) -> Address:
        if address.course not in self._library.courses:
            known = ", ".join(self._library.courses)
            raise HttpRefusal(
                404, "unknown_course", f"That course is not here. Choose from: {known}."
            )
        return address

    async def send(self, address: Address, event: Event) -> None:
        await self._queue.add_to(address, event)

    async def ask(self, address: Address, text: str, earlier: tuple[Earlier, ...] = ()) -> Reply:
        message = Message(f"{self.name}-{uuid4().hex}", text, earlier=earlier)
        self._waiting[message.id] = asyncio.get_running_loop().create_future()
        try:
            await self.send(address, message)
            return await asyncio.wait_for(self._waiting[message.id], self._patience)
        except TimeoutError:
            raise HttpRefusal(
                504, "timed_out", "The tutor is taking too long. Try again in a minute."
            ) from None
        finally:
            del self._waiting[message.id]

    @contextmanager
    def holding_photo(self, reference: str, photo: bytes) -> Iterator[None]:
        self._photos[reference] = photo
        try:
            yield
        finally:
            self._photos.pop(reference, None)  # a repeated upload may have ended first

    async def fetch_photo(self, reference: str) -> bytes:
        if reference not in self._photos:
            raise Gone("The request that brought the photo has ended.")
        return self._photos[reference]
