"""Send each reply once, in the best form that Slack takes."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import structlog

from adapters.pictures import Picture, Pictures
from adapters.retrying import retry
from adapters.store.platform import Gone, Notes
from bot.posts import DAY
from bot.slack import layout
from bot.slack.client import PASSING_FAULTS, Client, Json, SlackRefusal
from bot.slack.posting import post_once
from bot.slack.workspace import root_of
from core.catalogue import say
from core.display.clipping import clip
from core.display.spans import spans
from core.messages import Address, Outgoing, Post, Reply, Scope, Unreact

REACTION_NAMES = {Scope.ANSWER: "white_check_mark", Scope.CALCULATION: "abacus"}
PICTURE_WAITS = (0.5, 1)  # Slack refuses a block whose file it is still processing

log = structlog.get_logger()


class Sender:
    def __init__(self, client: Client, notes: Notes, pictures: Pictures) -> None:
        self._client = client
        self._notes = notes
        self._pictures = pictures

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        match outgoing:
            case Reply():
                await self._reply(address, outgoing)
            case Unreact(post=post, scope=scope):
                await _react(self._client.reactions_remove, post, scope)

    async def _reply(self, address: Address, reply: Reply) -> None:
        if await self._notes.get(f"deleted:{address.thread}"):
            raise Gone("The question was deleted.")  # Slack would post in the channel instead
        root = root_of(address)
        if not root and reply.answers:
            root = await self._notes.get(f"within:{reply.answers[-1]}")
        reply, picture = await self._pictures.illustrated(address.course, reply)
        parts = layout.parts(reply)
        for number, part in enumerate(parts, 1):
            key = f"{address.thread}:{reply.id}:{number}"
            images = {}
            for place, latex in enumerate(layout.formulas(part)):
                draw = partial(self._pictures.formula, latex)
                if image := await self._image(address, f"{key}:{place}", draw):
                    images[latex] = image
            full, plain = layout.message(part, images), layout.message(part)
            if number == len(parts):
                graph = await self._graph(address, key, reply)
                missing = _apology(reply.language) if picture else None
                shown = await self._problem(address, key, picture)
                full = layout.ending(full, reply, address.thread, shown or missing, graph)
                plain = layout.ending(plain, reply, address.thread, missing)
            await self._post(key, address.channel, root, full, plain)
        if reply.badge and reply.react_to:
            await _react(self._client.reactions_add, reply.react_to, reply.badge.scope)

    async def _post(
        self, key: str, channel: str, root: str | None, full: Json, plain: Json
    ) -> Post:
        post = partial(post_once, self._client, self._notes, key, channel, root)
        if full != plain:
            try:
                return await retry(
                    partial(post, **full), on=SlackRefusal, pauses=PICTURE_WAITS, unless=_is_final
                )
            except SlackRefusal as refusal:
                if _is_final(refusal):
                    raise
        return await post(**plain)

    async def _graph(self, address: Address, key: str, reply: Reply) -> Json | None:
        if reply.graph is None:
            return None
        draw = partial(self._pictures.graph, reply.graph, reply.language)
        return await self._image(address, f"{key}:graph", draw)

    async def _problem(self, address: Address, key: str, picture: Picture | None) -> Json | None:
        async def fetched() -> Picture | None:
            return picture

        return await self._image(address, f"{key}:problem", fetched) if picture else None

    async def _image(
        self, address: Address, key: str, draw: Callable[[], Awaitable[Picture | None]]
    ) -> Json | None:
        if uploaded := await self._notes.get(f"image:{key}"):
            return dict(json.loads(uploaded))
        if image := await upload(self._client, await draw()):
            await self._notes.set(f"image:{key}", json.dumps(image), seconds=DAY, owner=address)
        return image


def _apology(language: str) -> Json:
    """In place of a problem's picture that Slack will not take."""
    [block] = layout.sections(spans(say(language, "image.missing")))
    return block


async def upload(client: Client, picture: Picture | None) -> Json | None:
    """The picture's block. Only that shares the file, so that it too is posted once."""
    if picture is None:
        return None
    alt = clip(picture.alt, layout.MAX_ALT_LENGTH)
    try:
        done = await client.files_upload_v2(content=picture.png, filename="maths.png", alt_txt=alt)
    except (SlackRefusal, *PASSING_FAULTS) as fault:
        log.warning("slack_upload_failed", error=type(fault).__name__)
        return None
    return layout.image(done["files"][0]["id"], picture.alt)


def _is_final(refusal: SlackRefusal) -> bool:
    return refusal.error != "invalid_blocks"


async def _react(method: Callable[..., Awaitable[object]], post: Post, scope: Scope) -> None:
    with suppress(SlackRefusal):  # it is so already, or the message has gone
        await method(channel=post.channel, timestamp=post.id, name=REACTION_NAMES[scope])
