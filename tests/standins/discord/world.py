"""One server's channels and messages, and the rules that Discord holds a bot to."""

from collections import defaultdict
from datetime import UTC, datetime

import discord

TEXT, DM, NEWS, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 5, 11, 12, 15
GRANTED = 377957239872
BUTTON, MENU, TEXT_INPUT, USER_MENU, TEXT_DISPLAY, LABEL = 2, 3, 4, 5, 10, 18


class Refused(Exception):
    def __init__(self, status, code, message=""):
        super().__init__(message)
        self.status, self.code = status, code


def require(condition, status, code, message=""):
    if not condition:
        raise Refused(status, code, message)


def valid(condition, what):
    require(condition, 400, 50035, f"Invalid Form Body: {what}")


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def now():
    return datetime.now(UTC).isoformat()


class World:
    """People act through its public methods. Everything is a dict, as it is on the wire."""

    def __init__(self):
        self._last_id = 0
        self.guild = self.new_id()
        self.users = {}
        self.bot = self.user("tutor", bot=True)
        self.bot_role = self.new_id()
        self.roles = {}
        self.holders = defaultdict(list)  # roles, by user
        self.holders[self.bot["id"]].append(self.bot_role)
        self.channels = {}
        self.messages = defaultdict(list)
        self.reactions = defaultdict(list)  # by message: the bot's
        self.members = defaultdict(list)  # by thread
        self.files = {}
        self.denied = set()  # names of permissions
        self.blocked_words = set()
        self.takes_no_direct_messages = set()  # users' ids
        self._nonces = {}
        self.url = ""

    def emit(self, event, data):
        raise NotImplementedError

    def new_id(self):
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(datetime.now(UTC)))
        return str(self._last_id)

    def user(self, name, bot=False):
        user = {"id": self.new_id(), "username": name, "discriminator": "0", "avatar": None}
        self.users[user["id"]] = user | ({"bot": True} if bot else {})
        return self.users[user["id"]]

    def role(self, name, *holders):
        id = self.new_id()
        self.roles[id] = {"id": id, "name": name, "mentionable": True}
        for user in holders:
            self.holders[user["id"]].append(id)
        return id

    def member(self, user):
        return {"user": user, "roles": self.holders[user["id"]], "joined_at": now(), "flags": 0}

    def channel(self, name, type=TEXT):
        id = self.new_id()
        self.channels[id] = {"id": id, "type": type, "name": name, "guild_id": self.guild}
        self.channels[id] |= {"position": 0, "permission_overwrites": []}
        return id

    def hide(self, channel, *readers):
        """From everyone but the bot and these roles."""
        view = str(discord.Permissions(view_channel=True).value)
        shut = {"id": self.guild, "type": 0, "allow": "0", "deny": view}
        let_in = [shut | {"id": id, "allow": view, "deny": "0"} for id in (self.bot_role, *readers)]
        self.channels[channel]["permission_overwrites"] = [shut, *let_in]
        self.emit("CHANNEL_UPDATE", self.channels[channel])

    def direct_chat(self, user):
        id = self.new_id()
        self.channels[id] = {"id": id, "type": DM, "recipients": [user]}
        return id

    def thread(self, parent, name, owner, id=None, type=PUBLIC_THREAD):
        id = id or self.new_id()
        metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": now()}
        self.channels[id] = {
            "id": id,
            "type": type,
            "name": name,
            "guild_id": self.guild,
            "parent_id": parent,
            "owner_id": owner["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": metadata | {"locked": False},
        }
        self.emit("THREAD_CREATE", self.channels[id] | {"newly_created": True})
        return id

    def forum_post(self, user, forum, title, content):
        thread = self.thread(forum, title, user)
        return self.say(user, thread, content, id=thread)

    def archive(self, thread, archived=True, locked=False):
        state = {"archived": archived, "locked": locked, "archive_timestamp": now()}
        self.channels[thread]["thread_metadata"] |= state
        self.emit("THREAD_UPDATE", self.channels[thread])

    def delete_thread(self, thread):
        self.emit("THREAD_DELETE", self.channels.pop(thread))

    def say(self, user, channel, content, *, mentions=(), reply_to=None, files=(), **fields):
        if self.is_(channel, "archived"):
            self.archive(channel, False)
        message = {
            "id": self.new_id(),
            "channel_id": channel,
            "author": user,
            "content": content,
            "timestamp": now(),
            "edited_timestamp": None,
            "type": 0,
            "tts": False,
            "mentions": list(mentions),
            "mention_roles": [],
            "pinned": False,
            "embeds": [],
            "components": [],
            "mention_everyone": "@everyone" in content and not user.get("bot"),
            "attachments": [self._attach(*file) for file in files],
        }
        if self.channels[channel]["type"] != DM:
            message |= {"guild_id": self.guild, "member": self.member(user)}
        if reply_to:
            reference = {"message_id": reply_to["id"], "channel_id": channel}
            message |= {"type": 19, "message_reference": reference, "referenced_message": reply_to}
        message |= fields
        self.messages[channel].append(message)
        self.channels[channel]["last_message_id"] = message["id"]
        self.emit("MESSAGE_CREATE", message)
        return message

    def forward(self, user, channel, original):
        kept = ("type", "content", "embeds", "attachments", "timestamp", "edited_timestamp")
        source = {"type": 1, "message_id": original["id"], "channel_id": original["channel_id"]}
        snapshots = [{"message": {key: original[key] for key in kept}}]
        return self.say(user, channel, "", message_reference=source, message_snapshots=snapshots)

    def edit(self, message, content):
        message |= {"content": content, "edited_timestamp": now()}
        self.emit("MESSAGE_UPDATE", message)

    def delete(self, message):
        self.messages[message["channel_id"]].remove(message)
        keys = {"id", "channel_id", "guild_id"} & set(message)
        self.emit("MESSAGE_DELETE", {key: message[key] for key in keys})

    def _attach(self, name, content_type, data, description=None):
        id = self.new_id()
        self.files[id] = data
        url = f"{self.url}/attachments/{id}"
        return {
            "id": id,
            "filename": name,
            "size": len(data),
            "url": url,
            "proxy_url": url,
            "content_type": content_type,
            "description": description,
        }

    def replies(self, channel):
        return [message for message in self.messages[channel] if message["author"] == self.bot]

    def is_(self, channel, state):
        return self.channels[channel].get("thread_metadata", {}).get(state, False)

    def forget_nonces(self):
        self._nonces.clear()

    def guild_payload(self):
        granted = discord.Permissions(GRANTED)
        granted.update(**dict.fromkeys(self.denied, False))
        everyone = {"id": self.guild, "name": "@everyone", "permissions": str(granted.value)}
        own = {"id": self.bot_role, "name": "tutor", "tags": {"bot_id": self.bot["id"]}}
        me = {"user": self.bot, "roles": [self.bot_role], "joined_at": now(), "flags": 0}
        hidden = {"name": "___hidden___"} if "view_channel" in self.denied else {}
        return {
            "id": self.guild,
            "name": "School",
            "owner_id": "1",
            "unavailable": False,
            "roles": [everyone, own, *self.roles.values()],
            "members": [me],
            "member_count": 1,
            "channels": [c | hidden for c in self.channels.values() if "position" in c],
            "threads": self.threads(archived=False),
        }

    def threads(self, archived):
        threads = [c for c in self.channels.values() if "thread_metadata" in c]
        return [c for c in threads if self.is_(c["id"], "archived") == archived]

    # What the bot may do

    def allow(self, channel, *permissions):
        require(channel in self.channels, 404, 10003, "Unknown Channel")
        if self.channels[channel]["type"] != DM:
            require("view_channel" not in self.denied, 403, 50001, "Missing Access")
            require(self.denied.isdisjoint(permissions), 403, 50013, "Missing Permissions")

    def find(self, channel, id):
        self.allow(channel)
        found = [message for message in self.messages[channel] if message["id"] == id]
        require(found, 404, 10008, "Unknown Message")
        return found[0]

    def bot_sends(self, channel, body, files, id=None):
        self.allow(channel)
        in_thread = "thread_metadata" in self.channels[channel]
        self.allow(
            channel,
            "send_messages_in_threads" if in_thread else "send_messages",
            *["embed_links"] * bool(body.get("embeds")),
            *["attach_files"] * bool(files),
        )
        readers = {user["id"] for user in self.channels[channel].get("recipients", ())}
        require(readers.isdisjoint(self.takes_no_direct_messages), 403, 50007, "Cannot send")
        answered = str(body.get("message_reference", {}).get("message_id", ""))
        if answered and self.channels[channel]["type"] != DM:
            require("read_message_history" not in self.denied, 403, 160002, "Cannot reply")
        pings_author = body.get("allowed_mentions", {}).pop("replied_user", False)
        authors = [m["author"] for m in self.messages[channel] if m["id"] == answered]
        require(self.channels[channel]["type"] != FORUM, 400, 50008, "Not a text channel")
        require(not self.is_(channel, "locked"), 403, 160005, "Thread is locked")
        pinged = [str(role) for role in body.get("allowed_mentions", {}).pop("roles", ())]
        valid(set(pinged) <= set(self.roles), "only a role that a test made may be pinged")
        called = [str(user) for user in body.get("allowed_mentions", {}).pop("users", ())]
        valid(set(called) <= set(self.users), "only a user that a test made may be pinged")
        check_message(body, files)
        content = body.get("content") or ""
        require(not any(word in content for word in self.blocked_words), 400, 200000, "AutoMod")
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return self.find(channel, self._nonces[body["nonce"]])
        described = zip(files, body.get("attachments", ()), strict=True)
        message = self.say(
            self.bot,
            channel,
            content,
            mentions=(authors if pings_author else [])
            + [self.users[id] for id in called if f"<@{id}>" in content],
            mention_roles=[role for role in pinged if f"<@&{role}>" in content],
            files=[(*file, about.get("description")) for file, about in described],
            **{
                key: body[key]
                for key in ("embeds", "components", "message_reference", "flags")
                if key in body
            },
            **({"id": id} if id else {}),
        )
        self._nonces[body.get("nonce")] = message["id"]
        return message

    def bot_opens(self, channel, body, id=None):
        type = body.get("type", PUBLIC_THREAD)
        self.allow(channel, f"create_{'private' if type == PRIVATE_THREAD else 'public'}_threads")
        valid(1 <= size(body["name"]) <= 100, "thread name")
        require(
            not any(word in body["name"] for word in self.blocked_words), 400, 200001, "AutoMod"
        )
        require(id not in self.channels, 400, 160004, "A thread has already been created")
        return self.channels[self.thread(channel, body["name"], self.bot, id, type)]

    def bot_reacts(self, channel, id):
        self.find(channel, id)
        require(not self.is_(channel, "archived"), 400, 50083, "Thread is archived")
        return self.reactions[id]

    def history(self, channel, query):
        """`after` gives the oldest page, though each page runs from new to old."""
        self.allow(channel)
        limit = int(query.get("limit", 50))
        valid(1 <= limit <= 100, "limit")
        if "read_message_history" in self.denied:
            return []
        found = [m for m in self.messages[channel] if int(m["id"]) > int(query.get("after", 0))]
        page = found[:limit] if "after" in query else found[-limit:]
        return [{k: m[k] for k in m.keys() - {"guild_id", "member"}} for m in page[::-1]]


def check_message(body, files=()):
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    valid((body.get("content") or "").strip() or embeds or files or rows, "empty message")
    valid(size(body.get("content")) <= 2000, "content")
    valid(len(str(body.get("nonce", ""))) <= 25, "nonce")
    for embed in embeds:
        valid(size(embed.get("title")) <= 256 and size(embed.get("description")) <= 4096, "embed")
    valid(all(size(a.get("description")) <= 1024 for a in body.get("attachments", ())), "alt text")
    buttons = [button for row in rows for button in row["components"]]
    valid(len(rows) <= 5 and all(len(row["components"]) <= 5 for row in rows), "rows")
    valid(all(len(button["custom_id"]) <= 100 for button in buttons), "custom_id")
    valid(all(1 <= size(b["label"]) <= 80 for b in buttons if b["type"] == BUTTON), "button")
    for row in rows:
        for menu in (item for item in row["components"] if item["type"] != BUTTON):
            valid(row["components"] == [menu], "a menu takes a whole row")
            valid(size(menu.get("placeholder")) <= 150 and menu["max_values"] <= 25, "menu")
            if menu["type"] == MENU:
                values = [option["value"] for option in menu["options"]]
                valid(1 <= len(set(values)) == len(values) <= 25, "options")
                texts = [*values, *(option["label"] for option in menu["options"])]
                valid(all(1 <= size(text) <= 100 for text in texts), "option")
    valid(len({button["custom_id"] for button in buttons}) == len(buttons), "repeated custom_id")
    # Discord would take it, but then somebody could be pinged.
    valid(body.get("allowed_mentions") == {"parse": []}, "mentions are allowed")


def check_modal(modal):
    valid(1 <= size(modal["title"]) <= 45 and len(modal["custom_id"]) <= 100, "modal")
    valid(1 <= len(modal["components"]) <= 5, "a modal's components")
    for part in (part for part in modal["components"] if part["type"] != TEXT_DISPLAY):
        valid(part["type"] == LABEL and part["component"]["type"] == TEXT_INPUT, "input")
        valid(1 <= size(part["label"]) <= 45 and size(part.get("description")) <= 100, "label")
        valid(not part["component"].get("label"), "an input in a label has none of its own")
        valid(size(part["component"].get("value")) <= 4000, "an input's value")
