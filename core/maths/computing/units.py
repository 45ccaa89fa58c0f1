"""The table of units in `units.toml`: their sizes, symbols and names."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from core.maths.tree import Node, Quantity, Unit, every

# Powers of the base units, in alphabetical order. Empty for a pure number.
Dimension = Unit

DEGREE: Unit = (("°", 1),)
RADIAN: Unit = (("rad", 1),)
PERCENT: Unit = (("%", 1),)


@dataclass(frozen=True, slots=True)
class Measure:
    """A unit's size in base units: `scale` times π to the power `turns`."""

    scale: Fraction
    dimension: Dimension
    turns: int = 0
    zero: Fraction = Fraction(0)


def combine(parts: Iterable[tuple[str, int]]) -> Unit:
    powers: dict[str, int] = {}
    for symbol, power in parts:
        powers[symbol] = powers.get(symbol, 0) + power
    return tuple((symbol, power) for symbol, power in powers.items() if power)


def raised(unit: Unit, exponent: int) -> Unit:
    return tuple((symbol, power * exponent) for symbol, power in unit if exponent)


@cache
def _data() -> Mapping[str, Any]:
    return tomllib.loads((files("core.maths.computing") / "units.toml").read_text("utf-8"))


def _product(unit: Unit, known: Mapping[str, Measure]) -> Measure:
    scale, turns = Fraction(1), 0
    bases: list[tuple[str, int]] = []
    for symbol, power in unit:
        scale *= known[symbol].scale ** power
        turns += known[symbol].turns * power
        bases += raised(known[symbol].dimension, power)
    return Measure(scale, tuple(sorted(combine(bases))), turns)


@cache
def table() -> Mapping[str, Measure]:
    known = {"π": Measure(Fraction(1), (), turns=1)}
    for symbol, entry in _data()["units"].items():
        unit = Measure(Fraction(1), ((symbol, 1),))
        if "is" in entry:
            number, *factors = entry["is"].split()
            parts = (factor.partition("^") for factor in factors)
            unit = _product(tuple((name, int(power or 1)) for name, _, power in parts), known)
            zero = Fraction(entry.get("zero", 0))
            unit = replace(unit, scale=unit.scale * Fraction(number), zero=zero)
        known[symbol] = unit
        for prefix in entry.get("prefixes", ""):
            factor = Fraction(_data()["prefixes"][prefix]["is"])
            known[prefix + symbol] = replace(unit, scale=unit.scale * factor)
    del known["π"]
    return known


@lru_cache(maxsize=1024)
def measure(unit: Unit) -> Measure:
    """A temperature scale keeps its zero only when it stands alone."""
    if len(unit) == 1 and unit[0][1] == 1:
        return table()[unit[0][0]]
    return _product(unit, table())


def units_in(node: Node) -> frozenset[Unit]:
    """Those that measure something, as % and ° do not."""
    return frozenset(q.unit for q in every(Quantity, node) if measure(q.unit).dimension)


@cache
def natural_units() -> Mapping[Dimension, Unit]:
    natural = (symbol for symbol, entry in _data()["units"].items() if entry.get("natural"))
    return {table()[symbol].dimension: ((symbol, 1),) for symbol in natural}


@cache
def names() -> Mapping[str, str]:
    """The symbol for each name in lower case, prefixed names included."""
    symbols = {}
    for symbol, entry in _data()["units"].items():
        for name in entry.get("names", "").split():
            symbols[name] = symbol
            for prefix in entry.get("prefixes", ""):
                for start in _data()["prefixes"][prefix]["names"].split():
                    if start.isascii() == name.isascii():
                        symbols[start + name] = prefix + symbol
    return symbols


def prefix_names() -> list[str]:
    return [name for prefix in _data()["prefixes"].values() for name in prefix["names"].split()]


@cache
def _by_lower_case() -> Mapping[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for symbol in sorted(table(), key=lambda symbol: symbol not in _data()["units"]):
        spellings.setdefault(symbol.lower(), []).append(symbol)
    return spellings


def symbol_for(word: str) -> str | None:
    """Case is forgiven, except that the first letter tells mW from MW."""
    if len(word) > 1 and word[0] == "u":
        word = "μ" + word[1:]
    if word in table():
        return word
    if word == "ω" or not (candidates := _by_lower_case().get(word.lower())):
        return None
    if word[0] in "mM" and not word.isupper():
        return next((symbol for symbol in candidates if symbol[0] == word[0]), candidates[0])
    return candidates[0]
