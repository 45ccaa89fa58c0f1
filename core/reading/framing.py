"""Finding the answer in what a student wrote around it, and noticing a hedge."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from core.maths.comparing.answers import Values, answer_in
from core.maths.comparing.sampling import equivalent
from core.maths.computing.units import Dimension
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols, without_units
from core.maths.parse import MAX_LENGTH, read_normalised
from core.maths.parsing.normalise import as_quotients, normalise
from core.maths.shapes import is_numeral
from core.maths.tree import ZERO, Group, Node, Quantity, Relation, every
from core.phrases import EDGE, phrase, says, wordings
from core.reading.prose import SETS_IN_WORDS, Fragment, find_maths
from core.reading.scanning.pieces import PieceKind, cut
from core.reading.stances import is_called_final, is_ruled_out, words_around


class Hedged(Exception):
    """The text offers several answers, a range, or a denial."""


@dataclass(frozen=True, slots=True)
class Expected:
    """What the reference is like, which settles how some answers are read."""

    reference: Node
    several: bool = False
    has_units: bool = False
    dimension: Dimension | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """The maths that a text gives as its answer."""

    text: str
    readings: tuple[Node, ...]

    @property
    def has_thousands(self) -> bool:
        return bool(re.search(r"\d,\d{3}(?!\d)", self.text))

    def charitable(self) -> Iterator[tuple[Node, ...]]:
        """Too unusual to spoil a right answer, but worth asking about before marking one wrong."""
        if re.search(r"\d,\d", self.text):
            yield read_normalised(self.text, decimal_comma=True)
        if re.fullmatch(r"-?\d+(?:,\d+){2,}", self.text):
            yield read_normalised(self.text.replace(",", ""))
        if re.fullmatch(r"-?[\d.]+!", self.text):
            yield read_normalised(self.text[:-1])


MAX_SUBJECT_WORDS = 9

_JOINING = ("or", "and", "of", "in", "choose", "mod")
_SPACED_WORD = re.compile(r"[A-Za-z]{2} | [A-Za-z]{2}|^[A-Za-z]{2,}$")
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


def read_answer(typed: str, expected: Expected | None = None) -> Offer:
    """A reference is read with nothing expected. Raises Hedged, or MathsError for no answer."""
    if len(typed) > MAX_LENGTH:
        raise MathsError("too-long", limit=MAX_LENGTH)
    if expected is None:
        return _offer(normalise(typed), Expected(ZERO))
    offer = _offer(normalise(_with_units_spelt(typed, expected.dimension)), expected)
    if _offers_nothing(typed, unit_matters=bool(every(Quantity, expected.reference))):
        raise MathsError("empty")
    is_word = offer.text.isalpha() and len(free_symbols(offer.readings[0])) > 1
    if is_word and not free_symbols(expected.reference):
        raise MathsError("unknown-name", name=offer.text)
    return offer


def _with_units_spelt(text: str, wanted: Dimension | None) -> str:
    """Alone, 分 may be marks or cents, and 5' is no length. What is wanted settles them."""
    if wanted == (("s", 1),):
        return re.sub("(?<=[\\d一二兩三四五六七八九十百]) ?分(?![鐘之])", "分鐘", text)
    marked = re.fullmatch(r"([\d.]+)(?:(['′’])|[\"″”])", text) if wanted == (("m", 1),) else None
    return f"{marked[1]} {'ft' if marked[2] else 'inch'}" if marked else text


def _offer(text: str, expected: Expected) -> Offer:
    core = _unframed(text)
    if isinstance(expected.reference, Group) and expected.reference.kind == "vector":
        core = re.sub(r"^[A-Z]'? ?(?=\([^()]+,[^()]+\)$)", "", core)  # the name of a point
    try:
        offer = Offer(core, read_normalised(core))
        if not _has_prose(core):
            return offer
    except MathsError as error:
        if error.heavy:
            raise
    core = _stated_in_prose(text, unit_matters=expected.has_units, several=expected.several)
    return Offer(core, read_normalised(core))


def _has_prose(text: str) -> bool:
    """Short words parse as products of letters, but "not 5" and "5 men" are not algebra."""
    return any(
        piece.kind is PieceKind.WORD and piece.text.isascii() and piece.text.lower() not in _JOINING
        for piece in (cut(text) if _SPACED_WORD.search(text) else ())
    )


def _offers_nothing(text: str, *, unit_matters: bool) -> bool:
    """Whether the number in it is a manner of speaking: "give me 5 minutes", "one question"."""
    if says("answer.article", text) and _ONE_THING.fullmatch(_unframed(normalise(text))):
        return not unit_matters
    return says("answer.idle", text)


def _unframed(text: str) -> str:
    """Normalised text without the stock phrases around an answer."""
    text = _aside().sub(" ", text).strip()
    core = _tail().sub("", _lead().sub("", text, count=1))
    if not text.startswith(core) or re.fullmatch(r"\w ?= ?\d+!", core):
        # After "it's" or "x =", one mark is an exclamation and not a factorial.
        core = re.sub(r"(?<!!)!$", "", core) if core.count("!") == 1 else core
    return as_quotients(core) if _RATIO.fullmatch(core) else _SETS.get(core.lower(), core)


def _stated_in_prose(text: str, *, unit_matters: bool, several: bool) -> str:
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
    fragments = _asserted(fragments, lines)
    if sets := [f.text for f in fragments if f.text in SETS_IN_WORDS]:
        return _unqualified(sets[0], fragments)
    if several and len(values := [f.text for f in fragments if _states_value(f.node)]) > 1:
        return ", ".join(values)
    last = _final(fragments)
    follows_sign = re.search(rf"[=≈] ?{re.escape(last.text[0])}", lines[last.line - 1])
    is_measured = bool(every(Quantity, _value(last.node)))
    is_offered = _introduces(last.before) or is_called_final(last.before, last.after)
    introduced = follows_sign or is_offered or (unit_matters and is_measured)
    if last.asks or not (introduced or isinstance(last.node, Relation)):
        raise MathsError("empty")
    if unit_matters and not is_measured and re.match(r"\w", _tail().sub("", last.after)):
        raise MathsError("unknown-name", name=last.after)
    return last.text


def _asserted(fragments: tuple[Fragment, ...], lines: list[str]) -> tuple[Fragment, ...]:
    """Up to its reasons. After a value that is ruled out, only one that is called final counts."""
    kept: list[Fragment] = []
    is_denying = False
    for index, each in enumerate(fragments):
        before, after = words_around(fragments, index, lines)
        if index and says("answer.because", each.before):
            break
        is_final = is_called_final(before, after)
        is_denying = is_ruled_out(each, before) or (is_denying and not is_final)
        if not is_denying:
            kept.append(each)
    if not kept:
        raise Hedged
    return tuple(kept)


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
