"""Which formula, rule or definition a student asks about. In doubt, none."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product

from core.teaching.concepts import Card, Concept, named_concepts
from core.teaching.terms import Vocabulary

__all__ = ["Card", "asks_about_something", "card_for", "card_for_problem", "vocabulary"]

_LONGEST_QUESTION = 300  # characters; more is a pasted problem, or a page of work
_MOST_WORDS_BETWEEN = 2


@dataclass(frozen=True, slots=True)
class _Mention:
    terms: frozenset[str]
    concept: Concept
    places: tuple[int, ...]


def card_for(question: str, language: str, problem: str = "") -> Card | None:
    """The card that `question` names. Its `problem` may supply the rest of the name."""
    words = vocabulary()
    terms = words.terms(question[: _LONGEST_QUESTION + 1])
    if len(question) > _LONGEST_QUESTION or words.asides.intersection(terms):
        return None
    places = _places(terms)
    asked_at = [at + 0.5 for at, term in zip(places, terms, strict=True) if term in words.asking]
    named = [mention for mention in _named(terms) if _asks_about(mention, terms)]
    if not named and asked_at:
        return _completed(terms, problem, language)
    # The name that says most wins, and then the one beside the asking word.
    best = min(
        named,
        key=lambda mention: (-len(mention.terms - words.chatter), _rank(mention, asked_at)),
        default=None,
    )
    return best.concept.card(language) if best else None


def card_for_problem(text: str, language: str) -> Card | None:
    """For the idea that its last sentences name, since the question comes at the end."""
    sentences = re.split(r"(?<=[.?])\s+|[。？，\n]", text)
    last_first = (vocabulary().terms(each) for each in reversed(sentences[-3:]) if each)
    return next(filter(None, (_completed(terms, text, language) for terms in last_first)), None)


def _completed(terms: list[str], problem: str, language: str) -> Card | None:
    """The "formula for a cylinder" is its volume's, if the problem asks for a volume."""
    words = vocabulary()
    letters = {term for term in terms if len(term.encode()) == 1}  # a problem's g is no gravity
    subject = set(terms) - words.chatter - words.instructions - letters
    context = set(words.terms(problem[-_LONGEST_QUESTION:]))
    names = [name for name in _names() if name & subject and name <= context]
    best = max(
        names,
        key=lambda name: (len(name - words.chatter), len(name & subject), not name <= words.broad),
        default=None,
    )
    return _names()[best].card(language) if best else None


def asks_about_something(question: str, besides: str) -> bool:
    """Unlike "I don't get it", and a question in nothing but the problem's own words."""
    words = vocabulary()
    terms = set(words.terms(question))
    subject = terms - words.chatter - set(words.terms(besides))
    has_subject = len("".join(term for term in subject if len(term.encode()) > 2).encode()) > 3
    return has_subject and bool(terms & words.asking) and not terms & words.asides


def _asks_about(mention: _Mention, terms: list[str]) -> bool:
    """A name is asked about, unless it is used in a problem, a step or an answer."""
    words, rest = vocabulary(), set(terms) - mention.terms
    if words.wondering.intersection(terms) or _wants_a_rule(terms):
        return True
    if any(term.isdigit() for term in rest):
        return False
    return bool(rest & words.asking) or not rest & words.offering


def _wants_a_rule(terms: list[str]) -> bool:
    return "what" in terms and not vocabulary().rules.isdisjoint(terms)


def _named(terms: list[str]) -> list[_Mention]:
    """The names that mean their cards here, without those that are part of a longer one."""
    subject = set(terms) - vocabulary().chatter
    found = [one for one in _mentions(terms) if subject <= one.terms or _is_specific(one, terms)]
    return [one for one in found if not any(one.terms < other.terms for other in found)]


def _places(terms: list[str]) -> list[int]:
    """Chatter takes up no room, so that "the area again of that circle" is as close as can be."""
    return list(accumulate(int(term not in vocabulary().chatter) for term in terms))


def _mentions(terms: list[str]) -> Iterator[_Mention]:
    """Each name whose terms all stand close together, in any order."""
    where: dict[str, list[int]] = {}
    for term, place in zip(terms, _places(terms), strict=True):
        where.setdefault(term, []).append(place)
    present = frozenset(where)
    for name, concept in _names().items():
        if name <= present:
            closest = min(product(*(where[term][:3] for term in sorted(name))), key=_spread)
            if _spread(closest) < len(name) + _MOST_WORDS_BETWEEN:
                yield _Mention(name, concept, closest)


def _spread(places: tuple[int, ...]) -> int:
    return max(places) - min(places)


def _is_specific(mention: _Mention, terms: list[str]) -> bool:
    """Whether a name still means its card among other words: "air resistance" does not."""
    if len(mention.terms) > 1:
        return True
    words, (name,) = vocabulary(), mention.terms
    before = terms[: terms.index(name)][-1:]
    # After "how", a strange word is more often a verb: "how do I spot outliers".
    is_unqualified = words.familiar.issuperset(before) or bool(words.methods.intersection(terms))
    return is_unqualified and name not in words.broad


def _rank(mention: _Mention, asked_at: list[float]) -> tuple[float, int]:
    """The nearest name comes first, and then the longest."""
    distance = min((abs(at - place) for at in asked_at for place in mention.places), default=0)
    return distance, -len("".join(mention.terms).encode())


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(name for name, _ in named_concepts())


@cache
def _names() -> Mapping[frozenset[str], Concept]:
    return {frozenset(vocabulary().terms(name)): concept for name, concept in named_concepts()}
