"""The name that the manual gives this. It reads prose, so it lives above the maths."""

from core.checking.answers import check

__all__ = ["check"]
