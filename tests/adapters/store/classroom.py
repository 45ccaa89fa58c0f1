"""The real tutor, with no model, behind the real store."""

import asyncio
from dataclasses import replace
from uuid import uuid4

from core.audit import AuditEvent
from core.messages import Address, Message
from core.ports import NO_MODELS
from core.tutor import Tutor
from tests.lesson import InlinePool
from tests.standins.echo_tutor import PHYSICS, turns_for
from tests.standins.mailbox import address

COURSE = replace(PHYSICS, ta_channel="C1")


class Classroom:
    def __init__(self, queue, course=COURSE):
        self.store = queue.store
        self.tutor = Tutor(NO_MODELS, InlinePool())
        self.turns = turns_for(queue, self, course)
        self.seconds = 0
        self.tokens = 0  # that each turn spends, if it may use a model
        self.heard, self.courses = [], []

    async def respond(self, course, thread, standings, events, conditions):
        self.heard.append(conditions)
        self.courses.append(course)
        await asyncio.sleep(self.seconds)
        turn = await self.tutor.respond(course, thread, standings, events, conditions)
        if not (self.tokens and conditions.may_use_model):
            return turn
        spent = {"input_tokens": self.tokens, "output_tokens": 0}
        return replace(turn, audit=(*turn.audit, AuditEvent("model_response", "", 0, 0, spent)))

    async def says(self, where, *events):
        """What is sent back."""
        where = await self.store.settle(where if isinstance(where, Address) else address(where))
        for event in events:
            event = Message(uuid4().hex, event) if isinstance(event, str) else event
            await self.store.append(where, event)
            await self.turns.drain(where)
        return [item async for item in self.store.outbox(where)]
