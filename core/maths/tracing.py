"""A value, with how much it leans on each number of the problem that it was made from.

The lean of `24/3` is +8 on the 24 and -8 on the 3: make either 1 % larger, and the value moves by
1 % of that. A given with no lean does not matter (`24 × 0`), and two routes with the same leans
still agree when the givens vary, which `2 + 2` and `2 × 2` do not.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache

from mpmath import mp

from core.maths.computing.arithmetic import inexact
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols, without_units
from core.maths.literals import literal, same, size
from core.maths.parsing.names import CALCULUS
from core.maths.rearrange import rearranged
from core.maths.solving.systems import solve_system
from core.maths.tree import (
    Call,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    calls,
    equated,
    rewrite,
    substituted,
)

ROUNDINGS = ("floor", "ceil", "round")
NUDGE = Fraction(1, 10**10)
CANCELLED = 1e-6
ALIKE = 0.02  # leans taken at rounded values differ a little

Point = tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Trace:
    value: float
    leans: Mapping[str, float] = field(default_factory=dict)  # by the given's `name_of`
    leaps: tuple[float, ...] = ()  # numbers taken on trust: constants, and sums done in the head
    strays: tuple[float, ...] = ()  # numbers from nowhere

    def scaled(self, value: float) -> "Trace":
        """The same quantity in another unit, or rounded."""
        factor = value / self.value if self.value else 1
        return replace(self, value=value, leans={g: x * factor for g, x in self.leans.items()})

    def with_leap(self, number: float) -> "Trace":
        return replace(self, leaps=tuple(dict.fromkeys([*self.leaps, number])))

    def settled(self) -> "Trace":
        """A result that has been stated carries one leap forward, however many it took."""
        return replace(self, leaps=self.leaps[:1])

    def varies_like(self, other: "Trace") -> bool:
        """On every given that this one uses."""
        theirs = other.scaled(self.value).leans
        return all(same(lean, theirs.get(given), ALIKE) for given, lean in self.leans.items())


def name_of(given: float) -> str:
    return f"{abs(given):.9g}"


def given(value: float) -> Trace:
    return Trace(value, {name_of(value): value} if value else {})


def mixed(value: float, parts: Iterable[tuple[float, Trace]]) -> Trace:
    """`parts` says how fast the value changes with each thing that it was made from."""
    shares: dict[str, list[float]] = defaultdict(list)
    leaps: dict[float, None] = {}
    strays: dict[float, None] = {}
    for slope, part in parts:
        leaps |= dict.fromkeys(part.leaps)
        strays |= dict.fromkeys(part.strays)
        for name, lean in part.leans.items():
            shares[name].append(slope * lean)
    leans = {
        name: sum(each)
        for name, each in shares.items()
        if abs(sum(each)) > CANCELLED * sum(map(abs, each))
    }
    return Trace(value, leans, tuple(leaps), tuple(strays))


def in_letters(node: Node, whole: Container[Node] = ()) -> tuple[Node, dict[str, Node]]:
    """Its shape, with a new letter for each number and for each part in `whole`."""
    written: dict[str, Node] = {}

    def lettered(part: Node) -> Node | None:
        if not (isinstance(part, Number) or part in whole):
            return None
        written[name := f"#{len(written)}"] = part
        return Symbol(name)

    return rewrite(node, lettered), written


def from_givens(node: Node) -> Trace | None:
    """The trace of a sum whose numbers are all the problem's own."""
    shape, written = in_letters(without_units(node))
    return traced(shape, {name: given(size(number) or 0) for name, number in written.items()})


def traced(formula: Node, letters: Mapping[str, Trace]) -> Trace | None:
    """None if it is not a real number."""
    point = tuple((name, letters[name].value) for name in sorted(free_symbols(formula)))
    if (found := _slopes(formula, point)) is None:
        return None
    value, slopes = found
    return mixed(value, zip(slopes, (letters[name] for name, _ in point), strict=True))


def solved(equations: Sequence[Relation], letters: Mapping[str, Trace]) -> list[dict[str, Trace]]:
    """Each solution of as many equations as there are letters still unknown."""
    match equations:
        case [Relation((Symbol(name), formula))] if free_symbols(formula) <= letters.keys():
            found = traced(formula, letters)
            return [{name: found}] if found and name not in letters else []
    gaps = [Operation("-", *equation.terms) for equation in equations]
    used = frozenset[str]().union(*map(free_symbols, gaps))
    known, unknowns = sorted(used & letters.keys()), sorted(used - letters.keys())
    point = tuple((name, letters[name].value) for name in known)
    solutions = []
    for roots in _roots(tuple(equations), point, tuple(unknowns)):
        rows = [_slopes(gap, point + tuple(zip(unknowns, roots, strict=True))) for gap in gaps]
        rates = mp.ones(len(unknowns), len(known) or 1)  # all that can be said of a double root
        with suppress(ZeroDivisionError, TypeError, ValueError):
            slopes = mp.matrix([row[1] if row else () for row in rows])
            if known:
                rates = -(slopes[:, len(known) :] ** -1) * slopes[:, : len(known)]
        solutions.append(
            {
                name: mixed(root, ((float(rates[n, k]), letters[x]) for k, x in enumerate(known)))
                for n, (name, root) in enumerate(zip(unknowns, roots, strict=True))
            }
        )
    return solutions


@lru_cache(maxsize=256)
def _roots(
    equations: tuple[Relation, ...], point: Point, unknowns: tuple[str, ...]
) -> list[list[float]]:
    values = {name: literal(value) for name, value in point}
    filled = [equated(*(substituted(side, values) for side in each.terms)) for each in equations]
    if len(unknowns) == 1 and (formula := rearranged(filled[0], unknowns[0])):
        return [] if (root := size(formula)) is None else [[root]]
    try:
        return [[float(found[name]) for name in unknowns] for found in solve_system(filled)]
    except (MathsError, OverflowError, TypeError, KeyError):
        return []


@lru_cache(maxsize=4096)
def _slopes(formula: Node, point: Point) -> tuple[float, tuple[float, ...]] | None:
    exact = {name: Fraction(f"{value:.15g}") for name, value in point}
    if calls(CALCULUS, formula):  # too slow to work out again for each number
        value = size(substituted(formula, {name: literal(x) for name, x in point}))
        return None if value is None else (value, tuple(value / (x or 1) for _, x in point))
    if (here := _at(formula, exact)) is None:
        return None
    if calls(ROUNDINGS, formula):  # it leans as it would unrounded
        smooth = _slopes(rewrite(formula, _unrounded), point)
        return smooth and (float(here), smooth[1])
    slopes = []
    for name, number in exact.items():
        step = (number or 1) * NUDGE
        beside = _at(formula, exact | {name: number + step})
        # 6! has no neighbours, and plainly depends on its 6.
        slope = (
            here / inexact(number or NUDGE) if beside is None else (beside - here) / inexact(step)
        )
        slopes.append(float(slope))
    return float(here), tuple(slopes)


def _unrounded(part: Node) -> Node | None:
    return part.arguments[0] if isinstance(part, Call) and part.function in ROUNDINGS else None


def _at(formula: Node, point: Mapping[str, Fraction]) -> "mp.mpf | None":
    try:
        value = evaluate(formula, {name: Amount(number) for name, number in point.items()})
    except MathsError:
        return None
    number = inexact(value.size) if isinstance(value, Amount) else None
    return number if isinstance(number, mp.mpf) and abs(number) < 1e300 else None
