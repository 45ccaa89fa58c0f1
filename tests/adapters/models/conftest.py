from contextlib import AsyncExitStack

import pytest

from tests.standins.models import SERVERS, connect_to


@pytest.fixture(params=SERVERS, ids=lambda kind: kind.provider)
def server(request):
    with request.param() as running:
        yield running


@pytest.fixture
async def connected():
    """`connect_to`, closed when the test ends."""
    async with AsyncExitStack() as stack:

        def connect(*servers, **options):
            failover = connect_to(*servers, **options)
            stack.push_async_callback(failover.aclose)
            return failover

        yield connect


@pytest.fixture
def adapter(connected):
    return lambda server: connected(server).models[server.name]


@pytest.fixture
def model(adapter, server):
    return adapter(server)


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("adapters.models.retries.FIRST_PAUSE_SECONDS", 0.001)
