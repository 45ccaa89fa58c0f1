"""Molar masses, balancing and pH."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from core.maths.chemistry import Reaction, Species, atomic_masses, balanced, read_species
from core.maths.computing.arithmetic import less
from core.maths.computing.values import Amount
from core.maths.computing.writing import as_node
from core.maths.evaluate import evaluate
from core.maths.solving.slots import SLOTS, require
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, joined, named, number, set_up, size
from core.maths.tree import Group, Node, Operation

# How many H⁺ (positive) or OH⁻ (negative) each gives. All others are weak, or not wholly strong.
STRONG = {
    "HCl": 1, "HBr": 1, "HI": 1, "HNO3": 1, "HClO4": 1, "H^+": 1, "H3O^+": 1,
    "LiOH": -1, "NaOH": -1, "KOH": -1, "OH^-": -1, "Ca(OH)2": -2, "Sr(OH)2": -2, "Ba(OH)2": -2,
}  # fmt: skip
# Below this many mol/L, the water's own ions matter.
WEAKEST = Fraction(1, 10**6)
_CONCENTRATION = r"(?P<size>[\d.].*?) ?(?:M|mol ?/ ?[Ll]|mol ?/? ?dm\^\{?-?3\}?)(?![a-z])"


def _decimal(value: Fraction) -> Node:
    return as_node(Amount(value), figures=6)


def _mass(species: Species, masses: Mapping[str, Fraction]) -> list[tuple[str, Node]]:
    return [
        (element, Operation("*", number(n), _decimal(masses[element])))
        for element, n in species.atoms
    ]


def molar_mass(masses: Sequence[str] | None, formula: Species) -> Task:
    """The answer is a bare number, so that it is right with or without g/mol."""
    require(formula.atoms)
    listed = (re.split("[=: ]+", each) for each in masses or ())
    given = {element: Fraction(mass) for element, mass in listed}
    require(given.keys() <= atomic_masses().keys())
    usual, *others = (_mass(formula, {**table, **given}) for table in _tables())
    subject = joined("+", (part for _, part in usual))
    totals = (_decimal(size(joined("+", (part for _, part in each)))) for each in others)
    task = set_up(Kind.COMPUTE, subject, named(**dict(usual)))
    return replace(task, answer=_decimal(size(subject)), also=tuple(dict.fromkeys(totals)))


def _tables() -> list[Mapping[str, Fraction]]:
    """The library's masses, and then as school books round them."""
    exact = atomic_masses()
    rounded = [
        {e: round(mass + Fraction(1, 10**9), n) for e, mass in exact.items()} for n in (2, 1, 0)
    ]
    halves = {"Cl": Fraction("35.5")}, {"Cl": Fraction("35.5"), "Cu": Fraction("63.5")}
    return [exact, *rounded[:2], *(rounded[2] | each for each in halves)]


def balance(reaction: Reaction) -> Task:
    subject, answer = (
        Group("vector", tuple(map(number, each.coefficients)))
        for each in (reaction, balanced(reaction))
    )
    return Task(Kind.BALANCE, subject, answer=answer, reaction=reaction)


def acidity(is_ph: bool, solution: str, formula: Species | None) -> Task:
    """Of a strong acid or base at 25 °C: "0.01 M HCl", or "[H+] = 0.01 M"."""
    found = re.fullmatch(rf"(?:\[(?P<ion>.+)\] ?= ?)?{_CONCENTRATION} ?(?P<solute>.*)", solution)
    require(found and sum(map(bool, (found["ion"], found["solute"], formula))) == 1)
    assert found
    solute = formula or read_species(found["ion"] or found["solute"])
    ions = next((n for name, n in STRONG.items() if read_species(name) == solute), 0)
    given = SLOTS["amount"].read(found["size"])
    require(ions and not less(size(given), WEAKEST))
    concentration = given if abs(ions) == 1 else Operation("*", number(abs(ions)), given)
    power = fill("-log(c)", c=concentration)
    is_direct = (ions > 0) == is_ph
    subject = power if is_direct else Operation("-", number(14), power)
    milestones = () if is_direct else named(**{"pH" if ions > 0 else "pOH": power})
    task = set_up(Kind.COMPUTE, subject, milestones)
    return replace(task, answer=as_node(evaluate(subject), figures=6))
