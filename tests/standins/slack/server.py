"""The Web API, the file host and the socket.

    async with SlackServer() as slack:
        question = slack.say(slack.user("Ada"), slack.channel("physics"), "solve 2x = 8")
        await until(lambda: slack.replies(question))

`env` holds the settings for a bot in another process. Leaving the block fails the test if a
request was malformed, held unescaped text or named an unknown method.
"""

import asyncio
import json
import math
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web

from tests.standins.slack import rules
from tests.standins.slack.methods import Methods
from tests.standins.slack.rules import Malformed, Refused, require, valid

JSON_ARGUMENTS = ("blocks", "attachments", "metadata", "view", "files")
GRANTED = (
    "chat:write channels:history groups:history im:history reactions:write users:read "
    "files:read files:write commands channels:read groups:read"
)


@dataclass
class Fault:
    """For a method's next call: an error's name, an HTTP status, or None to drop the line."""

    error: str | int | None
    after_acting: bool = False
    retry_after: int = 0


class SlackServer(Methods):
    bot_token, app_token = "xoxb-stand-in", "xapp-stand-in"

    def __init__(self, *, enforces_limits=False):
        super().__init__()
        self.enforces_limits = enforces_limits
        self.loses_events = False
        self.redelivery_seconds = 3  # an event that is not acked by then comes again, three times
        self.scopes = set(GRANTED.split())
        self.faults = defaultdict(list)
        self.calls = []  # methods' names
        self.download_tokens = []  # each download's Authorization header
        self.limited = []  # those that were answered 429
        self.malformed = []
        self.connections = 0
        self.socket = self._line = None
        self._paid_until = defaultdict(float)
        self._deliveries = set()
        self._port = 0

    @property
    def env(self):
        return {
            "SLACK_BOT_TOKEN": self.bot_token,
            "SLACK_APP_TOKEN": self.app_token,
            "SLACK_API_URL": f"{self.url}/api/",
        }

    async def __aenter__(self):
        await self.come_back()
        return self

    async def __aexit__(self, *_):
        for delivery in self._deliveries:
            delivery.cancel()
        await self.go_down()
        assert not self.malformed, self.malformed

    async def go_down(self):
        """Refuse every connection. People can still write, but their events are lost."""
        if self.socket is not None:
            await self.socket.close()
        await self._runner.cleanup()

    async def come_back(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_route("*", "/api/{method}", self._call)
        app.router.add_get("/ws", self._connect)
        app.router.add_post("/upload/{id}", self._upload)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_get("/signed/{id}", self._serve_file)
        app.router.add_post("/respond/{user}/{channel}", self._respond)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self._port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self._port}"

    def fail(self, method, *faults):
        self.faults[method].extend(faults)

    async def ask_to_reconnect(self):
        await self.socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    def drop_connection(self):
        """With no goodbye. Returns whether there was one."""
        line = self._line and self._line.transport
        if line:
            line.abort()
        return bool(line)

    def send(self, envelope):
        """Also for sending an envelope again."""
        if self.socket is not None and not self.loses_events:
            delivery = asyncio.create_task(self._deliver(envelope))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)

    async def _deliver(self, envelope):
        is_event = envelope.type == "events_api"
        frame = {"envelope_id": envelope.id, "type": envelope.type, "payload": envelope.payload}
        frame["accepts_response_payload"] = not is_event
        for attempt in range(4 if is_event else 1):
            retry = {"retry_attempt": attempt, "retry_reason": "timeout" if attempt else ""}
            if self.socket is not None:
                with suppress(ConnectionError):
                    await self.socket.send_json(frame | retry)
            if (await asyncio.wait([envelope.ack], timeout=self.redelivery_seconds))[0]:
                return

    async def _connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": 1})
        self.socket, self._line = socket, request
        self.connections += 1
        try:
            async for frame in socket:
                self._acked(**frame.json())
        finally:
            if self.socket is socket:
                self.socket = None
        return socket

    def _acked(self, envelope_id, payload=None):
        envelope = next(sent for sent in reversed(self.envelopes) if sent.id == envelope_id)
        try:
            if payload and envelope.type == "slash_commands":
                rules.check_message(payload)
            elif payload and payload.get("response_action") in ("update", "push"):
                self.views_update(envelope.payload["view"]["id"], payload["view"])
            elif payload and payload.get("response_action") == "errors":
                inputs = envelope.payload["view"]["state"]["values"]
                valid(set(payload["errors"]) <= set(inputs), "an error names no input")
            elif envelope.payload.get("type") == "view_submission":
                self.views.pop(envelope.payload["view"]["id"], None)
        except Malformed as error:
            self.malformed.append(f"ack: {error}")
        if not envelope.ack.done():
            envelope.ack.set_result(payload)

    async def _call(self, request):
        method = request.match_info["method"]
        arguments = await _arguments(request)
        self.calls.append(method)
        if wait := self._wait(method, arguments):
            self.limited.append(method)
            return _failure(request, Fault(429, retry_after=wait))
        fault = self.faults[method].pop(0) if self.faults[method] else None
        if fault and not fault.after_acting:
            return _failure(request, fault)
        try:
            body = {"ok": True} | (self._act(method, request, arguments) or {})
        except Refused as refusal:
            if isinstance(refusal, Malformed):
                self.malformed.append(f"{method}: {refusal}")
            body = {"ok": False, "error": str(refusal).split(":")[0]}
        if fault:
            return _failure(request, fault)
        return web.json_response(body, headers={"x-oauth-scopes": ",".join(sorted(self.scopes))})

    def _act(self, method, request, arguments):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        wanted = self.app_token if method == "apps.connections.open" else self.bot_token
        require(token in (self.app_token, self.bot_token), "invalid_auth")
        require(token == wanted, "not_allowed_token_type")
        scope = rules.SCOPES.get(method) or rules.SCOPES.get(method.split(".")[0])
        require(not scope or scope in self.scopes, "missing_scope")
        valid(act := vars(Methods).get(method.replace(".", "_")), "unknown_method")
        try:
            return act(self, **arguments)
        except (TypeError, KeyError) as error:
            raise Malformed(f"invalid_arguments: {error!r}") from error

    def _wait(self, method, arguments):
        """Seconds until this call would be within its limit."""
        if self.enforces_limits and method == "chat.postMessage":
            bucket, cost, burst = arguments["channel"], 1, rules.POST_BURST
        elif self.enforces_limits and method in rules.PER_MINUTE:
            bucket, cost, burst = method, 60 / rules.PER_MINUTE[method], rules.PER_MINUTE[method]
        else:
            return 0
        now = time.monotonic()
        paid_until = max(self._paid_until[bucket], now) + cost
        if (early := paid_until - now - burst * cost) > 0:
            return math.ceil(early)
        self._paid_until[bucket] = paid_until
        return 0

    async def _upload(self, request):
        self.files[request.match_info["id"]]["content"] = await request.read()
        return web.Response(text="OK")

    async def _download(self, request):
        has_token = request.headers.get("Authorization") == f"Bearer {self.bot_token}"
        if not has_token or "files:read" not in self.scopes:
            return web.Response(text="<html>Sign in</html>", content_type="text/html")
        if location := self.redirects.get(request.match_info["id"]):
            return web.Response(status=302, headers={"Location": location})
        return await self._serve_file(request)

    async def _serve_file(self, request):
        self.download_tokens.append(request.headers.get("Authorization"))
        file = self.files[request.match_info["id"]]
        return web.Response(body=file["content"], content_type=file["mimetype"])

    async def _respond(self, request):
        message = await request.json()
        try:
            if not message.get("delete_original"):
                rules.check_message(message)
        except Malformed as error:
            self.malformed.append(f"response_url: {error}")
        self.ephemeral.append({**request.match_info, "ts": self.new_ts()} | message)
        return web.Response(text="ok")


async def _arguments(request):
    is_json = request.content_type == "application/json" and request.can_read_body
    body = await request.json() if is_json else await request.post()
    return {
        name: json.loads(value) if name in JSON_ARGUMENTS and isinstance(value, str) else value
        for name, value in {**request.query, **body}.items()
        if name not in ("token", "team_id")
    }


def _failure(request, fault):
    match fault.error:
        case None:
            if request.transport:  # unless the caller has died
                request.transport.abort()
            return web.Response()
        case 429:
            headers = {"Retry-After": str(fault.retry_after)}
            body = {"ok": False, "error": "ratelimited"}
            return web.json_response(body, status=429, headers=headers)
        case int(status):
            return web.Response(status=status, text="<html>Oops</html>", content_type="text/html")
    return web.json_response({"ok": False, "error": fault.error})
