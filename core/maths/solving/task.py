"""A question that is only maths."""

from dataclasses import dataclass
from enum import StrEnum

from core.catalogue import DEFAULT_LANGUAGE, say
from core.maths.chemistry import Reaction
from core.maths.show import show, show_unit
from core.maths.tree import Call, Node, Number, Symbol, Unit, every


class Kind(StrEnum):
    LIMIT = "limit"
    INTEGRATE = "integrate"
    DIFFERENTIATE = "differentiate"
    SOLVE = "solve"
    FACTOR = "factor"
    EXPAND = "expand"
    SIMPLIFY = "simplify"
    COMPUTE = "compute"
    BALANCE = "balance"


class Form(StrEnum):
    """How an answer must be written, beyond what its kind asks."""

    ROUNDED = "rounded"
    DECIMAL = "decimal"
    FRACTION = "fraction"
    MIXED = "mixed"
    PERCENT = "percent"
    STANDARD = "standard"
    RATIO = "ratio"
    LOWEST_TERMS = "lowest-terms"
    SURD = "surd"
    SINGLE_FRACTION = "single-fraction"
    SINGLE_POWER = "single-power"
    FACTORISED = "factorised"
    EXPANDED = "expanded"
    COMPLETED_SQUARE = "completed-square"
    EQUATION = "equation"  # any arrangement, multiplied out


# To ask for one of these is to ask for something to be simplified.
SIMPLEST_FORMS = (Form.LOWEST_TERMS, Form.SURD, Form.SINGLE_FRACTION, Form.SINGLE_POWER)
CALCULUS_KINDS = {"diff": Kind.DIFFERENTIATE, "integrate": Kind.INTEGRATE, "limit": Kind.LIMIT}


@dataclass(frozen=True, slots=True)
class Task:
    kind: Kind
    # In calculus, the whole derivative, integral or limit. For a system, a list of equations.
    subject: Node
    unknowns: frozenset[str] = frozenset()
    instructed: bool = True
    unit: Unit = ()  # what to convert to
    milestones: tuple[str, ...] = ()  # results on the way, each as "name = maths"
    needs_work: bool = False  # it takes more than one step
    is_set_up: bool = False  # the subject is already a step, so a student must not be shown it
    within: Node | None = None  # a condition on the unknown
    form: Form | None = None
    answer: Node | None = None  # where the usual method of its kind would not give it
    also: tuple[Node, ...] = ()  # other right answers, such as one from rounded atomic masses
    reaction: Reaction | None = None  # to balance; the subject holds its coefficients
    # Each a key of the catalogue, with its slots.
    sentences: tuple[tuple[str, tuple[tuple[str, str], ...]], ...] = ()

    def stated(self, language: str) -> str:
        """The question in the catalogue's words. It gives no step away."""
        return "".join(
            say(language, key, variant=0, **dict(slots)) for key, slots in self.sentences
        )

    @property
    def is_plain(self) -> bool:
        """Whether its kind, subject, unknowns and unit say all that is asked."""
        return not (self.is_set_up or self.within or self.form or self.answer)

    @property
    def text(self) -> str:
        """A short statement that reads back as the same task."""
        if not self.is_plain:
            return self.stated(DEFAULT_LANGUAGE)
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
