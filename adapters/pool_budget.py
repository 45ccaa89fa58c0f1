"""A limit on the processor time of a piece of work's jobs together. The pool limits each alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf


class OverBudget(Exception):
    """Not a `TooHeavy`, which a caller may take for one job's fault and carry on."""


@dataclass(slots=True)
class Budget:
    seconds: float  # that are left


_budget: ContextVar[Budget] = ContextVar("budget")


@contextmanager
def budget_of(seconds: float) -> Iterator[None]:
    """Once jobs run from within have used this much, the next raises `OverBudget`."""
    token = _budget.set(Budget(seconds))
    try:
        yield
    finally:
        _budget.reset(token)


def current_budget() -> Budget:
    return _budget.get(Budget(inf))
