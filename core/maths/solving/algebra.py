"""Expanding, factorising and simplifying, by SymPy. Import it where it is needed: it is slow."""

from fractions import Fraction
from math import comb
from typing import Any

import sympy

from core.maths.computing.calculus import refuse_heavy
from core.maths.computing.symbolic import from_sympy, symbol, to_sympy
from core.maths.errors import MathsError
from core.maths.tree import Negation, Node, Number, Operation, children, every, product

MAX_EXPANDED_TERMS = 200


def _light(node: Node) -> Any:
    refuse_heavy("solve", node)
    if _expanded_terms(node) > MAX_EXPANDED_TERMS:
        raise MathsError("too-hard")
    return to_sympy(node)


def _expanded_terms(node: Node) -> int:
    counts = [_expanded_terms(child) for child in children(node)]
    match node:
        case Operation("+" | "-"):
            return sum(counts)
        case Operation("*" | "/"):
            return counts[0] * counts[1]
        case Operation("^", _, exponent):
            power = max([1, *(int(n.value) for n in every(Number, exponent))])
            return comb(counts[0] + power - 1, power)
    return max(counts, default=1)


def expanded(node: Node) -> Node:
    return from_sympy(sympy.expand(_light(node)))


def factorised(node: Node) -> Node:
    """Over the rationals. A whole number gives its primes."""
    expression = _light(node)
    if expression.is_Integer and expression > 1:
        content, powers = sympy.S.One, sorted(sympy.factorint(expression).items())
    elif expression.free_symbols and expression.is_polynomial():
        content, powers = sympy.factor_list(expression)
        powers.sort(key=lambda power: (power[0].is_Add, sympy.default_sort_key(power[0])))
    else:
        raise MathsError("cannot-solve")
    above, below = sympy.fraction(abs(content))
    parts = [from_sympy(above)] * (above != 1 or not powers)
    for base, times in powers:
        factor = from_sympy(sympy.S(base))
        parts.append(Operation("^", factor, Number(Fraction(int(times)))) if times > 1 else factor)
    whole = product(parts) if below == 1 else Operation("/", product(parts), from_sympy(below))
    return Negation(whole) if content.is_negative else whole


def simplest_forms(node: Node) -> tuple[Node, ...]:
    """The ways a teacher would accept it written, the most usual first."""
    expression = _light(node)
    if not expression.free_symbols:
        usual = sympy.expand(sympy.radsimp(sympy.simplify(expression)))
    elif expression.is_polynomial():
        usual = sympy.expand(expression)
    elif expression.is_rational_function():
        usual = sympy.cancel(expression)
    else:
        usual = sympy.simplify(expression)
    return tuple(map(from_sympy, (usual, sympy.factor(usual), sympy.together(usual))))


def solved_for(difference: Node, unknown: str) -> Node:
    """The unknown in terms of the other letters, where clearing fractions leaves it linear."""
    above = sympy.fraction(sympy.together(_light(difference)))[0]
    polynomial = above.as_poly(symbol(unknown))
    if polynomial is None or polynomial.degree() != 1:
        raise MathsError("cannot-solve")
    slope, constant = polynomial.all_coeffs()
    return from_sympy(sympy.cancel(-constant / slope))
