"""The table of misconceptions in `table.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.tree import Node
from core.teaching.misconceptions.patterns import LETTERS
from core.teaching.misconceptions.plain import plain


class Reach(StrEnum):
    """What a rule may be applied to. The table's heading explains each."""

    LINE = "line"
    FACTORS = "factors"
    RESULT = "result"
    FORMULA = "formula"
    PERCENTAGE = "percentage"
    AMOUNTS = "amounts"
    COMPARISON = "comparison"
    SHAPE = "shape"
    CONVERSION = "conversion"


@dataclass(frozen=True, slots=True)
class FaultyRule:
    kind: str  # of misconception
    pattern: Node
    outcome: Node


@cache
def table() -> Mapping[str, Mapping[str, Any]]:
    return tomllib.loads((files("core.teaching.misconceptions") / "table.toml").read_text("utf-8"))


def is_broad(kind: str) -> bool:
    return "is_broad" in table()[kind]


@cache
def rules(scope: Reach) -> tuple[FaultyRule, ...]:
    return tuple(
        FaultyRule(kind, *(plain(parse(side, LETTERS)) for side in text.split("->")))
        for kind, row in table().items()
        for text in row.get(scope, ())
    )


@cache
def undoings(scope: Reach) -> tuple[FaultyRule, ...]:
    """Each rule the other way, unless it throws a part away."""
    return tuple(
        FaultyRule(rule.kind, rule.outcome, rule.pattern)
        for rule in rules(scope)
        if free_symbols(rule.pattern) <= free_symbols(rule.outcome)
    )
