"""Which form an answer must have: from the wording of any problem, or by name in a course file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import dropwhile

from core.maths.asked import Asked
from core.maths.errors import MathsError
from core.maths.parse import parse
from core.maths.parsing.normalise import normalise
from core.maths.solving.finishing import MAX_ASKED
from core.maths.solving.slots import SLOTS
from core.maths.solving.table import FINISHES
from core.maths.solving.task import Form
from core.maths.tree import Node, Number, Quantity
from core.phrases import phrase, says
from core.reading.questions import MAX_LENGTH
from core.reading.questions.phrasing import givens_in

NAMES = {
    "factorised": Form.FACTORISED,
    "expanded": Form.EXPANDED,
    "completed square": Form.COMPLETED_SQUARE,
    "single power": Form.SINGLE_POWER,
    "single fraction": Form.SINGLE_FRACTION,
    "surd": Form.SURD,
    "lowest terms": Form.LOWEST_TERMS,
    "standard form": Form.STANDARD,
    "mixed number": Form.MIXED,
    "decimal": Form.DECIMAL,
    "fraction": Form.FRACTION,
    "percentage": Form.PERCENT,
}
_ACCURACIES = ("2 dp", "3 sf", "nearest whole", "nearest 10")
_LEADS = ("", "to the ", "in ", "as a ", "到", "化成")  # each makes a wording of some names
_REWRITINGS = (Form.FACTORISED, Form.EXPANDED, Form.COMPLETED_SQUARE)
# These have wordings of their own, besides those among the givens of a task.
_WORDED = (*_REWRITINGS, Form.SINGLE_POWER, Form.SURD)
_SENTENCE_END = re.compile(r"(?<=[?!。？])|(?<=\.) (?=[A-Z(])|\n")

Wish = Form | Asked  # a form, or an accuracy


@lru_cache(maxsize=256)
def form_asked(text: str) -> Asked | None:
    """None if it asks for no form, or for different forms in different parts."""
    sentences = _SENTENCE_END.split(normalise(text[-MAX_LENGTH:]))
    asking = dropwhile(lambda sentence: not says("form.asks", sentence), sentences)
    wishes = {wish for sentence in asking for wish in _wishes(sentence)}
    if says("form.bounds", text):
        wishes = {wish for wish in wishes if isinstance(wish, Form)}
    return _as_one(wishes - {*_REWRITINGS} if says("form.goes-on", text) else wishes)


def form_named(name: str) -> Asked:
    """A name, or the wording of a question: "factored", "standard form, 3 sf"."""
    words = " ".join(re.sub(r"_|(?<=[a-z])-", " ", name.lower()).split())
    parts = [_named(part.strip()) for part in normalise(words).split(",")]
    if not (all(parts) and (asked := _as_one(set[Wish]().union(*parts)))):
        raise ValueError(f'"{name}" is no form. Use one of: {", ".join((*NAMES, *_ACCURACIES))}.')
    return asked


def _named(name: str) -> set[Wish]:
    if name in NAMES:
        return {NAMES[name]}
    wordings = (lead + name for lead in _LEADS)
    return {w for each in wordings for span, w in _mentions(each) if span == (0, len(each))}


def _as_one(wishes: set[Wish]) -> Asked | None:
    forms = {wish for wish in wishes if isinstance(wish, Form)}
    accuracies = [wish for wish in wishes if isinstance(wish, Asked)]
    if len(forms) > 1:  # "as a fraction in its lowest terms"
        forms.discard(Form.LOWEST_TERMS)
    if not wishes or len(forms) > 1 or len(accuracies) > 1:
        return None
    form, accuracy = min(forms, default=Form.ROUNDED), next(iter(accuracies), Asked())
    if accuracies and form not in (Form.ROUNDED, Form.DECIMAL, Form.PERCENT, Form.STANDARD):
        return None
    return Asked(form, accuracy.figures, accuracy.nearest)


def _wishes(sentence: str) -> Iterator[Wish]:
    for (start, _), wish in _mentions(sentence):
        if not says("form.not-asked", sentence[:start]):
            yield wish


def _mentions(sentence: str) -> Iterator[tuple[tuple[int, int], Wish]]:
    for form in _WORDED:
        yield from ((said.span(), form) for said in phrase(f"form.{form}").finditer(sentence))
    givens = list(givens_in(sentence, FINISHES))
    for each in givens:
        if wish := _wish(*each.givens[0]):
            yield (each.start, each.end), wish
    for said in phrase("form.nearest").finditer(sentence):
        is_read = any(each.start <= said.start() < each.end for each in givens)
        word = re.compile(r" ?((?:square |cubic )?[^\W\d]+)").match(sentence, said.end())
        if word and not is_read and (unit := _one(word[1])):
            yield (said.start(), word.end()), Asked(nearest=unit)


def _wish(slot: str, typed: str) -> Wish | None:
    if slot == "form":
        return Form(typed)
    if slot == "nearest":
        return Asked(nearest=parse(typed))
    count = int(SLOTS[slot].read(typed).value)
    if count > MAX_ASKED or (slot == "figures" and not count):
        return None
    step = Number(Fraction(1, 10) ** count)
    return Asked(figures=count) if slot == "figures" else Asked(nearest=step)


def _one(unit: str) -> Node | None:
    with suppress(MathsError):
        return value if isinstance(value := parse(f"1 {unit}"), Quantity) else None
    return None
