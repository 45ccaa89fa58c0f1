"""What the TAs of a class with no Slack are shown: escalations, rather than every turn."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import discord

from adapters.store.platform import Gone, RetryAfter
from bot.discord import buttons
from bot.discord.access import named
from bot.discord.layout import MAX_CONTENT_LENGTH
from bot.discord.limits import PASSING_FAULTS, PLATFORM, Code, meaning
from bot.discord.markup import escape, quote
from bot.discord.sending import nonce
from bot.discord.threads import Threads, question_in, thread_id
from core.catalogue import say
from core.course import Course
from core.display.clipping import clip, length
from core.display.spans import Kind, Span
from core.display.splitting import split
from core.messages import Act, Address
from core.staff.desk import Card, Note, Status

ACTION_PREFIX = f"{PLATFORM}-desk-"  # of the id of a click's event
ACTS = (Act.TAKE_OVER, Act.HAND_BACK)
MAX_NAME_LENGTH = 40
MAX_REMARK_LENGTH = 500
RETRY_SECONDS = 2


def serves(course: Course) -> bool:
    return bool(course.discord_staff_role) and not course.ta_channel


def staff_role(client: discord.Client, course: Course) -> discord.Role | None:
    roles = (g.get_role(int(course.discord_staff_role)) for g in client.guilds if serves(course))
    return next((role for role in roles if role and not role.is_default()), None)


def is_visitable(address: Address, guild: discord.Guild | None) -> bool:
    """Whether that server's staff can go to the thread and write in it."""
    return guild is not None and f"discord.com/channels/{guild.id}/" in address.link


def read_button(custom_id: str) -> tuple[Act, str] | None:
    match custom_id.split(":", 2):
        case ["desk", act, thread] if act in ACTS:
            return Act(act), thread
    return None


def thread_of(message: discord.Message) -> str | None:
    """The student's thread that one of the board's messages is about."""
    pressed = filter(None, (read_button(button.custom_id or "") for button in buttons.on(message)))
    return next((thread for _, thread in pressed), None)


def problems(client: discord.Client, courses: Iterable[Course]) -> Iterator[str]:
    """What would keep an escalation from the TAs, each with its fix."""
    for course in filter(serves, courses):
        if (role := staff_role(client, course)) is None:
            yield (
                f"The discord_staff_role of {course.id} is no role of the bot's servers. "
                "Copy the id of the TAs' role from Server Settings, Roles."
            )
            continue
        if not (role.mentionable or role.guild.me.guild_permissions.mention_everyone):
            yield (
                f"The bot cannot ping the role {role.name}. "
                "In its settings, switch on Allow anyone to @mention this role."
            )
        channel = _ta_channel(course, role)
        held = channel.permissions_for(role.guild.me) if channel else None
        if course.discord_ta_channel and not (held and held.view_channel and held.send_messages):
            yield (
                f"The bot cannot write in {course.discord_ta_channel}, the discord_ta_channel of "
                f"{course.id}. Choose a text channel of the role's server, and allow the bot "
                "View Channel and Send Messages."
            )
        if channel and channel.permissions_for(role.guild.default_role).view_channel:
            where = named(channel, course)
            yield f"Students can read what staff are told in {where}. Make it private."


