"""The kinds of answer. To add one, write its file and put it in this table."""

from contextlib import suppress

from core.goals.balance import Balance
from core.goals.choice import Choice
from core.goals.clock import Clock
from core.goals.computation import Computation
from core.goals.expression import Expression
from core.goals.goal import Goal
from core.goals.identity import Identity
from core.goals.labelled import Labelled
from core.goals.notation import Finder
from core.goals.order import Order
from core.goals.points import Points
from core.goals.ratio import Ratio
from core.goals.remainder import Remainder
from core.goals.several import Several
from core.goals.solutions import Solutions
from core.goals.unknown import Unknown
from core.goals.value import Value
from core.goals.vector import VectorGoal
from core.goals.words import Words
from core.maths.asked import Asked
from core.maths.errors import MathsError
from core.maths.solving.task import Task
from core.maths.tree import Node
from core.problem import Problem

# A problem has the first that fits it.
KINDS: tuple[type[Goal], ...] = (
    Unknown,
    Choice,
    Balance,
    Identity,
    Clock,
    Ratio,
    Remainder,
    Words,
    Order,
    VectorGoal,
    Points,
    Solutions,
    Labelled,
    Computation,
    Value,
    Several,
    Expression,
)


def goal_for(
    problem: Problem,
    find: Finder,
    task: Task | None = None,
    worked: Node | None = None,
    asked: Asked | None = None,
) -> Goal:
    def first_to_fit(problem: Problem) -> Goal:
        for kind in KINDS:
            with suppress(MathsError):
                if (goal := kind(problem, find, task, worked, asked)).fits:
                    return goal
        return Unknown(problem, find)

    return first_to_fit(problem).or_simpler(first_to_fit)
