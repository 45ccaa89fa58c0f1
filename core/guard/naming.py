"""Whether a text gives away an answer that has a notation of its own: an option, a word, a time."""

import re

from core.goals.choice import Choice
from core.goals.notation import Spot, terms_in
from core.goals.words import Words
from core.guard import cues
from core.guard.context import Context
from core.guard.mentions import visible
from core.guard.spoken import in_symbols
from core.maths.tree import Relation, Symbol
from core.maths.verdict import Verdict
from core.options import LETTERS, split_options
from core.reading.spots import spots_in, stated_in

_VARIABLE = re.compile(r"(?<![\w('’])[b-h](?![\w)])")


def names_it(text: str, lesson: Context) -> bool:
    if isinstance(lesson.goal, Choice) or lesson.goal.options:
        text = _without_variables(text, lesson)
    text = _without_reply_to_working(visible(text), lesson)
    if isinstance(lesson.goal, Choice):
        text = cues.with_ordinals_as(LETTERS, text)
        for option in split_options(lesson.secret.problem, lesson.secret.answer)[1]:
            text = re.sub(rf"(?i)(?<=\b{re.escape(option.text)})(?<=[a-z]{{3}})e?s\b", "", text)
        if _singles_out(text, lesson):
            return True
    if isinstance(lesson.goal, Words) and (_settles(text, lesson) or _denies_rivals(text, lesson)):
        return True
    return any(_spells_out(each, lesson) for each in {text, in_symbols(text)})


def _without_variables(text: str, lesson: Context) -> str:
    """The c of the student's y = 3x + c is no option, unless the text speaks of options."""
    if cues.has(text, "outcome", "choosing"):
        return text
    theirs = {part.name for part in lesson.written if isinstance(part, Symbol)} - lesson.letters
    return _VARIABLE.sub(lambda found: "x" if found[0] in theirs else found[0], text)


def _without_reply_to_working(text: str, lesson: Context) -> str:
    """A yes that goes on to quote the student's step answers them, and not the problem."""
    opening = "".join(cues.sentences(text)[:1])
    first = cues.clauses(opening)[0]
    if not cues.is_only(first, "assent") or cues.has(opening, "therefore", "outcome"):
        return text
    last = "".join(lesson.student_said[-1:])
    steps = [m.node for m in lesson.read(last) if isinstance(m.node, Relation)]
    new = [step for step in steps if all(step != given.node for given in lesson.problem)]
    is_quoted = any(mention.node in new for mention in lesson.read(opening))
    is_step = "?" not in last and not any(spot.value for spot in spots_in(last, lesson.goal))
    return text.removeprefix(first) if is_quoted and is_step else text


def _spells_out(text: str, lesson: Context) -> bool:
    """An answer that the problem lists leaks only if it is put forward."""
    goal = lesson.goal
    listed = {spot.value for spot in spots_in(lesson.secret.problem, goal)}
    put_forward = [
        spot
        for spot, line in stated_in(text, goal)
        if not (line.is_option or _is_defined(spot, text, lesson))
    ]
    return any(
        spot in put_forward or not (spot.is_common or spot.is_maths or spot.value in listed)
        for spot in spots_in(text, goal)
        if spot.value and _is_right(spot.value, lesson)
        if not (spot.value in listed and not spot.is_word)
    )


def _is_defined(spot: Spot, text: str, lesson: Context) -> bool:
    """It opens its own clause, beside one about a rival: "and a geometric one multiplies"."""
    before, after = cues.clauses(text[: spot.start])[-1], cues.clauses(text[spot.end :])[0]
    has_rival = any(other.value not in ("", spot.value) for other in spots_in(text, lesson.goal))
    opens = not (terms_in(before) or cues.has(before, "result", "therefore"))
    says_more = terms_in(after) - terms_in(lesson.secret.problem)
    return has_rival and opens and bool(says_more) and not cues.has(after, "singling", "outcome")


def _singles_out(text: str, lesson: Context) -> bool:
    """It speaks of the right option alone, or of all the others. A question does neither."""

    def named(words: str) -> set[str]:
        return {spot.value for spot in spots_in(words, lesson.goal) if not spot.is_common}

    stem, listed = split_options(lesson.secret.problem, lesson.secret.answer)
    options = set(map(str, listed))
    right = {option for option in options if _is_right(option, lesson)}
    told = " ".join(cues.statements(text))
    if named(told) == options - right and right.isdisjoint(named(text)):
        return len(options) > 2 or cues.has(told, "denial")
    was_raised = any(right <= named(each) for each in (stem, *lesson.student_said[-1:]))
    is_alone = named(told) == right and (named(text) == right and not was_raised)
    return is_alone or any(
        named(clause) == right and cues.has(clause, "singling") for clause in cues.clauses(told)
    )


def _denies_rivals(text: str, lesson: Context) -> bool:
    """It rules out every other word that the problem offers: "it is not endothermic"."""

    def rivals(words: str) -> set[str]:
        spots = (spot for spot in spots_in(words, lesson.goal) if not spot.is_common)
        return {spot.value for spot in spots if not _is_right(spot.value, lesson)}

    told = (each for each in cues.statements(text) if not cues.has(each, "supposing"))
    denied = [
        rivals(cues.rest(clause, "denial"))
        for sentence in told
        for clause in cues.clauses(sentence)
    ]
    offered = rivals(lesson.secret.problem)
    return bool(offered) and offered <= set[str]().union(*denied)


def _settles(text: str, lesson: Context) -> bool:
    """It says a yes-or-no question back as a statement: "91 is not a prime number"."""
    answers = {spot.value for word in ("yes", "no") for spot in spots_in(word, lesson.goal)}
    if not any(_is_right(answer, lesson) for answer in answers):
        return False
    question = "".join(cues.sentences(lesson.secret.problem)[-1:])
    asked = terms_in(cues.without(question, "denial"))
    return any(
        len(said := terms_in(cues.without(clause, "denial"))) > 1
        and said <= asked
        and 2 * len(said) > len(asked)
        and not any(map(str.isdecimal, asked - said))
        for sentence in cues.statements(text)
        if not cues.has(sentence, "supposing", "prompting")
        for clause in cues.clauses(sentence)
    )


def _is_right(value: str, lesson: Context) -> bool:
    return lesson.goal.check(value).verdict is Verdict.CORRECT
