"""What can be wrong with a course that is well formed.

An error leaves its problem or law out, since the tutor could not mark by it; anywhere else, it
stops the course from loading. A slip is a warning of `course check` alone.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeGuard

from core.catalogue import DEFAULT_LANGUAGE
from core.course import Course, Entry, Law, Place
from core.courses.varying import varied_parts, vary_slips
from core.goals.choice import Choice
from core.goals.goal import Goal, Spotted
from core.goals.kinds import goal_for
from core.goals.tolerance import margin_of
from core.goals.words import Words
from core.guard import leaks
from core.maths.compare import compare
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols, without_units
from core.maths.parse import parse
from core.maths.rearrange import rearranged
from core.maths.show import as_node, show
from core.maths.solve import solve
from core.maths.solving.finishing import answer_text
from core.maths.tree import (
    Group,
    Node,
    Number,
    Quantity,
    Relation,
    Symbol,
    Unit,
    rewrite,
    substituted,
    walk,
)
from core.maths.verdict import Verdict
from core.options import LETTERS
from core.problem import Problem
from core.problems.plan import Plan
from core.reading.forms import form_named
from core.reading.prose import find_maths
from core.teaching.misconceptions.teachers import as_claim

MAX_ID_LENGTH = 64
_LEAVES_THE_FOLDER = r"^(?:[/\\]|~/|[A-Za-z]+:)|(?:^|[/\\])\.\.(?:[/\\]|$)"

Items = Sequence[tuple[Place, Entry | Law]]


@dataclass(slots=True)
class Flaw(Exception):
    """Raised where it leaves nothing further to check."""

    place: Place
    cause: str
    fix: str

    def __reduce__(self) -> tuple[type["Flaw"], tuple[Place, str, str]]:
        return Flaw, (self.place, self.cause, self.fix)


def course_errors(course: Course) -> Iterator[Flaw]:
    """Those that take no maths to find."""
    seen: set[str] = set()
    for number, entry in enumerate(course.problems):
        place = ("problems", number, "id")
        if len(entry.id) > MAX_ID_LENGTH:
            yield Flaw(place, f"The id is over {MAX_ID_LENGTH} characters.", "Shorten it.")
        if entry.id.casefold() in seen:
            yield Flaw(place, f"The id {entry.id!r} is repeated.", "Give each problem its own.")
        seen.add(entry.id.casefold())
        if re.search(_LEAVES_THE_FOLDER, entry.image):
            cause = f"The image {entry.image[:80]!r} is outside the course file's folder."
            fix = "Copy it there, and write a path such as pictures/lamp.png."
            yield Flaw(("problems", number, "image"), cause, fix)
    if not 0 < course.tries.before_help <= course.tries.before_pause:
        fix = "Set before_help to at least 1, and before_pause to at least before_help."
        yield Flaw(("tries",), "The numbers of tries are out of order.", fix)


def course_slips(course: Course) -> Iterator[Flaw]:
    """Those that show only beside the course's other problems."""
    for number, slip in varied_parts(course):
        yield Flaw(("problems", number, "vary"), *slip)


def read_givens(text: str) -> dict[str, str]:
    """From the way a person lists them: V = 12 V; R = 4 Ω."""
    before, *parts = re.split(r"([^\s=:：,;，；、]+) *[=:：] *", text.strip().strip("{}"))
    if before.strip():
        fix = "Write them as V = 12 V; R = 4 Ω."
        raise Flaw(("givens",), f"The givens {text[:80]!r} need names.", fix)
    givens: dict[str, str] = {}
    for name, written in zip(parts[::2], parts[1::2], strict=True):
        value = written.strip(" \r\n,;，；、")
        if givens.setdefault(name, value) != value:
            raise Flaw(("givens",), f"{name} has two values.", "Give each its own letter.")
    return givens


def flaws_in(items: Items, thorough: bool) -> list[Flaw]:
    return errors_in(items) + (slips_in(items) if thorough else [])


