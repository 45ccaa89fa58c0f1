"""The answer to a task, exact and in the form asked for."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from mpmath import mp

from core.maths.computing import calculus
from core.maths.computing.arithmetic import Size, is_exact, rounded, same
from core.maths.computing.values import scalar
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols
from core.maths.marking.answers import is_equality
from core.maths.rearrange import rearranged
from core.maths.shapes import has_decimals, is_stated_value, outline
from core.maths.show import as_node
from core.maths.solving import polynomials
from core.maths.solving.exercise import Kind, Task
from core.maths.solving.solutions import Stretch, differences, solution_set
from core.maths.solving.systems import solve_system
from core.maths.solving.zeros import isolate
from core.maths.tree import (
    ALL_REALS,
    EMPTY_SET,
    Call,
    Constant,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    PlusMinus,
    Quantity,
    Relation,
    Sign,
    Symbol,
    walk,
)

# For a value that has no closed form.
FIGURES = 10


def solve(task: Task) -> Node:
    """Raises MathsError for what has no answer, or is too heavy to try."""
    subject = task.subject
    if task.kind is Kind.SOLVE:
        return _solution(subject, task.unknowns)
    if task.kind is Kind.COMPUTE:
        return _computed(task)
    if isinstance(subject, Call) and task.kind in (Kind.DIFFERENTIATE, Kind.INTEGRATE, Kind.LIMIT):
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
            return _either([Relation((Symbol(unknown), root), ("=",)) for root in roots])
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
    if any(isinstance(part, Quantity) and part.unit[0][0] != "%" for part in walk(statement)):
        raise MathsError("cannot-solve")
    if len(unknowns) > 1:
        return _system(statement)
    (unknown,) = unknowns
    if free_symbols(statement) != unknowns:
        return Relation((Symbol(unknown), _formula(statement, unknown)), ("=",))
    stretches = [_stretch(s, statement, unknown) for s in solution_set(statement, unknown)]
    return _either(stretches) if stretches else EMPTY_SET


def _either(options: Sequence[Node]) -> Node:
    if not options:
        raise MathsError("cannot-solve")
    return options[0] if len(options) == 1 else Group("or", tuple(options))


def _system(statement: Node) -> Node:
    equations = [part for part in walk(statement) if isinstance(part, Relation)]
    as_decimal = has_decimals(statement)
    solutions = [
        {Symbol(name): _number(size, as_decimal) for name, size in solution.items()}
        for solution in solve_system(equations)
    ]
    return _either(
        [Group("list", tuple(Relation(pair, ("=",)) for pair in s.items())) for s in solutions]
    )


def _formula(equation: Node, unknown: str) -> Node:
    if not isinstance(equation, Relation) or equation.signs != ("=",):
        raise MathsError("cannot-solve")
    left, right = equation.terms
    if both := isolate(left, right, unknown):
        has_two = any(isinstance(part, PlusMinus) for part in walk(both))
        return both if has_two else rearranged(equation, unknown) or both

    from core.maths.solving import algebra

    return algebra.solved_for(Operation("-", left, right), unknown)


def _stretch(stretch: Stretch, statement: Node, unknown: str) -> Node:
    x = Symbol(unknown)
    low, high = (_root(end, statement, unknown) for end in (stretch.low, stretch.high))
    below: Sign = "≤" if stretch.includes_high else "<"
    match low, high:
        case _ if stretch.is_point:
            return Relation((x, low), ("=",))
        case Negation(Constant("∞")), Constant("∞"):
            return ALL_REALS
        case Negation(Constant("∞")), _:
            return Relation((x, high), (below,))
        case _, Constant("∞"):
            return Relation((x, low), ("≥" if stretch.includes_low else ">",))
    return Relation((low, x, high), ("≤" if stretch.includes_low else "<", below))


def _root(size: Size, statement: Node, unknown: str) -> Node:
    """A root that was found numerically, in closed form if it has one."""
    number = _number(size, has_decimals(statement))
    if is_exact(size) or Constant("∞") in walk(number):
        return number

    from core.maths.computing import symbolic

    for difference in differences(statement):
        with suppress(MathsError):
            calculus.refuse_heavy("solve", difference)
            for root in symbolic.real_roots(difference, unknown):
                if same(scalar(evaluate(root)).size, size):
                    return root
    return number
