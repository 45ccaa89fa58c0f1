"""A formula: an expansion, a derivative, the equation of a line. Nobody guesses one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from core.goals.goal import Bearing, Goal, Needs
from core.goals.pieces import definitions, is_piece
from core.maths.compare import compare
from core.maths.comparing.sampling import equivalent
from core.maths.evaluate import free_symbols
from core.maths.shapes import is_sum, terms
from core.maths.solving.task import Kind
from core.maths.tree import (
    ZERO,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    children,
    every,
    last_term,
    terms_of,
    walk,
)
from core.maths.verdict import WRONG_FORM, Judgement, Verdict


@dataclass(frozen=True)
class Expression(Goal):
    @property
    def fits(self) -> bool:
        return bool(self.answer)

    @property
    def needs(self) -> Needs:
        return Needs.NOTHING

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        return ()

    def compare(self, claim: Node) -> Judgement:
        if self.task:
            return super().compare(claim)
        judgement = compare(claim, self.answer)
        is_rewrite = any(equivalent(last_term(node), self.answer) for node in self.maths)
        if judgement.verdict is Verdict.CORRECT and is_rewrite:  # so the shape is what is asked
            is_new = not self.is_copied(last_term(claim))
            return judgement if is_new and (self.asked or self._is_finished(claim)) else WRONG_FORM
        return judgement

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        first, last = terms_of(line)[0], last_term(line)
        if free_symbols(self.answer) and not free_symbols(line):
            return None
        is_part = is_piece(line, self.maths, earlier, self.task.subject if self.task else None)
        names = self._names if is_part else self._names | self._other_names
        is_named = isinstance(first, Symbol) and first.name in names and first != line
        if self.is_copied(line) or (
            self.is_copied(last) and isinstance(first, Symbol) and not is_named
        ):
            return Bearing.RESTATES
        sides = [term for term in terms_of(line) if not isinstance(term, Symbol)]
        is_identity = len(sides) > 1 and all(equivalent(a, b) for a, b in pairwise(sides))
        claim = self.gathered([line])
        judgement = self.judge(claim)
        if judgement.verdict in (Verdict.CORRECT, Verdict.CLOSE):
            is_plain = self.asked or (self.task and not self.task.is_set_up)
            is_finished = judgement != WRONG_FORM and (is_plain or self._is_finished(claim))
            return Bearing.STATES if is_finished else Bearing.HOLDS
        if (self._parts and not isinstance(line, Group)) or (is_named and self.is_copied(last)):
            return (
                Bearing.ASIDE
            )  # the second is the problem's function, with the name that it needs
        if is_named and free_symbols(last_term(self.answer)) and not free_symbols(last):
            return None  # the y = 8 of a point on the line
        if is_named:
            return (
                Bearing.STATES if free_symbols(last) <= free_symbols(self.answer) else Bearing.ASIDE
            )
        if is_part or self._is_term(last):
            return Bearing.HOLDS
        if is_identity:  # true in itself, though it may begin with a slip
            return Bearing.ASIDE
        if definitions([line]) or not free_symbols(line) <= self._letters:
            return None if len(sides) > 1 or not free_symbols(last) else Bearing.ASIDE
        if len(sides) > 1 and not (
            self._is_curve and free_symbols(line) == free_symbols(self.answer)
        ):
            return Bearing.BREAKS if self.task and not self.task.is_set_up else None
        return Bearing.STATES if free_symbols(last) or self.task or len(sides) > 1 else None

    def together(self, nodes: Sequence[Node]) -> Node | None:
        """An answer such as a quotient and a remainder is given whole."""
        is_alike = list(map(free_symbols, self._parts)) == [
            free_symbols(last_term(x)) for x in nodes
        ]
        return Group("list", tuple(map(last_term, nodes))) if is_alike else None

    def gathered(self, values: Sequence[Node]) -> Node:
        *_, line = values
        if isinstance(line, Relation) and len(terms_of(line)) > 2:
            line = Relation((line.terms[0], line.terms[-1]), ("=",))
        return line if isinstance(self.answer, Relation) else last_term(line)

    @property
    def _names(self) -> set[str]:
        """What the answer may be called."""
        head = terms_of(self.answer)[0]
        if isinstance(head, Symbol) and head != self.answer:
            return {head.name}
        letters = self.unknowns
        return {name for x in letters for name in (f"dy/d{x}", f"f'({x})", "y'")}

    @property
    def _other_names(self) -> set[str]:
        """A first derivative is y' or dy/dx, whichever of them the key has."""
        first = {"y'", *(f"dy/d{x}" for x in self.unknowns)}
        is_derivative = self.task and self.task.kind is Kind.DIFFERENTIATE
        return first if is_derivative and first & self._names else set()

    @property
    def _letters(self) -> frozenset[str]:
        """Those that an answer may hold."""
        is_integral = self.task and self.task.kind is Kind.INTEGRATE
        return free_symbols(self.answer) | ({"c", "C"} if is_integral else set())

    @property
    def _parts(self) -> tuple[Node, ...]:
        is_list = isinstance(self.answer, Group) and self.answer.kind == "list"
        return children(self.answer) if is_list and not self.task else ()

    @property
    def _is_a_line(self) -> bool:
        """That is to be found, and is not one of the problem's own to be rearranged."""
        is_given = any(free_symbols(node) and equivalent(node, self.answer) for node in self.maths)
        return free_symbols(self.answer) == {"x", "y"} and not is_given

    @property
    def _is_curve(self) -> bool:
        return len(terms_of(self.answer)) > 1 and not isinstance(terms_of(self.answer)[0], Symbol)

    def _is_term(self, said: Node) -> bool:
        """A term of the answer, a factor of it, its top or its bottom."""
        whole = last_term(self.answer)
        parts = [term if sign > 0 else Negation(term) for sign, term in terms(whole)]
        while (
            not is_sum(whole) and isinstance(whole, Operation | Group) and len(children(whole)) > 1
        ):
            whole, *rest = children(whole)
            parts += [whole, *rest]
        return len(parts) > 1 and any(equivalent(said, part) for part in parts)

    def _is_finished(self, claim: Node) -> bool:
        """It has the key's shape: the same subject, a sum for a sum, and no greater length."""
        mine, theirs = terms_of(claim), terms_of(self.answer)
        if _is_general_form(claim) and self._is_a_line and not self.asked:
            return True
        if isinstance(theirs[0], Symbol) and len(theirs) > 1:
            return len(mine) == 1 or (
                isinstance(mine[0], Symbol) and (mine[0].name not in free_symbols(theirs[-1]))
            )
        if len(theirs) > 1:
            return True
        return is_sum(mine[-1]) == is_sum(theirs[-1]) and _length(mine[-1]) <= _length(theirs[-1])


def _is_general_form(claim: Node) -> bool:
    """As 2x + y = 7 is: each letter once on the left, and one number."""
    left, *right = terms_of(claim)
    plain = [term for side in (left, *right) for _, term in terms(side) if not free_symbols(term)]
    is_flat = all(not is_sum(part) for _, term in terms(left) for part in walk(term))
    has_both = len(every(Symbol, left)) == len(every(Symbol, claim)) == 2
    return is_flat and has_both and len(set(plain) - {ZERO}) < 2


def _length(node: Node) -> int:
    return sum(isinstance(part, Number | Symbol) for part in walk(node))
