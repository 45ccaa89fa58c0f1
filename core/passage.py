"""A short piece of a course's notes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    text: str  # the teacher's own words, which may hold a worked answer
    source: str  # for a citation: "forces.md, Friction" or "book.pdf, page 12"
