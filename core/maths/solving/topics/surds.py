"""Roots, simplified as at school: whole powers come out, and the rest shares one sign."""

from itertools import combinations
from math import lcm
from typing import Any

import sympy

from core.maths.comparing.sampling import equivalent
from core.maths.computing.calculus import refuse_heavy
from core.maths.computing.symbolic import from_sympy, symbol, to_sympy
from core.maths.evaluate import free_symbols
from core.maths.shapes import is_sum
from core.maths.solving.topics.setting_up import is_negated, joined, number, size
from core.maths.tree import ONE, Call, Negation, Node, Operation, every, map_children

MAX_LETTERS = 4


def simplest(expression: Node) -> Node | None:
    """None unless each root is of a single term. A letter that may be negative keeps its bars."""
    letters = sorted(free_symbols(expression))
    has_sums = any(
        is_sum(part) for call in every(Call, expression) for part in every(Operation, call)
    )
    if has_sums or len(letters) > MAX_LETTERS:
        return None
    refuse_heavy("diff", expression)
    positive = {symbol(x): sympy.Symbol(x, positive=True) for x in letters}
    terms = sympy.expand(to_sympy(_real(expression)).subs(positive)).as_ordered_terms()
    powers = [_powers(term) for term in terms]
    if not all(b.is_Symbol or (b.is_Integer and b > 0) for each in powers for b in each):
        return None
    if not all(power.is_Rational for each in powers for power in each.values()):
        return None
    for count in range(len(letters) + 1):
        for barred in combinations(letters, count):
            answer = _added(terms, [_term(each, barred) for each in powers])
            if equivalent(answer, expression):
                return answer
    return None


def _real(node: Node) -> Node:
    """SymPy takes the cube root of a negative number to be complex."""
    match node := map_children(node, _real):
        case Call("cbrt" | "root" as name, (inner, *index)) if is_negated(inner):
            if not index or size(index[0]) % 2 == 1:
                return Negation(Call(name, (Negation(inner), *index)))
    return node


def _powers(term: Any) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for factor in sympy.Mul.make_args(-term if term.could_extract_minus_sign() else term):
        base, power = factor.as_base_exp()
        primes = sympy.factorrat(base) if base.is_Rational and base > 0 else {base: 1}
        for prime, times in primes.items():
            found[sympy.S(prime)] = found.get(prime, 0) + times * power
    return found


def _term(powers: dict[Any, Any], barred: tuple[str, ...]) -> Node:
    index = lcm(*(int(power.q) for power in powers.values()))
    outside = inside = sympy.S.One
    for base, power in powers.items():
        letter = symbol(base.name) if base.is_Symbol else base
        outside *= (abs(letter) if str(base) in barred else letter) ** (power // 1)
        inside *= letter ** (power % 1 * index)
    above, below = map(from_sympy, sympy.fraction(outside))
    name, *order = {2: ("sqrt",), 3: ("cbrt",)}.get(index, ("root", "n"))
    root = Call(name, (from_sympy(inside), *[number(index)] * len(order)))
    top = joined("*", [above] * (above != ONE or index == 1) + [root] * (index > 1))
    return top if below == ONE else Operation("/", top, below)


def _added(terms: list[Any], sizes: list[Node]) -> Node:
    signs = [term.could_extract_minus_sign() for term in terms]
    total = Negation(sizes[0]) if signs[0] else sizes[0]
    for is_negative, each in zip(signs[1:], sizes[1:], strict=True):
        total = Operation("-" if is_negative else "+", total, each)
    return total
