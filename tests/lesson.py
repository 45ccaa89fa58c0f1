"""One student talking to the real tutor, with a scripted model or none."""

import json
import re
from dataclasses import replace
from itertools import count

from core.conditions import Conditions
from core.course import Course, Entry
from core.messages import Address, Edit, Message, Post, Reply, Staff, StaffAction, Student, Tap
from core.ports import NoModel
from core.thread import Thread
from core.transcript import Origin, Response, Step, ToolCall
from core.turn.photos import PNG
from core.tutor import Tutor

OHM = Entry(
    "ohm-1",
    "A 24 V battery is connected across a 3 Ω resistor. What current flows?",
    "8 A",
    {"V": "24 V", "R": "3 Ω"},
    "I = V / R",
    ("Which law links voltage and resistance to current?", "What happens if the resistance grows?"),
)
JACKET = Entry(
    "jacket-1",
    "A jacket costs 120 dollars. In a sale its price is cut by 35%. What does it cost in the sale?",
    "78",
)
COURSE = Course("physics", "Physics", problems=(OHM, JACKET))
WITH_TAS = replace(COURSE, ta_channel="C1", staff=("U1",))


class InlinePool:
    """The pool's limits have their own tests."""

    async def run(self, job, *arguments):
        return job(*arguments)


class Camera:
    async def fetch(self, platform, reference):
        return PNG


class ScriptedModel:
    """Each line is text, a dict sent as JSON, a Step, an exception or a function.

    It drafts or reads only when its next line is a `draft` or a `reading`.
    """

    def __init__(self, *lines):
        self.lines = list(lines)
        self.requests = []

    async def first_that_works(self, talk, *, needs_sight=False, spent=0):
        return await talk(self)

    async def answer(self, request):
        field = {"Draft": "givens", "ModelReading": "new_question"}.get(purpose_of(request))
        if not self.lines or (
            field and not (isinstance(self.lines[0], dict) and field in self.lines[0])
        ):
            raise NoModel
        self.requests.append(request)
        line = self.lines.pop(0)
        line = line(request) if callable(line) else line
        if isinstance(line, Exception):
            raise line
        line = json.dumps(line) if isinstance(line, dict) else line
        step = Step(line) if isinstance(line, str) else line
        return Response(step, Origin("scripted", "test", "", "script"), "0", 10, 5, 0.0, "{}")


def purpose_of(request):
    return (request.reply_schema or {}).get("title")


def draft(givens="", *results, equations=(), answer="", unit="", task="", **slots):
    """As in draft("t = 14, b = 12", "n = t*b: the buns baked")."""
    pairs = (given.split(" = ") for given in givens.split(", ") if given)
    steps = (re.fullmatch(r"(\w+)(?: = ([^:]*))?(?:: (.*))?", each).groups("") for each in results)
    return {
        "givens": [{"name": name, "meaning": "", "value": value} for name, value in pairs],
        "results": [{"name": n, "formula": formula, "meaning": m} for n, formula, m in steps],
        "equations": list(equations),
        "answer": answer,
        "unit": unit,
        "task": task,
        "slots": [{"name": name, "values": [value]} for name, value in slots.items()],
    }


def reading(*lines, intents=(), new_question=""):
    """Each line is its quote, its maths, and perhaps its role and what it is about."""
    fields = ("quote", "maths", "role", "about")
    lines = [{"role": "step"} | dict(zip(fields, line, strict=False)) for line in lines]
    return {"lines": lines, "intents": list(intents), "new_question": new_question}


def calls(name, **arguments):
    return Step("", (ToolCall("call-1", name, json.dumps(arguments)),))


class Lesson:
    def __init__(
        self,
        *model_says,
        course=COURSE,
        models=None,
        pool=None,
        photos=None,
        drafts=None,
        notes=None,
    ):
        self.course = course
        self.model = models or ScriptedModel(*model_says)
        self.now = 1_800_000_000.0
        self.tutor = Tutor(
            self.model, pool or InlinePool(), photos or Camera(), lambda: self.now, drafts, notes
        )
        self.conditions = Conditions()
        address = Address("test-1", course.id, Student("test-ada", "Ada Lovelace"), "test")
        self.thread = Thread(address, course.language)
        self.standings = {}
        self.audit = []
        self.turn = None
        self._ids = map(str, count(1))

    def message(self, text, **extra):
        id = next(self._ids)
        return Message(id, text, Post("channel", id), **extra)

    async def says(self, *texts, **extra):
        """Each text is a turn of its own. Gives the last reply."""
        for text in texts:
            reply = await self.does(self.message(text, **extra))
        return reply

    async def photographs(self, *lines, caption=""):
        """Sends a photo, in which the model reads these lines."""
        self.model.lines.insert(0, {"lines": lines})
        return await self.says(caption, photos=("photo",))

    async def taps(self, button, text=""):
        return await self.does(Tap(next(self._ids), button, text))

    async def edits(self, post_id, text):
        return await self.does(Edit(next(self._ids), Post("channel", post_id), text))

    async def ta(self, act, text="", name="Grace"):
        return await self.does(self.action(act, text, name))

    def action(self, act, text="", name="Grace"):
        return StaffAction(next(self._ids), act, Staff(f"test-{len(name)}", name), text)

    async def does(self, *events):
        self.turn = await self.tutor.respond(
            self.course, self.thread, self.standings, events, self.conditions
        )
        self.thread = self.turn.thread
        self.standings |= self.turn.standings
        self.audit += self.turn.audit
        return next((sent for sent in self.turn.outgoing if isinstance(sent, Reply)), None)

    def events(self, event_type):
        return [event.details for event in self.audit if event.event_type == event_type]
