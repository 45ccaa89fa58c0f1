"""A question that is only maths."""

from dataclasses import dataclass
from enum import StrEnum

from core.maths.show import show, show_unit
from core.maths.tree import Call, Node, Number, Symbol, Unit, every


class Kind(StrEnum):
    """Where a message names several, the first of these is meant."""

    LIMIT = "limit"
    INTEGRATE = "integrate"
    DIFFERENTIATE = "differentiate"
    SOLVE = "solve"
    FACTOR = "factor"
    EXPAND = "expand"
    SIMPLIFY = "simplify"
    COMPUTE = "compute"


CALCULUS_KINDS = {"diff": Kind.DIFFERENTIATE, "integrate": Kind.INTEGRATE, "limit": Kind.LIMIT}


@dataclass(frozen=True, slots=True)
class Task:
    kind: Kind
    # In calculus, the whole derivative, integral or limit. For a system, a list of equations.
    subject: Node
    unknowns: frozenset[str] = frozenset()
    instructed: bool = True
    unit: Unit = ()  # what to convert to

    @property
    def text(self) -> str:
        """A short statement that reads back as the same task."""
        letters = {symbol.name for symbol in every(Symbol, self.subject)}
        by = (
            f" with respect to {min(self.unknowns)}"
            if letters - self.unknowns and self.unknowns
            else ""
        )
        match self.kind, self.subject:
            case Kind.DIFFERENTIATE, Call("diff", (body, _)):
                return f"differentiate {show(body)}{by}"
            case Kind.DIFFERENTIATE, Call("diff", (body, _, Number(2))):
                return f"differentiate {show(body)} twice{by}"
            case Kind.INTEGRATE, Call("integrate", (body, _)):
                return f"integrate {show(body)}{by}"
            case Kind.DIFFERENTIATE | Kind.INTEGRATE | Kind.LIMIT, _:
                return f"find {show(self.subject)}"
            case Kind.SOLVE, _ if by:
                return f"solve {show(self.subject)} for {min(self.unknowns)}"
        if self.unit:
            return f"convert {show(self.subject)} to {show_unit(self.unit)}"
        return f"{self.kind} {show(self.subject)}"
