"""What staff write, in their channel or in a student's thread, as the desk's requests."""

from contextlib import suppress
from functools import partial

import discord

from adapters.store.queue import Queue
from bot.desk import RunningDesk
from bot.discord import buttons
from bot.discord.desk import drawing
from bot.discord.desk.asking import control_of, member
from bot.discord.desk.board import DiscordBoard
from bot.discord.limits import PLATFORM
from bot.discord.markup import typed
from bot.discord.sending import nonce
from bot.discord.threads import Threads
from bot.posts import Posts
from bot.routing import Courses
from core.course import Course
from core.messages import Address
from core.staff.front_desk import as_typed
from core.staff.requests import DeskRequest, Member, Via
from core.staff.table import UPLOAD
from core.staff.views import View

PASSED_ON = "📨"


class StaffMessages:
    def __init__(
        self,
        client: discord.Client,
        desk: RunningDesk,
        board: DiscordBoard,
        queue: Queue,
        library: Courses,
        threads: Threads,
    ) -> None:
        self._client = client
        self._desk = desk
        self._board = board
        self._queue = queue
        self._library = library
        self._threads = threads
        self._posts = Posts(PLATFORM, queue)

    async def hears(self, message: discord.Message) -> bool:
        """Whether the message was the desk's, and so no question for the tutor."""
        place = message.channel
        channel = str(place.parent_id if isinstance(place, discord.Thread) else place.id)
        for course in self._library.courses.values():
            if channel == course.desk_channel:
                return await self._among_staff(message, course)
        return await self._to_a_student(message)

    async def _among_staff(self, message: discord.Message, course: Course) -> bool:
        channel, tell = course.desk_channel, partial(self._reply, message, course)
        action, argument = as_typed(typed(message.content))
        thread = await self._desk.mirror.thread_under(channel, str(message.channel.id))
        if (post := _answered(message)) and post.author == self._client.user:
            thread = thread or await self._subject_of(post, channel)
            action = action or ("pass-on" if thread else "")
        if not (thread or action or message.attachments):
            return False
        who = await _author(message)
        if thread or action:
            request = DeskRequest(
                str(message.id), who, channel, Via.TYPED, action, argument, thread=thread
            )
            is_done = await self._desk.hear(request, tell, has_files=bool(message.attachments))
            if is_done and action in ("reply", "pass-on"):
                self._desk.later(message.add_reaction(PASSED_ON))
            return True
        for file in message.attachments:
            request = DeskRequest(str(file.id), who, channel, Via.FILE, UPLOAD, argument)
            self._desk.receive(request, file.filename, file.size, file.read, tell)
        return True

    async def _to_a_student(self, message: discord.Message) -> bool:
        address = await self._queue.address(f"{PLATFORM}-{message.channel.id}")
        if address is None and (post := _answered(message)):
            address = await self._channel_lesson_of(post)
        if address is None or address.student.id == f"{PLATFORM}-{message.author.id}":
            return False
        course = self._library.courses.get(address.course)
        if not (course and (course.discord_staff_role or course.staff_on(PLATFORM))):
            return False
        if not (who := await _author(message)).is_staff_of(course):
            return False
        if text := typed(message.content):
            id, channel = str(message.id), address.channel
            request = DeskRequest(id, who, channel, Via.TYPED, "wrote", text, thread=address)
            await self._desk.hear(request, partial(self._reply, message, None))
        return True

    async def _channel_lesson_of(self, post: discord.Message) -> Address | None:
        """The lesson with no thread that a message in its channel belongs to."""
        call = await self._subject_of(post, "") if post.author == self._client.user else None
        address = call or await self._posts.address(post.id)
        is_here = address and address.channel == str(post.channel.id)
        return (
            address if address and is_here and await self._threads.is_in_channel(address) else None
        )

    async def _subject_of(self, post: discord.Message, channel: str) -> Address | None:
        """One of the board's posts has the thread's buttons, or else points at its card."""
        for button in buttons.on(post)[:1]:
            if control := control_of(button.custom_id or ""):
                return await self._queue.staffroom.thread(control.argument)
        card = post.reference.message_id if post.reference else None
        return await self._desk.mirror.thread_under(channel, str(card)) if card else None

    async def _reply(self, message: discord.Message, course: Course | None, view: View) -> None:
        """Only an interaction can be answered in private."""
        view = self._board.fit_for(course, view) if course else view.without_secrets
        for number, part in enumerate(drawing.messages(view)):
            await message.reply(**part, nonce=nonce("desk", message.id, view.headline, number))


def _answered(message: discord.Message) -> discord.Message | None:
    post = message.reference.resolved if message.reference else None
    return post if isinstance(post, discord.Message) else None


async def _author(message: discord.Message) -> Member:
    """Messages that are read after downtime come without their authors' roles."""
    if message.guild and not isinstance(message.author, discord.Member):
        with suppress(discord.NotFound):
            return member(await message.guild.fetch_member(message.author.id))
    return member(message.author)
