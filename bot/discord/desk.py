"""What the TAs of a class with no Slack do: press a button, or write to the student."""

from contextlib import suppress

import discord

from adapters.store.queue import Queue
from bot.discord.board import ACTION_PREFIX, is_visitable, read_button, staff_role, thread_of
from bot.discord.interactions import tell
from bot.discord.limits import PLATFORM
from bot.discord.markup import escape, typed
from bot.discord.sending import nonce
from bot.discord.threads import Threads, thread_id
from bot.posts import Posts
from bot.routing import Courses
from core.catalogue import say
from core.messages import Act, Address, Staff, StaffAction

PASSED_ON = "📨"

Person = discord.User | discord.Member


class StaffActions:
    def __init__(
        self, client: discord.Client, queue: Queue, library: Courses, threads: Threads
    ) -> None:
        self._client = client
        self._queue = queue
        self._library = library
        self._threads = threads
        self._posts = Posts(PLATFORM, queue)

    async def click(self, interaction: discord.Interaction, custom_id: str) -> None:
        if (pressed := read_button(custom_id)) is None:
            return None
        act, thread = pressed
        address = await self._queue.address(thread)
        if address is None:
            return await tell(interaction, "chat.thread-forgotten")
        if not await self._is_staff(interaction.user, interaction.guild, address):
            return await tell(interaction, "discord-desk.not-staff")
        card, staff = await self._queue.desk.card(address), _staff(interaction.user)
        holder = card.holder if card else ""
        # The turn decides. This only spares a TA the wait for a refusal.
        if not await self._queue.is_waiting(address) and bool(holder) == (act is Act.TAKE_OVER):
            refusal = "staff.already-held" if holder else "staff.not-held"
            return await tell(interaction, refusal, name=staff.name, holder=holder)
        await self._queue.enqueue(
            address, StaffAction(f"{ACTION_PREFIX}{interaction.id}", act, staff)
        )
        if act is Act.HAND_BACK:
            return None
        if not is_visitable(address, interaction.guild):
            return await tell(interaction, "discord-desk.reply-here")
        if await self._threads.is_in_channel(address):
            return await tell(interaction, "discord-desk.reply-there", link=address.link)
        with suppress(discord.HTTPException):  # a private thread shows only to its members
            await self._client.http.add_user_to_thread(thread_id(address), interaction.user.id)
        return await tell(interaction, "discord-desk.write-there", link=address.link)

    async def hears(self, message: discord.Message) -> bool:
        """Whether the message was a TA's to a student, and so no question for the tutor."""
        answered = message.reference and message.reference.resolved
        if isinstance(answered, discord.Message) and answered.author == self._client.user:
            thread = thread_of(answered)
            address = await self._queue.address(thread) if thread else None
            course = self._library.courses.get(address.course) if address else None
            if address and course and course.discord_ta_channel == str(message.channel.id):
                await self._pass_on(message, address, course.language)
                return True
        address = await self._queue.address(f"{PLATFORM}-{message.channel.id}")
        if address is None and isinstance(answered, discord.Message):
            address = await self._channel_lesson_of(answered)
        if address is None or address.student.id == _staff(message.author).id:
            return False
        if not await self._is_staff(message.author, message.guild, address):
            return False
        await self._say(message, address, relayed=False)
        return True

    async def _channel_lesson_of(self, message: discord.Message) -> Address | None:
        """The lesson with no thread that a message in its channel belongs to."""
        call = thread_of(message) if message.author == self._client.user else None
        address = await (self._queue.address(call) if call else self._posts.address(message.id))
        is_here = address and address.channel == str(message.channel.id)
        return (
            address if address and is_here and await self._threads.is_in_channel(address) else None
        )

    async def _pass_on(self, message: discord.Message, address: Address, language: str) -> None:
        """Only while a TA has the thread, so that a remark to a colleague stays among staff."""
        card = await self._queue.desk.card(address)
        if not await self._is_staff(message.author, message.guild, address):
            remark = "discord-desk.not-staff"
        elif not (card and card.holder):
            remark = "discord-desk.take-over-first"
        else:
            await self._say(message, address, relayed=True)
            remark = "discord-desk.no-files" if message.attachments else ""
        with suppress(discord.HTTPException):
            if remark:
                await message.reply(escape(say(language, remark)), nonce=nonce("desk", message.id))
            elif typed(message.content):
                await message.add_reaction(PASSED_ON)

    async def _say(self, message: discord.Message, address: Address, *, relayed: bool) -> None:
        if text := typed(message.content):
            id, staff = f"{PLATFORM}-{message.id}", _staff(message.author)
            await self._queue.enqueue(address, StaffAction(id, Act.REPLY, staff, text, relayed))

    async def _is_staff(self, who: Person, guild: discord.Guild | None, address: Address) -> bool:
        """A role belongs to one server, so holding it also shows that this is the course's."""
        course = self._library.courses.get(address.course)
        role = staff_role(self._client, course) if course else None
        if role is None or role.guild != guild:
            return False
        try:
            # Messages that are read after downtime come without their authors' roles.
            member = (
                who if isinstance(who, discord.Member) else await role.guild.fetch_member(who.id)
            )
        except discord.NotFound:
            return False
        return member.get_role(role.id) is not None


def _staff(person: Person) -> Staff:
    return Staff(f"{PLATFORM}-{person.id}", person.display_name)
