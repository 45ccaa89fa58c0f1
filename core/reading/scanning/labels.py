"""Units that only label the numbers of a calculation."""

from dataclasses import replace

from core.maths.computing.arithmetic import same
from core.maths.computing.units import PERCENT
from core.maths.computing.values import scalar
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols, without_units
from core.maths.tree import Call, Node, Number, Operation, Quantity, Relation


def is_working(node: Node) -> bool:
    return isinstance(node, Operation | Call) and not free_symbols(node)


def without_labels(chain: Relation, labelled: bool) -> Node:
    """As in 5 days × 3 h = 15 h, 2 h × 60 = 120 min, 25 - 5 = 20%."""
    working, result = chain.terms[0], chain.terms[-1]
    if is_working(working) and isinstance(result, Quantity) and result.unit == PERCENT:
        terms = [Quantity(t, PERCENT) if _equal(t, result.magnitude) else t for t in chain.terms]
        chain = replace(chain, terms=tuple(terms))
    if not is_working(working) or without_units(working) == working or _equal(working, result):
        return chain
    match working:
        case Operation("*" | "/", Quantity() as converted, Number()):
            labelled = labelled or _equal(converted, result)
    bare = replace(chain, terms=(*map(without_units, chain.terms[:-1]), result))
    return bare if labelled else chain


def _equal(first: Node, second: Node) -> bool:
    try:
        a, b = scalar(evaluate(first)), scalar(evaluate(second))
    except MathsError:
        return False
    return a.dimension == b.dimension and same(a.size, b.size)
