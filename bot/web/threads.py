"""Threads in full: sending and reading are apart, so a dropped connection loses nothing."""

import asyncio
import time
from base64 import b64encode
from typing import Any

from fastapi import APIRouter, Request

from adapters.pictures import Picture, Pictures
from adapters.store.store import Store
from bot.web.allowance import Allowance
from bot.web.bodies import LastRead, Opening, event_id, read_event, read_json, read_photo
from bot.web.front import WebFront
from bot.web.refusal import HttpRefusal
from bot.web.showing import shown
from bot.wiring import Tutoring
from core.course import Course
from core.display import to_unicode
from core.homework import as_students_see
from core.messages import MAX_MESSAGE_LENGTH, Message

MAX_PHOTOS_AT_ONCE = 20  # each is held in memory


def thread_routes(
    web: WebFront, tutoring: Tutoring, store: Store, allowance: Allowance
) -> APIRouter:
    routes = APIRouter(prefix="/api")
    library, pictures = tutoring.library, Pictures(tutoring.pool, tutoring.gallery)
    photo_slots = asyncio.Semaphore(MAX_PHOTOS_AT_ONCE)

    @routes.get("/courses")
    async def courses() -> dict[str, Any]:
        return {
            "success": True,
            "default": library.default.id,
            "courses": await asyncio.to_thread(lambda: [*map(_course, library.courses.values())]),
            "has_model": bool(tutoring.models.models),
            "max_message_length": MAX_MESSAGE_LENGTH,
        }

    @routes.post("/threads", status_code=201)
    async def open_thread(request: Request) -> dict[str, Any]:
        opening = await read_json(request, Opening)
        allowance.spend(request)
        address = await web.open_thread(opening.course, opening.language)
        return {"success": True, "thread_id": address.thread}

    @routes.post("/threads/{thread}/messages", status_code=202)
    async def send(thread: str, request: Request) -> dict[str, Any]:
        event = await read_event(request, thread)
        await web.send(await web.find_thread(thread), event)
        return {"success": True}

    @routes.post("/threads/{thread}/messages/{id}/withdraw")
    async def withdraw(thread: str, id: str) -> dict[str, Any]:
        """Settles a message whose acknowledgement was lost: it was heard, or it never will be."""
        is_withdrawn = await store.withdraw(await web.find_thread(thread), event_id(thread, id))
        return {"success": True, "was_heard": not is_withdrawn}

    @routes.put("/threads/{thread}/photos/{id}")
    async def send_photo(thread: str, id: str, request: Request) -> dict[str, Any]:
        """No other process can see the photo, so its turn runs here."""
        address, reference = await web.find_thread(thread), event_id(thread, id)
        if photo_slots.locked():
            message = "Many photos are being read just now. Try again in a moment."
            raise HttpRefusal(503, "busy", message, {"Retry-After": "5"})
        async with photo_slots:
            with web.holding_photo(reference, await read_photo(request)):
                photo = Message(reference, "", photos=(reference,))
                await store.append(address, photo, shared=False)
                await tutoring.turns.drain(address)
        return {"success": True}

    @routes.post("/threads/{thread}/forget")
    async def forget(thread: str) -> dict[str, Any]:
        """Safe to repeat, and works for a course that is no longer taught."""
        address = await store.address(thread)
        if address and address.platform == web.name:
            await store.privacy.forget(address.student.id)
        return {"success": True}

    @routes.get("/threads/{thread}/replies")
    async def replies(thread: str, after: str = "") -> dict[str, Any]:
        address = await web.find_thread(thread)
        return {
            "success": True,
            "waiting": await store.is_waiting(address),
            "replies": [
                await shown(r, address, tutoring.pool) for r in await web.kept(thread, after)
            ],
        }

    @routes.post("/unread")
    async def unread(request: Request) -> dict[str, Any]:
        """A list of threads costs one request, however long it is."""
        found = {}
        for thread, after in (await read_json(request, LastRead)).after.items():
            if new := await web.kept(thread, after):
                found[thread] = {"from_staff": any(reply.from_staff for reply in new)}
        return {"success": True, "unread": found}

    @routes.get("/threads/{thread}/graphs/{id}")
    async def graph(thread: str, id: str) -> dict[str, Any]:
        reply = next((reply for reply in await web.kept(thread) if reply.id == id), None)
        picture = reply and reply.graph and await pictures.graph(reply.graph, reply.language)
        if not picture:
            raise HttpRefusal(404, "no_graph", "That reply has no graph, or is no longer kept.")
        return _picture(picture)

    @routes.get("/image")
    async def image(course: str = "", problem: str = "") -> dict[str, Any]:
        """A problem that is still hidden is refused in the same words as one that is not there."""
        whole = library.courses.get(course)
        seen = as_students_see(whole, time.time()).problems if whole else ()
        name = next((entry.image for entry in seen if entry.id == problem), "")
        picture = whole and await pictures.of_problem(course, problem, name, whole.language)
        if not picture:
            raise HttpRefusal(404, "no_image", "There is no such problem, or it has no picture.")
        return _picture(picture)

    return routes


def _picture(picture: Picture) -> dict[str, Any]:
    return {"success": True, "png": b64encode(picture.png).decode(), "alt": picture.alt}


def _course(whole: Course) -> dict[str, Any]:
    course = as_students_see(whole, time.time())
    problems = [{"id": entry.id, "text": to_unicode(entry.text)} for entry in course.problems]
    return {"id": course.id, "name": course.name, "language": course.language, "problems": problems}
