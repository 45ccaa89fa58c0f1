"""What a student said in one message. Prose ends here: nothing that decides looks behind it."""

from dataclasses import dataclass
from enum import StrEnum

BY_RULES = "rules"


class Role(StrEnum):
    QUESTION = "question"  # part of a problem that is being posed
    GIVEN = "given"  # a number named on the way: "divide by 4"
    STEP = "step"
    ANSWER = "answer"
    GUESS = "guess"  # called one, or credited to someone else
    TO_CALCULATE = "to_calculate"
    REJECTED = "rejected"  # ruled out, or taken back


class Intent(StrEnum):
    """The rules know each by the phrases of the same name in `words/*/cues.toml`."""

    HINT = "hint"
    EXAMPLE = "example"
    TA = "ta"
    DISPUTE = "dispute"  # says that the key is wrong
    NEW_PROBLEM = "new-problem"
    PRACTICE = "practice"
    MORE = "more"  # another, without saying of what
    WHAT_IF = "what-if"
    YES = "yes"
    NO = "no"
    IDEA = "idea"  # a question about a term, a rule or a reason
    DISTRESS = "distress"
    STUCK = "stuck"  # on arithmetic
    DEMAND = "demand"  # for the answer
    QUESTION = "question"  # asks for something to be found
    METHOD = "method"  # names an operation in words
    REASON = "reason"  # says why, in their own words. It has no phrase
    UNFINISHED = "unfinished"
    RETRACTION = "retraction"
    ABOUT_SETUP = "about-setup"
    ABOUT_CHECKING = "about-checking"
    GREETING = "greeting"
    FAREWELL = "farewell"


@dataclass(frozen=True, slots=True)
class Line:
    quote: str
    maths: str
    role: Role = Role.STEP
    about: str = ""  # the letter of the plan's fact that it speaks of
    row: int = 1  # of the message
    label: str = ""  # a letter for the part of the answer that its words name
    others: tuple[str, ...] = ()  # less usual ways to read the maths
    before: str = ""  # the few words on each side, which may label a value
    after: str = ""
    is_option: bool = False  # offered beside another, with an "or"
    is_told: bool = False  # said in words, and put into symbols by a model
    is_models: bool = False  # only a model says that it has this role
    is_disputed: bool = False  # a model reads its words as another step, so it is never wrong

    @property
    def is_called_final(self) -> bool:
        """In the student's own words, or by a tap."""
        return self.role is Role.ANSWER and not self.is_models


@dataclass(frozen=True, slots=True)
class Reading:
    lines: tuple[Line, ...] = ()
    intents: tuple[Intent, ...] = ()
    by: str = BY_RULES
    is_sure: bool = True  # the rules account for every word
    question: str = ""  # a new problem, as a model quoted it
    dropped: int = 0  # how many of a model's lines the message did not bear out
    spotted: tuple[Line, ...] = ()  # in the notation of the problem's kind of answer, and no maths
