import pytest

from core.maths.chemistry import audit, balanced, find_reaction, read_reaction, read_species
from core.maths.errors import MathsError


@pytest.mark.parametrize(
    ("text", "atoms", "charge"),
    [
        ("Ca(OH)2", {"Ca": 1, "O": 2, "H": 2}, 0),
        ("CuSO₄·5H₂O", {"Cu": 1, "S": 1, "O": 9, "H": 10}, 0),
        ("K4[Fe(CN)6]", {"K": 4, "Fe": 1, "C": 6, "N": 6}, 0),
        ("nacl", {"Na": 1, "Cl": 1}, 0),
        ("Fe3+", {"Fe": 1}, 3),
        ("Fe³⁺(aq)", {"Fe": 1}, 3),
        ("NH4+", {"N": 1, "H": 4}, 1),
        ("SO42-", {"S": 1, "O": 4}, -2),
        ("SO4^2-", {"S": 1, "O": 4}, -2),
        ("e-", {}, -1),
    ],
)
def test_a_formula_is_read(text, atoms, charge):
    species = read_species(text)
    assert (dict(species.atoms), species.charge) == (atoms, charge)


@pytest.mark.parametrize("text", ["", "Xy2", "H2O)", "(H2O", "H20O0", "co", "()", "H" * 400])
def test_anything_else_is_no_formula(text):
    with pytest.raises(MathsError):
        read_species(text)


@pytest.mark.parametrize(
    ("text", "out", "is_lowest"),
    [
        ("2H2(g) + O2(g) -> 2H2O(l)", [], True),
        ("4H2+2O2=4H2O", [], False),
        ("H2 + 1/2 O2 → H2O", [], False),
        ("H2 + O2 --> 2H2O", [("H", 2, 4)], True),
        ("Cu + Ag+ ⇌ Cu2+ + Ag", [("charge", 1, 2)], True),
    ],
)
def test_an_audit_names_what_is_out(text, out, is_lowest):
    found = audit(read_reaction(text))
    assert [(each.what, each.left, each.right) for each in found.out] == out
    assert found.is_lowest is is_lowest


def test_ions_are_balanced_by_charge_too():
    reaction = read_reaction("MnO4- + Fe2+ + H+ -> Mn2+ + Fe3+ + H2O")
    assert balanced(reaction).coefficients == (1, 5, 8, 1, 5, 4)
    assert read_reaction(str(balanced(reaction))) == balanced(reaction)


def test_a_students_equation_is_found_among_words_and_held_to_the_same_substances():
    asked = read_reaction("C + O2 -> CO")
    assert find_reaction("is it 2c + o2 -> 2co ?", asked) == balanced(asked)
    assert not find_reaction("i got C + O2 -> CO2", asked).has_species_of(asked)
    assert find_reaction("Qq + O2 -> CO") is None
