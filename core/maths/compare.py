"""The marking policy, on two trees."""

from fractions import Fraction

from core.maths.comparing.amounts import Written, mark_amount
from core.maths.comparing.answers import (
    Answer,
    Assignments,
    Equation,
    Region,
    Values,
    answer_in,
    as_point,
)
from core.maths.comparing.antiderivatives import is_antiderivative, mark_antiderivative
from core.maths.comparing.imaginary import (
    is_about_complex_numbers,
    needs_imaginary_j,
    with_imaginary_j,
)
from core.maths.comparing.regions import mark_sets
from core.maths.comparing.sampling import equivalent, same_expression, same_relation
from core.maths.computing.units import DEGREE
from core.maths.computing.values import Amount, Value, Vector
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols, without_units
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.solving.solutions import solution_set
from core.maths.tree import (
    ALL_REALS,
    EMPTY_SET,
    Call,
    Group,
    Interval,
    Negation,
    Node,
    Quantity,
    Relation,
    Symbol,
    calls,
    equated,
    every,
    is_equality,
    is_literal,
    rewrite,
    substituted,
)
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Reason, Verdict, best, worst

__all__ = ["compare", "equivalent", "unclear"]

MAX_VALUES = 12


def compare(student: Node, reference: Node) -> Judgement:
    """Never raises: what cannot be evaluated is unclear."""
    try:
        return _compare(student, reference)
    except MathsError as error:
        return unclear(error)


def unclear(error: MathsError) -> Judgement:
    return Judgement(Verdict.UNCLEAR, Reason.TOO_HEAVY if error.heavy else Reason.UNREADABLE)


def _compare(student: Node, reference: Node) -> Judgement:
    options = student.items if isinstance(student, Group) and student.kind == "or" else ()
    if EMPTY_SET in options or ALL_REALS in options:
        return Judgement(Verdict.INCORRECT, Reason.HEDGED)
    if _says_nothing(student) and isinstance(reference, Relation) and free_symbols(reference):
        return INCORRECT
    student = _in_case_of(reference, student)
    has_j = "j" in free_symbols(student) | free_symbols(reference)
    if has_j and any(map(is_about_complex_numbers, (student, reference))):
        student, reference = with_imaginary_j(student), with_imaginary_j(reference)
    given, wanted = answer_in(student), answer_in(reference)
    match given, wanted:
        case (Region(), _) | (_, Region()):
            return _mark_region(student, reference, given, wanted)
        case Assignments(a), Assignments(b):
            if a.keys() != b.keys():
                return INCORRECT
            return worst(_mark_value(a[name], b[name]) for name in b)
        case Assignments(), Values():
            return _mark_values(Values((as_point(given),)), wanted)
        case Values(items, None), Assignments():
            point = items[0] if len(items) == 1 else Group("vector", items)
            return _mark_value(point, as_point(wanted))
        case Values(), Values():
            judgement = _mark_values(given, wanted)
            may_rearrange = judgement.verdict is Verdict.INCORRECT and given.name != wanted.name
            if may_rearrange and _rearranges(student, reference):
                return CORRECT
            return judgement
        case Equation(relation), Values() if (
            not isinstance(reference, Relation) and not wanted.name
        ):
            return _mark_values(Values((relation.terms[-1],)), wanted)
    return CORRECT if _rearranges(student, reference) else INCORRECT


def _says_nothing(student: Node) -> bool:
    """1 = 1 neither names an unknown nor works anything out."""
    if not isinstance(student, Relation) or free_symbols(student):
        return False
    is_bare = all(map(is_literal, student.terms)) and not every(Quantity, student)
    return is_bare or len(set(student.terms)) == 1


def _in_case_of(reference: Node, student: Node) -> Node:
    """A phone turns x into X. That is forgiven unless both are in use."""
    if not (given := free_symbols(student)):
        return student
    wanted = free_symbols(reference)
    slips = {x: Symbol(x.swapcase()) for x in given - wanted if x.swapcase() in wanted - given}
    return substituted(student, slips)


def _rearranges(student: Node, reference: Node) -> bool:
    if not (isinstance(student, Relation) and isinstance(reference, Relation)):
        return False
    a, b = (equated(r.terms[0], r.terms[-1]) for r in (student, reference))
    if len(free_symbols(a) | free_symbols(b)) < 2 and isinstance(answer_in(a), Values):
        return isinstance(answer_in(b), Equation) and same_relation(a, b)
    return same_relation(a, b)


def _mark_values(given: Values, wanted: Values) -> Judgement:
    if _names_differ(given, wanted):
        return INCORRECT
    if len(given.items) == len(wanted.items) == 1:
        return _mark_value(given.items[0], wanted.items[0])
    if max(len(given.items), len(wanted.items)) > MAX_VALUES:
        raise MathsError("too-hard")
    table = [[_mark_value(item, root) for root in wanted.items] for item in given.items]
    rows = [best(row) for row in table]
    columns = [best(row[n] for row in table) for n in range(len(wanted.items))]
    extra = any(each.verdict is Verdict.INCORRECT for each in rows)
    missing = any(each.verdict is Verdict.INCORRECT for each in columns)
    if len(wanted.items) == 1 and not wanted.name and (extra or missing) and len(given.items) > 1:
        # The same whether or not one of them is right, or hedging would tell which.
        return Judgement(Verdict.INCORRECT, Reason.HEDGED)
    if extra != missing:
        return Judgement(Verdict.INCORRECT, Reason.EXTRA_ROOT if extra else Reason.MISSING_ROOT)
    return worst([*rows, *columns])


