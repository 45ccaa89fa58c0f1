"""The formula sheet that every course has, from `sheet.toml`."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from core.course import Law


@cache
def bundled_laws() -> tuple[Law, ...]:
    sheet = tomllib.loads((files("core.problems") / "sheet.toml").read_text("utf-8"))
    return tuple(
        _law(formula, law, sheet["quantities"])
        for law in sheet["laws"]
        for formula in law["formulas"]
    )


@cache
def constant_values() -> frozenset[float]:
    """The numbers of the sheet's constants, in every precision that it accepts."""
    texts = (text for law in bundled_laws() for each in law.constants.values() for text in each)
    return frozenset(float(text.split()[0]) for text in texts)


def _law(formula: str, law: Mapping[str, Any], quantities: Mapping[str, Any]) -> Law:
    used = re.findall(r"\w+", formula)
    letters = {
        letter: quantities[name] for letter, name in law["letters"].items() if letter in used
    }
    others = {
        letter: [*quantity["letters"].split(), *quantity["words"].split(", ")]
        for letter, quantity in letters.items()
    }
    # Within one law, an alias that could mean two letters means neither.
    claims = Counter([*letters, *(alias for names in others.values() for alias in names)])
    return Law(
        formula,
        units={letter: quantity["unit"] for letter, quantity in letters.items()},
        names=law["names"],
        aliases={
            letter: tuple(alias for alias in names if claims[alias] == 1)
            for letter, names in others.items()
        },
        constants={letter: tuple(q["values"]) for letter, q in letters.items() if "values" in q},
    )
