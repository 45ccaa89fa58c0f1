from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.maths.compare import compare, equivalent
from core.maths.comparing.sampling import same_value
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols
from core.maths.parse import parse, readings
from core.maths.show import as_node, show
from core.maths.tree import (
    Call,
    Constant,
    Negation,
    Number,
    Operation,
    Quantity,
    Symbol,
    map_children,
)
from core.maths.verdict import Verdict

WHOLE = st.integers(1, 12).map(lambda n: Number(Fraction(n)))
NUMBERS = WHOLE | st.sampled_from(["0.5", "2.50", "1.6e-9", "6.02e9", "2 1/3"]).map(parse)
UNITS = st.sampled_from(["V", "Ω", "kg", "m/s^2", "J/(kg K)", "s", "m", "%"]).map(
    lambda text: parse(f"1 {text}").unit
)


def trees(leaves, functions=("sqrt", "abs", "sin", "atan", "ln")):
    def grow(parts):
        return (
            st.builds(Operation, st.sampled_from("+-*/"), parts, parts)
            | st.builds(
                Operation, st.just("^"), parts, st.sampled_from(["2", "-1", "1/2"]).map(parse)
            )
            | st.builds(Negation, parts)
            | st.builds(Call, st.sampled_from(functions), st.tuples(parts))
        )

    return st.recursive(leaves, grow, max_leaves=6)


EXPRESSIONS = trees(
    NUMBERS | st.sampled_from([*map(Symbol, "xymaV"), Constant("π"), Constant("e")])
)
MEASURES = trees(NUMBERS | st.builds(Quantity, NUMBERS, UNITS), functions=("abs",))


@settings(max_examples=200)
@given(EXPRESSIONS)
def test_a_printed_expression_reads_back_the_same_in_every_reading(node):
    assume(equivalent(node, node))
    assert all(equivalent(node, each) for each in readings(show(node), free_symbols(node)))


@settings(max_examples=200)
@given(MEASURES)
def test_printed_quantities_read_back_as_the_same_value(node):
    try:
        value = evaluate(node)
    except MathsError:
        assume(False)
    assert same_value(evaluate(parse(show(node))), value)
    assert compare(parse(show(as_node(value))), node).verdict is Verdict.CORRECT


def rewritten(node):
    match node := map_children(node, rewritten):
        case Operation("*", a, Operation("+", b, c)):
            return Operation("+", Operation("*", a, b), Operation("*", a, c))
        case Operation("+" | "*" as operator, a, b):
            return Operation(operator, b, a)
        case Operation("-", a, b):
            return Negation(Operation("-", b, a))
        case Operation("/", a, b):
            return Operation("*", Operation("^", b, parse("-1")), a)
        case Call("abs", (a,)) if free_symbols(a):
            return Call("sqrt", (Operation("^", a, parse("2")),))
    return node


SMALL = trees(WHOLE | st.sampled_from([Symbol("x"), Symbol("y")]), functions=("abs", "sin", "exp"))


@given(SMALL)
def test_a_rewritten_expression_is_equivalent_and_a_perturbed_one_is_not(node):
    assume(free_symbols(node) and equivalent(node, node))
    assert equivalent(rewritten(node), node)
    assert not equivalent(
        Operation("+", Operation("*", node, parse("1.0001")), parse("x/10^6")), node
    )


@pytest.mark.parametrize(
    ("a", "b", "always", "when_positive"),
    [
        ("I = V/R", "V = I*R", True, True),
        ("I = R/V", "V = I*R", False, False),
        ("v = sqrt(2*E/m)", "E = m*v^2/2", False, True),
        ("r = sqrt(A/π)", "A = π r^2", False, True),
        ("E = m*v^2", "E = m*v^2/2", False, False),
        ("1/R = 1/R1 + 1/R2", "R = R1*R2/(R1+R2)", True, True),
        ("F = G*M*m/r^2", "r = sqrt(G*M*m/F)", False, True),
        ("c = sqrt(a^2+b^2)", "a^2 + b^2 = c^2", False, True),
        ("sin(θ) = a/c", "a = c*sin(θ)", True, True),
        ("sqrt(x^2)", "x", False, True),
        ("x = 1", "x", False, False),
    ],
)
def test_formulas_are_equivalent_when_they_rearrange(a, b, always, when_positive):
    for first, second in ((parse(a), parse(b)), (parse(b), parse(a))):
        assert equivalent(first, second) is always
        assert equivalent(first, second, positive=True) is when_positive
