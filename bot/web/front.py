"""The web as a platform: a reply is delivered to the request that waits for it."""

import asyncio
import secrets
from uuid import uuid4

from adapters.store.platform import Reception
from bot.web.refusal import Refusal
from core.messages import Address, Earlier, Message, Outgoing, Reply, Student


class WebFront:
    name = "web"
    connected = True

    def __init__(self, reception: Reception, patience: float) -> None:
        self._reception = reception
        self._patience = patience
        self._waiting: dict[str, asyncio.Future[Reply]] = {}  # by event

    async def run(self) -> None:
        """The HTTP server does the listening."""

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        if isinstance(outgoing, Reply):
            for event in outgoing.answers:
                if (request := self._waiting.get(event)) and not request.done():
                    request.set_result(outgoing)

    def new_thread(self, course: str) -> Address:
        thread = f"{self.name}-{secrets.token_hex(16)}"
        return Address(thread, course, Student(thread), self.name, private=True)

    async def find_thread(self, thread: str) -> Address:
        """Only the web's own: other platforms' ids are there for a whole class to see."""
        address = await self._reception.address(thread)
        if address is None or address.platform != self.name:
            raise Refusal(
                404, "unknown_thread", "There is no such thread. Leave out thread_id to start one."
            )
        return address

    async def ask(self, address: Address, text: str, earlier: tuple[Earlier, ...] = ()) -> Reply:
        message = Message(f"{self.name}-{uuid4().hex}", text, earlier=earlier)
        self._waiting[message.id] = asyncio.get_running_loop().create_future()
        try:
            await self._reception.enqueue(address, message)
            return await asyncio.wait_for(self._waiting[message.id], self._patience)
        except TimeoutError:
            raise Refusal(
                504, "timed_out", "The tutor is taking too long. Try again in a minute."
            ) from None
        finally:
            del self._waiting[message.id]
