"""A workspace, and what its people do. Each act sends the app the envelope that Slack would."""

import asyncio
import html
import re
import time
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

from tests.standins.slack.rules import label_of, parts_of

TEAM, BOT_USER, BOT = "T0SCHOOL", "U0TUTOR", "B0TUTOR"
EMOTICONS = {
    "<3": "heart",
    "8)": "sunglasses",
    "D:": "anguished",
    ":)": "slightly_smiling_face",
    ":(": "disappointed",
    ":D": "smile",
}


@dataclass
class Envelope:
    id: str
    type: str
    payload: dict
    ack: asyncio.Future = field(default_factory=asyncio.Future)

    async def acked(self):
        """The payload of the app's ack, such as a command's answer."""
        return await asyncio.wait_for(asyncio.shield(self.ack), 30)


def as_sent(text):
    """As the composer sends it: `<@U1>` stands for a picked mention, `@channel` for itself."""
    emoticon = rf"(?<!\S)(?:{'|'.join(map(re.escape, EMOTICONS))})(?!\w)"
    text = re.sub(emoticon, lambda typed: f":{EMOTICONS[typed[0]]}:", text)
    text = re.sub(r"&lt;(@U\w+)&gt;", r"<\1>", html.escape(text, quote=False))
    return re.sub(r"@(channel|here)\b", r"<!\1>", text)


