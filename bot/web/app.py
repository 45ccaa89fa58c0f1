"""The routes."""

from collections.abc import Sequence
from http import HTTPStatus

import structlog
from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from redis import RedisError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from adapters.store.platform import Platform
from adapters.store.records import NewerFormat
from adapters.store.store import Store
from bot.web.access import Access
from bot.web.allowance import Allowance
from bot.web.bodies import answer_body, read_question
from bot.web.front import WebFront
from bot.web.metrics import metrics
from bot.web.page import page_routes
from bot.web.refusal import HttpRefusal
from bot.web.threads import thread_routes
from bot.wiring import Tutoring

log = structlog.get_logger()


def create_app(
    web: WebFront, tutoring: Tutoring, store: Store, platforms: Sequence[Platform], access: Access
) -> FastAPI:
    expected = (HttpRefusal, HTTPException, ClientDisconnect, RedisError, NewerFormat)
    app = FastAPI(
        openapi_url=None,
        dependencies=[Depends(access.check_host)],
        exception_handlers=dict.fromkeys((*expected, Exception), _explain),
    )

    with_token, allowance = [Depends(access.check_token)], Allowance()
    app.include_router(page_routes())
    app.include_router(thread_routes(web, tutoring, store, allowance), dependencies=with_token)

    @app.post("/api/chat", dependencies=with_token)
    async def chat(request: Request) -> JSONResponse:
        question = await read_question(request)
        earlier = () if question.thread_id else question.earlier
        if question.thread_id:
            address = await web.find_thread(question.thread_id)
        else:
            allowance.spend(request)
            address = await web.open_thread(question.course, question.language)
        reply = await web.ask(address, question.message, earlier)
        return JSONResponse(answer_body(address, reply))

    @app.get("/metrics", dependencies=with_token)
    async def figures() -> Response:
        page = await metrics(store, tutoring.library.courses)
        return Response(page, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/healthz")
    async def health() -> JSONResponse:
        parts = {"redis": await store.takes_writes()} | {p.name: p.connected for p in platforms}
        healthy = all(parts.values())
        return JSONResponse({"ok": healthy, "parts": parts}, 200 if healthy else 503)

    return app


async def _explain(_: Request, error: Exception) -> JSONResponse:
    return _refusal(error).response


def _refusal(error: Exception) -> HttpRefusal:
    match error:
        case HttpRefusal():
            return error
        case HTTPException(status_code=status):
            message = (
                f"{error.detail}. This server has a page at /, POST /api/chat and GET /healthz."
            )
            return HttpRefusal(status, HTTPStatus(status).name.lower(), message, error.headers)
        case ClientDisconnect():
            return HttpRefusal(400, "bad_request", "The body ended early. Send it again.")
        case RedisError():
            log.error("Redis is away or full. Run `tutorgate doctor`.", exc_info=error)
            message = "The tutor cannot write to Redis just now. Try again in a moment."
            return HttpRefusal(503, "store_unavailable", message, {"Retry-After": "5"})
        case NewerFormat():
            return HttpRefusal(500, "newer_format", str(error))
        case _:
            return HttpRefusal(
                500, "internal", "Something went wrong here. The server's log says where."
            )
