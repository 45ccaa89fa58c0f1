"""Slack's messages, edits and deletions as the tutor's events. A second hearing changes nothing."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from adapters.store.platform import Reception
from bot.posts import WEEK, Posts, RecentChats
from bot.routing import Arrival, Courses, Router, Unanswered, Venue
from bot.slack import layout, photos
from bot.slack.client import FAILURES, PLATFORM, Client, Json, SlackRefusal, messages_of
from bot.slack.content import as_event, detailed_files, files_of, text_of
from bot.slack.workspace import Workspace, root_of
from core.catalogue import language_of, say
from core.messages import Address, Edit, Message, Post, Tap

_PEOPLES_SUBTYPES = (None, "file_share", "thread_broadcast")


class Ear:
    def __init__(
        self,
        client: Client,
        workspace: Workspace,
        reception: Reception,
        router: Router,
        library: Courses,
    ) -> None:
        self.staff_listeners: list[Callable[[Json], Awaitable[None]]] = []
        self._client = client
        self._workspace = workspace
        self._reception = reception
        self._router = router
        self._library = library
        self._notes = reception.notes(PLATFORM)
        self._posts = Posts(PLATFORM, reception)
        self._chats = RecentChats(self._notes)

    async def channels(self) -> list[str]:
        """Where something may be waiting after downtime, the likeliest first."""
        return [*self._router.channels, *self.ta_channels(), *await self._chats.all()]

    async def hear(self, event: Json) -> None:
        """An event, or a message from a channel's history."""
        channel = event["channel"]
        match event:
            case {"subtype": "message_deleted", "deleted_ts": ts}:
                await self._deleted(channel, ts, leaves_thread=False)
            case {"subtype": "message_changed", "message": {"subtype": "tombstone", "ts": ts}}:
                await self._deleted(channel, ts, leaves_thread=True)
            case {"subtype": "message_changed", "message": message} if _is_persons(message):
                await self._edited(channel, message, message.get("edited", event)["ts"])
            case _ if not _is_persons(event):
                pass
            case _ if await self._posts.is_filed(f"{channel}-{event['ts']}"):
                if "edited" in event:
                    await self._edited(channel, event, event["edited"]["ts"])
            case _ if channel in self.ta_channels():
                for listener in self.staff_listeners:
                    await listener(event)
                await self._posts.file(f"{channel}-{event['ts']}", None)
            case _:
                await self._new(channel, event)

    async def store(self, address: Address, question: Message | Tap) -> None:
        await self._reception.enqueue(await self._workspace.named(address), question)
        if address.channel not in self._router.channels:
            await self._chats.add(address)
        if isinstance(question, Message) and (post := question.post):
            await self._posts.file(f"{post.channel}-{post.id}", address, question.text)

    async def answer_within(self, address: Address, event: str, root: str | None) -> None:
        """In a direct chat, what is written in a side thread is answered there."""
        if root:
            await self._notes.set(f"within:{event}", root, seconds=WEEK, owner=address)

    async def _new(self, channel: str, message: Json, occasion: str = "") -> None:
        ts, root, text = message["ts"], message.get("thread_ts"), text_of(message)
        heard = self._workspace.heard(message["user"], channel, ts, root, message.get("text", ""))
        is_blank = not (text or files_of(message) or heard.calls_tutor)
        route = Unanswered.CHATTER if is_blank else await self._router.route(heard)
        if isinstance(route, Address):
            files = await detailed_files(self._client, message)
            question = as_event(channel, message, files)
            question = replace(question, id=question.id + occasion)
            if heard.place is Venue.DIRECT and root != ts:
                await self.answer_within(route, question.id, root)
            await self.store(route, question)
            is_whole = photos.NOT_A_PICTURE in question.photos or all(map(photos.is_picture, files))
            if not is_whole:
                unread = say(await self._language(heard, text), "slack.file-unread")
                await self._whisper(channel, message, layout.notice(unread))
        elif heard.place is Venue.THREAD:  # which may become the tutor's later
            await self._posts.file(f"{channel}-{ts}", None)
        if route is Unanswered.CLASSMATES_THREAD:
            offer = layout.offer(f"{root} {ts}", await self._language(heard, text))
            await self._whisper(channel, message, offer)

    async def _language(self, heard: Arrival, text: str) -> str:
        return language_of(text, (await self._router.course(heard)).language)

    async def _whisper(self, channel: str, message: Json, words: Json) -> None:
        """To the message's writer alone, where they wrote it."""
        with suppress(*FAILURES):
            await self._client.chat_postEphemeral(
                channel=channel, user=message["user"], thread_ts=message.get("thread_ts"), **words
            )

    async def _edited(self, channel: str, message: Json, when: str) -> None:
        name, text = f"{channel}-{message['ts']}", text_of(message)
        edit = Edit(f"{PLATFORM}-{name}-edited-{when}", Post(channel, message["ts"]), text)
        await self._posts.edit(name, edit)

    async def _deleted(self, channel: str, ts: str, *, leaves_thread: bool) -> None:
        if not (address := await self._posts.address(f"{channel}-{ts}")):
            return
        edit = Edit(f"{PLATFORM}-{channel}-{ts}-deleted", Post(channel, ts), None)
        if root_of(address) == ts:
            await self._router.start_afresh(address)
        if root_of(address) == ts and not leaves_thread:
            await self._notes.set(f"deleted:{address.thread}", "yes", seconds=WEEK, owner=address)
            await self._ask_again(address, ts)
        await self._reception.enqueue(address, edit)

    async def _ask_again(self, address: Address, root: str) -> None:
        """The messages that had joined a deleted question need a thread of their own."""
        channel, history = address.channel, self._client.conversations_history
        with suppress(SlackRefusal):
            later = [m async for m in messages_of(history, channel=channel, oldest=root)]
            for message in reversed(later):
                if await self._posts.address(f"{channel}-{message['ts']}") == address:
                    await self._new(channel, message, f"-without-{root}")

    def ta_channels(self) -> set[str]:
        return {course.ta_channel for course in self._library.courses.values()} - {""}


def _is_persons(message: Json) -> bool:
    is_bots = message.get("bot_id") or message.get("user", "USLACKBOT") == "USLACKBOT"
    return message.get("subtype") in _PEOPLES_SUBTYPES and not is_bots
