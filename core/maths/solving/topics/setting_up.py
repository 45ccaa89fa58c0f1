"""What every topic builds its tasks from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from core.maths.computing.arithmetic import Size, is_complex, is_exact
from core.maths.computing.values import scalar
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols
from core.maths.parse import parse
from core.maths.show import show
from core.maths.solve import solve
from core.maths.solving.polynomials import as_ratio
from core.maths.solving.task import Kind, Task
from core.maths.tree import Negation, Node, Number, Operation, Operator, substituted


def fill(formula: str, **values: Node) -> Node:
    return substituted(parse(formula, frozenset(values) | {"x", "y"}), values)


def joined(operator: Operator, parts: Iterable[Node]) -> Node:
    return reduce(lambda left, right: Operation(operator, left, right), parts)


def size(node: Node) -> Size:
    """Raises MathsError unless it is real."""
    if is_complex(found := scalar(evaluate(node)).size):
        raise MathsError("cannot-solve")
    return found


def number(value: Fraction | int) -> Node:
    above, below = (Number(Fraction(n)) for n in abs(Fraction(value)).as_integer_ratio())
    positive = above if below.value == 1 else Operation("/", above, below)
    return Negation(positive) if value < 0 else positive


def is_negated(term: Node) -> bool:
    """Whether it is written with a minus in front."""
    if isinstance(term, Operation) and term.operator in "*/":
        return is_negated(term.left)
    return isinstance(term, Negation)


def worked(node: Node) -> Node:
    return solve(Task(Kind.SIMPLIFY, node, free_symbols(node)))


def named(**results: Node) -> tuple[str, ...]:
    return tuple(f"{name} = {show(node)}" for name, node in results.items())


def set_up(kind: Kind, subject: Node, milestones: Sequence[str] = (), unknown: str = "") -> Task:
    """A task whose subject the student has yet to write down."""
    unknowns = frozenset({unknown}) if unknown else free_symbols(subject)
    task = Task(kind, subject, unknowns, milestones=tuple(milestones), is_set_up=True)
    return replace(task, needs_work=bool(milestones))


def value_of(subject: Node, milestones: Sequence[str] = ()) -> Task:
    """Like `set_up`, and exact where a decimal would not be."""
    kind = Kind.SIMPLIFY if free_symbols(subject) else Kind.COMPUTE
    task = set_up(kind, subject, milestones)
    return task if kind is Kind.SIMPLIFY else replace(task, answer=worked(subject))


def coefficients(polynomial: Node, letter: str) -> list[Node]:
    """From the highest power down. Empty unless it is a polynomial with rational coefficients."""
    if free_symbols(polynomial) != {letter}:
        return []
    ratio = as_ratio(polynomial, letter, size)
    if not ratio or len(ratio[1]) != 1 or not all(map(is_exact, [*ratio[0], *ratio[1]])):
        return []
    return [number(each / ratio[1][0]) for each in reversed(ratio[0])]


def quadratic(polynomial: Node, letter: str) -> dict[str, Node]:
    """Its a, b and c."""
    if len(found := coefficients(polynomial, letter)) != len("abc"):
        raise MathsError("cannot-solve")
    return dict(zip("abc", found, strict=True))
