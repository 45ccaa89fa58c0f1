import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from adapters.pool import ProcessPool
from adapters.pool_budget import OverBudget, budget_of
from core.ports import TooHeavy
from tests.standins import modules
from tests.standins.product import COMMAND

ENDLESS = (pow, 9, 9**10)  # one call into C, which no Python signal handler can interrupt


@pytest.fixture
async def pool():
    async with ProcessPool(workers=2, time_limit=0.5) as pool:
        yield pool


async def test_results_and_errors_come_back(pool):
    assert await pool.run(divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        await pool.run(divmod, 7, 0)


async def test_workers_start_warm(pool):
    assert await pool.run(modules.is_loaded, "sympy")


async def test_heavy_jobs_are_refused_and_the_pool_recovers(pool):
    outcomes = await asyncio.gather(*(pool.run(*ENDLESS) for _ in range(3)), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [TooHeavy] * 3
    assert await pool.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
async def test_memory_is_limited(pool):
    with pytest.raises(TooHeavy) as refusal:
        await pool.run(bytearray, 512 * 2**20)
    assert isinstance(refusal.value.__cause__, MemoryError)


async def test_a_heavy_job_holds_up_nobody_even_once_abandoned(pool):
    heavy = asyncio.create_task(pool.run(*ENDLESS))
    await asyncio.sleep(0)
    assert await pool.run(abs, -1) == 1
    assert not heavy.done()
    heavy.cancel()
    assert await asyncio.gather(pool.run(abs, -2), pool.run(abs, -3)) == [2, 3]


async def test_spare_workers_are_used_only_beside_slow_jobs(monkeypatch):
    async with ProcessPool(workers=3) as pool:
        monkeypatch.setattr("adapters.pool.SLOW_SECONDS", 60)
        assert len(set(await asyncio.gather(*(pool.run(os.getpid) for _ in range(9))))) == 2
        monkeypatch.setattr("adapters.pool.SLOW_SECONDS", 0.01)
        slow = asyncio.gather(pool.run(time.sleep, 1), pool.run(time.sleep, 1))
        await asyncio.sleep(0)
        assert await pool.run(abs, -1) == 1
        assert not slow.done()
        await slow


async def test_a_long_job_gives_way_and_its_successors_do_not():
    async with ProcessPool(workers=1, time_limit=10) as pool:
        usual = await pool.run(os.nice, 0)
        assert await pool.run(modules.spin_until_lowered) > usual
        assert await pool.run(os.nice, 0) == usual


@pytest.mark.parametrize("seconds", [0.2, 5], ids=["finished", "stopped"])
async def test_jobs_share_a_budget_that_binds_nobody_else(pool, seconds):
    with budget_of(0.3):
        await pool.run(time.sleep, 0.4)
        await pool.run(modules.spin, 0.2)
        with suppress(TooHeavy):
            await pool.run(modules.spin, seconds)
        with pytest.raises(OverBudget):
            await pool.run(abs, -1)
    assert await pool.run(abs, -1) == 1


async def test_waiting_in_the_queue_is_not_counted(pool):
    assert await asyncio.gather(*(pool.run(time.sleep, 0.1) for _ in range(14))) == [None] * 14


async def test_a_worker_killed_between_jobs_costs_no_job(pool):
    for pid in await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid)):
        os.kill(pid, signal.SIGKILL)
    await asyncio.sleep(0.5)
    assert await pool.run(abs, -1) == 1


async def test_time_without_the_processor_is_not_counted(pool):
    pid = await pool.run(os.getpid)
    assert await pool.run(time.sleep, 0.7) is None
    assert await pool.run(os.getpid) == pid


async def test_a_job_that_hangs_is_ended_by_the_clock():
    async with ProcessPool(workers=1, time_limit=0.02) as pool:
        with pytest.raises(TooHeavy):
            await pool.run(signal.pause)


async def test_a_job_whose_worker_is_killed_is_run_again(pool, tmp_path):
    assert await pool.run(modules.be_killed, tmp_path / "runs", 2) == "done"


async def test_a_job_that_kills_every_worker_is_given_up(pool, tmp_path):
    with pytest.raises(TooHeavy):
        await pool.run(modules.be_killed, tmp_path / "runs", 99)
    assert (tmp_path / "runs").read_text() == "..."
    assert await pool.run(abs, -1) == 1


async def test_a_job_that_ran_out_of_time_is_not_run_again(pool, tmp_path):
    with pytest.raises(TooHeavy):
        await pool.run(modules.spin_for_ever, tmp_path / "runs")
    assert (tmp_path / "runs").read_text() == "."


def test_no_file_in_the_working_folder_is_taken_for_a_module(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    for name in ("core", "adapters", "sympy", "multiprocessing", "random"):
        (tmp_path / f"{name}.py").write_text(f"open('{name}.ran', 'w').close()")
    done = subprocess.run([COMMAND, "calc", "6*7"], cwd=tmp_path, capture_output=True, text=True)
    assert not list(tmp_path.glob("*.ran"))
    assert done.stdout == "42\n"


PARENT = """
import asyncio
from adapters.pool import ProcessPool

async def main():
    async with ProcessPool(workers=2, time_limit=0.5) as pool:
        heavy = asyncio.create_task(pool.run(pow, 9, 9**10))
        await asyncio.sleep(0.1)
        print("busy", flush=True)
        await asyncio.sleep(60)

asyncio.run(main())
"""


def test_killing_the_parent_leaves_no_orphan():
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        assert parent.stdout.readline() == b"busy\n"
        parent.kill()
        # Every descendant holds this pipe, so it closes only when the last has gone.
        assert parent.communicate(timeout=20)[0] == b""


async def test_a_pool_that_is_not_the_first_still_gets_its_modules(pool):
    assert not await pool.run(modules.is_loaded, "tabnanny")
    async with ProcessPool(workers=1, preload=["tabnanny"]) as later:
        assert await later.run(modules.is_loaded, "tabnanny")
