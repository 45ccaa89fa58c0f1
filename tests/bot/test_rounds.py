"""The desk's chores stop when they are told to."""

import asyncio
from contextlib import suppress
from unittest.mock import Mock

from bot.mirror.rounds import Rounds
from tests.lesson import WITH_TAS


async def test_a_chore_that_swallows_its_cancellation_is_not_done_again():
    begun = asyncio.Event()

    async def chore(course, now):
        begun.set()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(0.05)

    rounds = Rounds(Mock(), Mock(), Mock(), Mock(courses={"physics": WITH_TAS}), Mock())
    task = asyncio.create_task(rounds.keep_doing(chore, 0.01))
    await begun.wait()
    task.cancel()
    done, _ = await asyncio.wait([task], timeout=5)
    assert done
