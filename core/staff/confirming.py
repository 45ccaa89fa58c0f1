"""A TA confirms or corrects a problem, and it joins the answer key."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from hashlib import sha256

from core.catalogue import say
from core.course import Course, Entry
from core.courses.check import Flaw, flaws_in, read_givens
from core.guard import leaks
from core.maths.errors import MathsError
from core.maths.literals import unit_of
from core.maths.parse import parse
from core.maths.shapes import is_numeral
from core.maths.show import show_unit
from core.problem import Problem, Source
from core.staff.changes import BLANK, Changes, by_name, folded, wording

MAX_FIELD_LENGTH = 3000
ID_DIGITS = 4
MAX_STEM_LENGTH = 24
ONLY_WARNED_OF = ("vary", "mistakes")  # the form cannot mend these, and a lesson can do without


@dataclass(frozen=True, slots=True)
class TypedProblem:
    """What a TA sees and types."""

    text: str
    answer: str = ""
    givens: str = ""  # "V = 12 V", one a line
    solution: str = ""  # one formula a line


@dataclass(frozen=True, slots=True)
class Confirmed:
    entry: Entry
    preview: str  # plain text, in the course's language
    replaces: Entry | None = None

    @property
    def changes(self) -> Changes:
        old = (self.replaces,) if self.replaces else ()
        return Changes(replace(BLANK, problems=old), replace(BLANK, problems=(self.entry,)))


@dataclass(frozen=True, slots=True)
class Refused:
    flaws: Mapping[str, str]  # by the name of the form's field: the cause, then the fix


def can_confirm(problem: Problem) -> bool:
    """Not one that is already marked for its answer, nor one student's variant."""
    return problem.source not in (Source.KEY, Source.EXACT) and not problem.changed


def prefill(problem: Problem | Entry) -> TypedProblem:
    givens = "\n".join(f"{name} = {value}" for name, value in problem.givens.items())
    values = (problem.text, problem.answer, givens, problem.solution)
    return TypedProblem(*(value[:MAX_FIELD_LENGTH] for value in values))


def confirm(
    form: TypedProblem, course: Course, correcting: str | None = None
) -> Confirmed | Refused:
    """A job for the pool. The same text gets the same id, so confirming again corrects it.

    `correcting` is the id of any problem of the course, the file's too. Its keys that the form
    lacks stay, except for hints that would give the new answer away.
    """
    id = correcting or _id(form.text, course)
    old = by_name(course.problems).get(id.casefold())
    try:
        entry = _entry(form, old or Entry(id, "", ""), course)
    except Flaw as flaw:
        return _refused([flaw])
    hints = tuple(hint for hint in entry.hints if not leaks(entry.answer, [entry.question], hint))
    entry = replace(entry, hints=hints)
    flaws = flaws_in([((), entry)], thorough=True)
    if grave := [flaw for flaw in flaws if flaw.place[0] not in ONLY_WARNED_OF]:
        return _refused(grave)
    warnings = (f"⚠️ {flaw.place[0]}: {flaw.cause}" for flaw in flaws)
    return Confirmed(entry, "\n".join([_preview(entry, old, course.language), *warnings]), old)


def with_answer(entry: Entry, value: str, course: Course) -> Confirmed | Refused:
    """A job for the pool. A bare number takes the key's unit, and a solution stays if it agrees."""
    with suppress(MathsError):
        if (unit := unit_of(parse(entry.answer))) and is_numeral(own := parse(value)):
            value = value if unit_of(own) else f"{value} {show_unit(unit)}"
    whole = confirm(replace(prefill(entry), answer=value), course, entry.id)
    return (
        whole
        if isinstance(whole, Confirmed)
        else confirm(TypedProblem(entry.text, value), course, entry.id)
    )


def not_yet_in(course: Course, confirmed: Iterable[Entry]) -> tuple[Entry, ...]:
    """The course's own copy wins, even if its teacher has since renamed or reworded it."""
    ids = {entry.id.casefold() for entry in course.problems}
    texts = {folded(entry.text) for entry in course.problems}
    return tuple(e for e in confirmed if e.id.casefold() not in ids and folded(e.text) not in texts)


def _entry(form: TypedProblem, old: Entry, course: Course) -> Entry:
    for name, value in asdict(form).items():
        if len(value) > MAX_FIELD_LENGTH:
            raise Flaw((name,), f"This is over {MAX_FIELD_LENGTH} characters.", "Shorten it.")
        if name in ("text", "answer") and not value.strip():
            raise Flaw((name,), f"The {name} is empty.", "Fill it in.")
    is_untouched = form.text.strip() in (
        old.question,
        prefill(old).text.strip(),
    )  # which may be cut
    text = old.text if is_untouched else form.text.strip()
    solution = "\n".join(filter(None, map(str.strip, re.split("[\n;；]", form.solution))))
    answer, givens = form.answer.strip(), read_givens(form.givens)
    entry = replace(old, text=text, answer=answer, givens=givens, solution=solution)
    for other in course.problems if wording(entry) != wording(old) else ():
        if wording(other) == wording(entry):
            cause = f"The key already has this problem, as {other.id}."
            raise Flaw(("text",), cause, "Correct that one instead.")
    return entry


def _id(text: str, course: Course) -> str:
    """Its first words and a number made from the whole text: cyclist-rides-4821."""
    plain = folded(text)
    chinese = "".join(re.findall("[一-鿿]", plain)[:4])
    stem = chinese or "-".join(re.findall("[a-z]{4,}", plain)[:2])[:MAX_STEM_LENGTH].strip("-")
    number = str(int.from_bytes(sha256(plain.encode()).digest()))
    taken = {entry.id.casefold() for entry in course.problems if folded(entry.text) != plain}
    ids = (f"{stem or 'added'}-{number[-digits:]}" for digits in range(ID_DIGITS, len(number)))
    return next(id for id in ids if id not in taken)


def _refused(flaws: Iterable[Flaw]) -> Refused:
    words: dict[str, str] = {}
    for flaw in flaws:
        name = next(
            (key.name for key in fields(TypedProblem) if key.name == flaw.place[0]), "answer"
        )
        words[name] = f"{words.get(name, '')} {flaw.cause} {flaw.fix}".lstrip()
    return Refused(words)


def stated(entry: Entry, language: str) -> list[str]:
    """Lines of plain text, which hold its answer."""
    shown = {
        "text": entry.question,
        "answer": entry.answer,
        "givens": Problem.from_entry(entry).stated_givens,
        "solution": entry.solution.replace("\n", "; "),
    }
    return [say(language, f"entry.{name}", value=value) for name, value in shown.items() if value]


def _preview(entry: Entry, old: Entry | None, language: str) -> str:
    lines, givens = stated(entry, language), Problem.from_entry(entry).stated_givens
    checks = "entry.checks-method" if entry.solution else "entry.checks-value"
    effect = "correction.replaces" if old else "entry.joins"
    lines += [
        "",
        say(language, effect, id=entry.id, answer=old and old.answer),
        say(language, checks),
    ]
    if old and old.solution and not entry.solution:
        lines.append(say(language, "correction.drops-solution"))
    if old and old.hints != entry.hints:
        lines.append(say(language, "correction.drops-hints"))
    # The text began as a student's message, which may hold their own result.
    if leaks(entry.answer, [givens], entry.text):
        lines.append(say(language, "entry.states-answer"))
    return "\n".join(lines)
