"""Checks a chain of "=", link by link, within a line and from one line to the next."""

from dataclasses import dataclass, replace

from core.maths.compare import compare
from core.maths.comparing.antiderivatives import is_antiderivative
from core.maths.comparing.imaginary import needs_imaginary_j
from core.maths.comparing.sampling import equivalent
from core.maths.computing.units import units_in
from core.maths.evaluate import Evaluator, free_symbols, without_units
from core.maths.parsing.names import CALCULUS
from core.maths.shapes import is_stated_value
from core.maths.solving.solutions import holds
from core.maths.tree import Group, Node, Relation, Sign, Symbol, calls, equated, is_equality
from core.maths.verdict import Verdict
from core.maths.working.worksheet import DoesNotFollow, Place, Worksheet


@dataclass(frozen=True, slots=True)
class Chain:
    head: Node
    last: Node
    is_bare: bool = False  # it began as an expression alone on its line


@dataclass(frozen=True, slots=True)
class Working:
    """Each method gives the working with more written on it, or raises DoesNotFollow."""

    sheet: Worksheet
    chain: Chain | None = None

    def stating(self, node: Node, place: Place) -> "Working":
        match node:
            case Relation((first, second, *rest), signs) if is_equality(node):
                working = Working(self.sheet, Chain(first, first))._link(second, signs[0], place)
                for term, sign in zip(rest, signs[1:], strict=True):
                    working = working._link(term, sign, place)
                return working
            case Relation() if not free_symbols(node):
                if not holds(node, Evaluator({})):
                    raise DoesNotFollow
                return Working(self.sheet)
            case Relation(_, signs):
                is_mixed = "=" in signs or "≈" in signs
                return Working(self.sheet if is_mixed else self.sheet.after(node, place))
            case Group("list" | "or", items) if any(isinstance(i, Relation) for i in items):
                return self._several(node, place)
        return Working(self.sheet, Chain(node, node, is_bare=True))

    def continuing(self, node: Node, place: Place) -> "Working":
        if self.chain is None:
            return self.stating(node, place)
        match node:
            case Relation(terms, signs) if is_equality(node):
                working = self
                for term, sign in zip(terms, ("=", *signs), strict=True):
                    working = working._link(term, sign, place)
                return working
            case Group("list" | "or" as kind, (first, *rest)) if free_symbols(self.chain.head):
                options = (equated(self.chain.head, first), *rest)
                return self._several(Group(kind, options), place)
            case Relation() | Group("list" | "or"):
                return Working(self.sheet)
        return self._link(node, "=", place)

    def _several(self, group: Group, place: Place) -> "Working":
        if group.kind == "list" and len(free_symbols(group)) != 1:
            working = self
            for item in group.items:
                working = working.stating(item, place)
            return working
        options = tuple(self._shortened(item, place) for item in group.items)
        return Working(self.sheet.after(Group(group.kind, options), place))

    def _shortened(self, option: Node, place: Place) -> Node:
        """x = (3 + 7)/2 = 5 as x = 5, once its arithmetic is checked."""
        if not (isinstance(option, Relation) and is_equality(option) and len(option.terms) > 2):
            return option
        self.stating(Relation(option.terms[1:], option.signs[1:]), place)
        return equated(option.terms[0], option.terms[-1])

    def _link(self, term: Node, sign: Sign, place: Place) -> "Working":
        assert self.chain
        place = replace(place, roughly=place.roughly or sign == "≈")
        return Working(self._linked(self.chain, term, place), replace(self.chain, last=term))

    def _linked(self, chain: Chain, term: Node, place: Place) -> Worksheet:
        sheet, head, last = self.sheet, chain.head, chain.last
        is_named = isinstance(head, Symbol)
        if isinstance(last, Symbol) and (meaning := sheet.meaning_of(last.name)):
            last = meaning
        before, now = free_symbols(last), free_symbols(term)
        if not before and not now:
            if not (sheet.agree(last, term, place) or _has_no_solution(sheet)):
                raise DoesNotFollow
            is_result = is_named and (units_in(term) or is_stated_value(term))
            return _result(sheet, head, term, place) if is_result else sheet
        if _is_identity(last, term):
            return sheet
        is_first = last is head and not chain.is_bare
        if (
            calls(CALCULUS, last)
            and (not is_first or calls(CALCULUS, head))
            and now <= before | {"C", "c"}
        ):
            raise DoesNotFollow
        if not is_first and before and not _substitutes(sheet, chain, term):
            if not _is_identity(sheet.filled_in(last), sheet.filled_in(term)):
                raise DoesNotFollow
            return sheet
        return sheet.after(equated(head if is_named else last, term), place)


def _result(sheet: Worksheet, name: Node, value: Node, place: Place) -> Worksheet:
    """A result is checked again once it has its unit, since the bare arithmetic could not be."""
    try:
        return sheet.after(equated(name, value), place)
    except DoesNotFollow:
        if units_in(sheet.filled_in(name)) and units_in(value):
            raise
        return sheet


def _substitutes(sheet: Worksheet, chain: Chain, term: Node) -> bool:
    """Whether a link puts values or other letters in, and does more than rewrite."""
    before, now = free_symbols(chain.last), free_symbols(term)
    if now:
        return now != before and isinstance(chain.head, Symbol)
    if not chain.is_bare or before <= sheet.values.keys():
        return True
    return not is_stated_value(term) or without_units(term) != term


def _is_identity(first: Node, second: Node) -> bool:
    """What cannot be decided passes."""
    if not is_antiderivative(first):
        is_open = (
            not isinstance(first, Symbol) and compare(second, first).verdict is Verdict.UNCLEAR
        )
        return is_open or equivalent(first, second) or needs_imaginary_j(equated(first, second))
    return bool(calls(CALCULUS, second)) or compare(second, first).verdict is not Verdict.INCORRECT


def _has_no_solution(sheet: Worksheet) -> bool:
    """Then 3 = 5 is just what follows."""
    return any(not each.allowed for each in sheet.unknowns.values())
