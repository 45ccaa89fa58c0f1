"""Post a message once, though Slack has no key that makes a second attempt harmless."""

import time
from hashlib import sha256
from typing import Any

import structlog

from adapters.store.platform import Notes, RetryAfter
from bot.posts import DAY, WEEK
from bot.slack.client import Client, SlackRefusal, messages_of
from core.messages import Post

CLOCK_SKEW_SECONDS = 300
MENDING_RETRY_SECONDS = 30
MENDING_PATIENCE_SECONDS = DAY
AS_WRITTEN: dict[str, Any] = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}

# Refusals that end when an admin invites the bot, renews its token or grants a scope.
_MENDABLE = (
    "not_in_channel",
    "channel_not_found",
    "missing_scope",
    "restricted_action",
    "message_limit_exceeded",
    "invalid_auth",
    "token_revoked",
    "token_expired",
    "account_inactive",
)

log = structlog.get_logger()


async def post_once(
    client: Client, notes: Notes, key: str, channel: str, thread_ts: str | None, **message: Any
) -> Post:
    """Call it again with the same key after any failure but `Refused`, which is final.

    A refusal that an admin can mend is `RetryAfter`, for a day.
    """
    id = sha256(key.encode()).hexdigest()[:24]  # the whole workspace can read metadata
    try:
        return await _post(client, notes, id, channel, thread_ts, message)
    except SlackRefusal as refusal:
        if refusal.error not in _MENDABLE:
            raise
        since = float(await notes.get(f"refused:{id}") or time.time())
        if time.time() - since > MENDING_PATIENCE_SECONDS:
            raise
        await notes.set(f"refused:{id}", str(since), seconds=WEEK)
        log.warning("slack_post_waits", channel=channel, error=refusal.error, fix=_FIX)
        raise RetryAfter(MENDING_RETRY_SECONDS) from refusal


_FIX = "Run `tutorgate doctor`."


async def _post(
    client: Client,
    notes: Notes,
    id: str,
    channel: str,
    thread_ts: str | None,
    message: dict[str, Any],
) -> Post:
    note = f"send:{id}"
    state, _, value = (await notes.get(note) or "").partition(":")
    if state == "sent":
        return Post(channel, value)
    ts = await _find(client, id, channel, thread_ts, float(value)) if state else None
    if ts is None:
        await notes.set(note, f"sending:{value or time.time()}", seconds=WEEK)
        try:
            sent = await client.chat_postMessage(
                channel=channel,
                thread_ts=thread_ts,
                metadata={"event_type": "tutorgate_post", "event_payload": {"id": id}},
                **AS_WRITTEN | message,
            )
        except (RetryAfter, SlackRefusal):
            if not state:  # nothing was posted, so there will be nothing to look for
                await notes.delete(note)
            raise
        ts = sent["ts"]
    await notes.set(note, f"sent:{ts}", seconds=WEEK)
    return Post(channel, ts)


async def _find(
    client: Client, id: str, channel: str, thread_ts: str | None, since: float
) -> str | None:
    """The message of an attempt whose outcome was never learnt."""
    oldest = f"{since - CLOCK_SKEW_SECONDS:.6f}"
    where = {"channel": channel, "oldest": oldest, "include_all_metadata": True}
    async for message in (
        messages_of(client.conversations_replies, ts=thread_ts, **where)
        if thread_ts
        else messages_of(client.conversations_history, **where)
    ):
        if message.get("metadata", {}).get("event_payload", {}).get("id") == id:
            return str(message["ts"])
    return None
