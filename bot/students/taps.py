"""Who may tap a reply's button, and what the tutor then hears."""

from collections.abc import Awaitable, Callable

from adapters.store.platform import Reception
from bot.students.calls import Call, Dialect, Told, plainly
from core.catalogue import language_of, say
from core.messages import Address, Button, Tap


class Taps:
    def __init__(self, dialect: Dialect, reception: Reception) -> None:
        self._dialect = dialect
        self._reception = reception

    async def take(
        self, call: Call, thread: str, button: Button, echo: Callable[[Address], Awaitable[None]]
    ) -> Address | Told:
        """Gives the thread that has the tap, or why none has.

        `echo` shows the choice in the thread. It runs first, so that the reply comes under it.
        """
        address = await self._reception.address(thread)
        if address is None:
            return self._refusal(call, "thread-forgotten")
        if address.student.id != call.heard.student.id:
            return self.not_theirs(call)
        await echo(address)
        await self._reception.enqueue(address, as_tap(call.id, button, call.words))
        return address

    def not_theirs(self, call: Call) -> Told:
        return self._refusal(call, "not-yours")

    def _refusal(self, call: Call, name: str) -> Told:
        return plainly(say(call.language, f"{self._dialect.section}.{name}"))


def as_tap(id: str, button: Button, label: str) -> Tap:
    return Tap(id, button, label if button is Button.SUGGESTION else "")


def chose(call: Call, student: str) -> str:
    """The heading of an echo, in the button's own language."""
    return say(language_of(call.words, call.language), "chat.tapped", student=student)
