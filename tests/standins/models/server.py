"""What the strict model servers share: the socket, the script and the signatures.

    with GeminiServer() as gemini:
        gemini.script(Call("calculate", {...}), "What next?", Fail(Fault.OUTAGE))
        gemini.reader.script({"lines": [...]})
        ...  # gemini.env holds the settings for a product in another process

A request to read a message or to draft a plan is answered from a script of its own.
Each server runs on its own thread, so it serves async tests, blocking tests and subprocesses.
Leaving the block fails the test if a request broke one of the provider's rules.
"""

import asyncio
import base64
import hashlib
import hmac
import inspect
import itertools
import json
import secrets
import threading
from collections import deque

from aiohttp import web

from tests.standins.models.script import Altered, Call, Fail, Fault, Raw, Say

NOTHING_READ = {"lines": [], "intents": [], "new_question": ""}
NOTHING_DRAFTED = {key: [] for key in ("givens", "results", "equations", "slots")}
NOTHING_DRAFTED |= {"answer": "", "unit": "", "task": ""}


class Rejected(Exception):
    def __init__(self, message, status=400, code=None):
        super().__init__(message)
        self.status = status
        self.code = code


class HouseRule(Exception):
    """The service would let it pass, so the request is answered and only the test fails."""


def require(condition, message, status=400, code=None):
    if not condition:
        raise Rejected(message, status, code)


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def schemas_in(schema):
    """Every schema within a schema, itself included. References are not followed."""
    yield schema
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    listed = [s for key in ("anyOf", "oneOf", "allOf", "prefixItems") for s in schema.get(key, [])]
    for inner in [*named, *listed, *([schema["items"]] if "items" in schema else [])]:
        yield from schemas_in(inner)


def is_recursive(root, schema=None, within=()):
    """Raises `KeyError` for a reference to nothing."""
    body = {k: v for k, v in (schema or root).items() if k != "$defs"}
    names = {s["$ref"].removeprefix("#/$defs/") for s in schemas_in(body) if "$ref" in s}
    return any(
        name in within or is_recursive(root, root["$defs"][name], (*within, name)) for name in names
    )


class Part:
    """One of the jobs that a model is asked to do."""

    def __init__(self, otherwise):
        self.otherwise = otherwise  # the move once the script has run out
        self.moves = deque()
        self.requests = []
        self.issued = []

    def script(self, *moves):
        """Queue a move for each request: text, a dict, `Call`, a list of calls, `Say`, `Fail`,
        `Raw`, `Altered`, or a function, which may be async, from the request's body to a move."""
        self.moves.extend(moves)

    def next_move(self):
        return self.moves.popleft() if self.moves else self.otherwise


class ModelServer:
    provider: str
    default_model: str
    route: str
    base_path = ""

    def __init__(self, model=None, *, key="sk-stand-in-secret"):
        self.model = model or self.default_model
        self.key = key
        self.requests = []  # every body received, oldest first
        self.rejections = []
        self.speaker = Part("What do you know so far?")
        self.reader = Part(NOTHING_READ)
        self.drafter = Part(NOTHING_DRAFTED)
        self._serial = itertools.count(1)
        self.forget_signatures()

    def script(self, *moves):
        self.speaker.script(*moves)

    def part_for(self, body):
        title = (self.reply_schema(body) or {}).get("title")
        return {"ModelReading": self.reader, "Draft": self.drafter}.get(title, self.speaker)

    def forget_signatures(self):
        """Disown every signature so far, as when a key moves to another account."""
        self._secret = secrets.token_bytes(16)

    def take_rejections(self):
        """For tests that expect some."""
        taken, self.rejections = self.rejections, []
        return taken

    @property
    def otherwise(self):
        return self.speaker.otherwise

    @otherwise.setter
    def otherwise(self, move):
        self.speaker.otherwise = move

    @property
    def issued(self):
        """The signatures given out in conversation. No others should ever come back."""
        return self.speaker.issued

    @property
    def unplayed(self):
        return sum(len(part.moves) for part in (self.speaker, self.reader, self.drafter))

    @property
    def name(self):
        return f"{self.provider}/{self.model}"

    @property
    def env(self):
        prefix = self.provider.upper()
        return {
            "TUTORGATE_MODELS": self.name,
            f"{prefix}_API_KEY": self.key,
            f"{prefix}_BASE_URL": self.url,
        }

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        assert not self.rejections, f"{self.name} rejected: {self.rejections}"

    async def _listen(self):
        self._closing = asyncio.Event()
        app = web.Application(client_max_size=32 * 2**20)
        app.router.add_post(self.base_path + self.route, self._handle)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}{self.base_path}"

    async def _handle(self, request):
        body = await request.json()
        self.requests.append(body)
        try:
            json.dumps(body, ensure_ascii=False, allow_nan=False).encode()  # stricter than Python
            self.check(request, body)
        except HouseRule as rule:
            self.rejections.append(f"House: {rule}")
        except Rejected as rejection:
            self.rejections.append(str(rejection))
            return self.error(rejection)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            self.rejections.append(f"Invalid request: {error!r}")
            return self.error(Rejected(self.rejections[-1]))
        if (refusal := self.beyond_limits(body)) is not None:
            return refusal
        part = self.part_for(body)
        part.requests.append(body)
        move = part.next_move()
        move = move(body) if callable(move) else move
        return await self._play(await move if inspect.isawaitable(move) else move, request, body)

    async def _play(self, move, request, body):
        match move:
            case str() | dict():
                return self.say(Say(move), body)
            case Call():
                return self.say(Say("", move), body)
            case list():
                return self.say(Say("", *move), body)
            case Say():
                return self.say(move, body)
            case Altered():
                answer = json.loads((await self._play(move.move, request, body)).text)
                return web.json_response(move.change(answer))
            case Raw():
                return web.json_response(move.body, status=move.status)
            case Fail(Fault.NOT_JSON):
                return web.Response(text="<html>Sign in</html>", content_type="text/html")
            case Fail(Fault.WRONG_SHAPE):
                return web.json_response({"error": {"message": "Upstream failed"}})
            case Fail(Fault.HANG):
                await self._closing.wait()
                return web.Response(status=504)
            case Fail(Fault.DROP):
                if request.transport:  # unless the caller has died
                    request.transport.abort()
                return web.Response()
        return self.fail(move, body)

    def new_id(self, prefix):
        return f"{prefix}{next(self._serial):04}{secrets.token_hex(4)}"

    def sign(self, body, **claims):
        """The first bytes encode to `++//`, which a wrong base64 alphabet would corrupt."""
        payload = json.dumps([next(self._serial), claims]).encode()
        mac = hmac.digest(self._secret, payload, "sha256")
        signature = base64.b64encode(b"\xfb\xef\xff" + mac + payload).decode()
        self.part_for(body).issued.append(signature)
        return signature

    def claims(self, signature):
        """What this server signed, or None if it did not."""
        try:
            signed = base64.b64decode(signature, validate=True)
        except ValueError:
            return None
        payload = signed[35:]
        genuine = signed[:35] == b"\xfb\xef\xff" + hmac.digest(self._secret, payload, "sha256")
        return json.loads(payload)[1] if genuine else None

    def check(self, request, body):
        """Raise `Rejected` or `HouseRule` for a request that the provider should never see."""
        raise NotImplementedError

    def reply_schema(self, body):
        raise NotImplementedError

    def beyond_limits(self, body):
        """The answer to a lawful request that this server cannot serve. It uses up no move."""

    def say(self, move, body):
        raise NotImplementedError

    def fail(self, move, body):
        raise NotImplementedError

    def error(self, rejection):
        raise NotImplementedError
