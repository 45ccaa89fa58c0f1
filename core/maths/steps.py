"""The first wrong line of a student's work."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from core.maths.agreement import agree, units_in
from core.maths.arithmetic import less
from core.maths.chains import Working
from core.maths.compare import compare, equivalent
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, Evaluator, free_symbols
from core.maths.narrowing import Narrowing, is_equation, stated_values, within
from core.maths.normalise import normalise
from core.maths.phrases import says
from core.maths.prose import Fragment, find_maths
from core.maths.shapes import is_stated_value
from core.maths.solutions import holds
from core.maths.systems import solve_system
from core.maths.tree import (
    Group,
    Interval,
    Node,
    Number,
    Operation,
    Relation,
    Sign,
    Symbol,
    Unit,
    walk,
)
from core.maths.verdict import Verdict
from core.maths.worksheet import DoesNotFollow, Place, Worksheet

# Statements past this many are not checked.
MAX_STATEMENTS = 120
SQUARES_OF_PYTHAGORAS = 3


def first_wrong_line(work: str, above: str = "") -> int | None:
    """Counted from 1. `above` is taken as true, and a line that cannot be read is not wrong."""
    try:
        page = _Page.of(work, above)
    except MathsError:
        return None
    working = Working(Worksheet(page.units))
    for index, fragment in enumerate(page.fragments):
        try:
            working = page.read(working, index)
        except DoesNotFollow:
            if fragment.line > 0 and not _is_supposed(fragment):
                return min([fragment.line, *page.abandoned_cases(working.sheet, fragment)])
            working = Working(working.sheet.without(free_symbols(fragment.node)))
            with suppress(DoesNotFollow):
                working = page.read(working, index)
    return min((*page.lost_roots(working.sheet), *page.kept_roots(working.sheet)), default=None)


def follows(above: Node, line: Node) -> bool:
    """Whether `line` is a valid next step that still says something about the unknowns."""
    letters = free_symbols(line)
    if not isinstance(above, Relation | Group):
        steps = line.terms if isinstance(line, Relation) and is_equation(line) else (line,)
        return all(compare(step, above).verdict is Verdict.CORRECT for step in steps)
    relations = [part for part in walk(line) if isinstance(part, Relation)]
    if not relations or not letters or not letters <= free_symbols(above):
        return False
    if any(equivalent(each.terms[0], each.terms[-1]) for each in relations):
        return False
    if len(free_symbols(above)) > 1 and isinstance(above, Relation):
        return equivalent(above, line, positive=is_equation(above))
    if is_equation(above) != is_equation(line):
        return False
    try:
        opening = Place(0, later=[frozenset()])
        working = Working(Worksheet()).stating(above, opening)
        if isinstance(above, Group) and not letters <= {
            *working.sheet.values,
            *working.sheet.unknowns,
        }:
            return _holds_for_system(above, relations)
        sheet = working.stating(line, Place(1)).sheet
    except (DoesNotFollow, MathsError):
        return False
    # One case of several is a step, but not one side of an inequality alone.
    return is_equation(line) or not any(each.lost() for each in sheet.unknowns.values())


def _holds_for_system(system: Group, relations: list[Relation]) -> bool:
    solutions = solve_system([each for each in system.items if isinstance(each, Relation)])
    points = (Evaluator({x: Amount(size) for x, size in each.items()}) for each in solutions)
    return bool(solutions) and all(holds(Group("or", tuple(relations)), point) for point in points)


@dataclass(frozen=True, slots=True)
class _Page:
    """The work as written. Lines above it have numbers up to 0."""

    fragments: Sequence[Fragment]
    lines: dict[int, str]
    units: frozenset[Unit]

    @staticmethod
    def of(work: str, above: str) -> "_Page":
        texts = normalise(above).split("\n") + normalise(work).split("\n")
        shift = normalise(above).count("\n") + 1

        def read(variables: frozenset[str]) -> list[Fragment]:
            earlier = [replace(f, line=f.line - shift) for f in find_maths(above, variables)]
            return [*earlier[-MAX_STATEMENTS:], *find_maths(work, variables)[:MAX_STATEMENTS]]

        fragments = read(frozenset())
        letters = frozenset[str]().union(*(free_symbols(f.node) for f in fragments))
        symbols = {symbol.lower() for unit in _units(fragments) for symbol, _ in unit}
        if symbols and symbols <= letters:
            # Where every supposed unit is also a letter of the work, 3m is algebra.
            fragments = read(letters)
        return _Page(fragments, dict(enumerate(texts, 1 - shift)), _units(fragments))

    def read(self, working: Working, index: int) -> Working:
        """With one more fragment, which is right if any reading of it is."""
        fragment = self.fragments[index]
        if _is_withdrawn(fragment):
            return Working(working.sheet)
        later = [free_symbols(f.node) for f in self.fragments[index + 1 :]]
        roughly = "≈" in self.lines[fragment.line] or says(
            "working.rounds", self.lines[fragment.line]
        )
        place = Place(fragment.line, roughly, [letters for letters in later if letters])
        continues = self._continues(working, index)
        letters = free_symbols(fragment.node)
        for node in (each for each in fragment.readings if free_symbols(each) == letters):
            try:
                if continues:
                    return working.continuing(node, place)
                return working.stating(_as_statement(node, working.sheet), place)
            except MathsError:
                return Working(working.sheet)
            except DoesNotFollow:
                continue
        raise DoesNotFollow

    def _continues(self, working: Working, index: int) -> bool:
        fragment, previous = self.fragments[index], self.fragments[index - 1]
        if working.chain is None:
            return False
        if fragment.continues:
            return not previous.after.strip(".,。") or previous.line < fragment.line
        if not working.chain.is_bare or isinstance(fragment.node, Relation | Group):
            return False
        is_alone = not any(c.isalpha() for c in fragment.before + fragment.after + previous.after)
        is_under = previous.line < fragment.line and not is_stated_value(working.chain.last)
        return is_alone and is_under and not previous.asks and not fragment.asks

    def abandoned_cases(self, sheet: Worksheet, wrong: Fragment) -> Iterator[int]:
        """Lines that lost roots, unless the wrong line is a try at the missing case."""
        for line in self.lost_roots(sheet):
            case = next(f for f in self.fragments if f.line == line)
            if bool(stated_values(case.node)) != bool(stated_values(wrong.node)):
                yield line

    def lost_roots(self, sheet: Worksheet) -> Iterator[int]:
        for narrowing in sheet.unknowns.values():
            with suppress(MathsError):
                if narrowing.lost() and not self._may_drop(narrowing, sheet):
                    yield from (case.line for case in narrowing.cases if case.line > 0)

    def _may_drop(self, narrowing: Narrowing, sheet: Worksheet) -> bool:
        """A root may go for a reason given, and a negative one wherever things are measured."""
        if not is_equation(narrowing.statement):
            return False
        if self._gives_reason(since=narrowing.cases[0].line - 1) or narrowing.cases[0].line < 1:
            return True
        is_measured = (
            bool(self.units)
            or self._gives_reason(since=min(self.lines))
            or any(narrowing.unknown in free_symbols(formula) for formula in sheet.formulas)
            or any(_is_pythagoras(fragment.node) for fragment in self.fragments)
        )
        return is_measured and not any(less(Fraction(0), root.high) for root in narrowing.lost())

    def _gives_reason(self, since: int) -> bool:
        return any(says("working.rejects", text) for n, text in self.lines.items() if n >= since)

    def kept_roots(self, sheet: Worksheet) -> Iterator[int]:
        """The last line, if it still has a root that squaring added."""
        last = self.fragments[-1] if self.fragments else None
        if not last or last.line < 1 or _is_withdrawn(last) or self._gives_reason(last.line + 1):
            return
        for letter in free_symbols(last.node) & sheet.unknowns.keys():
            narrowing = sheet.unknowns[letter]
            if (
                stated_values(last.node)
                and is_equation(last.node)
                and is_equation(narrowing.statement)
            ):
                with suppress(MathsError):
                    if not within(narrowing.solutions_of(last.node, agree), narrowing.true):
                        yield last.line


def _units(fragments: Sequence[Fragment]) -> frozenset[Unit]:
    return frozenset[Unit]().union(*(units_in(fragment.node) for fragment in fragments))


def _as_statement(node: Node, sheet: Worksheet) -> Node:
    """An interval under an inequality is its solution."""
    if isinstance(node, Interval) and len(sheet.unknowns) == 1:
        (narrowing,) = sheet.unknowns.values()
        if not is_equation(narrowing.statement):
            signs: tuple[Sign, Sign] = (
                "≤" if node.includes_low else "<",
                "≤" if node.includes_high else "<",
            )
            return Relation((node.low, Symbol(narrowing.unknown), node.high), signs)
    return node


def _is_withdrawn(fragment: Fragment) -> bool:
    """Ruled out in words, or a division that goes on to its remainder."""
    if says("working.rules-out", fragment.before) or says("working.remainder", fragment.after):
        return True
    return says("working.denies", fragment.after)


def _is_supposed(fragment: Fragment) -> bool:
    """ "When x = 2" and "let x = 2" give the letter a value afresh."""
    cued = says("working.supposes", fragment.before)
    return cued and bool(free_symbols(fragment.node)) and bool(stated_values(fragment.node))


def _is_pythagoras(node: Node) -> bool:
    squares = (p for p in walk(node) if isinstance(p, Operation) and p.operator == "^")
    is_square = [
        p.right == Number(Fraction(2)) and not isinstance(p.left, Operation) for p in squares
    ]
    return sum(is_square) >= SQUARES_OF_PYTHAGORAS
