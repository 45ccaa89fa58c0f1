"""A TA confirms or corrects a problem, and it joins the answer key."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256

from core.catalogue import say
from core.course import Course, Entry
from core.courses.check import Flaw, flaws_in, read_givens
from core.guard import leaks
from core.problem import Problem, Source

MAX_FIELD_LENGTH = 3000
ID_DIGITS = 4
MAX_STEM_LENGTH = 24


@dataclass(frozen=True, slots=True)
class Form:
    """What a TA sees and types."""

    text: str
    answer: str = ""
    givens: str = ""  # "V = 12 V", one a line
    solution: str = ""  # one formula a line


@dataclass(frozen=True, slots=True)
class Confirmed:
    entry: Entry
    preview: str  # plain text, in the course's language


@dataclass(frozen=True, slots=True)
class Refused:
    flaws: Mapping[str, str]  # by the name of the form's field: the cause, then the fix


def can_confirm(problem: Problem) -> bool:
    """Not one that is already marked for its answer, nor one student's variant."""
    return problem.source not in (Source.KEY, Source.EXACT) and not problem.changed


def prefill(problem: Problem) -> Form:
    givens = "\n".join(f"{name} = {value}" for name, value in problem.givens.items())
    values = (problem.text, problem.answer, givens, problem.solution)
    return Form(*(value[:MAX_FIELD_LENGTH] for value in values))


def confirm(form: Form, course: Course, correcting: str | None = None) -> Confirmed | Refused:
    """A job for the pool. The same text gets the same id, so confirming again corrects it.

    `correcting` is the id of an entry to replace, even if its text has changed.
    """
    try:
        entry = _entry(form, course)
    except Flaw as flaw:
        return _refused([flaw])
    if flaws := flaws_in([((), entry)], thorough=True):
        return _refused(flaws)
    entry = replace(entry, id=correcting or entry.id)
    return Confirmed(entry, _preview(entry, course.language))


def not_yet_in(course: Course, confirmed: Iterable[Entry]) -> tuple[Entry, ...]:
    """The course's own copy wins, even if its teacher has since renamed or reworded it."""
    ids = {entry.id.casefold() for entry in course.problems}
    texts = {_folded(entry.text) for entry in course.problems}
    return tuple(
        e for e in confirmed if e.id.casefold() not in ids and _folded(e.text) not in texts
    )


def _entry(form: Form, course: Course) -> Entry:
    for name, value in asdict(form).items():
        if len(value) > MAX_FIELD_LENGTH:
            raise Flaw((name,), f"This is over {MAX_FIELD_LENGTH} characters.", "Shorten it.")
        if name in ("text", "answer") and not value.strip():
            raise Flaw((name,), f"The {name} is empty.", "Fill it in.")
    text, id = form.text.strip(), _id(form.text, course)
    for other in course.problems:
        if _folded(other.text) == _folded(text) and other.id != id:
            cause = f"The key already has this problem, as {other.id}."
            raise Flaw(("text",), cause, "Correct it in the course file.")
    solution = "\n".join(filter(None, map(str.strip, re.split("[\n;；]", form.solution))))
    return Entry(id, text, form.answer.strip(), read_givens(form.givens), solution)


def _id(text: str, course: Course) -> str:
    """Its first words and a number made from the whole text: cyclist-rides-4821."""
    folded = _folded(text)
    chinese = "".join(re.findall("[一-鿿]", folded)[:4])
    stem = chinese or "-".join(re.findall("[a-z]{4,}", folded)[:2])[:MAX_STEM_LENGTH].strip("-")
    number = str(int.from_bytes(sha256(folded.encode()).digest()))
    taken = {entry.id.casefold() for entry in course.problems if _folded(entry.text) != folded}
    ids = (f"{stem or 'added'}-{number[-digits:]}" for digits in range(ID_DIGITS, len(number)))
    return next(id for id in ids if id not in taken)


def _folded(text: str) -> str:
    # NFKC would make 2³ into 23.
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _refused(flaws: Iterable[Flaw]) -> Refused:
    words: dict[str, str] = {}
    for flaw in flaws:
        name = str(flaw.place[0])
        words[name] = f"{words.get(name, '')} {flaw.cause} {flaw.fix}".lstrip()
    return Refused(words)


def _preview(entry: Entry, language: str) -> str:
    givens = Problem.from_entry(entry).stated_givens
    shown = {
        "text": entry.text,
        "answer": entry.answer,
        "givens": givens,
        "solution": entry.solution.replace("\n", "; "),
    }
    lines = [say(language, f"entry.{name}", value=value) for name, value in shown.items() if value]
    checks = "entry.checks-method" if entry.solution else "entry.checks-value"
    lines += ["", say(language, "entry.joins", id=entry.id), say(language, checks)]
    # The text began as a student's message, which may hold their own result.
    if leaks(entry.answer, [givens], entry.text):
        lines.append(say(language, "entry.states-answer"))
    return "\n".join(lines)
