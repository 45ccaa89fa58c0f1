"""Follows the solutions of one unknown from line to line: cases, lost roots and extra ones."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from core.maths.comparing.sampling import equivalent
from core.maths.computing.arithmetic import Size, is_complex, less, same
from core.maths.computing.values import scalar
from core.maths.evaluate import branches, evaluate, free_symbols, without_units
from core.maths.solving.solutions import Stretch, differences, same_set, solution_set
from core.maths.solving.zeros import Zeros
from core.maths.tree import (
    TWO,
    Call,
    Constant,
    Group,
    Interval,
    Node,
    Operation,
    Relation,
    Symbol,
    calls,
    is_equality,
    walk,
)
from core.maths.working.agreement import DRIFT, has_rounded_value, is_near, literal

Solutions = tuple[Stretch, ...]
Agrees = Callable[[Node, Node], bool]


@dataclass(frozen=True, slots=True)
class Case:
    """A line that holds only part of the story, and needs others beside it."""

    line: int
    statement: Node
    solutions: Solutions


@dataclass(frozen=True, slots=True)
class Narrowing:
    unknown: str
    statement: Node  # the last that held every solution
    true: Solutions  # of the opening statement
    allowed: Solutions  # with any roots that squaring or clearing fractions has added
    cases: tuple[Case, ...] = ()
    conditions: tuple[Node, ...] = ()  # such as x > 0, under which every line is read
    is_opening: bool = True  # no line has followed from the first yet

    @staticmethod
    def opened_by(statement: Node, unknown: str) -> "Narrowing":
        true = allowed = solution_set(without_units(statement), unknown)
        if is_equation(statement) and calls({"abs"}, statement):
            # Either sign may be tried, whether or not it leads to a root.
            zeros = Zeros(unknown, {})
            points = (p for gap in differences(statement) for p in zeros.critical(gap))
            allowed += tuple(Stretch(point, point) for point in points)
        return Narrowing(unknown, statement, true, allowed)

    def after(self, statement: Node, line: int, agrees: Agrees) -> "Narrowing | None":
        """None if the statement does not follow."""
        found = self.solutions_of(statement, agrees)
        has_all, has_no_more = within(self.true, found), within(found, self.allowed)
        if has_all and has_no_more and (not self.lost() or within(self.allowed, found)):
            return (
                self
                if self.lost()
                else replace(self, statement=statement, cases=(), is_opening=False)
            )
        if has_all and not has_no_more and is_equation(statement):
            if not self._may_add_roots(statement):
                return None
            return replace(self, statement=statement, allowed=found)
        if has_all or (found and has_no_more):
            return replace(self, cases=(*self.cases, Case(line, statement, found)))
        return None

    def given(self, condition: Node) -> "Narrowing":
        """With only the roots that meet a condition such as x > 0."""
        region = solution_set(without_units(condition), self.unknown)
        return replace(self, true=tuple(root for root in self.true if within([root], region)))

    def under(self, condition: Node) -> "Narrowing":
        """An inequality that is to be solved only where a condition holds."""
        narrowed = replace(self, conditions=(condition,))
        true = narrowed._solved(self.statement)
        return replace(narrowed, true=true, allowed=true)

    def _solved(self, *statements: Node) -> Solutions:
        together = (*statements, *self.conditions)
        statement = together[0] if len(together) == 1 else Group("list", together)
        return solution_set(without_units(statement), self.unknown)

    def lost(self) -> Solutions:
        """The solutions that the cases so far leave out, or fail to close in on."""
        if not self.cases:
            return ()
        wider = [case.statement for case in self.cases if not within(case.solutions, self.allowed)]
        if wider:
            together = self._solved(*wider)
            return () if same_set(together, self.true) else together
        covered = [stretch for case in self.cases for stretch in case.solutions]
        return tuple(stretch for stretch in self.true if not within([stretch], covered))

    def solutions_of(self, statement: Node, agrees: Agrees) -> Solutions:
        """With each rounded value taken for the solution that it stands for."""
        exact = [end for stretch in self.allowed for end in (stretch.low, stretch.high)]
        written = {scalar(evaluate(without_units(v))).size: v for v in stated_values(statement)}
        if written and all(map(is_complex, written)) and Constant("i") not in walk(statement):
            return ()

        def unrounded(size: Size) -> Size:
            if any(same(size, end) for end in exact):
                return size
            for value in (v for each, v in written.items() if same(each, size)):
                return next((end for end in exact if agrees(literal(end), value)), size)
            near = (end for end in exact if is_near(end, size, DRIFT))
            return next(near, size) if has_rounded_value(statement) else size

        found = self._solved(statement)
        return tuple(replace(s, low=unrounded(s.low), high=unrounded(s.high)) for s in found)

    def _may_add_roots(self, statement: Node) -> bool:
        above = self.statement
        if any(_restricts(part) for part in walk(above)):
            return True
        if not (isinstance(above, Relation) and isinstance(statement, Relation)):
            return False
        squares = tuple(Operation("^", side, TWO) for side in above.terms)
        return all(map(equivalent, squares, statement.terms))


def is_equation(statement: Node) -> bool:
    parts = [part for part in walk(statement) if isinstance(part, Relation | Interval)]
    return bool(parts) and all(map(is_equality, parts))


def stated_values(statement: Node) -> list[Node]:
    """The values in `x = 2 or x = 3`, `x = ±3` or `1 < x < 4`. Unsolved statements have none."""
    match statement:
        case Group(_, items):
            return [value for item in items for value in stated_values(item)]
        case Relation(sides):
            closed = [side for side in sides if not free_symbols(side)]
            is_solved = all(side in closed or isinstance(side, Symbol) for side in sides)
            return [value for side in closed for value in branches(side)] if is_solved else []
        case Interval():
            return []
    return [] if free_symbols(statement) else list(branches(statement))


def within(inner: Iterable[Stretch], outer: Sequence[Stretch]) -> bool:
    return all(any(_inside(a, b) for b in outer) for a in inner)


def _inside(a: Stretch, b: Stretch) -> bool:
    starts = less(b.low, a.low) or (same(a.low, b.low) and b.includes_low >= a.includes_low)
    ends = less(a.high, b.high) or (same(a.high, b.high) and b.includes_high >= a.includes_high)
    return starts and ends


def _restricts(part: Node) -> bool:
    """Whether this limits the values that the unknown can take, until it is undone."""
    match part:
        case Call() | Operation("^", _, Operation("/")):
            return bool(free_symbols(part))
        case Operation("/", _, below):
            return bool(free_symbols(below))
    return False
