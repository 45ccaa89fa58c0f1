"""The mistakes that a teacher has listed for one problem."""

from contextlib import suppress

from core.course import Mistake
from core.goals.goal import Goal, Spotted
from core.maths.compare import compare
from core.maths.errors import MathsError
from core.maths.evaluate import without_units
from core.maths.literals import unit_of
from core.maths.parse import parse
from core.maths.show import show
from core.maths.tree import Relation, Symbol, last_term, terms_of
from core.maths.verdict import CORRECT
from core.problem import Problem
from core.teaching.misconceptions.likeness import reads_as


def as_claim(mistake: Mistake, goal: Goal) -> str:
    """Its answer, read as a student's would be. Raises MathsError if it cannot be."""
    spot = next(goal.spot(mistake.answer), None)
    if spot and spot.value:
        return spot.value
    return show(Goal(Problem("", answer=mistake.answer), goal.find, goal.task).answer)


def is_made(mistake: Mistake, maths: str, goal: Goal) -> bool:
    """Whether a line states it. The letter and the rounding may differ, and a unit be left out."""
    with suppress(MathsError):
        if (claim := as_claim(mistake, goal)) == maths or isinstance(goal, Spotted):
            return claim == maths
        listed, line = parse(claim, goal.unknowns), parse(maths, goal.unknowns)
        if isinstance(listed, Relation) and not isinstance(terms_of(listed)[0], Symbol):
            return reads_as(listed, line)
        wrong, value = last_term(listed), last_term(line)
        if not (unit_of(wrong) and unit_of(value)):
            wrong, value = without_units(wrong), without_units(value)
        return CORRECT in (compare(value, wrong), compare(wrong, value)) or reads_as(value, wrong)
    return False
