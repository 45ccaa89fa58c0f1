"""Writes an answer in the form, and to the accuracy, that its question asks for."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from core.maths.chemistry import balanced
from core.maths.computing.arithmetic import as_fraction, decade, is_complex, is_exact, rounded, tidy
from core.maths.computing.units import PERCENT
from core.maths.computing.values import scalar
from core.maths.errors import MathsError
from core.maths.evaluate import branches, evaluate, free_symbols
from core.maths.shapes import has_decimals, is_sum
from core.maths.show import show
from core.maths.solving.powers import single_power
from core.maths.solving.slots import require
from core.maths.solving.task import SIMPLEST_FORMS, Form, Kind, Task
from core.maths.tree import (
    ONE,
    Call,
    Group,
    Interval,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    every,
    rewrite,
    walk,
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
    if form in SIMPLEST_FORMS and not roundings:
        simplest = None if task.form or task.reaction else _simplest(task, answer, form)
        return replace(task, answer=simplest, form=form) if simplest else task
    is_algebra = task.kind is Kind.SIMPLIFY and bool(task.unknowns)
    if not (form or roundings) or (form is Form.FRACTION and is_algebra):
        return task
    require(len(roundings) < 2 and task.form in (None, form) and not task.reaction)
    if not roundings:
        return replace(task, answer=_in_form(answer, form or Form.DECIMAL), form=form)
    require(form in (None, Form.DECIMAL, Form.PERCENT, Form.STANDARD))
    answer = _in_form(answer, form) if form is Form.PERCENT else answer
    require(not places or places.value <= MAX_ASKED)
    nearest = Number(Fraction(1, 10) ** int(places.value)) if places else nearest
    answer = rounded_to(answer, int(figures.value) if figures else None, nearest)
    if form is Form.STANDARD:
        return replace(task, answer=_in_form(answer, form), also=(), form=form)
    return replace(task, answer=answer, also=(), form=Form.ROUNDED)


def _simplest(task: Task, answer: Node, form: Form) -> Node | None:
    """None where the form adds nothing to the task's kind, or the answer cannot take it."""
    if form is Form.SINGLE_POWER:
        return single_power(task.subject) if task.kind is Kind.SIMPLIFY else None
    if form is Form.SINGLE_FRACTION and task.kind is Kind.SIMPLIFY:
        from core.maths.solving import algebra  # SymPy takes half a second to import.

        return next((each for each in algebra.simplest_forms(answer) if not is_sum(each)), None)
    has_letters = any(free_symbols(p) for p in walk(answer) if isinstance(p, Operation | Call))
    return None if has_letters or has_decimals(answer) else answer


def rounded_to(answer: Node, figures: int | None, nearest: Node | None) -> Node:
    if figures is not None:
        require(0 < figures <= MAX_ASKED)
        return _to_figures(answer, figures)
    step = scalar(evaluate(nearest or ONE))
    size = step.size
    if step.unit:  # "to the nearest centimetre" is to two places, of an answer in metres
        measures = [scalar(evaluate(each)) for each in every(Quantity, answer)]
        require(len({each.unit for each in measures}) == 1)
        require(measures[0].dimension == step.dimension)
        size = tidy(replace(step, size=step.extent, is_change=True).number_in(measures[0].unit))
    require(is_exact(size) and size > 0)
    return _to_step(answer, size)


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


def is_finer(claim: Node, answer: Node) -> bool:
    """Whether it is a value that has yet to be rounded to the answer."""
    decimals = [n for n in every(Number, answer) if n.figures and n.value]
    places = max([0, *((n.figures or 0) - 1 - decade(n.value) for n in decimals)])
    try:
        near = [_to_step(each, Fraction(1, 10) ** places) for each in branches(claim)]
        return _numbers(Group("list", tuple(near))) == _numbers(answer)
    except MathsError:
        return False


def _numbers(node: Node) -> list[Fraction]:
    return sorted(number.value for number in every(Number, node))
