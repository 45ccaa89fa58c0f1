"""The calculator: numbers, units, equations and calculus."""

import re
from fractions import Fraction

from core.maths.comparing.imaginary import with_imaginary_j
from core.maths.computing import calculus
from core.maths.computing.arithmetic import Size, is_exact, rounded
from core.maths.computing.units import DEGREE
from core.maths.computing.values import Amount, Value
from core.maths.computing.writing import as_node, exact_literal
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols
from core.maths.parse import MAX_LENGTH, readings
from core.maths.parsing.names import CALCULUS
from core.maths.rearrange import isolate
from core.maths.shapes import has_decimals
from core.maths.show import show
from core.maths.solving.solutions import solution_set
from core.maths.solving.systems import stated_solutions
from core.maths.tree import ALL_REALS, Call, Group, Node, Quantity, Relation, calls, every, rewrite

FIGURES = 10
MAX_SHOWN_DENOMINATOR = 10**4
_CONVERSION = re.compile(r"(.+) (?:to|in|into|換成) (\D.{0,30})", re.DOTALL)


def calculate(text: str) -> str:
    """The result as text. Where readings differ, each is given with its own result."""
    text = text.strip().rstrip("=?？ ") or text
    if conversion := _conversion(text):
        return conversion
    first, *others = readings(text)
    results = {first: _result(first)}
    for other in others:
        if _shape(other) == _shape(first):
            results[other] = _result(other)
    if len(set(results.values())) == 1:
        return results[first]
    return "; ".join(f"{show(reading)} → {result}" for reading, result in results.items())


def _shape(node: Node) -> tuple[object, ...]:
    """Readings of another shape, such as 3 × m for 3m, are not worth offering."""
    units = [quantity for quantity in every(Quantity, node) if quantity.unit != DEGREE]
    return isinstance(node, Group), free_symbols(node), units


def _conversion(text: str) -> str | None:
    """72 km/h to m/s."""
    if len(text) > MAX_LENGTH or not (found := _CONVERSION.fullmatch(text)):
        return None
    try:
        target = readings(f"1 {found[2]}")[0]
    except MathsError:
        return None
    if not isinstance(target, Quantity):
        return None
    return show(as_node(evaluate(readings(found[1])[0]), target.unit, FIGURES))


def _result(node: Node) -> str:
    if free_symbols(node) == {"j"} and not every(Relation, node) and not calls(CALCULUS, node):
        node = with_imaginary_j(node)  # as a letter it would have no value
    worked = rewrite(node, _calculus)
    match worked:
        case Relation() | Group("list" | "or", (Relation(), *_)):
            return " or ".join(_solutions(worked)) or "∅"
    if worked != node and (free_symbols(worked) or calculus.is_indefinite(node)):
        return show(worked) + " + C" * calculus.is_indefinite(node)
    return show(_literal(evaluate(worked), exact=not has_decimals(node)))


def _calculus(node: Node) -> Node | None:
    is_calculus = isinstance(node, Call) and node.function in CALCULUS
    return calculus.work_out(node) if is_calculus else None


def _literal(value: Value, *, exact: bool) -> Node:
    """Whole numbers give a fraction where the decimal would not end."""
    if isinstance(value, Amount) and exact and is_exact(value.size):
        size: Fraction = value.size
        if size.denominator <= MAX_SHOWN_DENOMINATOR and rounded(size, FIGURES) != size:
            return exact_literal(size)
    return as_node(value, figures=FIGURES)


def _solutions(statement: Node) -> list[str]:
    letters, exact = free_symbols(statement), not has_decimals(statement)

    def write(size: Size) -> Node:
        return _literal(Amount(size), exact=exact)

    match statement, [*letters]:
        case Group("list", items), [_, _, *_] if len(every(Relation, statement)) == len(items):
            return [*map(show, stated_solutions(every(Relation, statement), write))]
        case Relation((left, *_, right), signs), [unknown] if set(signs) == {"="} and not exact:
            # Undone step by step, the unknown keeps its unit.
            if (solved := isolate(left, right, unknown)) and every(Quantity, solved):
                return [f"{unknown} = {show(_literal(evaluate(solved), exact=False))}"]
    if len(letters) != 1:
        raise MathsError("one-unknown")
    (unknown,) = letters
    found = (stretch.stated(unknown, write) for stretch in solution_set(statement, unknown))
    return [f"{unknown} ∈ ℝ" if each == ALL_REALS else show(each) for each in found]
