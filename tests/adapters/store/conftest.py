import pytest

from adapters.store import turns
from adapters.store.queue import Queue
from tests.standins.redis_server import RedisServer


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(turns, "PAUSE", 0)


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture(params=["embedded", "redis-server"])
def url(request):
    return None if request.param == "embedded" else request.getfixturevalue("server").url


@pytest.fixture
async def queue(url):
    async with Queue.open(url) as queue:
        yield queue
