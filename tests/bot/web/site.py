"""The web front over a real socket and the real queue, in the test's own process."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import httpx2

from adapters.pictures.gallery import Gallery
from adapters.store.courier import Courier
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from bot.photos import PlatformPhotos
from bot.web.access import Access
from bot.web.app import create_app
from bot.web.front import WebFront
from bot.web.server import listen, serving
from core.tutor import Tutor
from tests.lesson import InlinePool, ScriptedModel
from tests.standins.mailbox import running


@asynccontextmanager
async def open_site(library, tutor=None, *, token="", patience=30, others=(), redis=None):
    """An HTTP client, with the parts behind it as attributes. The default tutor is the real one."""
    async with Queue.open(redis) as queue, asyncio.TaskGroup() as tasks:
        web, model, photos = WebFront(queue, library, patience), ScriptedModel(), PlatformPhotos()
        photos.add([web])
        tutor = tutor or Tutor(model, InlinePool(), photos)
        turns = Turns(queue.store, tutor, lambda: library.courses, 30)
        models = SimpleNamespace(models={})
        tutoring = SimpleNamespace(library=library, models=models, pool=InlinePool(), turns=turns)
        tutoring.gallery = Gallery(library, queue.store.images, tutoring.pool)
        app = create_app(web, tutoring, queue.store, [web, *others], Access(token))
        with listen("127.0.0.1", 0) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            async with (
                running(queue.work(turns), Courier(queue.store, web).run()),
                serving(tasks, app, listener, grace=1),
                httpx2.AsyncClient(base_url=url, trust_env=False, timeout=30) as client,
            ):
                vars(client).update(url=url, tutor=tutor, model=model, queue=queue, web=web)
                yield client


async def replies(site, thread, count, after=""):
    async with asyncio.timeout(30):
        while True:
            found = (await site.get(f"{thread}/replies", params={"after": after})).json()
            if len(found["replies"]) >= count and not found["waiting"]:
                return found["replies"]
            await asyncio.sleep(0.02)


def refusal(response):
    body = response.json()
    assert body["success"] is False
    assert set(body["error"]) == {"code", "message"}
    return response.status_code, body["error"]["code"]
