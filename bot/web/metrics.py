"""The page that Prometheus reads. Its figures are kept in Redis, so they cover every process."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from adapters.store.counting import SECONDS
from adapters.store.store import Store

COUNTERS = {
    "turns": "Turns committed.",
    "model_turns": "Turns in which a model answered.",
    "tokens": "Tokens sent to and received from models.",
    "dead_letters": "Messages given up on.",
}
LABELLED_COUNTERS = {
    "replies": ("layer", "Replies to students."),
    "guard_rejections": ("objection", "Model replies that the guard refused."),
    "failovers": ("model", "Times that a turn gave up on a model."),
}
GAUGES = {
    "queue_depth": "Threads with a message that has had no turn yet.",
    "mirror_backlog": "Threads with turns that staff have not been shown.",
    "needing_staff": "Threads that wait for a TA or are with one.",
}


async def metrics(store: Store, loaded: Mapping[str, object]) -> bytes:
    courses = sorted({*loaded, *await store.courses()})
    return generate_latest(_Totals({course: await store.totals(course) for course in courses}))


@dataclass(frozen=True, slots=True)
class _Totals:
    by_course: Mapping[str, Counter[str]]

    def collect(self) -> Iterator[Metric]:
        for kind, names in ((CounterMetricFamily, COUNTERS), (GaugeMetricFamily, GAUGES)):
            for name, meaning in names.items():
                plain = kind(f"tutorgate_{name}", meaning, labels=["course"])
                for course, totals in self.by_course.items():
                    plain.add_metric([course], totals[name])
                yield plain
        for name, (label, meaning) in LABELLED_COUNTERS.items():
            labelled = CounterMetricFamily(f"tutorgate_{name}", meaning, labels=["course", label])
            for course, totals in self.by_course.items():
                for key in sorted(key for key in totals if key.startswith(f"{name}:")):
                    labelled.add_metric([course, key.partition(":")[2]], totals[key])
            yield labelled
        yield self._latency()

    def _latency(self) -> Metric:
        meaning = "From the start of a turn to its commit."
        latency = HistogramMetricFamily("tutorgate_turn_seconds", meaning, labels=["course"])
        for course, totals in self.by_course.items():
            counts = accumulate(totals[f"within:{bound}"] for bound in SECONDS)
            buckets = list(zip(map(floatToGoString, SECONDS), counts, strict=True))
            latency.add_metric([course], buckets, totals["microseconds"] / 1e6)
        return latency
