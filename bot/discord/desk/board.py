"""The TA channel, as the mirror's `Board`: a card for each student, with a thread on it.

A course with no such channel has no cards, and its staff are called in the student's thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Final

import discord

from adapters.store.platform import Gone, RetryAfter
from bot.discord.desk import access, drawing
from bot.discord.limits import PASSING_FAULTS, PLATFORM, Code, meaning
from bot.discord.rest import ThreadsLimited
from bot.discord.sending import nonce
from bot.discord.threads import Threads, question_in, thread_id
from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.staff.calling import everyone
from core.staff.cards import student_name
from core.staff.desk import ThreadCard
from core.staff.rooms import Room
from core.staff.views import Style, Text, View, plain

RETRY_SECONDS = 2
ARCHIVE_MINUTES: Final = 60  # a server's active threads are limited, and students need them


class DiscordBoard:
    name = PLATFORM

    def __init__(self, client: discord.Client, threads: Threads) -> None:
        self._client = client
        self._threads = threads

    def channel(self, course: Course) -> str:
        return (course.desk_channel or course.discord_staff_role) if access.serves(course) else ""

    def link(self, course: Course, root: str) -> str:
        channel = access.ta_channel(self._client, course)
        return f"{channel.jump_url}/{root}" if channel and _is_card(root) else ""

    async def room(self, channel: str) -> Room | None:
        return access.room(self._client, channel)

    def fits(self, view: View) -> bool:
        return len(drawing.contents(view)) == 1

    async def open(self, course: Course, card: ThreadCard, view: View, key: str) -> str:
        self._wait_for_login()
        if course.desk_channel:
            with self._unless_it_can_be_visited(course, card):
                shown = self._as_card(course, view)
                return str(await self._send(int(course.desk_channel), shown, key))
        return card.address.thread

    async def edit(self, course: Course, root: str, view: View) -> None:
        if not course.desk_channel:
            return
        if not _is_card(root):
            raise Gone("its card could not be posted")
        channel = self._client.get_partial_messageable(int(course.desk_channel))
        shown = self._as_card(course, view)
        with _translated():
            await channel.get_partial_message(int(root)).edit(
                content=drawing.contents(shown)[0], view=drawing.controls(shown)
            )

    async def post(self, course: Course, card: ThreadCard, root: str, view: View, key: str) -> None:
        self._wait_for_login()
        if view.call and view.call.is_urgent:
            await self._call(course, card, root, view, key)
            view = replace(view, call=None, buttons=())
        if not _is_card(root):
            return
        if await self._has_thread(course, card, root):
            with suppress(discord.Forbidden):
                await self._send(int(root), self.fit_for(course, view), key)
                return
        await self._beside_card(course, root, view, f"turns:{key}")

    async def announce(self, course: Course, view: View, key: str) -> None:
        self._wait_for_login()
        if course.desk_channel:
            try:
                await self._send(int(course.desk_channel), self.fit_for(course, view), key)
            except discord.Forbidden as refusal:
                raise meaning(refusal) from refusal

    def fit_for(self, course: Course, view: View) -> View:
        return view if access.is_for_staff_only(self._client, course) else view.without_secrets

    async def _call(
        self, course: Course, card: ThreadCard, root: str, view: View, key: str
    ) -> None:
        """In the channel itself, as a card may be far up it."""
        address, language = card.address, course.language
        if course.desk_channel:
            link = Text(say(language, "card.original"), Style.SMALL, address.link)
            text = (*plain(view.headline), *([link] if address.link else []))
            with self._unless_it_can_be_visited(course, card):
                return await self._beside_card(course, root, replace(view, text=text), key)
        if not self._can_visit(course, card):
            raise Gone("a thread outside the staff's server needs a discord_ta_channel")
        # Classmates may read this, so it is the same whatever the cause.
        call = replace(view, text=plain(say(language, "discord-desk.call")), call=everyone(course))
        place = await self._threads.destination(address)
        about = None if place == thread_id(address) else question_in(place, address)
        await self._send(place, call, key, about)
        return None

    async def _beside_card(self, course: Course, root: str, view: View, key: str) -> None:
        channel, card = int(course.desk_channel), None
        if _is_card(root):
            card = discord.MessageReference(
                message_id=int(root), channel_id=channel, fail_if_not_exists=False
            )
        await self._send(channel, self.fit_for(course, view), key, card)

    async def _has_thread(self, course: Course, card: ThreadCard, root: str) -> bool:
        """It takes the card's id. Discord allows only so many new ones in five minutes."""
        if self._client.get_channel(int(root)):
            return True
        name = clip(student_name(course, card), drawing.FORM_LABEL_LENGTH)
        try:
            await self._client.http.start_thread_with_message(
                course.desk_channel, root, name=name, auto_archive_duration=ARCHIVE_MINUTES
            )
        except (ThreadsLimited, *PASSING_FAULTS):
            return False
        except discord.HTTPException as refusal:
            return refusal.code == Code.THREAD_EXISTS
        return True

    async def _send(
        self, channel: int, view: View, key: str, about: discord.MessageReference | None = None
    ) -> int:
        """Gives the id of its last message. Raises `discord.Forbidden` for a missing permission."""
        place = self._client.get_partial_messageable(channel)
        with _translated():
            try:
                for number, message in enumerate(drawing.messages(view)):
                    message |= {"reference": about, "nonce": nonce(key, channel, number)}
                    sent = await place.send(**message)
            except discord.HTTPException as refusal:
                if refusal.code == Code.CANNOT_REPLY_WITHOUT_HISTORY and about:
                    return await self._send(channel, view, key)
                # AutoMod objects to a student's words, and staff must still be called.
                blocked = plain(say(view.language, "discord-desk.blocked"))
                if refusal.code == Code.MESSAGE_BLOCKED and view.text != blocked:
                    return await self._send(channel, replace(view, text=blocked), key, about)
                raise
        return sent.id

    def _as_card(self, course: Course, view: View) -> View:
        """One message, so that it can be edited."""
        view = self.fit_for(course, view)
        while not self.fits(view) and view.text[1:]:
            view = replace(view, text=view.text[:-1])
        return view

    @contextmanager
    def _unless_it_can_be_visited(self, course: Course, card: ThreadCard) -> Iterator[None]:
        """Shut out of the channel, staff can be called in the thread. Any other thread waits."""
        try:
            yield
        except discord.Forbidden:
            if not self._can_visit(course, card):
                raise

    def _can_visit(self, course: Course, card: ThreadCard) -> bool:
        home = access.staff_role(self._client, course) or access.ta_channel(self._client, course)
        if home is None:
            raise LookupError(f"the staff of {course.id} are in no server of the bot's")
        return access.is_visitable(card.address, home.guild)

    def _wait_for_login(self) -> None:
        if not self._client.is_ready():
            raise RetryAfter(RETRY_SECONDS)


def _is_card(root: str) -> bool:
    """A thread with no card has its own id as its root."""
    return root.isdecimal()


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except PASSING_FAULTS as fault:
        raise RetryAfter(RETRY_SECONDS) from fault
    except discord.HTTPException as refusal:
        if refusal.code in (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS):
            raise
        raise meaning(refusal) from refusal
