"""An answer in the form that its question asks for: writing one, and recognising one."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from core.maths.chemistry import balanced
from core.maths.computing.arithmetic import as_fraction, decade, is_complex, is_exact, rounded
from core.maths.computing.units import PERCENT
from core.maths.computing.values import scalar
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols
from core.maths.shapes import factors, is_collected, is_numeral, is_sum, most_figures, terms
from core.maths.show import show
from core.maths.solving.slots import require
from core.maths.solving.task import Form, Kind, Task
from core.maths.tree import (
    ONE,
    TWO,
    Group,
    Interval,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    every,
    is_equality,
    rewrite,
)

FIGURES = 10
MAX_ASKED = 8  # places or figures


def finished(
    task: Task,
    answer: Node,
    form: Form | None,
    places: Number | None,
    figures: Number | None,
    nearest: Node | None,
) -> Task:
    """The task, with its answer in the form and to the accuracy that the question asks for."""
    form = form or (Form.PERCENT if task.form is Form.PERCENT else None)
    roundings = [each for each in (places, figures, nearest) if each]
    is_algebra = task.kind is Kind.SIMPLIFY and bool(task.unknowns)
    if not (form or roundings) or (form is Form.FRACTION and is_algebra):
        return task
    require(len(roundings) < 2 and task.form in (None, form) and not task.reaction)
    if not roundings:
        return replace(task, answer=_in_form(answer, form or Form.DECIMAL), form=form)
    require(form in (None, Form.DECIMAL, Form.PERCENT, Form.STANDARD))
    answer = _in_form(answer, form) if form is Form.PERCENT else answer
    answer = _rounded(answer, places, figures, nearest)
    if form is Form.STANDARD:
        return replace(task, answer=_in_form(answer, form), also=(), form=form)
    return replace(task, answer=answer, also=(), form=Form.ROUNDED)


def _rounded(
    answer: Node, places: Number | None, figures: Number | None, nearest: Node | None
) -> Node:
    if figures:
        require(0 < figures.value <= MAX_ASKED)
        return _to_figures(answer, int(figures.value))
    if places:
        require(places.value <= MAX_ASKED)
        return _to_step(answer, Fraction(1, 10) ** int(places.value))
    step = scalar(evaluate(nearest or ONE))
    require(is_exact(step.size) and step.size > 0 and not step.dimension)
    return _to_step(answer, step.size)


def _to_step(answer: Node, step: Fraction) -> Node:
    """Each value to the nearest multiple of `step`. Halves round up."""

    def write(value: Fraction) -> Node:
        near = int(value / step + Fraction(1, 2)) * step
        return Number(near, decade(near) - decade(step) + 1 if near and step < 1 else None)

    return _each_value(answer, write)


def _to_figures(answer: Node, figures: int) -> Node:
    def write(value: Fraction) -> Node:
        near = rounded(value, figures)
        return Number(near, figures if near and decade(near) < figures - 1 else None)

    return _each_value(answer, write)


def _in_form(answer: Node, form: Form) -> Node:
    return _each_value(answer, lambda value: _written(value, form), form is Form.PERCENT)


def _written(value: Fraction, form: Form) -> Node:
    if form in (Form.FRACTION, Form.MIXED):
        if value.denominator > 10**FIGURES:
            raise MathsError("cannot-solve")
        if value.denominator == 1 or (form is Form.MIXED and value > 1):
            return Number(value, is_mixed=value.denominator > 1)
        return Operation("/", *(Number(Fraction(n)) for n in value.as_integer_ratio()))
    if form is Form.PERCENT:
        return Quantity(_written(100 * value, Form.DECIMAL), PERCENT)
    near = rounded(value, FIGURES)
    needed = next(count for count in range(1, FIGURES + 1) if rounded(near, count) == near)
    if form is Form.STANDARD and near:
        power = Number(Fraction(abs(decade(near))))
        scale = Operation("^", Number(Fraction(10)), power if near >= 1 else Negation(power))
        return Operation("*", _written(near / Fraction(10) ** decade(near), Form.DECIMAL), scale)
    return Number(near, None if near.denominator == 1 else needed)


def _each_value(answer: Node, write: Callable[[Fraction], Node], as_share: bool = False) -> Node:
    def change(part: Node) -> Node | None:
        if free_symbols(part) or isinstance(part, Group | Relation | Interval):
            return None
        amount = scalar(evaluate(part))
        unit = () if as_share else amount.unit
        if is_complex(size := amount.number_in(unit)):
            raise MathsError("cannot-solve")
        written = write(abs(value := as_fraction(size)))
        written = Quantity(written, unit) if unit else written
        return Negation(written) if value < 0 else written

    if any(free_symbols(part) for part in every(Operation, answer)):
        raise MathsError("cannot-solve")
    return rewrite(answer, change)


def answer_text(task: Task, answer: Node) -> str:
    """As a teacher would write it in a key."""
    if task.reaction:
        return str(balanced(task.reaction))
    if task.form is Form.RATIO:
        shares = [part for part in every(Operation, answer) if part.operator == "/"]
        return ":".join(show(part) for part in (*(s.left for s in shares), shares[0].right))
    return show(answer)


def has_form(form: Form, claim: Node, answer: Node) -> bool:
    """Whether a claim with the answer's value is also written as `form` asks."""
    match form:
        case Form.EQUATION:
            sides = claim.terms if isinstance(claim, Relation) and is_equality(claim) else ()
            return bool(sides) and all(is_collected(s) and not _has_brackets(s) for s in sides)
        case Form.COMPLETED_SQUARE:
            varying = [term for _, term in terms(claim) if free_symbols(term)]
            squares = [f for term in varying for _, f in factors(term) if free_symbols(f)]
            is_square = len(squares) == 1 and isinstance(squares[0], Operation)
            return is_square and _is_square(squares[0]) and len(list(terms(claim))) <= 2
        case Form.ROUNDED | Form.RATIO | Form.FRACTION:
            return _numbers(claim) == _numbers(answer)
        case Form.MIXED:
            return (
                is_numeral(claim)
                and _numbers(claim) == _numbers(answer)
                and not most_figures(claim)
            )
        case Form.STANDARD:
            is_scientific = (
                isinstance(claim, Number | Negation) and every(Number, claim)[0].is_scientific
            )
            return is_scientific or _numbers(claim) == _numbers(answer)
        case Form.PERCENT:
            return is_numeral(claim) and bool(every(Quantity, claim))
        case Form.DECIMAL:
            is_plain = not every(Operation, claim) and not any(
                n.is_mixed for n in every(Number, claim)
            )
            return is_plain and PERCENT not in {q.unit for q in every(Quantity, claim)}


def is_finer(claim: Node, answer: Node) -> bool:
    """Whether it is a value that has yet to be rounded to the answer."""
    decimals = [n for n in every(Number, answer) if n.figures and n.value]
    places = max([0, *((n.figures or 0) - 1 - decade(n.value) for n in decimals)])
    try:
        return _numbers(_to_step(claim, Fraction(1, 10) ** places)) == _numbers(answer)
    except MathsError:
        return False


def _numbers(node: Node) -> list[Fraction]:
    return sorted(number.value for number in every(Number, node))


def _has_brackets(side: Node) -> bool:
    return any(is_sum(factor) for _, term in terms(side) for _, factor in factors(term))


def _is_square(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "^" and node.right == TWO
