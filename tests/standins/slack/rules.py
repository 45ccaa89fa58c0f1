"""What Slack refuses, and how it shows what it takes."""

import html
import json
import re

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block
from slack_sdk.models.views import View

PER_MINUTE = {
    "chat.update": 50,
    "reactions.add": 50,
    "reactions.remove": 20,
    "conversations.history": 50,
    "conversations.replies": 50,
    "users.info": 100,
    "chat.postEphemeral": 100,
    "views.open": 100,
    "views.update": 100,
    "views.publish": 100,
    "files.completeUploadExternal": 100,
}
POST_BURST = 5  # then one a second in each channel
SCOPES = {
    "chat": "chat:write",
    "reactions": "reactions:write",
    "users": "users:read",
    "files": "files:write",
    "files.info": "files:read",
}


class Refused(Exception):
    """An ordinary `ok: false`."""


class Malformed(Refused):
    """A refusal that is the sender's own fault."""


def require(condition, error):
    if not condition:
        raise Refused(error)


def valid(condition, error):
    if not condition:
        raise Malformed(error)


def parts_of(tree):
    """Every object in a piece of JSON."""
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from parts_of(branch)


def texts(tree):
    return [part["text"] for part in parts_of(tree) if isinstance(part.get("text"), str)]


def shown(message):
    """The words that a reader sees in a message's or a view's blocks, or else in its text."""
    found = texts([message.get("blocks"), message.get("attachments")]) or [message["text"]]
    return html.unescape("\n".join(found))


def label_of(button):
    """As much as Slack is sure to show."""
    return html.unescape(button["text"]["text"])[:30]


def pings(message):
    return {ping for text in texts(message) for ping in re.findall(r"<([@!][^>|]+)", text)}


def check_text(text):
    rest = re.sub(r"<(?:[@#!]|https?://)[^<>]+>|&(?:amp|lt|gt);|(?m:^>)", "", text)
    valid(not re.search("[<>&]", rest), f"unescaped text: {text[:80]}")


def check_blocks(blocks, most):
    valid(len(blocks) <= most, "invalid_blocks: too many")
    for block in blocks:
        try:
            parsed = Block.parse(block)
            valid(parsed, "invalid_blocks: unknown type")
            parsed.to_dict()  # which validates it, and all that it holds
        except (SlackObjectFormationError, TypeError) as error:
            raise Malformed(f"invalid_blocks: {error}") from error
        ids = [part["action_id"] for part in parts_of(block) if "action_id" in part]
        valid(len(ids) == len(set(ids)), "invalid_blocks: repeated action_id")
    for part in parts_of(blocks):
        if part.get("type") in ("mrkdwn", "plain_text"):
            valid(1 <= len(part["text"]) <= 3000, "invalid_blocks: length of text")
        if part.get("type") == "mrkdwn":
            check_text(part["text"])
        if part.get("type") == "button":
            valid(len(part["text"]["text"]) <= 75, "invalid_blocks: length of label")
            valid(1 <= len(part.get("value", "-")) <= 2000, "invalid_blocks: length of value")
        if part.get("type") == "static_select":
            valid(1 <= len(part["options"]) <= 100, "invalid_blocks: number of options")
            valid(
                all(1 <= len(o["value"]) <= 150 for o in part["options"]), "invalid_blocks: option"
            )


def check_message(message):
    text, blocks = message.get("text") or "", message.get("blocks") or []
    valid(text or blocks or message.get("attachments"), "no_text")
    valid(len(text) <= 4000, "msg_too_long")
    valid(len(json.dumps(blocks, ensure_ascii=False)) <= 13000, "msg_blocks_too_long")
    check_text(text)
    check_blocks(blocks, 50)
    for attachment in message.get("attachments") or []:
        check_text(attachment.get("fallback", ""))
        check_blocks(attachment.get("blocks", []), 50)
    if metadata := message.get("metadata"):
        valid(set(metadata) == {"event_type", "event_payload"}, "invalid_metadata_format")


def check_view(view):
    check_blocks(view["blocks"], 100)
    try:
        View(**view).validate_json()
    except SlackObjectFormationError as error:
        raise Malformed(f"invalid_arguments: {error}") from error
