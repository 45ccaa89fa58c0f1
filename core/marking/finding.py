"""What following one line finds, and when a trace is firm enough to say where the line leads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from core.goals.goal import Bearing
from core.marking.ledger import Ledger
from core.marking.sources import LARGEST_COUNT, Numbers
from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import face_value, same
from core.maths.shapes import is_numeral, is_stated_value, is_sum
from core.maths.tracing import Trace, in_letters
from core.maths.tree import (
    Negation,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    children,
    rewrite,
    walk,
)
from core.problems.plan import Plan

MAX_TRACES = 4
EVERYDAY_POWERS = (0.5, 2, 3)


@dataclass(frozen=True, slots=True)
class Finding:
    ledger: Ledger  # with the line in it
    step: Bearing | None = None  # if the goal could tell what the line is
    work: Node | None = None  # the sum, formula or equation, without its result
    results: tuple[Node, ...] = ()  # the values that it states
    letter: str = ""  # that they are for
    traces: tuple[Trace, ...] = ()  # what it comes to, in each way that it may have been built
    firm: tuple[Trace, ...] = ()  # those of them that may show whether it hits the answer
    is_false: bool = False  # in itself, or by the student's own earlier line
    is_shown: bool = False  # a value with no sum, which they showed how they came by
    is_known: bool = False  # its sum leads back to a given or an earlier result
    is_redone: bool = False  # they wrote its sum before, as when they mend a slip
    is_given: bool = False
    skips: bool = False  # one of its numbers was never written down as a result
    is_true: bool = False  # of the problem, though it has no one value

    @property
    def is_bare(self) -> bool:
        return not (self.work or self.is_shown or self.firm)

    @property
    def is_stray(self) -> bool:
        """It holds a number from nowhere."""
        if self.work:
            return (self.skips and not self.firm) or all(
                t.strays for t in self.traces or [Trace(0)]
            )
        return not any(not trace.strays or self.is_shown for trace in self.traces)


def is_firm(trace: Trace, plan: Plan) -> bool:
    """It rests on more givens than it takes on trust, or on all of them."""
    used, leaps = len(trace.leans), len(trace.leaps)
    uses_all = plan.needed <= trace.leans.keys()
    is_circular = any(same(leap, trace.value) and leap > LARGEST_COUNT for leap in trace.leaps)
    return (
        used > 0
        and not (trace.strays or is_circular)
        and (leaps < used or (uses_all and leaps <= used + 1))
    )


def best(traces: Iterable[Trace], plan: Plan) -> tuple[Trace, ...]:
    """The few that are worth keeping: the plainest, then the firmest."""
    first_of: dict[str, Trace] = {}
    for trace in traces:
        first_of.setdefault(repr((trace.leans, trace.strays)), trace)
    distinct = list(first_of.values())
    ranked = sorted(
        distinct[1:],
        key=lambda t: (not is_firm(t, plan), len(t.strays), len(t.leaps) - len(t.leans)),
    )
    return (*distinct[:1], *ranked)[:MAX_TRACES]


def ways_to_build(node: Node, numbers: Numbers) -> tuple[Node, Iterator[dict[str, Trace]]]:
    """Its shape in letters, and the ways to account for the numbers that they stand for.

    The first way takes the plainest account of each number. Each other way changes one.
    """
    node = rewrite(without_units(node), lambda part: _by_their_fraction(part, numbers))
    wholes = [part for part in walk(node) if part != node and _is_one_number(part, numbers)]
    shape, written = in_letters(node, wholes)
    added, powers = _added(shape), _powers(shape)
    is_quotient = isinstance(node, Operation) and node.operator == "/"
    total = None if is_quotient and numbers.givens(children(node)[0]) else face_value(node)  # 25/5
    has_footing = bool(free_symbols(node)) or any(map(numbers.has, written.values()))
    was_guessed = any(same(total, guess) for guess in numbers.ledger.guesses)
    options = {}
    for name, number in written.items():
        ways, value = (
            numbers.ways_to(number, is_added=name in added, total=total),
            face_value(number),
        )
        if name in powers and value in EVERYDAY_POWERS:
            ways = [Trace(value), *(way for way in ways if way.leans)]
        elif name in added and not has_footing:  # 77 + 1 is a guess, whatever 77 might be
            ways = [way for way in ways if way.leans and not was_guessed]
            ways = ways or [Trace(value or 0, strays=(value or 0,))]
        options[name] = ways
    return shape, _one_change_each(options)


def _one_change_each(options: Mapping[str, list[Trace]]) -> Iterator[dict[str, Trace]]:
    yield (plainest := {name: ways[0] for name, ways in options.items()})
    yield {name: max(ways, key=lambda way: len(way.leans)) for name, ways in options.items()}
    for name, ways in options.items():
        yield from (plainest | {name: way} for way in ways[1:])


def _by_their_fraction(part: Node, numbers: Numbers) -> Node | None:
    """96 × 3/4 is 96 times the three quarters that they have."""
    match part:
        case Operation("/", Operation("*", whole, Number() as top), Number() as bottom):
            fraction = Operation("/", top, bottom)
            return Operation("*", whole, fraction) if _is_one_number(fraction, numbers) else None
    return None


def _is_one_number(part: Node, numbers: Numbers) -> bool:
    """The 21/4 that was 5¼ is one number, though its 21 is from nowhere."""
    if isinstance(part, Number | Negation) or not (is_numeral(part) or is_stated_value(part)):
        return False
    inside = [each for each in walk(part) if isinstance(each, Number)]
    is_own_sum = all(numbers.own(n, bare=False) or numbers.givens(n) for n in inside)
    return not is_own_sum and numbers.has(part)


def _added(shape: Node) -> set[str]:
    sides = (
        side.operand if isinstance(side, Negation) else side
        for part in walk(shape)
        if is_sum(part) or isinstance(part, Relation)
        for side in children(part)
    )
    return {side.name for side in sides if isinstance(side, Symbol)}


def _powers(shape: Node) -> set[str]:
    powers = (p.right for p in walk(shape) if isinstance(p, Operation) and p.operator == "^")
    return {power.name for power in powers if isinstance(power, Symbol)}
