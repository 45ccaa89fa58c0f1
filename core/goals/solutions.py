"""The solutions of an equation, an inequality or a system that the problem spells out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from core.goals.goal import Bearing, Goal, Needs
from core.goals.pieces import definitions, is_piece, unpadded
from core.maths.comparing.answers import Values, answer_in
from core.maths.comparing.sampling import equivalent
from core.maths.evaluate import branches, free_symbols
from core.maths.forms import is_retyped
from core.maths.literals import face_value, literal, numbers, same, size
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.shapes import has_decimals, is_linear, is_stated_value, outline
from core.maths.solving.task import Kind, Task
from core.maths.tree import (
    ALL_REALS,
    EMPTY_SET,
    ZERO,
    Group,
    Interval,
    Node,
    Operation,
    Relation,
    Symbol,
    calls,
    chain,
    children,
    every,
    is_equality,
    is_literal,
    last_term,
    map_children,
    substituted,
    terms_of,
    walk,
)
from core.maths.verdict import Reason
from core.maths.working.agreement import agree, in_degrees
from core.maths.working.following import follows

ROUGHLY = 0.02  # a sum may be made of rounded numbers


@dataclass(frozen=True)
class Solutions(Goal):
    task: Task

    @property
    def fits(self) -> bool:
        return self.task is not None and self.task.kind is Kind.SOLVE and not self.task.is_set_up

    @property
    def needs(self) -> Needs:
        """A formula to rearrange has no value to guess."""
        has_values = free_symbols(self.task.subject) <= self.unknowns
        return Needs.A_SETUP if self.task.needs_work and has_values else Needs.NOTHING

    @property
    def parts(self) -> int:
        return 1 if self.is_range else len(self.targets) or 1

    def is_reached(self, targets: Collection[int]) -> bool:
        """Arithmetic alone can find a root, but no sum stands for the solving of a system."""
        return bool(targets) and len(self.unknowns) == 1

    def gathered(self, values: Sequence[Node]) -> Node:
        """A letter's latest value stands, in a system. Roots are listed without their letter."""
        if len(self.unknowns) > 1:
            parts = {face_value(last_term(part)): part for part in children(self.answer)}
            named = (parts.get(face_value(v), v) if is_literal(v) else v for v in values)
            values = list({free_symbols(value) or value: value for value in named}.values())
        elif len(values) > 1:
            values = [last_term(value) for value in values]
        return super().gathered(values)

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        line, subject = unpadded(line), self.task.subject
        letters, (head, *rest) = free_symbols(line), terms_of(line)
        if is_retyped(self.task, line) or self.is_copied(line):
            return Bearing.RESTATES if letters else None
        if is_solution(line) and letters <= self.unknowns:
            return Bearing.HOLDS if self._keeps_a_false_root(line, earlier) else Bearing.STATES
        if not letters:
            return Bearing.FOLLOWS if self._tests_a_root(line) or self._remains(line) else None
        if isinstance(head, Symbol) and rest:
            if not free_symbols(rest[-1]) and len(branches(line)) == 1:
                if free_symbols(rest[0]):
                    return self._follow_chain(line, earlier, known)
                return Bearing.BREAKS if self._undoes_wrongly(head, rest, earlier) else None
            if free_symbols(subject) > self.unknowns and not free_symbols(rest[-1]) & self.unknowns:
                return Bearing.STATES if head.name in self.unknowns else Bearing.ASIDE
        if not letters <= free_symbols(subject):
            return self._follow_other_letters(line, earlier)
        if not isinstance(line, Relation | Group):  # a factorised side, without its "= 0"
            if self._is_drawn(chain(line, ZERO), known) and follows(subject, chain(line, ZERO)):
                return Bearing.FOLLOWS
            return Bearing.HOLDS if is_piece(line, [subject], earlier) else Bearing.ASIDE
        return self._follow_chain(line, earlier, known)

    def _follow_chain(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing:
        line = chain(*terms_of(line)[:2]) if len(terms_of(line)) > 2 else line
        if is_equality(line) and equivalent(*terms_of(line)) and self.answer != ALL_REALS:
            return Bearing.HOLDS
        is_under_way = any(follows(self.task.subject, above) for above in earlier[-2:])
        if not (self._is_drawn(line, known) or is_under_way):
            return Bearing.DRESSED
        if follows(self.task.subject, line) or follows(_boundary(self.task.subject), line):
            return Bearing.FOLLOWS
        if self._holds_at_every_root(line):
            return Bearing.FOLLOWS
        above = earlier[-1] if earlier else line
        carries_on = outline(above) != outline(line) and not follows(self.task.subject, above)
        return Bearing.CARRIES if carries_on and follows(above, line) else Bearing.BREAKS

    def _follow_other_letters(self, line: Node, earlier: Sequence[Node]) -> Bearing | None:
        """After `u = x²`, a line in u is a line in x."""
        meanings = definitions(earlier)
        if isinstance(roots := answer_in(line), Values) and roots.name and len(roots.items) > 1:
            line = Group("or", tuple(chain(Symbol(roots.name), root) for root in roots.items))
        in_ours = substituted(line, meanings)
        if free_symbols(in_ours) <= self.unknowns and isinstance(line, Relation | Group):
            if is_equality(in_ours) and equivalent(*terms_of(in_ours)[:2]):
                return Bearing.ASIDE
            return Bearing.FOLLOWS if follows(self.task.subject, in_ours) else Bearing.BREAKS
        return Bearing.ASIDE if free_symbols(last_term(line)) else None

    def _is_drawn(self, line: Node, known: Collection[float]) -> bool:
        """Whether it was made from the problem, and is not `2x = 16` for a guess of 8.

        Only a line with one bare x could be that. It is drawn if its x stands as in the problem,
        or has the coefficient that gathering gives (with decimals cleared or not), or each of its
        numbers is one step away.
        """
        letters, problem = every(Symbol, line), every(Relation, self.task.subject)
        if len(letters) != 1 or not isinstance(line, Relation) or len(branches(line)) > 1:
            return True
        side = next(term for term in line.terms if free_symbols(term))
        if not is_linear(side, letters) or outline(side) in map(outline, walk(self.task.subject)):
            return True
        known = [*known, 1, 1] if len(problem) > 1 else known  # x + x
        steps = [x for a, b in combinations(known, 2) for x in _one_step(a, b)]
        slope = _slope(problem[0], letters[0]) if len(problem) == 1 else None
        scales = (1, 10, 100, 1000) if has_decimals(self.task.subject) else (1,)
        slopes = [] if slope is None else [slope * scale for scale in scales]
        return any(same(slope, _slope(line, letters[0])) for slope in slopes) or all(
            any(same(number, other) for other in (0, *known, *steps)) for number in numbers(line)
        )

    def _undoes_wrongly(
        self, letter: Symbol, sums: Sequence[Node], earlier: Sequence[Node]
    ) -> bool:
        """`x = 42 - 6` after 6x = 42. Until a step has been shown, it could be testing a guess."""
        subject = self.task.subject
        above = earlier[-1] if earlier else subject
        if self.is_range or not self.targets or calls(TRIGONOMETRIC, subject):
            return False
        if not (
            is_equality(above) and every(Symbol, above) == [letter] and len(self.unknowns) == 1
        ):
            return False
        if not (follows(subject, above) if earlier else self.needs is Needs.NOTHING):
            return False
        values = [size(each) for each in sums]
        is_root = any(same(v, size(root), ROUGHLY) for v in values for root in self.targets)
        filled = (terms_of(substituted(above, {letter.name: each}))[:2] for each in sums)
        fits = any(same(size(left), size(right), ROUGHLY) for left, right in filled)
        return None not in values and not (is_root or fits)

    def _holds_at_every_root(self, line: Node) -> bool:
        """Where the problem gives a range of angles, a line need hold only within it."""
        if not (self.task.within and is_equality(line) and self.targets):
            return False
        filled = (substituted(line, dict.fromkeys(self.unknowns, root)) for root in self.targets)
        return all(
            agree(*terms_of(each)[:2]) or agree(*map(in_degrees, terms_of(each)[:2]))
            for each in filled
        )

    def _tests_a_root(self, line: Node) -> bool:
        """`7 × 8 + 2 = 58` for 7x + 2 = 58."""
        written = terms_of(line)
        return len(self.unknowns) == 1 and any(
            outline(substituted(side, dict.fromkeys(self.unknowns, root))) == outline(written[0])
            and all(agree(written[0], term) for term in written[1:])
            for root in self.targets
            for side in terms_of(self.task.subject)
            if free_symbols(side) and not isinstance(side, Symbol)
        )

    def _remains(self, line: Node) -> bool:
        """`1 = 5`, once the unknown of 2x + 1 = 2x + 5 has cancelled."""
        if not (isinstance(line, Relation) and all(map(is_literal, line.terms))):
            return False
        restored = map_children(line, lambda term: Operation("+", Symbol(min(self.unknowns)), term))
        return self.answer in (EMPTY_SET, ALL_REALS) and follows(self.task.subject, restored)

    def _keeps_a_false_root(self, line: Node, earlier: Sequence[Node]) -> bool:
        """Squaring adds roots, and to list them all is a step towards testing them."""
        if not earlier or not follows(self.task.subject, earlier[-1]):
            return False
        return self.judge(line).reason is Reason.EXTRA_ROOT and follows(earlier[-1], line)


def is_solution(node: Node) -> bool:
    """Nothing is left to do: `x = 4`, `x < 3`, `x = 6 or x = 9`, `(1, 4]`."""
    match node:
        case Group(_, items):
            parts_are = all(is_solution(item) or is_stated_value(item) for item in items)
            return parts_are and bool(free_symbols(node) or not items)
        case Relation(terms):
            letters = [term for term in terms if isinstance(term, Symbol)]
            values = [term for term in terms if is_stated_value(term)]
            return len(letters) == 1 and len(values) == len(terms) - 1 and len(terms_of(node)) < 3
    return isinstance(node, Interval)


def _boundary(statement: Node) -> Node:
    is_simple = isinstance(statement, Relation) and len(statement.terms) == 2
    return chain(*statement.terms) if is_simple and isinstance(statement, Relation) else statement


def _slope(relation: Relation, letter: Symbol) -> float | None:
    gap = Operation("-", *relation.terms[:2])
    ends = [size(substituted(gap, {letter.name: literal(x)})) for x in (0, 1)]
    if ends[0] is None or ends[1] is None or not is_linear(gap, [letter]):
        return None
    return abs(ends[1] - ends[0])


def _one_step(a: float, b: float) -> tuple[float, ...]:
    return (a + b, abs(a - b), a * b, a / (b or 1), b / (a or 1))
