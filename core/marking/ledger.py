"""All that marking remembers of a student's work on a problem. It is stored, and built on."""

from dataclasses import dataclass, replace

from core.gate import Setup
from core.goals.goal import values_in
from core.maths.literals import face_value
from core.maths.tracing import Trace
from core.maths.tree import Node
from core.reading.reading import Line

MAX_KNOWN = 60
MAX_LINES = 12


@dataclass(frozen=True, slots=True)
class Known:
    """A number that the student has worked out, with one way in which it was made."""

    shown: float  # as they wrote it. After a slip, the trace has what it really comes to.
    trace: Trace
    letter: str = ""
    is_stated: bool = True  # false while only their equation or sum implies it
    is_bare: bool = False  # it came with no sum, and with no word of how


@dataclass(frozen=True, slots=True)
class Ledger:
    basis: str = ""  # stands for the plan that the work was marked against
    setup: Setup = Setup.MISSING
    shown: str = ""  # the line that made the set-up what it is
    reached: tuple[int, ...] = ()  # which of the goal's targets
    known: tuple[Known, ...] = ()  # the latest last, as is all below
    algebra: tuple[str, ...] = ()  # the lines with letters in them
    waiting: tuple[str, ...] = ()  # equations that still have too many unknowns
    sums: tuple[str, ...] = ()  # what the calculator may be asked to work out
    open_sum: str = ""  # the one that "I can't compute it" would mean
    found: tuple[str, ...] = ()  # right parts of an answer that has several
    guesses: tuple[float, ...] = ()  # values that came with no work
    loose_ends: int = 0
    parted: str = ""  # the first line since the last right one
    puzzle: Line | None = None  # a sum that waits to hear where one of its numbers came from
    followed: str = ""  # the latest line that follows from the problem

    @property
    def is_open(self) -> bool:
        """Whether an answer may now be checked."""
        return self.setup in (Setup.SOUND, Setup.NOT_NEEDED)

    def guessing(self, *values: Node) -> "Ledger":
        """A guess is nothing to build on, though it may be one operation from the givens."""
        faces = [
            face for value in values for each in values_in(value) if (face := face_value(each))
        ]
        known = (k for k in self.known if not (k.is_bare and k.shown in faces))
        guesses = tuple(dict.fromkeys([*self.guesses, *faces]))[-MAX_LINES:]
        return replace(self, guesses=guesses, known=tuple(known))

    def knowing(self, *new: Known) -> "Ledger":
        """A letter's new values replace its old ones, which stay known as plain numbers."""
        letters = {each.letter for each in new}
        old = (replace(k, letter="") if k.letter in letters else k for k in self.known)
        return replace(self, known=(*(k for k in old if k not in new), *new)[-MAX_KNOWN:])

    def values_of(self, letter: str) -> list[Known]:
        return [each for each in self.known if each.letter == letter]


def with_latest(lines: tuple[str, ...], *latest: str) -> tuple[str, ...]:
    return (*(line for line in lines if line not in latest), *latest)[-MAX_LINES:]
