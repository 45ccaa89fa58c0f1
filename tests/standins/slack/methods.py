"""The Web API's methods: `chat.update` is `chat_update`."""

import time

from tests.standins.slack.rules import (
    check_message,
    check_view,
    parts_of,
    require,
    valid,
)
from tests.standins.slack.workspace import BOT, BOT_USER, TEAM, Workspace

TRIGGER_SECONDS = 3
PAGE = 100


def is_true(flag):
    return flag in (True, "1", "true")


class Methods(Workspace):
    def auth_test(self):
        ids = {"team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT}
        return ids | {"url": "https://school.slack.example/", "team": "School", "user": "tutorgate"}

    def apps_connections_open(self):
        return {"url": f"{self.url.replace('http', 'ws')}/ws"}

    def users_info(self, user, include_locale=False):
        require(user in self.users, "user_not_found")
        hidden = () if is_true(include_locale) else ("locale",)
        return {"user": {k: v for k, v in self.users[user].items() if k not in hidden}}

    def chat_postMessage(self, channel, **fields):
        channel = self.direct(channel) if channel in self.users else channel
        self._check_post(channel, fields)
        if "thread_ts" in fields:
            root = self.find(channel, fields["thread_ts"])
            valid(not root or "thread_ts" not in root, "thread_ts names a reply")
            if not root:  # Slack posts it in the channel
                del fields["thread_ts"]
            elif is_true(fields.get("reply_broadcast")):
                fields["subtype"] = "thread_broadcast"
        message = self.add(channel, BOT_USER, bot_id=BOT, **fields)
        return {"channel": channel, "ts": message["ts"], "message": message}

    def chat_postEphemeral(self, channel, user, **fields):
        self._check_post(channel, fields)
        require(user in self.users, "user_not_in_channel")
        self.ephemeral.append({"channel": channel, "user": user, "ts": self.new_ts()} | fields)
        return {"message_ts": self.ephemeral[-1]["ts"]}

    def chat_update(self, channel, ts, **fields):
        self._check_post(channel, fields)
        require(message := self.find(channel, ts), "message_not_found")
        require(message["user"] == BOT_USER, "cant_update_message")
        self.change(message, **fields)
        return {"channel": channel, "ts": ts}

    def reactions_add(self, channel, timestamp, name):
        self._check_open(channel)
        require(self.find(channel, timestamp), "message_not_found")
        require(name not in self.reactions[timestamp], "already_reacted")
        self.reactions[timestamp].append(name)

    def reactions_remove(self, channel, timestamp, name):
        require(self.find(channel, timestamp), "message_not_found")
        require(name in self.reactions[timestamp], "no_reaction")
        self.reactions[timestamp].remove(name)

    def conversations_info(self, channel):
        require(found := self.channels.get(channel), "channel_not_found")
        is_private = found["type"] != "channel"
        require(found["joined"] or not is_private, "channel_not_found")
        require(("groups:read" if is_private else "channels:read") in self.scopes, "missing_scope")
        state = {"is_private": is_private, "is_archived": found["archived"]}
        return {"channel": {"id": channel, "is_member": found["joined"]} | state}

    def conversations_history(self, channel, **options):
        self._check_member(channel)
        outside = [
            message
            for message in self.messages[channel]
            if "thread_ts" not in message or message.get("subtype") == "thread_broadcast"
        ]
        return self._page(outside[::-1], **options)

    def conversations_replies(self, channel, ts, **options):
        self._check_member(channel)
        require(root := self.find(channel, ts), "thread_not_found")
        replies = [m for m in self.messages[channel] if m.get("thread_ts") == ts]
        return self._page([root, *replies], always=root, **options)

    def views_open(self, trigger_id, view):
        check_view(view)
        require(trigger_id in self.triggers, "invalid_trigger_id")
        user, issued = self.triggers.pop(trigger_id)
        require(time.monotonic() - issued < TRIGGER_SECONDS, "expired_trigger_id")
        id = self.new_id("V")
        self.views[id] = {"private_metadata": ""} | view | {"id": id, "user": user, "hash": id}
        return {"view": self.views[id]}

    def views_update(self, view_id, view, hash=None):
        check_view(view)
        require(view_id in self.views, "not_found")
        require(hash in (None, self.views[view_id]["hash"]), "hash_conflict")
        kept = {"id": view_id, "user": self.views[view_id]["user"], "hash": self.new_id("h")}
        self.views[view_id] = {"private_metadata": ""} | view | kept
        return {"view": self.views[view_id]}

    def views_publish(self, user_id, view):
        check_view(view)
        valid(view["type"] == "home", "invalid_arguments: not a home tab")
        self.homes[user_id] = view | {"id": self.new_id("V")}
        return {"view": self.homes[user_id]}

    def files_info(self, file):
        require(file in self.files, "file_not_found")
        return {"file": {k: v for k, v in self.files[file].items() if k != "content"}}

    def files_getUploadURLExternal(self, filename, length, alt_txt=""):
        valid(len(alt_txt) <= 1000, "alt_txt_too_large")
        id = self.file(b"", name=filename, size=int(length), alt_txt=alt_txt)["id"]
        return {"file_id": id, "upload_url": f"{self.url}/upload/{id}"}

    def files_completeUploadExternal(self, files, channel_id=None, initial_comment="", **place):
        uploaded = [self.files[file["id"]] for file in files]
        for file in uploaded:
            valid(len(file["content"]) == file["size"], "file_not_uploaded")
            file["complete"] = True
        infos = [self.files_info(file["id"])["file"] for file in uploaded]
        if channel_id:
            self._check_open(channel_id)
            self.add(channel_id, BOT_USER, bot_id=BOT, text=initial_comment, files=infos, **place)
        return {"files": infos}

    def _check_member(self, channel):
        require(found := self.channels.get(channel), "channel_not_found")
        is_hidden = found["type"] != "channel"
        require(found["joined"], "channel_not_found" if is_hidden else "not_in_channel")

    def _check_open(self, channel):
        self._check_member(channel)
        require(not self.channels[channel]["archived"], "is_archived")

    def _check_post(self, channel, fields):
        check_message(fields)
        self._check_open(channel)
        for part in parts_of(fields.get("blocks")):
            if "slack_file" in part:
                valid(self.files[part["slack_file"]["id"]].get("complete"), "invalid_blocks: file")

    def _page(self, messages, always=None, oldest=0, cursor=0, limit=PAGE, **flags):
        valid(set(flags) <= {"inclusive", "include_all_metadata"}, f"unknown arguments: {flags}")
        first = float(oldest) - (5e-7 if is_true(flags.get("inclusive")) else 0)
        wanted = [m for m in messages if float(m["ts"]) > first or m is always]
        end = int(cursor) + min(int(limit), PAGE)
        has_more = end < len(wanted)
        with_metadata = is_true(flags.get("include_all_metadata"))
        return {
            "messages": [self._listed(m, with_metadata) for m in wanted[int(cursor) : end]],
            "has_more": has_more,
            "response_metadata": {"next_cursor": str(end) if has_more else ""},
        }

    def _listed(self, message, with_metadata):
        hidden = ("channel",) if with_metadata else ("channel", "metadata")
        listed = {name: value for name, value in message.items() if name not in hidden}
        ts = message["ts"]
        if replies := [m for m in self.messages[message["channel"]] if m.get("thread_ts") == ts]:
            listed |= {"thread_ts": ts, "reply_count": len(replies)}
            listed["latest_reply"] = replies[-1]["ts"]
        return listed