def _names_differ(given: Values, wanted: Values) -> bool:
    """y = 5 is not the line x = 5. A quantity may go by any name, and y' is dy/dx."""
    names = {given.name, wanted.name}
    if len(names) == 1 or not all(name and len(name) == 1 for name in names):
        return False
    has_units = any(every(Quantity, item) for item in wanted.items)
    return not has_units and len({str(name).lower() for name in names}) > 1


def _mark_value(student: Node, reference: Node) -> Judgement:
    match student, reference:
        case (Relation(), _) | (_, Relation()):
            both = is_equality(student) and is_equality(reference)
            return CORRECT if both and _rearranges(student, reference) else INCORRECT
        case Group("vector", a), Group("vector", b) if len(a) == len(b):
            return worst(map(_mark_value, a, b))
    if isinstance(reference, Group) and frozenset() < free_symbols(student) <= set("ijk"):
        return _mark_evaluated(
            student, evaluate(student, _axes(len(reference.items))), reference, evaluate(reference)
        )
    if is_antiderivative(reference):
        return mark_antiderivative(student, reference)
    if free_symbols(student) or free_symbols(reference):
        return _mark_expression(student, reference)
    judgement = _mark_evaluated(student, evaluate(student), reference, evaluate(reference))
    if judgement.verdict is Verdict.INCORRECT and _used_radians(student, reference):
        return Judgement(Verdict.INCORRECT, Reason.DEGREES_FOR_RADIANS)
    return judgement


def _mark_evaluated(student: Node, given: Value, reference: Node, wanted: Value) -> Judgement:
    if isinstance(given, Amount) and isinstance(wanted, Amount):
        return mark_amount(Written.of(student, given), Written.of(reference, wanted))
    if isinstance(given, Vector) and isinstance(wanted, Vector):
        if len(given.items) != len(wanted.items):
            return INCORRECT
        entries = [_entries(node, len(given.items)) for node in (student, reference)]
        return worst(map(_mark_evaluated, entries[0], given.items, entries[1], wanted.items))
    return INCORRECT


def _axes(count: int) -> dict[str, Value]:
    """The unit vectors i, j and k."""
    return {
        name: Vector(tuple(Amount(Fraction(place == axis)) for place in range(count)))
        for axis, name in enumerate("ijk")
    }


def _entries(node: Node, count: int) -> tuple[Node, ...]:
    return node.items if isinstance(node, Group) else (node,) * count


def _mark_expression(student: Node, reference: Node) -> Judgement:
    if same_expression(student, reference):
        return CORRECT
    have_j = "j" in free_symbols(student) & free_symbols(reference)
    if have_j and needs_imaginary_j(equated(student, reference)):
        return Judgement(Verdict.UNCLEAR, Reason.AMBIGUOUS)
    if equivalent(Negation(student), reference):
        return Judgement(Verdict.INCORRECT, Reason.WRONG_SIGN)
    bare = without_units(reference)
    if bare != reference and without_units(student) == student and equivalent(student, bare):
        return Judgement(Verdict.CLOSE, Reason.MISSING_UNIT)
    return INCORRECT


def _used_radians(student: Node, reference: Node) -> bool:
    """Whether this is what a calculator in the wrong mode gives."""

    def misread(node: Node) -> Node | None:
        match node:
            case Call(name, (Quantity(angle, unit),)) if name in TRIGONOMETRIC and unit == DEGREE:
                return Call(name, (angle,))
            case Call(name, (angle,)) if name in TRIGONOMETRIC:
                return Call(name, (Quantity(angle, DEGREE),))
        return None

    if not calls(TRIGONOMETRIC, reference):
        return False
    other = rewrite(reference, misread)
    found = _mark_evaluated(student, evaluate(student), other, evaluate(other))
    return other != reference and found.verdict is not Verdict.INCORRECT


def _mark_region(student: Node, reference: Node, given: Answer, wanted: Answer) -> Judgement:
    letters = free_symbols(student) | free_symbols(reference)
    if len(letters) > 1:
        if isinstance(student, Relation) and isinstance(reference, Relation):
            return CORRECT if same_relation(student, reference) else INCORRECT
        return INCORRECT
    for square, other, kind in ((student, reference, wanted), (reference, student, given)):
        if _may_be_vector(square) and isinstance(kind, Values | Assignments):
            assert isinstance(square, Interval)
            vector = Group("vector", (square.low, square.high))
            found = _compare(vector, other) if square is student else _compare(other, vector)
            if found.verdict is not Verdict.INCORRECT and _may_be_interval(other):
                return Judgement(Verdict.UNCLEAR, Reason.AMBIGUOUS)
            return found
    stated = [answer for answer in (given, wanted) if not isinstance(answer, Region)]
    if any(not _may_be_set(answer) for answer in stated):
        return INCORRECT
    return mark_sets(student, reference, min(letters, default="x"))


def _may_be_vector(node: Node) -> bool:
    return isinstance(node, Interval) and node.includes_low and node.includes_high


def _may_be_interval(node: Node) -> bool:
    """[1, 4] beside (1, 4) is the same vector, or a different interval."""
    match node:
        case Group("vector", (low, high)):
            return bool(solution_set(Interval(low, high, False, False), "x"))
    return False


def _may_be_set(answer: Answer) -> bool:
    return isinstance(answer, Values) and not any(map(free_symbols, answer.items))
