"""A tutor with no teaching in it, for testing what carries the messages."""

import asyncio
import os
import signal
from dataclasses import replace
from datetime import timedelta

from adapters.store.queue import Queue
from adapters.store.turns import Turns
from core.audit import AuditEvent
from core.course import Course
from core.messages import Reply
from core.thread import Standing, Turn

PHYSICS = Course("physics", "Physics")
PATIENCE = timedelta(seconds=0.4)


class EchoTutor:
    """Answers the first event with the turn's number and its text, and counts one try."""

    def __init__(self, seconds=0.0):
        self.seconds = seconds
        self.heard = []

    async def respond(self, course, thread, standings, events, conditions):
        event, number = events[0], thread.turns + 1
        self.heard.append(event.text)
        if any("poison" in waiting.text for waiting in events):
            raise RuntimeError(event.text)
        if event.text == "kill the worker":
            os.kill(os.getpid(), signal.SIGKILL)
        await asyncio.sleep(self.seconds)
        standing = standings.get("p", Standing("A problem"))
        return Turn(
            replace(thread, turns=number),
            taken=1,
            outgoing=(Reply(event.id, f"{number}: {event.text}", "en", answers=(event.id,)),),
            standings={"p": replace(standing, tries=standing.tries + 1)},
            audit=(AuditEvent("echo", thread.address.thread, number, 0.0, {"text": event.text}),),
        )


def turns_for(queue, tutor, course=PHYSICS):
    return Turns(queue.store, tutor, lambda: {course.id: course}, time_limit=10)


async def work(url):
    async with Queue.open(url) as queue:
        await queue.work(turns_for(queue, EchoTutor(seconds=0.05)), PATIENCE)


def take_turns(url):
    """All that a worker process does."""
    asyncio.run(work(url))
