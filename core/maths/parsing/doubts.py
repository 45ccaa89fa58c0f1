"""The ways in which one text can be read differently."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Ambiguity(Enum):
    LETTERS = auto()  # 3m: metres, or three times m
    COMMA = auto()  # 2,5: one number or two
    THOUSANDS = auto()  # 1,234: a thousand and more, or a decimal comma
    DIVISOR = auto()  # 1/2x
    UNIT_OF_DIVISOR = auto()  # 1/2 kg, 1/50 Hz
    REACH = auto()  # √2x, e^3x, 8^1/3, sin x/2
    TIMES = auto()  # 4 x (x + 2)
    ANGLE = auto()  # sin(30)


@dataclass(slots=True)
class Choices:
    """One pass over a text. It notes each doubt it meets, so that the others can be tried."""

    unusual: frozenset[Ambiguity] = frozenset()
    met: set[Ambiguity] = field(default_factory=set)

    def other_way(self, doubt: Ambiguity) -> bool:
        self.met.add(doubt)
        return doubt in self.unusual
