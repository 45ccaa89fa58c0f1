import pytest

from core.maths.parse import parse
from core.maths.rearrange import rearranged


@pytest.mark.parametrize(
    ("equation", "name", "expected"),
    [
        ("24 = I*3", "I", "24/3"),
        ("I = V/R", "R", "V/I"),
        ("v = u + a*t", "t", "(v - u)/a"),
        ("A = π*r^2", "r", "sqrt(A/π)"),
        ("y = 2*sin(3*x)", "x", "asin(y/2)/3"),
        ("x + x = 4", "x", None),
        ("x + 1 = 4", "y", None),
        ("x + 1 < 4", "x", None),
    ],
)
def test_undoes_each_operation(equation, name, expected):
    assert rearranged(parse(equation), name) == (expected and parse(expected))
