"""The name that the manual gives this. It reads prose, so it lives above the maths."""

from core.checking.steps import first_wrong_line
from core.maths.working.following import follows

__all__ = ["first_wrong_line", "follows"]