def errors_in(items: Items) -> list[Flaw]:
    """A job for the pool, as is `slips_in`."""
    return _placed(items, _errors)


def slips_in(items: Items) -> list[Flaw]:
    return _placed(items, _slips)


def _placed(items: Items, find: Callable[[Entry | Law], Iterator[Flaw]]) -> list[Flaw]:
    return [
        Flaw((*place, *flaw.place), flaw.cause, flaw.fix)
        for place, item in items
        for flaw in find(item)
    ]


def _errors(item: Entry | Law) -> Iterator[Flaw]:
    try:
        if isinstance(item, Law):
            yield from _law_errors(item)
            return
        answer, givens = _answer(item), _givens(item)
        if item.solution:
            problem = Problem.from_entry(item)
            givens = dict(zip(problem.givens, givens.values(), strict=True))
            worked = _worked(problem.solution, givens, answer)
            for last in answer.items[-1:] if _has_parts(answer) else [answer]:
                yield from _disagreement(item, worked, last)
    except Flaw as flaw:
        yield flaw


def _slips(item: Entry | Law) -> Iterator[Flaw]:
    if isinstance(item, Law):
        return
    # What cannot be read is an error, and a text that code cannot solve is no slip.
    with suppress(Flaw, MathsError):
        _answer(item)
        yield from _leaking_hints(item)
        yield from _unusable_mistakes(item)
        yield from _misquoted_givens(item, _givens(item))
        yield from _wrong_exact_answer(item)
        yield from (Flaw(("vary",), *slip) for slip in (vary_slips(item) if item.vary else ()))


def _answer(entry: Entry) -> Node:
    """One in a notation of its own, such as a letter or a time, has no maths in it."""
    problem = replace(Problem.from_entry(entry), solution="", givens={})
    try:
        _ = entry.form and form_named(entry.form)
    except ValueError as error:
        cause, _, fix = str(error).partition(". ")
        raise Flaw(("form",), f"{cause}.", fix) from error
    goal = goal_for(problem, partial(find_maths, number_words=True))
    _refuse_other_option(entry, goal)
    if isinstance(goal, Spotted):
        return goal.answer
    fix = "Write only the answer, such as 3 A, 2/5, x = 4 or a word, in quotes if it holds a comma."
    with _reading(entry.answer, "answer", fix=fix):
        answer = _evaluable(goal.answer)
    if entry.tolerance:
        with _reading(entry.tolerance, "tolerance", fix="Write it such as 2%, or 0.5."):
            margin_of(entry.tolerance, answer)
    return answer


def _refuse_other_option(entry: Entry, goal: Goal) -> None:
    if len(entry.options) > len(LETTERS):
        raise Flaw(("options",), f"There are over {len(LETTERS)} options.", "Remove some.")
    key = entry.answer.strip()
    is_stray_letter = key in set(LETTERS) and not re.search(rf"\b{key}\b", entry.text)
    if (entry.options or is_stray_letter) and not (goal.options or isinstance(goal, Choice)):
        cause = f"{key[:80]!r} is not one of the problem's options."
        raise Flaw(("answer",), cause, "List the options, and give the right one's letter or text.")


def _givens(entry: Entry) -> dict[str, Node]:
    return {name: _value(text, "givens", name) for name, text in entry.givens.items()}


@contextmanager
def _reading(text: str, *place: str, fix: str) -> Iterator[None]:
    try:
        yield
    except MathsError as error:
        reason = error.explain(DEFAULT_LANGUAGE, text).splitlines()[-1].lstrip(" ^")
        raise Flaw(place, f"{text[:80]!r} cannot be used as maths. {reason}", fix) from error


def _value(text: str, *place: str) -> Node:
    fix = "Write only the value, such as 3 A, 2/5 or x = 4, in quotes if it holds a comma."
    with _reading(text, *place, fix=fix):
        return _evaluable(parse(text))


def _evaluable(node: Node) -> Node:
    if not free_symbols(node) and compare(node, node).verdict is Verdict.UNCLEAR:
        evaluate(node)
    return node


