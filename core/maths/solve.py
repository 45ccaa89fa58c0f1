"""The answer to a task, exact and in the form asked for."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from mpmath import mp

from core.maths.computing import calculus
from core.maths.computing.arithmetic import Size, as_fraction, is_exact, is_infinite, rounded, same
from core.maths.computing.units import PERCENT
from core.maths.computing.values import scalar
from core.maths.computing.writing import as_node
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols
from core.maths.parse import parse
from core.maths.rearrange import isolate, rearranged
from core.maths.shapes import has_decimals, is_stated_value, outline
from core.maths.show import show
from core.maths.solving import polynomials
from core.maths.solving.solutions import differences, solution_set
from core.maths.solving.systems import stated_solutions
from core.maths.solving.task import CALCULUS_KINDS, Kind, Task
from core.maths.tree import (
    EMPTY_SET,
    Call,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    PlusMinus,
    Quantity,
    Relation,
    Symbol,
    equated,
    every,
    is_equality,
)

# For a value that has no closed form.
FIGURES = 10
MAX_DENOMINATOR = 1000


def solve(task: Task) -> Node:
    """Raises MathsError for what has no answer, is too heavy to try, or could never be typed."""
    answer = task.answer or _answer(task)
    parse(show(answer), task.unknowns)  # an answer is kept as text, and must be read again
    return answer


def _answer(task: Task) -> Node:
    subject = task.subject
    if task.kind is Kind.SOLVE:
        return _solution(subject, task.unknowns)
    if task.kind is Kind.COMPUTE:
        return _computed(task)
    if isinstance(subject, Call) and task.kind in CALCULUS_KINDS.values():
        found = calculus.work_out(subject)
        return Operation("+", found, Symbol("C")) if calculus.is_indefinite(subject) else found
    if task.kind is Kind.SIMPLIFY and not free_symbols(subject):
        return _value(subject)

    from core.maths.solving import algebra  # SymPy takes half a second to import.

    if task.kind is Kind.SIMPLIFY:
        return algebra.simplest_forms(subject)[0]
    return algebra.expanded(subject) if task.kind is Kind.EXPAND else algebra.factorised(subject)


def complex_solution(task: Task) -> Node | None:
    """Every root of a polynomial equation, for whoever answers in complex numbers."""
    if not is_equality(task.subject) or len(free_symbols(task.subject)) != 1:
        return None
    (unknown,), gap = task.unknowns, next(differences(task.subject))
    with suppress(MathsError):
        ratio = polynomials.as_ratio(gap, unknown, lambda node: scalar(evaluate(node)).size)
        if ratio and len(ratio[0]) > 1 and len(ratio[1]) == 1:
            roots = (as_node(Amount(root), figures=mp.dps) for root in polynomials.roots(ratio[0]))
            return _either([equated(Symbol(unknown), root) for root in roots])
    return None


def _computed(task: Task) -> Node:
    """Whoever asks for 100/13 or √2 wants the decimal."""
    if not task.unit and outline(found := _value(task.subject)) != outline(task.subject):
        return found
    return as_node(evaluate(task.subject), task.unit or None, FIGURES)


def _value(expression: Node) -> Node:
    value = evaluate(expression)
    if isinstance(value, Amount) and not (value.unit or value.dimension):
        if is_exact(value.size):
            return _number(value.size, has_decimals(expression))
        with suppress(MathsError):
            from core.maths.solving import algebra

            closed = algebra.simplest_forms(expression)[0]
            if is_stated_value(closed) and not has_decimals(expression):
                return closed
    return as_node(value, figures=FIGURES)


def _number(size: Size, as_decimal: bool) -> Node:
    if (
        not is_exact(size)
        or size.denominator == 1
        or (as_decimal and rounded(size, FIGURES) == size)
    ):
        return as_node(Amount(size), figures=FIGURES)
    fraction = Operation("/", *(Number(Fraction(n)) for n in abs(size).as_integer_ratio()))
    return fraction if size > 0 else Negation(fraction)


def _solution(statement: Node, unknowns: frozenset[str]) -> Node:
    if any(quantity.unit != PERCENT for quantity in every(Quantity, statement)):
        raise MathsError("cannot-solve")
    if len(unknowns) > 1:
        return _system(statement)
    (unknown,) = unknowns
    if free_symbols(statement) != unknowns:
        return equated(Symbol(unknown), _formula(statement, unknown))
    write = partial(_root, statement=statement, unknown=unknown)
    stretches = [stretch.stated(unknown, write) for stretch in solution_set(statement, unknown)]
    return _either(stretches) if stretches else EMPTY_SET


def _either(options: Sequence[Node]) -> Node:
    if not options:
        raise MathsError("cannot-solve")
    return options[0] if len(options) == 1 else Group("or", tuple(options))


def _system(statement: Node) -> Node:
    write = partial(_number, as_decimal=has_decimals(statement))
    return _either(stated_solutions(every(Relation, statement), write))


def _formula(equation: Node, unknown: str) -> Node:
    if not isinstance(equation, Relation) or equation.signs != ("=",):
        raise MathsError("cannot-solve")
    left, right = equation.terms
    if both := isolate(left, right, unknown):
        return both if every(PlusMinus, both) else rearranged(equation, unknown) or both

    from core.maths.solving import algebra

    return algebra.solved_for(Operation("-", left, right), unknown)


def _root(size: Size, statement: Node, unknown: str) -> Node:
    """A root that was found numerically, in closed form if it has one."""
    number = _number(size, has_decimals(statement))
    if is_exact(size) or is_infinite(size):
        return number
    if same(near := as_fraction(size).limit_denominator(MAX_DENOMINATOR), size):
        return _number(near, has_decimals(statement))

    from core.maths.computing import symbolic

    for difference in differences(statement):
        with suppress(MathsError):
            calculus.refuse_heavy("solve", difference)
            for root in symbolic.real_roots(difference, unknown):
                if same(scalar(evaluate(root)).size, size):
                    return root
    return number
