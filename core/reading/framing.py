"""Finding the answer in what a student wrote around it, and noticing a hedge."""

import re
from functools import cache
from itertools import pairwise

from core.maths.comparing.answers import Values, answer_in
from core.maths.comparing.sampling import equivalent
from core.maths.errors import MathsError
from core.maths.evaluate import without_units
from core.maths.parsing.normalise import as_quotients, normalise
from core.maths.shapes import is_numeral
from core.maths.tree import Node, Quantity, Relation, every
from core.phrases import EDGE, phrase, says, wordings
from core.reading.prose import SETS_IN_WORDS, Fragment, find_maths


class Hedged(Exception):
    """The text offers several answers, a range, or a denial."""


MAX_SUBJECT_WORDS = 9

_SETS = {"none": "∅", "empty set": "∅", "x∈r": "ℝ", "x ∈ r": "ℝ", "x in r": "ℝ"}
_RATIO = re.compile(r"[\d.]+(?: ?: ?[\d.]+)+")
_LOOSE_SIGN = re.compile(r"[≠<>≤≥+*/^×÷√∫|\\{}\[\]±∓_]|(?<![A-Za-z])-(?![A-Za-z ])|^ ?-")
_ONE_THING = re.compile(r"(?i)(?:[a-z]+ )?1 ?[^\W\d]+!?")
# A mention, a smiley, or the letter of a part.
_MARK = r"<[@#][^<>]{1,40}>|[:;]-?[)(D](?!\S)|^\(?[a-e]\) "


@cache
def _aside() -> re.Pattern[str]:
    return re.compile(f"(?i){_MARK}|{wordings('answer.aside')}")


# Atomic groups, since in Python 3.11 `*+` can crash on a pattern that captures.
@cache
def _lead() -> re.Pattern[str]:
    """A word that runs on into maths is maths: the "be" of be^2."""
    word = rf"{wordings('answer.lead')}(?!(?<=[a-z.])[a-z^*/+(])"
    return re.compile(rf"(?i)(?>(?:{word}|[:,=≈~∴⇒→ \n])*)")


@cache
def _tail() -> re.Pattern[str]:
    marks = r"[?.,。~ \n\U0001f300-\U0001faff✓✔✅]|!!+|(?<![\d)a-z])!"
    return re.compile(f"(?i)(?>(?:{EDGE}{wordings('answer.tail')}|{marks})+)$")


def offers_nothing(text: str, *, unit_matters: bool) -> bool:
    """Whether the number in it is a manner of speaking: "give me 5 minutes", "one question"."""
    if says("answer.article", text) and _ONE_THING.fullmatch(unframed(normalise(text))):
        return not unit_matters
    return says("answer.idle", text)


def unframed(text: str) -> str:
    """Normalised text without the stock phrases around an answer."""
    text = _aside().sub(" ", text).strip()
    core = _tail().sub("", _lead().sub("", text, count=1))
    if not text.startswith(core) or re.fullmatch(r"\w ?= ?\d+!", core):
        # After "it's" or "x =", one mark is an exclamation and not a factorial.
        core = re.sub(r"(?<!!)!$", "", core) if core.count("!") == 1 else core
    return as_quotients(core) if _RATIO.fullmatch(core) else _SETS.get(core.lower(), core)


def stated_in_prose(text: str, *, unit_matters: bool, several: bool) -> str:
    """The maths that a sentence gives as its answer. Raises Hedged, or MathsError for none."""
    text = _aside().sub(" ", text)
    fragments, lines = find_maths(text), text.split("\n")
    if not fragments:
        raise MathsError("empty")
    prose = _prose(lines, fragments)
    if _LOOSE_SIGN.search(prose) or prose.count("(") != prose.count(")"):
        raise MathsError("incomplete")
    if says("answer.hedges", phrase("answer.lists").sub("", prose) if several else prose):
        raise Hedged
    if says("answer.asks", prose):
        raise MathsError("empty")
    reasons = (n for n, f in enumerate(fragments) if n and says("answer.because", f.before))
    fragments = fragments[: next(reasons, None)]
    if sets := [f.text for f in fragments if f.text in SETS_IN_WORDS]:
        return _unqualified(sets[0], fragments)
    if several and len(values := [f.text for f in fragments if _states_value(f.node)]) > 1:
        return ", ".join(values)
    last = _final(fragments)
    follows_sign = re.search(rf"[=≈] ?{re.escape(last.text[0])}", lines[last.line - 1])
    is_measured = bool(every(Quantity, _value(last.node)))
    introduced = follows_sign or _introduces(last.before) or (unit_matters and is_measured)
    if last.asks or not (introduced or isinstance(last.node, Relation)):
        raise MathsError("empty")
    if unit_matters and not is_measured and re.match(r"\w", _tail().sub("", last.after)):
        raise MathsError("unknown-name", name=last.after)
    return last.text


def _prose(lines: list[str], fragments: tuple[Fragment, ...]) -> str:
    """Everything but the maths."""
    last_on = {fragment.line: fragment for fragment in fragments}
    wordy = (line for number, line in enumerate(lines, 1) if number not in last_on)
    return " ".join([*wordy, *(f.before for f in fragments), *(f.after for f in last_on.values())])


def _unqualified(solutions: str, fragments: tuple[Fragment, ...]) -> str:
    """A set given in words, unless the rest of the text takes something back."""
    if any(f.text != solutions and _states_value(f.node) for f in fragments):
        raise Hedged
    # "All real numbers that are positive" is not all of them.
    narrowed = _tail().sub("", phrase("answer.all-hold").sub("", fragments[-1].after))
    if solutions == "ℝ" and (narrowed or not _introduces(fragments[-1].before)):
        raise Hedged
    return solutions


def _introduces(before: str) -> bool:
    """Only wording known to offer an answer does: "I have 2 questions" offers none."""
    clause = re.split(rf"[.,;!?。] |{EDGE}{wordings('answer.afresh')}{EDGE}", before + " ")[
        -1
    ].strip()
    subject = phrase("answer.subject").match(clause)
    rest = subject.end() if subject and len(subject[0].split()) <= MAX_SUBJECT_WORDS else 0
    return bool(_lead().fullmatch(clause) or _lead().fullmatch(clause, rest))


def _final(fragments: tuple[Fragment, ...]) -> Fragment:
    """The answer among several stretches of maths: the others must be working, or agree."""
    last = fragments[-1]
    for fragment, following in pairwise(fragments):
        is_rival = _states_value(fragment.node) and not following.continues
        names = {getattr(answer_in(each.node), "name", None) for each in (fragment, last)}
        if is_rival and (len(names) == 1 or None in names):
            values = (without_units(_value(each.node)) for each in (fragment, last))
            if not equivalent(*values):
                raise Hedged
    return last


def _value(node: Node) -> Node:
    return node.terms[-1] if isinstance(node, Relation) else node


def _states_value(node: Node) -> bool:
    """As opposed to a calculation or an equation."""
    if not isinstance(node, Relation):
        return True
    stated = answer_in(node)
    return isinstance(stated, Values) and bool(stated.name) and all(map(is_numeral, stated.items))
