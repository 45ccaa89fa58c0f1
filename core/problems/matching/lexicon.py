"""The word lists of `lexicon.toml`, ready to look up."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Lexicon:
    asking: Mapping[str, str]  # each spelling's first
    slight: frozenset[str]
    links: frozenset[str]
    denials: frozenset[str]
    chatter: frozenset[str]
    fillers: frozenset[str]  # all that say nothing about which problem is meant
    units: Mapping[str, str]  # each spelling's symbol
    powers: Mapping[str, str]
    numbers: Mapping[str, int]
    scales: Mapping[str, int]

    def value(self, words: list[str]) -> int:
        """Of a number in words: "twenty four", 二十四."""
        total = pending = 0
        for word in words:
            if word in self.scales:
                total, pending = total + (pending or 1) * self.scales[word], 0
            else:
                pending += self.numbers[word]
        return total + pending


@cache
def lexicon() -> Lexicon:
    data = tomllib.loads((files("core.problems.matching") / "lexicon.toml").read_text("utf-8"))
    numbers = data["numbers"]
    return Lexicon(
        asking=_first_spellings(data["asking"]),
        slight=frozenset(data["slight"].split()),
        links=frozenset(data["links"].split()),
        denials=frozenset(data["denials"].split()),
        chatter=frozenset(data["chatter"].split()),
        fillers=frozenset(" ".join(data[key] for key in ("slight", "links", "chatter")).split()),
        units=_first_spellings(data["units"]),
        powers=data["powers"],
        numbers={word: n for n, word in _numbered(numbers["small"])}
        | {word: 20 + 10 * n for n, word in _numbered(numbers["tens"])},
        scales={word: 10 ** (n + 1) for n, word in _numbered(numbers["scales"])},
    )


def _first_spellings(line: str) -> dict[str, str]:
    return {word: thing.split("|")[0] for thing in line.split() for word in thing.split("|")}


def _numbered(line: str) -> Iterator[tuple[int, str]]:
    return ((n, word) for n, thing in enumerate(line.split()) for word in thing.split("|"))
