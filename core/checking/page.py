"""A student's work as written: which maths is asserted, and what the words around it excuse."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from core.maths.computing.arithmetic import less
from core.maths.computing.units import units_in
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, Evaluator, branches, free_symbols
from core.maths.parsing.normalise import normalise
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
from core.phrases import says
from core.reading.prose import SETS_IN_WORDS, Fragment, find_maths

# Work past these limits is not checked.
MAX_LENGTH = 8000
MAX_STATEMENTS = 120
SQUARES_OF_PYTHAGORAS = 3
# What is left beside a fragment when only part of an expression could be read.
_CUT_BEFORE = re.compile(r"[*×/^_\]]$")
_CUT_AFTER = re.compile(r"[\]_^]")


@dataclass(frozen=True, slots=True)
class Page:
    """The work as written. Lines above it have numbers up to 0."""

    fragments: Sequence[Fragment]
    lines: dict[int, str]
    units: frozenset[Unit]

    @staticmethod
    def of(work: str, above: str) -> "Page":
        work, above = _whole_lines(work), _whole_lines(above)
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
        lines = dict(enumerate(texts, 1 - shift))
        return Page(fragments, lines, _units(fragments))

    def read(self, working: Working, index: int) -> Working:
        """With one more fragment, which is right if any reading of it is."""
        fragment = self.fragments[index]
        if _is_withdrawn(fragment) or self._is_dead_end(index):
            return Working(working.sheet)
        if fragment.text in SETS_IN_WORDS:
            if self._concludes_wrongly(working.sheet, fragment):
                raise DoesNotFollow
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
                if working.chain and _is_other_case(working, fragment):
                    node = equated(working.chain.head, node)
                elif self._is_plain_answer(fragment) and len(working.sheet.unknowns) == 1:
                    node = equated(Symbol(min(working.sheet.unknowns)), node)
                return working.stating(_as_statement(node, working.sheet), place)
            except MathsError:
                return Working(working.sheet)
            except DoesNotFollow:
                continue
        raise DoesNotFollow

    def _concludes_wrongly(self, sheet: Worksheet, claim: Fragment) -> bool:
        """A closing "no solution" speaks of the whole problem, unless of a case or for a reason."""
        opening, letters = self.fragments[0].node, {free_symbols(f.node) for f in self.fragments}
        unknowns = free_symbols(opening)
        if len(unknowns) != 1 or not isinstance(opening, Relation) or len(letters) > 2:
            return False
        has_cases = any(narrowing.cases for narrowing in sheet.unknowns.values())
        is_alone = claim is self.fragments[-1] and self.fragments[-2].line < claim.line
        if has_cases or self._gives_reason(since=1) or not is_alone:
            return False
        with suppress(MathsError):
            return not same_set(*(solution_set(n, min(unknowns)) for n in (opening, claim.node)))
        return False

    def _is_dead_end(self, index: int) -> bool:
        """A case that nothing satisfies: the "or x² = -4" of a quartic, or "1 = 5, no solution"."""
        fragment, *following = self.fragments[index : index + 2]
        is_noted = any(each.node == EMPTY_SET for each in following)
        is_case = says("working.or", fragment.before) or says("working.or", fragment.after)
        letters = free_symbols(fragment.node)
        if not (is_noted or is_case) or not is_equation(fragment.node) or len(letters) > 1:
            return False
        if not letters:
            return is_noted and all(map(is_literal, children(fragment.node)))
        if following and not is_case and following[0].line > fragment.line:
            return False
        with suppress(MathsError):
            return index > 0 and not solution_set(fragment.node, min(letters))
        return False

    def _continues(self, working: Working, index: int) -> bool:
        fragment, previous = self.fragments[index], self.fragments[index - 1]
        if working.chain is None:
            return False
        if fragment.continues:
            if says("working.supposes", previous.before) and previous.line < fragment.line:
                return False
            return not previous.after.strip(".,。") or previous.line < fragment.line
        if working.chain.is_bare and self._is_plain_answer(fragment):
            return not is_stated_value(working.chain.head)
        if not working.chain.is_bare or isinstance(fragment.node, Relation | Group):
            return False
        is_alone = not any(c.isalpha() for c in fragment.before + fragment.after + previous.after)
        is_under = previous.line < fragment.line and not is_stated_value(working.chain.last)
        return is_alone and is_under and not previous.asks and not fragment.asks

    def _is_plain_answer(self, fragment: Fragment) -> bool:
        """The closing "the answer is 5" of work that has no story to make it anything else."""
        *others, last = self.fragments
        if fragment is not last or not says("working.answer", last.before) or self.units:
            return False
        has_story = any(c.isalpha() for f in others for c in f.before + f.after)
        has_prose = len({f.line for f in self.fragments}) < sum(map(bool, self.lines.values()))
        return is_stated_value(last.node) and not (
            has_story or has_prose or last.after.strip(".。!")
        )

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
        opening = next(f.node for f in self.fragments if narrowing.unknown in free_symbols(f.node))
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


def _whole_lines(text: str) -> str:
    return text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH].rpartition("\n")[0]


def _units(fragments: Sequence[Fragment]) -> frozenset[Unit]:
    return frozenset[Unit]().union(*(units_in(fragment.node) for fragment in fragments))


def _as_statement(node: Node, sheet: Worksheet) -> Node:
    """An interval under an inequality is its solution."""
    if isinstance(node, Interval) and len(sheet.unknowns) == 1:
        (narrowing,) = sheet.unknowns.values()
        if not is_equation(narrowing.statement):
            return node.around(Symbol(narrowing.unknown))
    return node


def _is_other_case(working: Working, fragment: Fragment) -> bool:
    """The -3 of "x - 1 = 3 or -3" is a second right side, while a root is still missing."""
    is_listed = fragment.before == "," or says("working.or", fragment.before)
    is_value = not isinstance(fragment.node, Relation) and not free_symbols(fragment.node)
    return is_listed and is_value and any(each.lost() for each in working.sheet.unknowns.values())


def _is_withdrawn(fragment: Fragment) -> bool:
    """Ruled out in words, only partly read, or a division that goes on to its remainder."""
    if _CUT_BEFORE.search(fragment.before) or _CUT_AFTER.match(fragment.after):
        return True
    if says("working.rules-out", fragment.before) or says("working.remainder", fragment.after):
        return True
    return says("working.denies", fragment.after)


def _is_pythagoras(node: Node) -> bool:
    squares = (p.left for p in every(Operation, node) if p.operator == "^" and p.right == TWO)
    return sum(not isinstance(base, Operation) for base in squares) >= SQUARES_OF_PYTHAGORAS