class Workspace:
    bot_user = BOT_USER
    url: str

    def __init__(self):
        self.users = {}
        self.channels = {}
        self.messages = defaultdict(list)  # by channel, threads' replies included
        self.reactions = defaultdict(list)  # by ts
        self.files = {}
        self.redirects = {}  # where a file's download is sent, by its id
        self.ephemeral = []
        self.views = {}  # modals, by id
        self.homes = {}  # by user
        self.envelopes = []
        self.triggers = {}
        self._ids = count(1)
        self._last_ts = 0

    def send(self, envelope):
        raise NotImplementedError

    def new_id(self, letter):
        return f"{letter}{next(self._ids):08}"

    def new_ts(self):
        self._last_ts = max(self._last_ts + 1, time.time_ns() // 1000)
        return f"{self._last_ts // 10**6}.{self._last_ts % 10**6:06}"

    def user(self, name, locale="en-US"):
        id = self.new_id("U")
        profile = {"display_name": name, "real_name": name}
        self.users[id] = {"id": id, "name": name.lower(), "profile": profile, "locale": locale}
        return id

    def channel(self, name, *, private=False, joined=True):
        id = self.new_id("C")
        type = "group" if private else "channel"
        self.channels[id] = {"name": name, "type": type, "joined": joined, "archived": False}
        return id

    def direct(self, user):
        id = "D" + user[1:]
        self.channels.setdefault(id, {"type": "im", "joined": True, "archived": False})
        return id

    def file(self, content, mimetype="image/png", **fields):
        """For `say(..., files=[file])`."""
        id = self.new_id("F")
        url = f"{self.url}/files/{id}"
        file = {"id": id, "mimetype": mimetype, "size": len(content), "url_private": url} | fields
        self.files[id] = file | {"content": content}
        return file

    def stub(self, file):
        """A file as a Slack Connect channel's events give it."""
        return {"id": file["id"], "mode": "file_access", "file_access": "check_file_info"}

    def find(self, channel, ts):
        return next((message for message in self.messages[channel] if message["ts"] == ts), None)

    def posts(self, channel):
        """The app's messages outside threads."""
        return [m for m in self.messages[channel] if m["user"] == BOT_USER and "thread_ts" not in m]

    def replies(self, root):
        """The app's messages in a message's thread."""
        thread = [m for m in self.messages[root["channel"]] if m.get("thread_ts") == root["ts"]]
        return [message for message in thread if message["user"] == BOT_USER]

    def modal(self, user):
        """The one that this user has on top."""
        return [view for view in self.views.values() if view["user"] == user][-1]

    def emit(self, type, payload):
        envelope = Envelope(self.new_id("E"), type, deepcopy(payload))
        self.envelopes.append(envelope)
        self.send(envelope)
        return envelope

    def event(self, event):
        ids = {"team_id": TEAM, "api_app_id": "A0TUTOR", "event_id": self.new_id("Ev")}
        return self.emit("events_api", {"type": "event_callback", "event": event} | ids)

    def message_event(self, channel, event):
        if self.channels[channel]["joined"]:
            place = {"channel": channel, "channel_type": self.channels[channel]["type"]}
            self.event({"type": "message", "ts": self.new_ts()} | event | place)

    def add(self, channel, user, **fields):
        message = {"type": "message", "channel": channel, "user": user, "ts": self.new_ts()}
        message |= fields
        self.messages[channel].append(message)
        self.message_event(channel, message)
        return message

    def say(self, user, where, text, **fields):
        """`where` is a channel's id, or a message, to write in its thread."""
        if isinstance(where, dict):
            where, fields["thread_ts"] = where["channel"], where.get("thread_ts", where["ts"])
        if "files" in fields:
            fields["subtype"] = "file_share"
        return self.add(where, user, text=as_sent(text), **fields)

    def share(self, user, where, message, comment=""):
        shared = {name: message[name] for name in ("text", "ts", "files") if name in message}
        shared |= {"is_share": True, "is_msg_unfurl": True, "author_id": message["user"]}
        return self.say(user, where, comment, attachments=[shared])

    def change(self, message, **fields):
        before = dict(message)
        message.update(fields)
        inner = {name: value for name, value in message.items() if name != "channel"}
        event = {"subtype": "message_changed", "message": inner, "previous_message": before}
        self.message_event(message["channel"], event)

    def edit(self, message, text):
        edited = {"user": message["user"], "ts": self.new_ts()}
        self.change(message, text=as_sent(text), edited=edited)

    def delete(self, message):
        channel = message["channel"]
        if any(other.get("thread_ts") == message["ts"] for other in self.messages[channel]):
            text = "This message was deleted."
            return self.change(message, subtype="tombstone", text=text, user="USLACKBOT")
        self.messages[channel].remove(message)
        event = {"subtype": "message_deleted", "deleted_ts": message["ts"]}
        return self.message_event(channel, event | {"previous_message": message})

    def slash(self, user, channel, text):
        place = {"team_id": TEAM, "user_id": user, "channel_id": channel}
        command = {"command": "/tutor", "text": html.escape(text, quote=False)}
        return self.emit("slash_commands", command | place | self._trigger(user, channel))

    def click(self, user, surface, label):
        """A button of a message, a modal or a home tab, by its label or the words beside it."""
        ((block, button),) = [
            (block, part)
            for block in parts_of(surface)
            if block.get("type") in ("actions", "section")
            for part in parts_of(block)
            if part.get("type") == "button"
            and label in (label_of(part), html.unescape(block.get("text", {}).get("text", "")))
        ]
        return self._act_on(user, surface, block, button)

    def choose(self, user, surface, label):
        """An option of the surface's one menu."""
        block, menu = self._only(surface, "static_select")
        (option,) = [option for option in menu["options"] if label_of(option) == label]
        return self._act_on(user, surface, block, menu | {"selected_option": option})

    def pick(self, user, surface, *people):
        block, picker = self._only(surface, "multi_users_select")
        return self._act_on(user, surface, block, picker | {"selected_users": list(people)})

    def _only(self, surface, type):
        blocks = surface["blocks"]
        (found,) = [(b, part) for b in blocks for part in parts_of(b) if part.get("type") == type]
        return found

    def _act_on(self, user, surface, block, element):
        action = element | {"block_id": block.get("block_id", "b"), "action_ts": self.new_ts()}
        if "channel" not in surface:
            place = {"view": surface, "container": {"type": "view", "view_id": surface["id"]}}
        else:
            container = {"type": "message", "channel_id": surface["channel"]}
            container |= {"message_ts": surface["ts"], "is_ephemeral": surface in self.ephemeral}
            if "thread_ts" in surface:
                container["thread_ts"] = surface["thread_ts"]
            place = {"channel": {"id": surface["channel"]}, "container": container}
            if surface not in self.ephemeral:
                place["message"] = surface
        return self._interact(user, "block_actions", actions=[action], **place)

    def submit(self, user, view, **by_block_id):
        """A modal's inputs: text, or the value of the option to pick."""
        values = {}
        for block in (block for block in view["blocks"] if block["type"] == "input"):
            element = block["element"]
            given = by_block_id.pop(block["block_id"], element.get("initial_value"))
            state = {"value": given}
            if "options" in element:
                picked = [option for option in element["options"] if option["value"] == given]
                state = {"selected_option": picked[0] if given else element.get("initial_option")}
            assert block.get("optional") or any(state.values()), f"{block['block_id']} is required"
            values[block["block_id"]] = {element["action_id"]: {"type": element["type"]} | state}
        assert not by_block_id, "the modal has no such input"
        return self._interact(user, "view_submission", view=view | {"state": {"values": values}})

    def open_home(self, user, tab="home"):
        place = {"channel": self.direct(user), "tab": tab}
        return self.event({"type": "app_home_opened", "user": user} | place)

    def _interact(self, user, type, **fields):
        who = {"team": {"id": TEAM}, "user": {"id": user, "name": self.users[user]["name"]}}
        trigger = self._trigger(user, fields.get("channel", {}).get("id"))
        return self.emit("interactive", {"type": type} | who | trigger | fields)

    def _trigger(self, user, channel):
        """What is done in a modal or a home tab has no `response_url`."""
        id = self.new_id("trigger-")
        self.triggers[id] = user, time.monotonic()
        answering = {"response_url": f"{self.url}/respond/{user}/{channel}"} if channel else {}
        return {"trigger_id": id} | answering
