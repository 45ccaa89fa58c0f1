"""Slack's people and places, as the tutor names them."""

import asyncio
import re
from dataclasses import dataclass, replace

from bot.routing import Arrival, Venue
from bot.slack.access import BotIdentity
from bot.slack.client import FAILURES, PLATFORM, Client
from bot.wording import nearest_language
from core.catalogue import DEFAULT_LANGUAGE
from core.messages import Address, Student

LOOK_UP_SECONDS = 1  # of the three that Slack allows for an ack
MEMORY_SECONDS = 600  # so that no name outlives its student's deletion for long


@dataclass(frozen=True, slots=True)
class SlackMember:
    name: str = ""
    language: str = DEFAULT_LANGUAGE  # of their Slack


def is_direct(channel: str) -> bool:
    return channel.startswith("D")


def student_id(user: str) -> str:
    return f"{PLATFORM}-{user}"


def root_of(address: Address) -> str | None:
    """The `ts` of the thread's first message. A direct chat is one conversation, and has none."""
    return None if is_direct(address.channel) else address.thread.rpartition("-")[2]


class Workspace:
    me: BotIdentity  # known before the first envelope comes

    def __init__(self, client: Client) -> None:
        self._client = client
        self._people: dict[str, SlackMember] = {}

    async def person(self, user: str) -> SlackMember:
        """Blank while Slack will not say: nothing waits for a name."""
        if user not in self._people:
            try:
                async with asyncio.timeout(LOOK_UP_SECONDS):
                    found = (await self._client.users_info(user=user, include_locale=True))["user"]
            except FAILURES:
                return SlackMember()
            profile = found.get("profile", {})
            name = profile.get("display_name") or profile.get("real_name") or found.get("name", "")
            self._people[user] = SlackMember(name, nearest_language(found.get("locale", "")))
            asyncio.get_running_loop().call_later(MEMORY_SECONDS, self.forget, user)
        return self._people[user]

    def forget(self, user: str) -> None:
        self._people.pop(user, None)

    async def named(self, address: Address) -> Address:
        if address.student.name:
            return address
        person = await self.person(address.student.id.removeprefix(f"{PLATFORM}-"))
        return replace(address, student=replace(address.student, name=person.name))

    def link(self, channel: str, ts: str) -> str:
        return f"{self.me.url}archives/{channel}/p{ts.replace('.', '')}"

    def heard(
        self, user: str, channel: str, ts: str = "", root: str | None = None, text: str = ""
    ) -> Arrival:
        student = Student(student_id(user))
        if is_direct(channel):
            return Arrival(student, Venue.DIRECT, channel, channel)
        root = root or ts
        called = set(re.findall(r"<[@!](?!date)([^<>|]+)", text))
        return Arrival(
            student,
            Venue.CHANNEL if root == ts else Venue.THREAD,
            f"{channel}-{root}",
            channel,
            calls_tutor=self.me.user in called,
            calls_others=bool(called - {self.me.user, user}),
            link=self.link(channel, root),
            at=float(ts) if ts else None,
        )
