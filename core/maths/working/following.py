"""Whether one line follows from another."""

from core.maths.compare import compare
from core.maths.comparing.sampling import equivalent
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, Evaluator, free_symbols
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.solving.solutions import holds
from core.maths.solving.systems import solve_system
from core.maths.tree import Group, Node, Relation, calls, every
from core.maths.verdict import Verdict
from core.maths.working.chains import Working
from core.maths.working.narrowing import is_equation
from core.maths.working.worksheet import DoesNotFollow, Place, Worksheet


def follows(above: Node, line: Node) -> bool:
    """Whether `line` is a valid next step that still says something about the unknowns."""
    letters = free_symbols(line)
    if not isinstance(above, Relation | Group):
        steps = line.terms if isinstance(line, Relation) and is_equation(line) else (line,)
        return all(compare(step, above).verdict is Verdict.CORRECT for step in steps)
    relations = every(Relation, line)
    if not relations or not letters or not letters <= free_symbols(above):
        return False
    if isinstance(above, Relation) and is_equation(above) and _has_equal_sides(above):
        return is_equation(line) and all(map(_has_equal_sides, relations))
    if any(map(_has_equal_sides, relations)):
        return False
    if len(free_symbols(above)) > 1 and isinstance(above, Relation):
        return equivalent(above, line, positive=is_equation(above))
    if is_equation(above) != is_equation(line):
        return False
    try:
        opening = Place(0, later=[frozenset()])
        working = Working(Worksheet()).stating(above, opening)
        if working.sheet.angles:
            # The worksheet checks an angle against the equation, but not another ratio.
            is_angle = not any(map(free_symbols, calls(TRIGONOMETRIC, line)))
            return bool(working.stating(line, Place(1))) if is_angle else equivalent(above, line)
        followed = {*working.sheet.values, *working.sheet.unknowns}
        if isinstance(above, Group) and not letters <= followed:
            return _holds_for_system(above, relations)
        sheet = working.stating(line, Place(1)).sheet
    except (DoesNotFollow, MathsError):
        return False
    # One case of several is a step, but not one side of an inequality alone.
    return is_equation(line) or not any(each.lost() for each in sheet.unknowns.values())


def _has_equal_sides(relation: Relation) -> bool:
    return equivalent(relation.terms[0], relation.terms[-1])


def _holds_for_system(system: Group, relations: list[Relation]) -> bool:
    solutions = solve_system([each for each in system.items if isinstance(each, Relation)])
    points = (Evaluator({x: Amount(size) for x, size in each.items()}) for each in solutions)
    return bool(solutions) and all(holds(Group("or", tuple(relations)), point) for point in points)
