"""The tutor's maths, for other programs. `docs/maths.md` describes each call."""

from core.checking.answers import check
from core.checking.steps import first_wrong_line
from core.guard import leaks
from core.maths.calculate import calculate
from core.maths.errors import MathsError
from core.reading.questions import solve

__all__ = ["MathsError", "__version__", "calculate", "check", "first_wrong_line", "leaks", "solve"]
__version__ = "0.2.0"
