"""The formula, rule or definition that a student asks about. The cards are in `subjects/`."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import accumulate, product

from core.catalogue import DEFAULT_LANGUAGE
from core.maths.parse import parse
from core.maths.show import show
from core.problems.sheet import bundled_laws
from core.teaching.terms import Vocabulary

LAW = "{law}"  # in a card's text: the formulas of the sheet's law that has the card's name
_LONGEST_QUESTION = 300  # characters; more is a pasted problem, or a page of work
_MOST_WORDS_BETWEEN = 2


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    text: str


@dataclass(frozen=True, eq=False)
class Concept:
    """A card in every language. Its first name in each is its title."""

    names: Mapping[str, tuple[str, ...]]
    texts: Mapping[str, str]

    @property
    def title(self) -> str:
        return self.names[DEFAULT_LANGUAGE][0]

    def card(self, language: str) -> Card:
        written = language if language in self.texts else DEFAULT_LANGUAGE
        text = self.texts[written].replace(LAW, _formulas(self.title))
        return Card(self.names[written][0], text)


@dataclass(frozen=True, slots=True)
class _Mention:
    terms: frozenset[str]
    concept: Concept
    places: tuple[int, ...]


def card_for(question: str, language: str) -> Card | None:
    """The card that `question` asks for, whichever language it asks in."""
    if len(question) > _LONGEST_QUESTION:
        return None
    words = vocabulary()
    terms = words.terms(question)
    subject = set(terms) - words.chatter
    # Chatter takes up no room, so that "the area again of that circle" is as close as can be.
    places = list(accumulate(int(term in subject) for term in terms))
    asked_at = [at + 0.5 for at, term in zip(places, terms, strict=True) if term in words.asking]
    # "Is the gradient 3?" offers an answer, and asks nothing about gradients.
    asks = bool(asked_at) or bool(re.fullmatch(r"[^\d=]*[?？]\s*", question))
    mentions = [
        mention
        for mention in _mentions(terms, places)
        if subject <= mention.terms or (asks and not _is_broad(mention))
    ]
    fullest = [one for one in mentions if not any(one.terms < other.terms for other in mentions)]
    best = min(fullest, key=lambda mention: _rank(mention, asked_at), default=None)
    return best.concept.card(language) if best else None


def card_for_problem(text: str, language: str) -> Card | None:
    """The card for the last idea that a problem names, since its question comes at the end."""
    return card_for(f"{text[-_LONGEST_QUESTION // 2 :]} what", language)


def names_something(question: str, besides: str) -> bool:
    """Unlike "I don't get it", and a question in nothing but the problem's own words."""
    words = vocabulary()
    subject = set(words.terms(question)) - words.chatter - set(words.terms(besides))
    return any(term.isalpha() and len(term.encode()) > 2 for term in subject)


def _mentions(terms: list[str], places: list[int]) -> Iterator[_Mention]:
    """Each name whose terms all stand close together, in any order."""
    where: dict[str, list[int]] = {}
    for term, place in zip(terms, places, strict=True):
        where.setdefault(term, []).append(place)
    present = frozenset(where)
    for name, concept in _names().items():
        if name <= present:
            closest = min(product(*(where[term][:3] for term in sorted(name))), key=_spread)
            if _spread(closest) < len(name) + _MOST_WORDS_BETWEEN:
                yield _Mention(name, concept, closest)


def _spread(places: tuple[int, ...]) -> int:
    return max(places) - min(places)


def _is_broad(mention: _Mention) -> bool:
    return len(mention.terms) == 1 and mention.terms <= vocabulary().broad


def _rank(mention: _Mention, asked_at: list[float]) -> tuple[float, int]:
    """The name beside the asking word is the one asked about. After that, the longest wins."""
    distance = min((abs(at - place) for at in asked_at for place in mention.places), default=0)
    return distance, -len("".join(mention.terms).encode())


@cache
def concepts() -> tuple[Concept, ...]:
    """The written cards, and a bare one for each law of the sheet that has none."""
    written = [
        Concept(
            names={language: tuple(names.split(", ")) for language, (names, _) in card.items()},
            texts={language: text for language, (_, text) in card.items()},
        )
        for file in sorted((files("core.teaching") / "subjects").iterdir(), key=str)
        for card in tomllib.loads(file.read_text("utf-8"))["cards"]
    ]
    titles = {concept.title for concept in written}
    laws = {law.names[DEFAULT_LANGUAGE]: law.names for law in bundled_laws()}
    bare = [
        Concept({language: (name,) for language, name in names.items()}, dict.fromkeys(names, LAW))
        for title, names in laws.items()
        if title not in titles
    ]
    return (*written, *bare)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(name for name, _ in named_concepts())


def named_concepts() -> Iterator[tuple[str, Concept]]:
    return ((name, each) for each in concepts() for names in each.names.values() for name in names)


@cache
def _names() -> Mapping[frozenset[str], Concept]:
    return {frozenset(vocabulary().terms(name)): concept for name, concept in named_concepts()}


@cache
def _formulas(title: str) -> str:
    laws = (law for law in bundled_laws() if law.names[DEFAULT_LANGUAGE] == title)
    return ", ".join(f"`{show(parse(law.formula))}`" for law in laws)
