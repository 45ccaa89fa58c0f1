"""Which givens of a formula may change, and where each stands in the problem's text."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import log10

from core.maths.chemistry import atomic_masses
from core.maths.evaluate import free_symbols
from core.maths.literals import dimension, face_value, same, size, unit_of
from core.maths.parse import parse
from core.maths.tree import Node, is_literal
from core.problems.plan import Plan
from core.problems.sheet import bundled_laws
from core.problems.twins.numerals import Numeral, numerals_of

SMALL_COUNT = 4
TURNS = (180, 360)
SPEEDS_OF_SOUND = ("330 m/s", "340 m/s", "343 m/s", "1500 m/s")  # in air, and in water
_ELEMENT = re.compile(r"(?<![A-Za-z])([A-Z][a-z]?)\W{0,4}$")
_IN_A_LIST = re.compile(r"[\s,，、+−-]*")


def varying_givens(plan: Plan) -> dict[str, Numeral]:
    """A small count may be built into the formula's shape, as 3 is in n(n - 1)(n - 2)."""
    text = plan.problem.text
    stated, found = numerals_of(text), dict(_located(plan))
    used = frozenset[str]().union(*map(free_symbols, plan.equations))
    tied = _listed_with_others(text, stated, [found[name] for name in used & found.keys()])
    free = {
        name: _within_reason(numeral)
        for name, numeral in found.items()
        if name in used and name not in plan.problem.changed
        if numeral.can_vary and numeral not in tied and not _is_atomic_mass(text, numeral)
        if not _is_constant(name, plan.givens[name])
    }
    measures = {
        name: numeral
        for name, numeral in free.items()
        if unit_of(plan.givens[name]) or numeral.places or numeral.value > SMALL_COUNT
    }
    return measures or free


def fixed_peers(plan: Plan, varying: Container[str]) -> set[Fraction]:
    """The other givens, but for constants: a total of 9 stays above the 6 sides of its dice."""
    others = (g for x, g in plan.givens.items() if x not in varying and not _is_constant(x, g))
    return {Fraction(f"{abs(face_value(each) or 0):.12g}") for each in others}


def _within_reason(numeral: Numeral) -> Numeral:
    """A mark, an age or a temperature in a story stays under a hundred."""
    low, high = numeral.limits
    return replace(numeral, limits=(low, min(high, 100))) if numeral.value < 100 else numeral


def _located(plan: Plan) -> Iterator[tuple[str, Numeral]]:
    """A given is found if the text has its value just as often as the givens do."""
    stated = numerals_of(plan.problem.text)
    faces = {name: abs(face_value(given) or 0) for name, given in plan.givens.items()}
    spare = [each for each in stated if float(each.value) not in faces.values()]
    for name, face in faces.items():
        found = [each for each in stated if float(each.value) == face]
        found = found or [each for each in spare if _has_digits_of(face, each)]
        rivals = [other for other in faces if faces[other] == face]
        if len(found) == len(rivals) and is_literal(plan.givens[name]):
            yield name, found[rivals.index(name)]


def _has_digits_of(face: float, numeral: Numeral) -> bool:
    """The text's 35 % or 250 mL may be given as 0.35 or 0.25 L."""
    if not (face and numeral.value) or log10(face).is_integer():
        return False
    return same(face, float(numeral.value) * 10 ** round(log10(face / numeral.value)))


def _listed_with_others(
    text: str, stated: Sequence[Numeral], givens: Sequence[Numeral]
) -> set[Numeral]:
    """The first terms of 48, 24, 12, 6 cannot change while the rest stay."""
    lists = [list(stated[:1])]
    for before, each in pairwise(stated):
        if not _IN_A_LIST.fullmatch(text, before.end, each.start):
            lists.append([])
        lists[-1].append(each)
    return {each for listed in lists if not {*listed} <= {*givens} for each in listed}


def _is_atomic_mass(text: str, numeral: Numeral) -> bool:
    element = _ELEMENT.search(text, 0, numeral.start)
    mass = atomic_masses().get(element[1]) if element else None
    return mass is not None and abs(mass - numeral.value) < 1


def _is_constant(name: str, given: Node) -> bool:
    """One of the formula sheet's. With no unit, 10 is gravity only if it is called g."""
    face = face_value(given) or 0
    if unit_of(given):
        alike = (c for _, c in _constants() if unit_of(c) and dimension(c) == dimension(given))
        is_molar_mass = dimension(given) == dimension(parse("1 g/mol"))
        return is_molar_mass or any(same(size(given), size(each), 1e-3) for each in alike)
    known = (c for letter, c in _constants() if letter == name or face != 10)
    return face in TURNS or any(unit_of(c) and same(face, face_value(c), 1e-3) for c in known)


@cache
def _constants() -> tuple[tuple[str, Node], ...]:
    named = [each for law in bundled_laws() for each in law.constants.items()]
    named.append(("v", SPEEDS_OF_SOUND))
    return tuple({(name, parse(text)) for name, texts in named for text in texts})
