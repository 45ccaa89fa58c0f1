import math
from fractions import Fraction

import pint
import pytest

from core.maths.computing.units import names, table
from core.maths.evaluate import Amount, evaluate
from core.maths.parse import parse

# Where pint spells a unit differently, or gives the symbol another meaning.
PINT_NAMES = {
    "°C": "delta_degC", "°F": "delta_degF", "kgw": "kgf", "gw": "gram_force", "kgm": "kg*m",
    "Nm": "N*m", "kNm": "kN*m", "Ns": "N*s", "‰": "permille", "°": "degree", "%": "percent",
    "rpm": "1/min", "mpg": "mi/gal",
}  # fmt: skip


def test_every_unit_agrees_with_pint():
    registry = pint.UnitRegistry()
    for symbol, unit in table().items():
        base = "*".join(f"{name}**{power}" for name, power in unit.dimension) or "dimensionless"
        expected = registry.Quantity(1, PINT_NAMES.get(symbol, symbol)).to(base).magnitude
        assert float(unit.scale) * math.pi**unit.turns == pytest.approx(
            expected, rel=1e-9, abs=0
        ), symbol


def test_the_table_alone_makes_each_name_readable():
    for name, symbol in names().items():
        read, meant = evaluate(parse(f"3 {name}")), Amount.of(Fraction(3), ((symbol, 1),))
        assert (read.size, read.dimension) == (meant.size, meant.dimension), name
