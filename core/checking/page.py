"""A student's work, followed statement by statement: what it may leave out, and what not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from core.maths.computing.arithmetic import less
from core.maths.computing.units import units_in
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, Evaluator, branches, free_symbols
from core.maths.shapes import is_stated_value
from core.maths.solving.solutions import holds, same_set, solution_set
from core.maths.tree import (
    EMPTY_SET,
    TWO,
    Group,
    Interval,
    Node,
    Operation,
    Relation,
    Symbol,
    Unit,
    children,
    equated,
    every,
    is_literal,
)
from core.maths.working.agreement import agree
from core.maths.working.chains import Working
from core.maths.working.narrowing import Narrowing, is_equation, stated_values, within
from core.maths.working.worksheet import DoesNotFollow, Place, Worksheet
from core.reading.working import Statement, read_work

SQUARES_OF_PYTHAGORAS = 3


@dataclass(frozen=True, slots=True)
class Page:
    """The work as written. Lines above it have numbers up to 0."""

    statements: Sequence[Statement]
    reasons: Sequence[int]  # the lines that give one for leaving a root out
    units: frozenset[Unit]

    @staticmethod
    def of(text: str, above: str) -> "Page":
        work = read_work(text, above)
        letters = frozenset[str]().union(*(free_symbols(s.node) for s in work.statements))
        symbols = {symbol.lower() for unit in _units(work.statements) for symbol, _ in unit}
        if symbols and symbols <= letters:
            # Where every supposed unit is also a letter of the work, 3m is algebra.
            work = read_work(text, above, letters)
        return Page(work.statements, work.reasons, _units(work.statements))

    def read(self, working: Working, index: int) -> Working:
        """With one more statement, which is right if any reading of it is."""
        statement = self.statements[index]
        if statement.is_withdrawn or self._is_dead_end(index):
            return Working(working.sheet)
        if statement.is_in_words:
            if self._concludes_wrongly(working.sheet, statement):
                raise DoesNotFollow
            return Working(working.sheet)
        later = [free_symbols(s.node) for s in self.statements[index + 1 :]]
        place = Place(statement.line, statement.is_rough, [letters for letters in later if letters])
        continues = self._continues(working, statement)
        letters = free_symbols(statement.node)
        for node in (each for each in statement.readings if free_symbols(each) == letters):
            try:
                if continues:
                    return working.continuing(node, place)
                if working.chain and _is_other_case(working, statement):
                    node = equated(working.chain.head, node)
                elif self._is_plain_answer(statement) and len(working.sheet.unknowns) == 1:
                    node = equated(Symbol(min(working.sheet.unknowns)), node)
                return working.stating(_as_solution(node, working.sheet), place)
            except MathsError:
                return Working(working.sheet)
            except DoesNotFollow:
                continue
        raise DoesNotFollow

    def _concludes_wrongly(self, sheet: Worksheet, claim: Statement) -> bool:
        """A closing "no solution" speaks of the whole problem, unless of a case or for a reason."""
        opening, letters = self.statements[0].node, {free_symbols(s.node) for s in self.statements}
        unknowns = free_symbols(opening)
        if len(unknowns) != 1 or not isinstance(opening, Relation) or len(letters) > 2:
            return False
        has_cases = any(narrowing.cases for narrowing in sheet.unknowns.values())
        is_alone = claim is self.statements[-1] and self.statements[-2].line < claim.line
        if has_cases or self._gives_reason(since=1) or not is_alone:
            return False
        with suppress(MathsError):
            return not same_set(*(solution_set(n, min(unknowns)) for n in (opening, claim.node)))
        return False

    def _is_dead_end(self, index: int) -> bool:
        """A case that nothing satisfies: the "or x² = -4" of a quartic, or "1 = 5, no solution"."""
        statement, *following = self.statements[index : index + 2]
        is_noted = any(each.node == EMPTY_SET for each in following)
        letters = free_symbols(statement.node)
        if (
            not (is_noted or statement.is_case)
            or not is_equation(statement.node)
            or len(letters) > 1
        ):
            return False
        if not letters:
            return is_noted and all(map(is_literal, children(statement.node)))
        if following and not statement.is_case and following[0].line > statement.line:
            return False
        with suppress(MathsError):
            return index > 0 and not solution_set(statement.node, min(letters))
        return False

    def _continues(self, working: Working, statement: Statement) -> bool:
        chain = working.chain
        if chain is None or statement.continues or not chain.is_bare:
            return chain is not None and statement.continues
        if self._is_plain_answer(statement):
            return not is_stated_value(chain.head)
        is_expression = not isinstance(statement.node, Relation | Group)
        return statement.is_under and is_expression and not is_stated_value(chain.last)

    def _is_plain_answer(self, statement: Statement) -> bool:
        return statement.is_answer and is_stated_value(statement.node) and not self.units

    def abandoned_cases(self, sheet: Worksheet, wrong: Statement) -> Iterator[int]:
        """Lines that lost roots, unless the wrong line is a try at the missing case."""
        for line in self.lost_roots(sheet):
            case = next(s for s in self.statements if s.line == line)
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
        opening = next(s.node for s in self.statements if narrowing.unknown in free_symbols(s.node))
        if (
            isinstance(opening, Relation)
            and is_equation(opening)
            and free_symbols(opening) == {narrowing.unknown}
        ):
            # The opening equation may have been too hard to solve, yet can still test a root.
            points = ({narrowing.unknown: Amount(root.low)} for root in narrowing.lost())
            if not any(holds(opening, Evaluator(point, real=True)) for point in points):
                return len(branches(opening)) == 1
        is_measured = (
            bool(self.units)
            or bool(self.reasons)
            or any(narrowing.unknown in free_symbols(formula) for formula in sheet.formulas)
            or any(_is_pythagoras(statement.node) for statement in self.statements)
        )
        return is_measured and not any(less(Fraction(0), root.high) for root in narrowing.lost())

    def _gives_reason(self, since: int) -> bool:
        return any(line >= since for line in self.reasons)

    def kept_roots(self, sheet: Worksheet) -> Iterator[int]:
        """The last line, if it still has a root that squaring added."""
        last = self.statements[-1] if self.statements else None
        if not last or last.line < 1 or last.is_withdrawn or self._gives_reason(last.line + 1):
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


def _units(statements: Sequence[Statement]) -> frozenset[Unit]:
    return frozenset[Unit]().union(*(units_in(statement.node) for statement in statements))


def _as_solution(node: Node, sheet: Worksheet) -> Node:
    """An interval under an inequality is its solution."""
    if isinstance(node, Interval) and len(sheet.unknowns) == 1:
        (narrowing,) = sheet.unknowns.values()
        if not is_equation(narrowing.statement):
            return node.around(Symbol(narrowing.unknown))
    return node


def _is_other_case(working: Working, statement: Statement) -> bool:
    """The -3 of "x - 1 = 3 or -3" is a second right side, while a root is still missing."""
    is_value = not isinstance(statement.node, Relation) and not free_symbols(statement.node)
    roots = working.sheet.unknowns.values()
    return statement.is_listed and is_value and any(each.lost() for each in roots)


def _is_pythagoras(node: Node) -> bool:
    squares = (p.left for p in every(Operation, node) if p.operator == "^" and p.right == TWO)
    return sum(not isinstance(base, Operation) for base in squares) >= SQUARES_OF_PYTHAGORAS
