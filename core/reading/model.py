"""What a model is asked when the rules cannot account for a whole message."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from core.asking import prompt, quoted, request_for
from core.reading.reading import Role
from core.transcript import Request

MAX_PROBLEM = 1500
MAX_QUESTION = 300
EARLIER_LINES = 8

# A yes, and a wish to leave the problem, are taken only from the student's own words.
ModelIntent = Literal[
    "hint", "example", "ta", "idea", "stuck", "demand", "method", "distress", "dispute"
]


class ModelLine(BaseModel):
    quote: str
    maths: str
    role: Role
    about: str = ""


class ModelReading(BaseModel):
    lines: list[ModelLine]
    intents: list[ModelIntent] = []
    new_question: str = ""


def reading_request(
    text: str, problem: str, asked: str, earlier: Sequence[str], facts: Mapping[str, str]
) -> Request:
    """`facts` are names and meanings. A reader is never told a value."""
    told = {
        "The problem": quoted(problem[:MAX_PROBLEM]),
        "Results on the way": "; ".join(f"{name}: {meaning}" for name, meaning in facts.items()),
        "The student's earlier lines": ", ".join(map(quoted, earlier[-EARLIER_LINES:])),
        "The tutor last asked": asked and quoted(asked[-MAX_QUESTION:]),
        "The message": quoted(text),
    }
    question = "\n".join(f"{label}: {value}" for label, value in told.items() if value)
    return request_for(ModelReading, prompt("core.reading", "read.md"), question)
