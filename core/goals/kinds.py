"""The kinds of answer. To add one, write its file and put it in this table."""

from core.goals.computation import Computation
from core.goals.expression import Expression
from core.goals.goal import Goal
from core.goals.several import Several
from core.goals.solutions import Solutions
from core.goals.unknown import Unknown
from core.goals.value import Value

# A problem has the first that fits it.
KINDS: tuple[type[Goal], ...] = (Unknown, Solutions, Computation, Value, Several, Expression)
