"""How an unknown is freed from a power, a root, a logarithm or a ratio of an angle."""

from collections.abc import Iterator
from math import degrees, log

from core.maths.evaluate import free_symbols
from core.maths.literals import size
from core.maths.rearrange import isolate
from core.maths.shapes import is_linear, is_power, is_rational, is_sum, terms
from core.maths.solving.topics.setting_up import joined, number, worked
from core.maths.tree import (
    Call,
    Constant,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    equated,
    is_equality,
    replaced,
    rewrite,
    walk,
)
from core.teaching.examples.equations import solving_polynomial
from core.teaching.examples.step import (
    WorkedLine,
    closing,
    in_degrees,
    numbers_of,
    step,
    with_result,
)

SMALL_BASES = range(2, 11)


def solving_for(statement: Relation, x: str) -> Iterator[WorkedLine]:
    if all(numbers_of(side, x) for side in statement.terms):
        yield from solving_polynomial(statement, x)
    elif is_equality(statement) and len(statement.terms) == 2:
        left, right = statement.terms
        if free_symbols(statement) != {x}:
            if formula := isolate(left, right, x):
                yield step("rearrange", equated(Symbol(x), formula))
        elif free_symbols(right):
            yield from _matching_bases(left, right, x)
        else:
            yield from _undoing(left, right, x)


def _undoing(left: Node, right: Node, x: str) -> Iterator[WorkedLine]:
    """Whatever holds the unknown is left by itself, and then undone."""
    if is_sum(left) and (single := _as_one_logarithm(left)):
        yield step("single-log", equated(left := single, right))
    held = (part for part in walk(left) if not is_linear(part, [Symbol(x)]))
    outer = next(filter(_is_wrapping, held), None)
    rest = replaced(left, outer, Symbol(x)) if outer else left
    if not (outer and list(walk(rest)).count(Symbol(x)) == 1):
        return
    if not (alone := isolate(rest, right, x)):
        return
    alone = worked(alone) if is_rational(alone) else alone
    yield step("alone", equated(outer, alone))
    if isinstance(outer, Call) and outer.function in ("sin", "cos", "tan"):
        angle = Call(f"a{outer.function}", (alone,))
        yield WorkedLine(with_result(angle, in_degrees(degrees(size(angle) or 0))), "principal")
        yield closing(f"angles-{outer.function}")
        return
    inner = next(part for part in list(walk(outer))[1:] if free_symbols(part))
    if undone := isolate(replaced(outer, inner, Symbol(x)), alone, x):
        yield step("undo", simpler := equated(inner, rewrite(undone, _as_usual)))
        yield from solving_for(simpler, x) if inner != Symbol(x) else ()
        if len(numbers_of(inner, x)) > 2 and isinstance(outer, Call):
            yield closing("allowed")


def _as_one_logarithm(total: Node) -> Node | None:
    logs = [t for sign, t in terms(total) if sign > 0 and isinstance(t, Call)]
    kinds = {(each.function, each.arguments[1:]) for each in logs}
    if (
        len(logs) < len(list(terms(total)))
        or len(kinds) > 1
        or logs[0].function not in ("log", "ln")
    ):
        return None
    inside = joined("*", (each.arguments[0] for each in logs))
    return Call(logs[0].function, (inside, *logs[0].arguments[1:]))


def _is_wrapping(node: Node) -> bool:
    match node:
        case Operation("/", _, below):
            return bool(free_symbols(below))
    return isinstance(node, Call) or is_power(node)


def _as_usual(node: Node) -> Node | None:
    match node:
        case Call("log", (inner, Constant("e"))):
            return Call("ln", (inner,))
        case Call("root", (inner, Number(2))):
            return Call("sqrt", (inner,))
    return None


def _matching_bases(left: Node, right: Node, x: str) -> Iterator[WorkedLine]:
    match left, right:
        case Operation("^", Number(a), p), Operation("^", Number(b), q) if min(a, b) > 1:
            for base in SMALL_BASES:
                m, n = (round(log(each, base)) for each in (a, b))
                if (base**m, base**n) == (a, b):
                    exponents = _times(m, p), _times(n, q)
                    yield step(
                        "same-base", equated(*(Operation("^", number(base), e) for e in exponents))
                    )
                    yield step("exponents", equal := equated(*exponents))
                    yield from solving_polynomial(equal, x)
                    return


def _times(count: int, node: Node) -> Node:
    return Operation("*", number(count), node) if count > 1 else node
