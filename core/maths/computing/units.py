"""The table of units in `units.toml`, and how a written unit is read."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from core.maths.tree import Unit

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
    return symbols | {"kilohm": "kΩ", "megohm": "MΩ"}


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


_FACTOR = re.compile(
    r"(?P<later>(?<=[A-Za-z] )|(?<=[A-Za-z]-[123] ))?"  # J mol-1 K-1 needs no carets
    r"(?P<word>°[CFcf](?![A-Za-z])|[°%‰]|[A-Za-zμΩÅ]{1,8}+)(?![A-Za-zα-ωΔ_]|(?<![a-z]{2})')"
    r"(?:\^(?:[({] ?(?P<held>[-+]?\d) ?[)}]|(?P<bare>[-+]?\d)(?![\d.]\d))"
    r"|(?P<typed>(?<=[ms])[23]|(?<=[a-z]s)-[12]|(?<= s)-[12]|(?(later)-[123]|(?!)))(?![\d.]\d|\d)"
    r"|(?![\d^]))"
)
_JOIN = re.compile(r" ?/ ?\(?| ?· ?|[*.-]| |(?=°[CF])")


def _factor(text: str, start: int) -> tuple[Unit, int] | None:
    if not (found := _FACTOR.match(text, start)):
        return None
    word, power = found["word"], int(found["held"] or found["bare"] or found["typed"] or 1)
    divides = power < 0 or text[start - 1] in "/("
    if (power < 0 and word == "ms") or (divides and not symbol_for(word)):
        # Here symbols are run together: ms⁻¹, gcm⁻³, J/kgK.
        for cut in range(1, len(word)):
            if word[:cut] in table() and word[cut:] in table():
                return ((word[:cut], 1), (word[cut:], power)), found.end()
    symbol = symbol_for(word)
    return (((symbol, power),), found.end()) if symbol and power else None


def read_unit(text: str, start: int) -> tuple[Unit, int] | None:
    """The longest unit written at `start`, and where it ends."""
    if not (first := _factor(text, start)):
        return None
    parts, end = first
    whole, sign, bracketed = (parts, end), 1, False
    while parts[0][0] != "%" and (join := _JOIN.match(text, end)):
        if not (following := _factor(text, join.end())):
            break
        unit, end = following
        spelt_right = text.startswith(unit[0][0], join.end())
        if "/" in join[0]:
            sign, bracketed = -1, bracketed or "(" in join[0]
        elif (
            not spelt_right
            or text[end : end + 2].lstrip().startswith("=")
            or (join[0] in ("-", ".") and parts[-1][0] not in ("N", "kg", "kW"))
        ):
            break
        parts += raised(unit, sign)
        if bracketed and text.startswith(")", end):
            end, bracketed = end + 1, False
        if not bracketed:
            whole = (combine(parts), end)
    return whole if whole[0] else first
