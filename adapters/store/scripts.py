"""Each change that must be whole is one script in `lua/`."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from typing import Any

Script = Callable[..., Awaitable[Any]]  # given a list of keys and a list of arguments


def script(redis: Any, name: str) -> Script:
    registered: Script = redis.register_script(_source(name))
    return registered


@cache
def _source(name: str) -> str:
    return (files("adapters.store") / "lua" / f"{name}.lua").read_text("utf-8")
