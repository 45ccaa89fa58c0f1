import math

import pint
import pytest

from core.maths.computing.units import table

# Where pint spells a unit differently, or gives the symbol another meaning.
PINT_NAMES = {
    "°C": "delta_degC", "°F": "delta_degF", "kgw": "kgf", "gw": "gram_force", "kgm": "kg*m",
    "Nm": "N*m", "kNm": "kN*m", "Ns": "N*s", "‰": "permille", "°": "degree", "%": "percent",
    "rpm": "1/min",
}  # fmt: skip


def test_every_unit_agrees_with_pint():
    registry = pint.UnitRegistry()
    for symbol, unit in table().items():
        base = "*".join(f"{name}**{power}" for name, power in unit.dimension) or "dimensionless"
        expected = registry.Quantity(1, PINT_NAMES.get(symbol, symbol)).to(base).magnitude
        assert float(unit.scale) * math.pi**unit.turns == pytest.approx(
            expected, rel=1e-9, abs=0
        ), symbol
