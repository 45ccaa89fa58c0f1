"""The REST API and the gateway.

    async with DiscordServer() as discord:
        channel = discord.channel("physics")  # before the bot connects
        question = discord.say(discord.user("Ada"), channel, "solve 2x = 8")

`env` holds the settings for a bot in another process. Leaving the block fails the test if a
request was malformed, could have pinged a bystander, or went to an unknown route.
`DiscordServer(speed=1)` holds the bot to its rate limits in real time.
"""

import asyncio
import json
import math
import time
from dataclasses import dataclass

from aiohttp import web

from tests.standins.discord.limits import Limits
from tests.standins.discord.world import (
    DM,
    FORUM,
    GRANTED,
    LABEL,
    MENU,
    PRIVATE_THREAD,
    TEXT_INPUT,
    USER_MENU,
    Refused,
    World,
    check_message,
    check_modal,
    require,
    valid,
)

MESSAGE_CONTENT = 1 << 15
FIRST_RESPONSE_SECONDS = 3
COMMAND, CLICK, SUBMISSION = 2, 3, 5  # interactions
UPDATE_LATER, MODAL = 6, 9  # responses


@dataclass
class Fault:
    """For the next request to a handler. With no status, the connection is dropped."""

    status: int | None
    code: int = 0
    after_acting: bool = False
    retry_after: float = 0.01
    is_global: bool = False


