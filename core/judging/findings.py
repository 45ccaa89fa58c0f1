"""What one statement shows, when the problem's answer is a value."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.course import Law
from core.cues import Cue
from core.judging.laws import Stated, is_misremembered, uses_in
from core.judging.ledger import Ledger, Trace
from core.judging.literals import dimension, numbers, substituted, unit_of
from core.judging.reading import Statement, chain, last_term
from core.judging.reference import Fit, Reference
from core.maths.evaluate import free_symbols
from core.maths.forms import is_retyped
from core.maths.shapes import is_stated_value
from core.maths.tree import (
    Constant,
    Group,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    is_literal,
    rewrite,
)

MAX_NUMBERS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Finding:
    statement: Statement
    fit: Fit = Fit.NONE
    work: tuple[Node, ...] = ()  # the chain without its result
    result: Node | None = None
    name: str = ""  # the letter that the result is for
    comes_to: Node | None = None  # the traced expression
    is_answer: bool = False  # written as the answer, whatever the words around it
    is_fresh: bool = False  # built from the givens, not continuing an earlier line

    @property
    def sums(self) -> tuple[Node, ...]:
        """Its arithmetic: the terms in which the student put every number."""
        return tuple(t for t in self.work if not free_symbols(t) and not is_literal(t))

    @property
    def is_work(self) -> bool:
        return any(not isinstance(term, Symbol) for term in self.work)

    @property
    def is_equation(self) -> bool:
        return not self.name and any(map(free_symbols, self.work))

    @property
    def builds_on_work(self) -> bool:
        traced = numbers(self.comes_to) if self.comes_to else ()
        return bool(self.sums) and len(traced) > len(numbers(self.sums[0]))

    @property
    def shown(self) -> Node:
        """As far as its first sum: what follows is working out, and may hold a slip."""
        terms = self.work[: self.work.index(self.sums[0]) + 1] if self.sums else self.work
        terms = self.work if free_symbols(self.work[-1]) else terms
        return chain(*terms) if len(terms) > 1 else terms[0]

    @property
    def route(self) -> Node:
        is_plain_sum = self.sums and not any(map(free_symbols, self.work))
        if is_plain_sum and self.comes_to and len(numbers(self.comes_to)) <= MAX_NUMBERS_SHOWN:
            return self.comes_to
        return self.shown


class Finder:
    def __init__(self, reference: Reference, sheet: Sequence[Law]) -> None:
        self._reference = reference
        self._sheet = sheet
        self._ledger = Ledger(reference.givens, reference.is_given)

    def find(self, statement: Statement, claim: Node | None) -> Finding:
        """`claim` is the value that the message ends on, whose unit a bare sum may be in."""
        reference = self._reference
        terms = _result_last([self._in_our_letters(term) for term in statement.terms])
        result = terms[-1] if not statement.asks and self._is_result(terms) else None
        is_also_work = result is not None and len(terms) < 3 and self._is_own_fraction(terms)
        work = terms[:-1] if result and not is_also_work else terms
        name = work[0].name if work and isinstance(work[0], Symbol) else ""
        if reference.task and any(is_retyped(reference.task, term) for term in work):
            work = [term for term in work if not is_retyped(reference.task, term)]
            if not work:
                return Finding(statement, result=result, is_answer=True)
        if not work or any(isinstance(term, Relation | Group) for term in work):
            return Finding(statement, result=result)

        first = work[:2] if free_symbols(work[0]) else work[:1]
        known = all(self._ledger.knows(n) for term in first for n in numbers(term))
        entry = self._ledger.enter(work, None if is_also_work else result)
        is_answer = reference.asked in entry.names
        finding = Finding(statement, Fit.NONE, tuple(work), result, name, is_answer=is_answer)
        if not (finding.is_work or entry.traces):
            return finding
        fit, trace = self._best_fit(entry.traces, result if result and unit_of(result) else claim)
        if fit is not Fit.SOUND:
            fit = self._by_the_sheet(statement) or fit
        awaits_unit = trace and not result and reference.is_unconverted(trace.expression)
        if fit is Fit.OTHER and is_answer and not awaits_unit:
            fit = Fit.BROKEN
        is_formula = any(free_symbols(term) & reference.givens.keys() for term in work)
        if len(work) == 1 and free_symbols(work[0]) and result and entry.names and not name:
            # 5x = 45 is all work.
            work, result = [*work, result], None
        return Finding(
            statement,
            fit,
            tuple(work),
            result,
            name,
            trace.expression if trace else None,
            is_answer,
            is_formula or known or Cue.RETRACTION.found_in(statement.before),
        )

    def _best_fit(self, traces: Sequence[Trace], claim: Node | None) -> tuple[Fit, Trace | None]:
        if not traces or self._reference.answer is None:
            return Fit.PARTIAL, next(iter(traces), None)
        fits = [(self._reference.fit(trace, claim), trace) for trace in traces]
        return min(fits, key=lambda pair: pair[0].value)

    def _by_the_sheet(self, statement: Statement) -> Fit | None:
        """A formula in letters that the problem does not name may still be a known law."""
        reference, uses = self._reference, uses_in(statement, self._sheet)
        if not uses:
            return Fit.BROKEN if is_misremembered(statement, self._sheet) else None
        stated = [Stated(value) for value in dict.fromkeys(reference.quantities)]
        stated += [Stated(value) for value in _repeats(reference.quantities)]
        expressions = (
            use.expression(target, binding)
            for use in uses
            for target in use.letters
            if any(use.dimension(target) == dimension(value) for value in reference.values)
            for binding in use.bindings(target, stated)
        )
        fits = (reference.fit(Trace(e, numbers(e)), None) for e in expressions if e)
        return Fit.SOUND if Fit.SOUND in fits else None

    def _in_our_letters(self, term: Node) -> Node:
        """Letters may differ in case from the key's, and `i` is a current unless it must be √-1."""
        ours = [*self._reference.givens, *self._reference.lines]
        if self._reference.task is None:
            term = rewrite(term, lambda part: Symbol("i") if part == Constant("i") else None)
        renamed = {
            own: Symbol(letter)
            for own in free_symbols(term) - set(ours)
            for letter in ours
            if letter.casefold() == own.casefold()
        }
        return substituted(term, renamed)

    def _is_result(self, terms: Sequence[Node]) -> bool:
        """`100/13` could be a result, but built from the givens it is a sum still to do."""
        last = terms[-1]
        match terms:
            case [Operation("/", Number(top), Number(bottom))] if not self._reference.needs_setup:
                return top % 1 == bottom % 1 == 0 < bottom  # 6/8 is a fraction; 72/3.6 and 0/0 not
        values = last.items if isinstance(last, Group) else (last,)
        if not all(is_stated_value(last_term(value)) for value in values):
            return False
        answer = self._reference.answer
        is_written_so = unit_of(last) or (answer is not None and not is_literal(answer))
        return not self._is_own_fraction(terms) or bool(is_written_so)

    def _is_own_fraction(self, terms: Sequence[Node]) -> bool:
        *before, last = terms
        follows_a_sum = any(not free_symbols(term) for term in before)
        if is_literal(last) or isinstance(last, Group) or follows_a_sum:
            return False
        if not self._reference.needs_setup:
            return False
        return self._reference.answer is None or all(map(self._ledger.knows, numbers(last)))


def _result_last(terms: list[Node]) -> list[Node]:
    """`78 = 120 - 42` and `9 = x` are written backwards."""
    backwards = is_literal(terms[0]) and not is_literal(terms[-1])
    return terms[::-1] if backwards and len(terms) == 2 else terms


def _repeats(values: Sequence[Node]) -> list[Node]:
    """A rug 2 m by 2 m has that length twice."""
    return [value for value in dict.fromkeys(values) if values.count(value) > 1]