def _worked(solution: str, givens: Mapping[str, Node], answer: Node) -> Node:
    """What the last line finds, with the givens put in. Each line finds one new letter."""
    known = dict(givens)
    for line in filter(str.strip, solution.splitlines()):
        with _reading(line, "solution", fix="Write one formula a line, such as I = V / R."):
            equation = parse(line)
        new = free_symbols(equation) - known.keys()
        subject = equation.terms[0] if isinstance(equation, Relation) else None
        name = subject.name if isinstance(subject, Symbol) and subject.name in new else None
        name = name or min(new, default=None)
        if missing := sorted(new - {name} - free_symbols(_last_term(answer))):
            names = ", ".join(missing if subject == Symbol(str(name)) else sorted(new))
            raise Flaw(("solution",), f"{line!r} has no value for {names}.", "Add it to givens.")
        found = rearranged(equation, name) if name and isinstance(equation, Relation) else None
        if name is None or found is None:
            fix = "Write it with one = and one new letter, such as I = V / R."
            raise Flaw(("solution",), f"{line!r} does not find a new letter.", fix)
        known[name] = substituted(found, known)
    return next(reversed(known.values()))


def _disagreement(entry: Entry, worked: Node, answer: Node) -> Iterator[Flaw]:
    stated = _last_term(answer)
    if not free_symbols(worked):
        with _reading(show(worked), "solution", fix="Check the formula and the givens' units."):
            value = evaluate(worked)
        # The givens may have no units, or the formula may convert them itself: v = u/3.6.
        if _agrees(without_units(stated), without_units(worked)) and (
            not all(_unit(parse(given)) for given in entry.givens.values())
            or not _unit(worked)
            or _dimension(worked) == _dimension(stated)
        ):
            return
        shown = as_node(value)
        with suppress(MathsError):
            shown = as_node(value, _unit(stated) or None)
    else:
        shown = worked
    if not _agrees(stated, worked):
        cause = f"The solution gives {show(shown)}, but the answer is {entry.answer}."
        yield Flaw(("answer",), cause, "Correct the answer, the givens or the solution.")


def _has_parts(answer: Node) -> TypeGuard[Group]:
    return isinstance(answer, Group) and answer.kind == "list"


def _agrees(answer: Node, exact: Node) -> bool:
    """A teacher may round, and may leave the unit out."""
    if compare(answer, exact).verdict in (Verdict.CORRECT, Verdict.CLOSE):
        return True
    # The marking rules never take a whole number for a rounding, but a key may: 13000 for 13456.
    number = answer.magnitude if isinstance(answer, Quantity) else answer
    if not isinstance(number, Number) or number.figures or free_symbols(exact):
        return False
    figures = max(len(str(number.value).rstrip("0")), 2)
    measured = rewrite(answer, lambda n: Number(number.value, figures) if n is number else None)
    return compare(measured, exact).verdict in (Verdict.CORRECT, Verdict.CLOSE)


def _leaking_hints(entry: Entry) -> Iterator[Flaw]:
    for number, hint in enumerate(entry.hints):
        if leaks(entry.answer, [entry.question], hint):
            fix = "Ask a question that leads there instead."
            yield Flaw(("hints", number), f"This hint gives away the answer, {entry.answer}.", fix)


def _unusable_mistakes(entry: Entry) -> Iterator[Flaw]:
    goal = Plan(Problem.from_entry(entry)).goal
    for number, mistake in enumerate(entry.mistakes):
        place, verdict = ("mistakes", number), Verdict.UNCLEAR
        with suppress(MathsError):
            verdict = goal.check(as_claim(mistake, goal)).verdict
        if verdict is Verdict.UNCLEAR:
            fix = "Write only the wrong value or line, as a student would."
            yield Flaw((*place, "answer"), f"{mistake.answer[:80]!r} cannot be read.", fix)
        elif verdict is not Verdict.INCORRECT:
            cause = f"{mistake.answer[:80]!r} is no mistake: the answer is {entry.answer}."
            yield Flaw((*place, "answer"), cause, "Write the wrong value that students reach.")
        for key, text in (("name", mistake.name), ("ask", mistake.ask)):
            if leaks(entry.answer, [entry.question], text):
                cause = f"This gives away the answer, {entry.answer}, so no student will see it."
                yield Flaw((*place, key), cause, "Speak of the idea, and leave the value out.")