class DiscordBoard:
    """A `Board` with no cards: each of its messages carries the thread's buttons."""

    name = PLATFORM

    def __init__(self, client: discord.Client, threads: Threads) -> None:
        self._client = client
        self._threads = threads

    def channel(self, course: Course) -> str:
        return course.discord_staff_role if serves(course) else ""

    def fits(self, course: Course, card: Card, notes: Sequence[Note]) -> bool:
        return len(notes) == 1

    async def open(self, course: Course, card: Card, key: str) -> str:
        return card.address.thread

    async def edit(self, course: Course, card: Card, root: str) -> None:
        pass

    async def post(
        self, course: Course, card: Card, root: str, notes: Sequence[Note], key: str
    ) -> None:
        [note], address = notes, card.address
        is_attended = card.status in (Status.WAITING, Status.WITH_TA)
        is_click = ACTION_PREFIX in note.id
        if not (note.flag or is_click or (is_attended and note.student_said)):
            return
        role = self._role(course)
        can_visit, channel = is_visitable(address, role.guild), _ta_channel(course, role)
        if can_visit and not (note.flag or is_click):
            return
        view, ping = _buttons(address, course.language), role if note.flag else None
        if channel:
            heading = _heading(course, address, note, can_visit=can_visit)
            try:
                said = "" if can_visit else note.student_said
                await self._send(channel.id, ping, heading, said, key, view)
                return
            except discord.Forbidden:
                if not can_visit:
                    raise  # it waits until the permission is granted
        elif not can_visit:
            raise Gone("a thread outside the staff's server needs a discord_ta_channel")
        if note.flag:
            # Classmates may read this, so it is the same whatever the cause.
            call = escape(say(course.language, "discord-desk.call"))
            place = await self._threads.destination(address)
            about = None if place == thread_id(address) else question_in(place, address)
            await self._send(place, ping, call, "", key, view, about)

    async def alert(self, course: Course, text: str, problem_id: str, key: str) -> None:
        role = self._role(course)
        if channel := _ta_channel(course, role):  # it holds the key's answer
            with suppress(discord.Forbidden):
                await self._send(channel.id, role, "", text, key, None)

    def _role(self, course: Course) -> discord.Role:
        if not self._client.is_ready():
            raise RetryAfter(RETRY_SECONDS)
        if (role := staff_role(self._client, course)) is None:
            raise LookupError(f"the discord_staff_role of {course.id} is in no server of the bot's")
        return role

    async def _send(
        self,
        channel: int,
        ping: discord.Role | None,
        heading: str,
        quoted: str,
        key: str,
        view: discord.ui.View | None,
        about: discord.MessageReference | None = None,
    ) -> None:
        def content(spans: Sequence[Span]) -> str:
            words = quote("".join(span.text for span in spans))
            return f"{ping.mention if ping else ''} {heading}\n{words}".strip()

        whole = (Span(Kind.TEXT, quoted),)
        parts = split(whole, lambda some: length(content(some)) <= MAX_CONTENT_LENGTH) or [whole]
        try:
            for number, part in enumerate(parts):
                roles = [ping] if ping and not number else False
                await self._client.get_partial_messageable(channel).send(
                    content(part),
                    allowed_mentions=discord.AllowedMentions(roles=roles),
                    reference=about,  # type: ignore[arg-type]
                    nonce=nonce(key, channel, number),
                    suppress_embeds=True,
                    view=view or discord.utils.MISSING,
                )
        except PASSING_FAULTS as fault:
            raise RetryAfter(RETRY_SECONDS) from fault
        except discord.HTTPException as refusal:
            if refusal.code in (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS):
                raise
            if refusal.code == Code.CANNOT_REPLY_WITHOUT_HISTORY and about:
                return await self._send(channel, ping, heading, quoted, key, view)
            if refusal.code == Code.MESSAGE_BLOCKED and (quoted or "\n" in heading):
                # AutoMod objects to the student's words, and staff must still be called.
                return await self._send(channel, ping, heading.split("\n")[0], "", key, view)
            raise meaning(refusal) from refusal


def _ta_channel(course: Course, role: discord.Role) -> discord.TextChannel | None:
    channel = role.guild.get_channel(int(course.discord_ta_channel or 0))
    return channel if isinstance(channel, discord.TextChannel) else None


def _heading(course: Course, address: Address, note: Note, *, can_visit: bool) -> str:
    name = clip(address.student.name, MAX_NAME_LENGTH) or say(course.language, "card.anonymous")
    # Web students have no names, so the end of the thread's id tells them apart.
    where = address.link if can_visit else f"{address.platform} …{address.thread[-4:]}"
    remark = note.summary or ("" if note.student_said else note.remark)
    return (
        f"**{escape(name)}** · {escape(where)}\n{escape(clip(remark, MAX_REMARK_LENGTH))}".strip()
    )


def _buttons(address: Address, language: str) -> discord.ui.View:
    labels = {f"desk:{act}:{address.thread}": say(language, f"act.{act}") for act in ACTS}
    return buttons.row(labels)
