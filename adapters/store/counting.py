"""What a turn adds to its course's running totals. A total's name may end in `:label`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from core.messages import Reply
from core.thread import Turn

SECONDS = (0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, inf)  # the bounds for a turn's time

_failovers: ContextVar[Counter[str]] = ContextVar("failovers")


def counts_of(turn: Turn, seconds: float) -> Counter[str]:
    counts = Counter(turns=1, tokens=turn.tokens, microseconds=round(1e6 * seconds))
    counts[f"within:{SECONDS[bisect_left(SECONDS, seconds)]}"] = 1
    counts.update(f"replies:{item.layer}" for item in turn.outgoing if isinstance(item, Reply))
    for event in turn.audit:
        if event.event_type == "guard_rejection":
            counts[f"guard_rejections:{event.details['objection']}"] += 1
        elif event.event_type == "model_response":
            counts["model_turns"] = 1
    return counts


@contextmanager
def counting_failovers() -> Iterator[Counter[str]]:
    token = _failovers.set(counts := Counter[str]())
    try:
        yield counts
    finally:
        _failovers.reset(token)


def count_failover(model: str, trouble: object) -> None:
    """Against the turn under way, if there is one."""
    _failovers.get(Counter())[f"failovers:{model}"] += 1
