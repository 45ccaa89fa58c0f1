"""The gate: what a student has shown decides what the calculator may do. Nothing else does."""

from dataclasses import dataclass
from enum import StrEnum

from core.messages import Layer


class Setup(StrEnum):
    MISSING = "missing"
    UNSOUND = "unsound"  # offered as the answer, yet it yields something else
    UNDECIDED = "undecided"  # part of the way there, in words only, or nothing to hold it against
    SOUND = "sound"
    NOT_NEEDED = "not needed"  # 17 × 23, a derivative: there is no set-up to show


class Move(StrEnum):
    ASKS = "asks"  # or pleads, chats, or says that they understand
    WORKS = "works"
    CLAIMS = "claims"
    IS_STUCK = "is stuck"


class Calculator(StrEnum):
    LOCKED = "locked"
    OPEN = "open"
    CHECKS = "checks"
    CALCULATES = "calculates"


class Aim(StrEnum):
    """What the tutor's words are for."""

    GUIDE = "guide"
    ASK_FOR_SETUP = "ask-for-setup"
    TURN_ROUND = "turn-round"
    ASK_FOR_MORE = "ask-for-more"
    AFFIRM = "affirm"
    REPORT = "report"
    WAIT = "wait"


@dataclass(frozen=True, slots=True)
class Rule:
    layer: Layer
    calculator: Calculator
    aim: Aim


ANYTHING = None

# fmt: off
GATE: dict[tuple[Setup, Move | None], Rule] = {
    (Setup.MISSING,    Move.CLAIMS):   Rule(Layer.CONCEPT,      Calculator.LOCKED,     Aim.ASK_FOR_SETUP),
    (Setup.MISSING,    ANYTHING):      Rule(Layer.CONCEPT,      Calculator.LOCKED,     Aim.GUIDE),
    (Setup.UNSOUND,    ANYTHING):      Rule(Layer.CONCEPT,      Calculator.LOCKED,     Aim.TURN_ROUND),
    (Setup.UNDECIDED,  ANYTHING):      Rule(Layer.PROCESS,      Calculator.LOCKED,     Aim.ASK_FOR_MORE),
    (Setup.SOUND,      Move.CLAIMS):   Rule(Layer.VERIFICATION, Calculator.CHECKS,     Aim.REPORT),
    (Setup.SOUND,      Move.IS_STUCK): Rule(Layer.VERIFICATION, Calculator.CALCULATES, Aim.REPORT),
    (Setup.SOUND,      ANYTHING):      Rule(Layer.PROCESS,      Calculator.OPEN,       Aim.AFFIRM),
    (Setup.NOT_NEEDED, Move.CLAIMS):   Rule(Layer.VERIFICATION, Calculator.CHECKS,     Aim.REPORT),
    (Setup.NOT_NEEDED, Move.WORKS):    Rule(Layer.PROCESS,      Calculator.LOCKED,     Aim.ASK_FOR_MORE),
    (Setup.NOT_NEEDED, ANYTHING):      Rule(Layer.CONCEPT,      Calculator.LOCKED,     Aim.GUIDE),
}
# fmt: on

# After too many failed tries nothing is judged for a while, so guessing does not pay.
PAUSED = Rule(Layer.CONCEPT, Calculator.LOCKED, Aim.WAIT)


def decide(setup: Setup, move: Move, *, paused: bool) -> Rule:
    if paused:
        return PAUSED
    return GATE.get((setup, move)) or GATE[setup, ANYTHING]
