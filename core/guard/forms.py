"""Whether a mention is an expression, equation, range or point in its finished form."""

from collections.abc import Sequence

from core.guard.mentions import Mention
from core.guard.numbers import has_calculus, numbers_in
from core.maths.compare import compare
from core.maths.evaluate import free_symbols
from core.maths.tree import Group, Interval, Negation, Node, Operation, Relation, Symbol, walk
from core.maths.verdict import Verdict


def shows(mention: Mention, answer: Node, problem: Sequence[Mention]) -> bool:
    """Where the problem is the answer in another shape, the shapes on the way are innocent."""
    node = mention.node
    if not _could_be(node, answer) or any(node == given.node for given in problem):
        return False
    is_rewrite = any(_could_be(g.node, answer) and _equal(g.node, answer) for g in problem)
    if (is_rewrite or _is_range(answer)) and not _is_as_finished(node, answer):
        return False
    return _equal(node, answer)


def _could_be(node: Node, answer: Node) -> bool:
    """Rules out most mentions without the cost of comparing them."""
    if has_calculus(node) and not isinstance(node, Relation):
        return False
    if _is_range(answer):
        return _is_range(node) or _is_point(node)
    if _is_point(answer):
        return isinstance(node, Group | Interval)
    shared = free_symbols(node) & free_symbols(answer)
    return bool(shared) and isinstance(node, Relation) == isinstance(answer, Relation)


def _equal(node: Node, answer: Node) -> bool:
    return compare(node, answer).verdict in (Verdict.CORRECT, Verdict.CLOSE)


def _is_as_finished(node: Node, answer: Node) -> bool:
    if _is_range(answer):
        return all(_is_solved(part) for part in walk(node) if isinstance(part, Relation))
    if isinstance(node, Relation) and isinstance(answer, Relation):
        return answer.terms[0] in node.terms and _length(node) <= _length(answer)
    return _is_sum(node) == _is_sum(answer) and _length(node) <= _length(answer)


def _is_solved(inequality: Relation) -> bool:
    return all(isinstance(term, Symbol) or not free_symbols(term) for term in inequality.terms)


def _is_range(node: Node) -> bool:
    return any(
        isinstance(part, Interval) or (isinstance(part, Relation) and bool({*part.signs} - {*"=≈"}))
        for part in walk(node)
    )


def _is_point(node: Node) -> bool:
    return isinstance(node, Group) and node.kind == "vector"


def _is_sum(node: Node) -> bool:
    if isinstance(node, Negation):
        return _is_sum(node.operand)
    return isinstance(node, Operation) and node.operator in "+-"


def _length(node: Node) -> int:
    return len(numbers_in(node)) + sum(isinstance(part, Symbol) for part in walk(node))
