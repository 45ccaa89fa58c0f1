"""The letter j, which is the imaginary unit only in the company of complex numbers."""

from itertools import pairwise

from core.maths.comparing.sampling import equivalent
from core.maths.computing.arithmetic import is_complex
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, branches, evaluate, free_symbols
from core.maths.parsing.names import CALCULUS
from core.maths.tree import (
    Call,
    Constant,
    Node,
    Relation,
    calls,
    every,
    is_equality,
    substituted,
    walk,
)


def with_imaginary_j(node: Node) -> Node:
    """Beside the letter i, j is another axis or index, and stays."""
    letters = free_symbols(node)
    return (
        substituted(node, {"j": Constant("i")}) if "j" in letters and "i" not in letters else node
    )


def is_about_complex_numbers(node: Node) -> bool:
    """Whether it has an i in it, or a root such as √-4."""
    if Constant("i") in walk(node):
        return True
    roots = (
        call for call in every(Call, node) if call.function == "sqrt" and not free_symbols(call)
    )
    try:
        values = [evaluate(branches(root)[0]) for root in roots]
    except MathsError:
        return False
    return any(isinstance(value, Amount) and is_complex(value.size) for value in values)


def needs_imaginary_j(node: Node) -> bool:
    """Whether it is an equation that holds only because j² is -1."""
    if not (isinstance(node, Relation) and is_equality(node) and free_symbols(node) == {"j"}):
        return False
    if calls(CALCULUS, node):  # too slow to try on every message
        return False
    links = list(pairwise(node.terms))
    as_numbers = (equivalent(with_imaginary_j(a), with_imaginary_j(b)) for a, b in links)
    return all(as_numbers) and not all(equivalent(a, b) for a, b in links)
