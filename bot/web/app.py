"""The routes."""

from collections.abc import Sequence
from http import HTTPStatus

import structlog
from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from redis import RedisError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from adapters.courses.library import Library
from adapters.store.platform import Platform
from adapters.store.records import NewerFormat
from adapters.store.store import Store
from bot.web.access import Access
from bot.web.bodies import answer_body, read_question
from bot.web.front import WebFront
from bot.web.refusal import Refusal

log = structlog.get_logger()


def create_app(
    web: WebFront, library: Library, store: Store, platforms: Sequence[Platform], access: Access
) -> FastAPI:
    expected = (Refusal, HTTPException, ClientDisconnect, RedisError, NewerFormat)
    app = FastAPI(
        openapi_url=None,
        dependencies=[Depends(access.check_host)],
        exception_handlers=dict.fromkeys((*expected, Exception), _explain),
    )

    @app.post("/api/chat", dependencies=[Depends(access.check_token)])
    async def chat(request: Request) -> JSONResponse:
        question = await read_question(request)
        if question.thread_id:
            address = await web.find_thread(question.thread_id)
        else:
            address = web.new_thread(question.course or library.default.id)
        if address.course not in library.courses:
            known = ", ".join(library.courses)
            raise Refusal(404, "unknown_course", f"That course is not here. Choose from: {known}.")
        earlier = () if question.thread_id else question.earlier
        reply = await web.ask(address, question.message, earlier)
        return JSONResponse(answer_body(address.thread, reply))

    @app.get("/healthz")
    async def health() -> JSONResponse:
        parts = {"redis": await store.takes_writes()} | {p.name: p.connected for p in platforms}
        healthy = all(parts.values())
        return JSONResponse({"ok": healthy, "parts": parts}, 200 if healthy else 503)

    return app


async def _explain(_: Request, error: Exception) -> JSONResponse:
    return _refusal(error).response


def _refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case HTTPException(status_code=status):
            message = f"{error.detail}. This server has POST /api/chat and GET /healthz."
            return Refusal(status, HTTPStatus(status).name.lower(), message, error.headers)
        case ClientDisconnect():
            return Refusal(400, "bad_request", "The body ended early. Send it again.")
        case RedisError():
            log.error("Redis is away or full. Run `tutorgate doctor`.", exc_info=error)
            message = "The tutor cannot write to Redis just now. Try again in a moment."
            return Refusal(503, "store_unavailable", message, {"Retry-After": "5"})
        case NewerFormat():
            return Refusal(500, "newer_format", str(error))
        case _:
            return Refusal(
                500, "internal", "Something went wrong here. The server's log says where."
            )
