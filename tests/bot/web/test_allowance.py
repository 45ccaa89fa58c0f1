"""Threads cannot be opened without end, and a whole school is never refused."""

from functools import partial

import pytest
from fastapi import Request

from adapters.courses.library import Library
from bot.web import allowance, app
from bot.web.allowance import THREADS_A_DAY, THREADS_A_MINUTE, Allowance
from bot.web.refusal import HttpRefusal
from tests.bot.web.site import open_site, refusal
from tests.standins.echo_tutor import EchoTutor

SCHOOL, HOME = (Request({"type": "http", "client": (name, 1)}) for name in ("school", "home"))


def wait_asked_for(spend, *arguments):
    with pytest.raises(HttpRefusal) as refused:
        spend(*arguments)
    return int(refused.value.response.headers["retry-after"])


def test_an_address_is_refused_until_its_minute_or_day_ends_and_others_are_not():
    now = 15
    spend = Allowance(lambda: now).spend
    for _ in range(2 * 1500):
        spend(SCHOOL)
    assert wait_asked_for(spend, SCHOOL) == 45
    spend(HOME)

    now = 60
    for _ in range(THREADS_A_DAY - THREADS_A_MINUTE):
        now += 1
        spend(SCHOOL)
    assert wait_asked_for(spend, SCHOOL) == 24 * 3600 - now
    now = 24 * 3600
    spend(SCHOOL)


async def test_both_routes_count_a_history_once_and_an_open_thread_goes_on(monkeypatch):
    monkeypatch.setattr(allowance, "THREADS_A_MINUTE", 2)
    monkeypatch.setattr(app, "Allowance", partial(Allowance, lambda: 0))
    history = [{"role": role, "parts": [{"text": "hi"}]} for role in 2 * ["user", "model"]]
    async with open_site(Library.open(None), EchoTutor()) as site:
        thread = (await site.post("/api/threads", json={})).json()["thread_id"]
        assert (await site.post("/api/chat", json={"message": "a", "history": history})).is_success
        for route in ("/api/chat", "/api/threads"):
            refused = await site.post(route, json={"message": "a"})
            assert refusal(refused) == (429, "too_many_threads")
        assert (await site.post("/api/chat", json={"message": "a", "thread_id": thread})).is_success
