"""The formulas, rules and definitions in `subjects/`, with the sheet's laws filled in."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from core.catalogue import DEFAULT_LANGUAGE
from core.maths.parse import parse
from core.maths.show import show
from core.problems.sheet import bundled_laws

# A card's text cites the sheet's formulas by a law's name, or by "{law}" if that is its own title.
_CITATION = re.compile(r"\{(.+?)\}")
_OWN_LAW = "{law}"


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

    @property
    def laws(self) -> set[str]:
        """The names of the sheet's laws that this card would stand for."""
        return {self.title, *_CITATION.findall(self.texts[DEFAULT_LANGUAGE])}

    def card(self, language: str) -> Card:
        written = language if language in self.texts else DEFAULT_LANGUAGE
        text = self.texts[written].replace(_OWN_LAW, f"{{{self.title}}}")
        return Card(self.names[written][0], _CITATION.sub(lambda law: _formulas(law[1]), text))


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
    covered = {law for concept in written for law in concept.laws}
    laws = {law.names[DEFAULT_LANGUAGE]: law.names for law in bundled_laws()}
    bare = [
        Concept(
            {language: (name,) for language, name in names.items()}, dict.fromkeys(names, _OWN_LAW)
        )
        for title, names in laws.items()
        if title not in covered
    ]
    return (*written, *bare)


def named_concepts() -> Iterator[tuple[str, Concept]]:
    return ((name, each) for each in concepts() for names in each.names.values() for name in names)


@cache
def _formulas(title: str) -> str:
    laws = (law for law in bundled_laws() if law.names[DEFAULT_LANGUAGE] == title)
    return ", ".join(f"`{show(parse(law.formula))}`" for law in laws)
