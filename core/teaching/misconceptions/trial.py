"""The one mechanism: apply each faulty rule to a line, and see which gives the next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from core.maths.tree import Constant, Node, calls, walk
from core.teaching.misconceptions.likeness import reads_as
from core.teaching.misconceptions.patterns import outcomes, throughout
from core.teaching.misconceptions.plain import plain
from core.teaching.misconceptions.shape import Shape
from core.teaching.misconceptions.table import Reach, is_broad, rules, undoings

MAX_NODES = 45
MAX_PLACES = 160
MAX_OUTCOMES = 500
SLOW = ("limit", "summation")


@dataclass(frozen=True, slots=True)
class Trial:
    start: Node
    ends: Sequence[Node]  # any of which will do
    scopes: tuple[Reach, ...]
    is_undone: bool = False  # the rules are run backwards
    is_like: Callable[[Node, Node], bool] = reads_as

    def kinds(self) -> set[str]:
        """The misconceptions that lead from the start to an end."""
        start, ends = plain(self.start), [plain(end) for end in self.ends]
        if any(map(_is_out_of_reach, (start, *ends))) or any(
            self.is_like(start, end) for end in ends
        ):
            return set()
        made = _made_from(start, self.scopes, self.is_undone)
        return {kind for kind, node in made if any(self.is_like(node, end) for end in ends)}


def kind_shown(rounds: Iterable[Sequence[Trial]]) -> str | None:
    """The first round in which anything fits decides. If rivals fit, none is named."""
    for trials in rounds:
        if kinds := set[str]().union(*(trial.kinds() for trial in trials)):
            kind, *rivals = {kind for kind in kinds if not is_broad(kind)} or kinds
            return None if rivals else kind
    return None


def _is_out_of_reach(node: Node) -> bool:
    parts = list(walk(node))
    return len(parts) > MAX_NODES or Constant("i") in parts or bool(calls(SLOW, node))


@lru_cache(maxsize=16)
def _made_from(start: Node, scopes: tuple[Reach, ...], is_undone: bool) -> set[tuple[str, Node]]:
    """Where the ways are too many, one of them would fit by chance."""
    made = list(islice(_applied(Shape(start), scopes, is_undone), MAX_OUTCOMES + 1))
    return set(made) if len(made) <= MAX_OUTCOMES else set()


def _applied(whole: Shape, scopes: Sequence[Reach], is_undone: bool) -> Iterator[tuple[str, Node]]:
    """At one place, or at every place: whoever half expands one bracket does so to the next."""
    places = list(islice(whole.places(), MAX_PLACES))
    for rule in (rule for scope in scopes for rule in (undoings if is_undone else rules)(scope)):
        made = {put(x) for part, put in places for x in outcomes(rule.pattern, rule.outcome, part)}
        if len(made) > 1:
            made.add(throughout(rule.pattern, rule.outcome, whole))
        yield from ((rule.kind, node) for node in made)
