"""The name that the manual gives this. It reads prose, so it lives above the maths."""

from core.reading.prose import Fragment, find_maths, plain

__all__ = ["Fragment", "find_maths", "plain"]
