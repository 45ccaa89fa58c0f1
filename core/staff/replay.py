"""Judge a thread's stored messages again with today's code and course. No model is called."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from pydantic import TypeAdapter

from core.asking import schema_of
from core.audit import AuditEvent
from core.conditions import Conditions
from core.course import Course
from core.messages import Address, Event
from core.ports import Model, NoModel, Pool, T
from core.problem import Problem
from core.problems.drafting import Draft
from core.reading.model import ModelReading
from core.thread import Standing, Thread
from core.transcript import Origin, Request, Response, Step, ToolCall
from core.turn.photos import PNG, Transcript
from core.turn.set_problems import set_by_the_tutor
from core.tutor import Tutor

PURPOSES = {"draft": Draft, "reading": ModelReading, "transcript": Transcript}


@dataclass(frozen=True, slots=True)
class Difference:
    turn: int
    then: str
    now: str

    def __str__(self) -> str:
        return f"Turn {self.turn}: was {self.then}; would now be {self.now}"


async def replay(
    course: Course, pool: Pool, address: Address, events: Sequence[AuditEvent]
) -> list[Difference]:
    thread = Thread(address, address.language or course.language)
    standings: dict[str, Standing] = {}
    differences = []
    for (number, at), grouped in groupby(events, lambda event: (event.turn, event.at)):
        stored = list(grouped)
        for heard in _details(stored, "heard"):
            recording = Recording(
                _details(stored, "model_response"), _details(stored, "shared_draft")
            )
            tutor = Tutor(recording, pool, recording, at.__float__, recording)
            conditions = TypeAdapter(Conditions).validate_python(heard)
            said = TypeAdapter(list[Event]).validate_python(heard["events"])
            turn = await tutor.respond(course, thread, standings, said, conditions)
            thread = turn.thread
            for chosen in _details(stored, "problem_set"):
                # Practice is chosen by the student's other threads, which a replay has not seen.
                problem = TypeAdapter(Problem).validate_python(chosen["problem"])
                thread = replace(thread, attempt=set_by_the_tutor(problem))
            standings |= turn.standings
            if _outcome(stored) != _outcome(turn.audit):
                differences.append(Difference(number, _outcome(stored), _outcome(turn.audit)))
    return differences


@dataclass(frozen=True, slots=True)
class Recording:
    """Says again what the models said in one turn, so that its readings, drafts and calls count."""

    responses: list[Mapping[str, Any]]
    shared_drafts: list[Mapping[str, Any]]

    async def get(self, course: str, name: str) -> str | None:
        return next((str(draft["text"]) for draft in self.shared_drafts), None)

    async def put(self, course: str, name: str, draft: str) -> None:
        """A replay leaves nothing behind."""

    async def first_that_works(
        self, talk: Callable[[Model], Awaitable[T]], *, needs_sight: bool = False, spent: float = 0
    ) -> T:
        return await talk(self)

    async def fetch(self, platform: str, reference: str) -> bytes:
        """Photos are never kept, and their recorded transcripts need none."""
        return PNG

    async def answer(self, request: Request) -> Response:
        purpose = next(
            (p for p, kind in PURPOSES.items() if schema_of(kind) == request.reply_schema), "reply"
        )
        for said in self.responses:
            if said["purpose"] == purpose:
                self.responses.remove(said)
                step = Step(said["text"], tuple(ToolCall(**call) for call in said["calls"]))
                return Response(step, Origin("replay", "", "", ""), "", 0, 0, 0, "")
        raise NoModel


def _details(events: Sequence[AuditEvent], event_type: str) -> list[Mapping[str, Any]]:
    return [event.details for event in events if event.event_type == event_type]


def _outcome(events: Sequence[AuditEvent]) -> str:
    for reply in _details(events, "reply"):
        badge = f"{reply['badge']['scope']} badge" if reply["badge"] else "no badge"
        return f"{reply['layer']} layer, verdict {reply['verdict'] or 'none'}, {badge}"
    return "no reply"