def answer(body, status=200, headers=None):
    # The client needs the content type to have no charset.
    headers = {"Content-Type": "application/json"} | (headers or {})
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class DiscordServer(World):
    token = "stand-in.discord.token"

    def __init__(self, speed=100):
        super().__init__()
        self.limits = Limits(speed)
        self.is_public = False
        self.has_content_intent = True
        self.loses_events = False
        self.faults = {}  # lists, by the name of a handler
        self.calls = []  # handlers' names
        self.malformed = []
        self.logins = 0
        self.commands = []
        self.typing = []
        self.private_answers = []
        self.private_messages = []  # the same, whole
        self.modals = {}  # the one that each user has open, by their id
        self._interactions = {}
        self._origins = {}  # of each interaction: its type, its user and its time
        self._acknowledged = set()
        self._socket = self._line = None
        self._frames = asyncio.Queue()
        self._events = []  # of this session, for a client that resumes it

    @property
    def env(self):
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": f"{self.url}/api/v10",
            "DISCORD_GATEWAY_URL": f"{self.url.replace('http', 'ws')}/gateway",
        }

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        message = "/channels/{channel}/messages/{id}"
        for route, handler in {
            "GET /users/@me": self._me,
            "POST /users/@me/channels": self._open_direct_chat,
            "GET /oauth2/applications/@me": self._application,
            "PUT /applications/{application}/commands": self._sync,
            "GET /guilds/{guild}/members/{id}": self._member,
            "GET /guilds/{guild}/threads/active": self._active_threads,
            "GET /channels/{channel}/threads/archived/public": self._archived_threads,
            "GET /channels/{channel}/users/@me/threads/archived/private": self._archived_threads,
            "POST /channels/{channel}/threads": self._open_bare_thread,
            "PUT /channels/{channel}/thread-members/{id}": self._add_member,
            "POST /channels/{channel}/typing": self._type,
            "GET /channels/{channel}/messages": self._history,
            "POST /channels/{channel}/messages": self._send,
            f"GET {message}": self._fetch,
            f"PATCH {message}": self._edit,
            f"POST {message}/threads": self._open_thread,
            f"PUT {message}/reactions/{{emoji}}/@me": self._react,
            f"DELETE {message}/reactions/{{emoji}}/@me": self._unreact,
            "POST /interactions/{id}/{token}/callback": self._acknowledge,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "PATCH /webhooks/{application}/{token}/messages/@original": self._edit_original,
            "* /{path:.*}": self._unknown,
        }.items():
            method, path = route.split()
            app.router.add_route(method, "/api/v10" + path, self._strictly(handler))
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_get("/attachments/{id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._pump = asyncio.create_task(self._send_frames())
        return self

    async def __aexit__(self, *_):
        self._pump.cancel()
        await self._runner.cleanup()
        assert not self.malformed

    def fail(self, handler, *faults):
        self.faults.setdefault(handler, []).extend(faults)

    def interact(self, user, channel, type, data, **fields):
        id = self.new_id()
        self._interactions[f"token-{id}"] = channel, fields.get("message")
        self._origins[id] = type, user, time.monotonic()
        payload = {
            "id": id,
            "application_id": self.bot["id"],
            "token": f"token-{id}",
            "version": 1,
            "type": type,
            "data": data,
            "channel": self.channels[channel],
            "locale": "en-US",
            "attachment_size_limit": 10 * 2**20,
        }
        if self.channels[channel]["type"] == DM:
            payload["user"] = user
        else:
            member = self.member(user)
            payload |= {"guild_id": self.guild, "member": member | {"permissions": str(GRANTED)}}
        self.emit("INTERACTION_CREATE", payload | fields)
        return payload | fields

    def click(self, user, message, label):
        buttons = [button for row in message["components"] for button in row["components"]]
        (custom_id,) = [button["custom_id"] for button in buttons if button.get("label") == label]
        data = {"custom_id": custom_id, "component_type": 2}
        return self.interact(user, message["channel_id"], 3, data, message=message)

    def choose(self, user, message, label):
        """An option of the message's one menu."""
        menu = _only(message, MENU)
        values = [option["value"] for option in menu["options"] if option["label"] == label]
        data = {"custom_id": menu["custom_id"], "component_type": MENU, "values": values}
        return self.interact(user, message["channel_id"], CLICK, data, message=message)

    def pick(self, user, message, *people):
        users = {person["id"]: person for person in people}
        data = {"custom_id": _only(message, USER_MENU)["custom_id"], "component_type": USER_MENU}
        data |= {"values": list(users), "resolved": {"users": users}}
        return self.interact(user, message["channel_id"], CLICK, data, message=message)

    def submit(self, user, **by_custom_id):
        """The modal that the user has open, which closes."""
        modal, parts = self.modals.pop(user["id"]), []
        for number, part in enumerate(modal["components"]):
            parts.append({"type": part["type"], "id": number})
            if part["type"] == LABEL:
                id = (box := part["component"])["custom_id"]
                value = by_custom_id.pop(id, box.get("value", ""))
                assert value or not box["required"], f"{id} is required"
                parts[-1]["component"] = {"type": TEXT_INPUT, "custom_id": id, "value": value}
        assert not by_custom_id, "the modal has no such input"
        data = {"custom_id": modal["custom_id"], "components": parts}
        origin = {"message": modal["message"]} if modal["message"] else {}
        return self.interact(user, modal["channel"], SUBMISSION, data, **origin)

    def slash(self, user, channel, name, **options):
        options = [
            {"name": name, "value": value, "type": 5 if isinstance(value, bool) else 3}
            for name, value in options.items()
        ]
        return self.interact(user, channel, 2, {"id": "1", "name": name, "options": options})

    # The gateway

    def emit(self, event, data):
        if self._socket is not None and not self.loses_events:
            frame = {"op": 0, "t": event, "d": data, "s": len(self._events) + 1}
            self._events.append(json.dumps(frame))
            self._frames.put_nowait((self._socket, self._events[-1]))

    def ask_to_resume(self):
        self._frames.put_nowait((self._socket, json.dumps({"op": 7, "d": None})))

    def drop_connection(self):
        """With no goodbye. Returns whether there was one."""
        line = self._line and self._line.transport
        if line:
            line.abort()
        return bool(line)

    async def _send_frames(self):
        while True:
            socket, frame = await self._frames.get()
            try:
                await socket.send_str(frame)
            except ConnectionError:
                continue  # as with Discord, events for a dead client are lost

    async def _gateway(self, request):
        if self.faults.get("gateway"):
            return web.Response(status=self.faults["gateway"].pop(0).status)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._line = request
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for received in socket:
            match received.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"token": token}} if token != self.token:
                    await socket.close(code=4004)
                case {"op": 2, "d": {"intents": intents}}:
                    self.logins += 1
                    if intents & MESSAGE_CONTENT and not self.has_content_intent:
                        await socket.close(code=4014)
                    else:
                        self._welcome(socket)
                case {"op": 6, "d": {"seq": None}}:
                    await socket.send_json({"op": 9, "d": False})
                case {"op": 6, "d": {"seq": seen}}:
                    self._socket = socket
                    self.calls.append("resume")
                    for missed in self._events[seen:]:
                        self._frames.put_nowait((socket, missed))
                    self.emit("RESUMED", {})
        return socket

    def _welcome(self, socket):
        self._socket, self._events = socket, []
        ready = {"user": self.bot, "guilds": [{"id": self.guild, "unavailable": True}]}
        ready |= {"session_id": "session", "resume_gateway_url": self.env["DISCORD_GATEWAY_URL"]}
        self.emit("READY", ready | {"application": {"id": self.bot["id"], "flags": 0}})
        self.emit("GUILD_CREATE", self.guild_payload())

    # The REST API

    def _strictly(self, handler):
        name = handler.__name__[1:]

        async def handle(request):
            self.calls.append(name)
            body, files = await read(request)
            # Answers to commands are outside the limits.
            channel, is_limited = (
                request.match_info.get("channel"),
                "token" not in request.match_info,
            )
            headers, refusal = self.limits.take(name, channel) if is_limited else ({}, None)
            if refusal:
                return answer(refusal, 429, headers)
            fault = self.faults[name].pop(0) if self.faults.get(name) else None
            try:
                is_known = request.headers.get("Authorization") == f"Bot {self.token}"
                require(is_known or "token" in request.match_info, 401, 0, "401: Unauthorized")
                if not fault or fault.after_acting:
                    result = handler(body=body, files=files, request=request, **request.match_info)
            except Refused as refusal:
                if refusal.code == 50035:
                    self.malformed.append(f"{name}: {refusal}")
                failure = {"code": refusal.code, "message": str(refusal)}
                return answer(failure, refusal.status, headers)
            if not fault and result is None:
                return web.Response(status=204, headers=headers)
            if not fault:
                return answer(result, headers=headers)
            if fault.status is None:
                if request.transport:  # unless the caller has died
                    request.transport.abort()
                return web.Response()
            failure = {"code": fault.code, "message": "", "retry_after": fault.retry_after}
            failure["global"] = fault.is_global
            headers = {"Via": "1.1 google", "Retry-After": str(math.ceil(fault.retry_after))}
            return answer(failure, fault.status, headers)

        return handle

    def _unknown(self, path, **_):
        valid(False, f"no route {path}")

    def _me(self, **_):
        return self.bot

    def _application(self, **_):
        return {
            "id": self.bot["id"],
            "name": "tutor",
            "description": "",
            "icon": None,
            "flags": 0,
            "bot_public": self.is_public,
            "bot_require_code_grant": False,
            "verify_key": "",
            "owner": self.bot,
        }

    def _open_direct_chat(self, body, **_):
        id = str(body["recipient_id"])
        chats = (c for c in self.channels.values() if c["type"] == DM)
        known = next((chat["id"] for chat in chats if chat["recipients"][0]["id"] == id), None)
        return self.channels[known or self.direct_chat(self.user("member") | {"id": id})]

    def _sync(self, body, application, **_):
        for entry in [*body, *(option for command in body for option in command["options"])]:
            texts = [entry["description"], *entry.get("description_localizations", {}).values()]
            valid(all(1 <= len(text) <= 100 for text in texts), "description")
        self.commands = [c | {"id": self.new_id(), "application_id": application} for c in body]
        return self.commands

    def _member(self, id, **_):
        return self.member(self.user("member") | {"id": id})

    def _active_threads(self, **_):
        return {"threads": self.threads(archived=False), "members": []}

    def _archived_threads(self, channel, request, **_):
        self.allow(channel, "read_message_history")
        private = request.path.endswith("private")
        threads = [
            thread
            for thread in self.threads(archived=True)
            if thread["parent_id"] == channel and (thread["type"] == PRIVATE_THREAD) == private
        ]
        threads.sort(key=lambda t: t["thread_metadata"]["archive_timestamp"], reverse=True)
        return {"threads": threads, "members": [], "has_more": False}

    def _open_thread(self, channel, id, body, **_):
        message = self.find(channel, id)
        require("position" in self.channels[channel], 400, 50024, "Wrong channel type")
        thread = self.bot_opens(channel, body, id)
        self.emit("MESSAGE_UPDATE", message)
        return thread

    def _open_bare_thread(self, channel, body, **_):
        if self.channels[channel]["type"] != FORUM:
            return self.bot_opens(channel, body)
        valid(body.get("type") != PRIVATE_THREAD, "forums have no private threads")
        thread = self.bot_opens(channel, body)
        return thread | {"message": self.bot_sends(thread["id"], body["message"], (), thread["id"])}

    def _add_member(self, channel, id, **_):
        self.members[channel].append(id)

    def _type(self, channel, **_):
        self.allow(channel)
        self.typing.append(channel)

    def _history(self, channel, request, **_):
        return self.history(channel, request.query)

    def _send(self, channel, body, files, **_):
        return self.bot_sends(channel, body, files)

    def _fetch(self, channel, id, **_):
        self.allow(channel, "read_message_history")
        return self.find(channel, id)

    def _edit(self, channel, id, body, **_):
        message = self.find(channel, id)
        require(message["author"] == self.bot, 403, 50005, "Another user's message")
        check_message(body)
        require(not any(w in body["content"] for w in self.blocked_words), 400, 200000, "AutoMod")
        message |= {key: body[key] for key in ("content", "components") if key in body}
        self.emit("MESSAGE_UPDATE", message)
        return message

    def _react(self, channel, id, emoji, **_):
        self.allow(channel, "add_reactions", "read_message_history")
        if emoji not in self.bot_reacts(channel, id):
            self.reactions[id].append(emoji)

    def _unreact(self, channel, id, emoji, **_):
        self.reactions[id] = [other for other in self.bot_reacts(channel, id) if other != emoji]

    def _acknowledge(self, id, token, body, **_):
        require(id not in self._acknowledged, 400, 40060, "Already acknowledged")
        (type, user, at), (channel, message) = self._origins[id], self._interactions[token]
        require(time.monotonic() - at < FIRST_RESPONSE_SECONDS, 404, 10062, "Unknown interaction")
        valid(body["type"] != UPDATE_LATER or message, "there is no message to update")
        if body["type"] == MODAL:
            valid(type != SUBMISSION, "a modal cannot answer a modal")
            check_modal(body["data"])
            self.modals[user["id"]] = body["data"] | {"channel": channel, "message": message}
        self._acknowledged.add(id)
        return {"interaction": {"id": id, "type": body["type"]}}

    def _follow_up(self, token, body, files, **_):
        require(token.removeprefix("token-") in self._acknowledged, 404, 10015, "Unknown Webhook")
        check_message(body, files)
        channel, _ = self._interactions[token]
        shown = {key: body[key] for key in ("embeds", "components") if key in body}
        shown |= {"webhook_id": self.bot["id"], "files": files}
        message = self.say(self.bot, channel, body["content"], **shown)
        if body.get("flags", 0) & 64:
            self.messages[channel].remove(message)
            self.private_answers.append(body["content"])
            self.private_messages.append(message)
        return message

    def _edit_original(self, token, body, **_):
        _, message = self._interactions[token]
        message["components"] = body["components"]
        return message

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]])


def _only(message, type):
    (found,) = [c for row in message["components"] for c in row["components"] if c["type"] == type]
    return found


async def read(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        uploads = [part for name, part in form.items() if name.startswith("files")]
        files = [(part.filename, part.content_type, part.file.read()) for part in uploads]
        return json.loads(form["payload_json"]), files
    return (await request.json() if request.can_read_body else {}), []
