"""What holds for a whole class or student at the moment of a turn."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Conditions:
    closed_until: float = 0  # staff have paused tutoring, as for an exam
    is_too_fast: bool = False  # the student is past the course's messages a minute
    may_use_model: bool = True  # false past the student's quota or the course's budget
    absent_platforms: tuple[str, ...] = ()  # nothing can be sent there, as it has no token


USUAL = Conditions()
