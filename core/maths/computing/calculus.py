"""Derivatives, integrals and limits, refused when too heavy and otherwise left to SymPy."""

from fractions import Fraction
from functools import lru_cache

from core.maths.errors import MathsError
from core.maths.parsing.names import CALCULUS
from core.maths.tree import Call, Node, Number, Operation, Symbol, calls, children, every, walk

MAX_ORDER = 4
MAX_NODES = 60
MAX_EXPONENT = 20
MAX_CONSTANT = 10**9
MAX_OPERATORS = 2
# Each function counts once for every function that it lies in, itself included.
MAX_WEIGHT = {"diff": 12, "integrate": 3, "limit": 5, "solve": 4}
_EXTRA_ARGUMENTS = {"diff": (0, 1), "integrate": (0, 2), "limit": (1, 2)}


def parts(call: Call) -> tuple[Node, str, tuple[Node, ...]]:
    """The body, the variable and the other arguments of a call that is light enough to try."""
    arguments = call.arguments
    if len(arguments) == 1:
        letters = sorted({symbol.name for symbol in every(Symbol, call)})
        arguments += (Symbol(letters[0] if len(letters) == 1 else "x"),)
    match arguments:
        case (body, Symbol(name), *rest) if len(rest) in _EXTRA_ARGUMENTS[call.function]:
            if len(calls(CALCULUS, call)) > MAX_OPERATORS:
                raise MathsError("too-hard")
            return body, name, tuple(rest)
    raise MathsError("arguments", name=call.function)


def order(rest: tuple[Node, ...]) -> int:
    match rest:
        case ():
            return 1
        case (Number(n),) if n.denominator == 1 and n > 0:
            if n > MAX_ORDER:
                raise MathsError("too-hard")
            return int(n)
    raise MathsError("needs-whole-number")


def _varies(node: Node) -> bool:
    return bool(every(Symbol, node))


def _weight(node: Node, depth: int = 1) -> int:
    is_function = isinstance(node, Call) or (
        isinstance(node, Operation) and node.operator == "^" and _varies(node.right)
    )
    counts = is_function and _varies(node)
    return depth * counts + sum(_weight(child, depth + counts) for child in children(node))


def _largest_number(node: Node) -> Fraction:
    return max([Fraction(1), *(number.value for number in every(Number, node))])


def _degree(node: Node) -> Fraction:
    """How far powers of powers can multiply out."""
    inner = max(map(_degree, children(node)), default=Fraction(1))
    match node:
        case Operation("^", _, exponent):
            return inner * _largest_number(exponent)
        case Call("factorial" | "binomial" | "permutations" | "exp") if not _varies(node):
            return inner * _largest_number(node)
    return inner


def refuse_heavy(task: str, body: Node, *bounds: Node) -> None:
    """SymPy cannot be interrupted, so it is given only what looks like school work."""
    everything = [part for node in (body, *bounds) for part in walk(node)]
    if (
        len(everything) > MAX_NODES
        or any(isinstance(part, Number) and part.value > MAX_CONSTANT for part in everything)
        or _weight(body) > MAX_WEIGHT[task]
        or max(map(_degree, (body, *bounds))) > MAX_EXPONENT * (1 if _weight(body) else 5)
    ):
        raise MathsError("too-hard")


@lru_cache(maxsize=64)
def work_out(call: Call) -> Node:
    body, variable, rest = parts(call)
    refuse_heavy(call.function, body, *rest)
    times = order(rest) if call.function == "diff" else 1

    from core.maths.computing import symbolic  # SymPy takes half a second to import.

    if call.function == "diff":
        return symbolic.differentiate(body, variable, times)
    if call.function == "integrate":
        return symbolic.integrate(body, variable, rest)
    return symbolic.limit(body, variable, *rest)


def is_indefinite(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "integrate" and len(node.arguments) < 3
