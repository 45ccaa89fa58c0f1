import asyncio
from itertools import islice, repeat

import pytest

from adapters.retrying import RetryAfter, doubling, retry


@pytest.fixture
def slept(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return pauses


def failing(*faults):
    left = list(faults)

    async def call():
        if left:
            raise left.pop(0)
        return "done"

    return lambda: call()


async def test_the_last_fault_is_raised_when_the_pauses_run_out(slept):
    with pytest.raises(OSError, match="third"):
        await retry(failing(OSError(), OSError(), OSError("third")), on=OSError, pauses=(0, 2))
    assert slept == [0, 2]


async def test_a_limit_gets_its_own_pause_and_uses_none_up(slept):
    call, warned = failing(OSError(), RetryAfter(7), OSError()), []
    answer = await retry(call, on=Exception, pauses=(1, 2), warn=lambda _, n: warned.append(n))
    assert (answer, slept, warned) == ("done", [1, 7, 2], [1, 3])


@pytest.mark.parametrize("fault", [KeyError(), RetryAfter(1), OSError("final")])
async def test_any_other_fault_is_raised_at_once(slept, fault):
    with pytest.raises(type(fault)):
        await retry(failing(fault), on=OSError, pauses=repeat(1), unless=lambda f: bool(f.args))
    assert slept == []


@pytest.mark.parametrize("call", [lambda: asyncio.Event().wait(), failing(OSError())])
async def test_a_deadline_ends_a_call_or_a_pause(call):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.01):
            await retry(call, on=Exception, pauses=repeat(60))


def test_pauses_double_up_to_the_longest():
    assert list(islice(doubling(1, 5), 5)) == [1, 2, 4, 5, 5]