def _misquoted_givens(entry: Entry, givens: Mapping[str, Node]) -> Iterator[Flaw]:
    """A given that the text lacks, while the text has a spare value in the same unit."""
    fragments = find_maths(entry.text) if givens else ()
    stated = [part for f in fragments for part in walk(f.node) if isinstance(part, Quantity)]
    listed = [part for given in givens.values() for part in walk(given)]
    for name, given in givens.items():
        spare = [value for value in stated if value.unit == _unit(given) and value not in listed]
        if spare and isinstance(given, Quantity) and given not in stated:
            cause = f"{name} is {entry.givens[name]}, but the text says {show(spare[0])}."
            yield Flaw(("givens", name), cause, "Make them agree.")


def _wrong_exact_answer(entry: Entry) -> Iterator[Flaw]:
    """Where the text is only maths, code can work the answer out for itself."""
    plan = Plan(Problem.from_entry(entry))
    if entry.solution or not plan.task or isinstance(plan.goal, Choice | Words):
        return
    exact = solve(plan.task)
    text = answer_text(plan.task, exact)
    is_spotted = isinstance(plan.goal, Spotted)
    if not (
        plan.goal.check(text).verdict is not Verdict.INCORRECT
        if is_spotted
        else _agrees(plan.goal.answer, exact)
    ):
        cause = f"The text works out to {text}, but the answer is {entry.answer}."
        yield Flaw(("answer",), cause, "Correct the answer or the text.")


def _law_errors(law: Law) -> Iterator[Flaw]:
    with _reading(law.formula, "formula", fix="Write it such as F = k * x."):
        formula = parse(law.formula, frozenset(law.units))
    if not isinstance(formula, Relation) or formula.signs != ("=",):
        raise Flaw(("formula",), "This is not one equation.", "Write it such as F = k * x.")
    letters = free_symbols(formula)
    if missing := ", ".join(sorted(letters - law.units.keys())):
        raise Flaw(("units",), f"There is no unit for {missing}.", "Add it, or '' if it has none.")
    for key, table in (
        ("units", law.units),
        ("aliases", law.aliases),
        ("constants", law.constants),
    ):
        for letter in sorted(table.keys() - letters):
            yield Flaw((key, letter), f"The formula has no {letter}.", "Remove or rename it.")
    # Each letter gets its own size, so that a difference such as v - u is not zero.
    samples = {
        letter: _value(f"{0.9 - 0.01 * number:.2f} {unit}", "units", letter)
        for number, (letter, unit) in enumerate(law.units.items())
    }
    for letter, sample in samples.items():
        if free_symbols(sample):
            cause = f"{law.units[letter]!r} is not a known unit."
            raise Flaw(("units", letter), cause, "Write it with symbols, such as N/m.")
    fix = "Correct the formula or its units."
    with _reading(law.formula, "formula", fix=fix):
        if len({_dimension(substituted(side, samples)) for side in formula.terms}) > 1:
            yield Flaw(("formula",), "Its two sides have different units.", fix)
        for letter in law.constants.keys() & letters:
            for text in law.constants[letter]:
                if _dimension(_value(text, "constants", letter)) != _dimension(samples[letter]):
                    cause = f"{text} is not in the unit of {letter}."
                    yield Flaw(("constants", letter), cause, "Write it with its unit.")


def _dimension(node: Node) -> object:
    value = evaluate(node)
    return value.dimension if isinstance(value, Amount) else None


def _last_term(node: Node) -> Node:
    return node.terms[-1] if isinstance(node, Relation) and set(node.signs) <= {"=", "≈"} else node


def _unit(node: Node) -> Unit:
    return next((part.unit for part in walk(node) if isinstance(part, Quantity)), ())
