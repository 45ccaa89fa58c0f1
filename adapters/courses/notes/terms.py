"""Text as the terms that are searched for: words, and in Chinese each pair of characters."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

HAN = "\u3400-\u9fff"
WORD = 2  # the weight of a word, where a Chinese character weighs 1
MAX_QUESTION = 300  # characters, from the end of a message

_RUN = rf"[{HAN}]+|[^\W\d_{HAN}]{{2,}}"  # numbers and lone letters belong to one problem
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third"}


@dataclass(frozen=True, slots=True)
class Need:
    """A telling word or character. A passage has it if it has any of these terms."""

    terms: tuple[str, ...]  # one that ends in * stands for all that begin so
    weight: int


@dataclass(frozen=True, slots=True)
class NotesQuery:
    needs: tuple[Need, ...]
    phrases: tuple[str, ...]  # all that makes one passage better than another


def terms_of(text: str, *, is_heading: bool = False) -> str:
    """Spaced for the index. A lone character, such as 功, is telling only in a heading."""
    runs = _runs(text.replace("的", ""))  # 圓的面積 is also 圓面積
    terms = [term for run in runs for term in (_pairs(run) if _is_han(run) else [run])]
    lone = [char for run in runs if is_heading and _is_han(run) for char in run]
    return " ".join(terms + lone)


def queries(question: str) -> Iterator[NotesQuery]:
    """The whole question, and then the last of its clauses that asks about a term."""
    question = question[-MAX_QUESTION:]
    yield _query(question)
    clauses = re.split(r"[,.;!?，。；！？\n]+", question.strip())
    for clause in reversed(clauses):
        terms = terms_of(clause).split()
        if _lists()["asking"].intersection(terms) and (query := _query(clause)).needs:
            yield query
            return


def _query(question: str) -> NotesQuery:
    lists, runs = _lists(), _runs(question)
    needs: list[Need] = []
    phrases: list[str] = []
    for before, run, after in zip(["the", *runs], runs, [*runs[1:], ""], strict=False):
        if _is_han(run):
            needs += _chinese_needs(run)
            phrases += (pair for part in _blanked(run, "idle").split() for pair in _pairs(part))
        elif run not in lists["idle"]:
            phrases += [run] if before in lists["idle"] else [run, f"{before} {run}"]
            is_noun = before in lists["before_a_noun"] and after not in lists["after_no_term"]
            if run not in lists["optional"] or (run in lists["nouns"] and is_noun):
                needs.append(Need((run,), WORD))
    if len(needs) == 1 and (lone := needs[0].terms[0]).endswith("*"):
        # With nothing else to go on, 功 must head a section or be defined, and not be in 功率.
        needs = [Need((lone[0], f"{lone[0]}是", f"為{lone[0]}"), 1)]
    phrases += (term for need in needs for term in need.terms)
    return NotesQuery(tuple(dict.fromkeys(needs)), tuple(dict.fromkeys(phrases)))


def _chinese_needs(run: str) -> Iterator[Need]:
    """Nothing shows where a word ends, so a character may be found with either neighbour."""
    for part in _blanked(run, "idle", "optional").split():
        pairs = _pairs(part)
        for place in range(len(part)):
            yield Need(tuple(pairs[max(place - 1, 0) : place + 1] or [f"{part}*"]), 1)


def _blanked(run: str, *lists: str) -> str:
    """With a space for each character that is part of a listed word."""
    covered = {
        place
        for word in _chinese_words(lists)
        if word in run
        for match in re.finditer(word, run)
        for place in range(*match.span())
    }
    return "".join(" " if place in covered else char for place, char in enumerate(run))


def _runs(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"['’]s\b|['’]|\\[a-z]+", "", text)
    text = re.sub(rf"(?<=[{HAN}])[ \t]+(?=[{HAN}])", "", text)  # as some PDFs space them
    text = re.sub(r"\b(?:1st|2nd|3rd)\b", lambda match: _ORDINALS[match[0]], text)
    text = re.sub(
        r"(?<=[a-z]{4})is(?=(?:e[sd]?|ing|ation)\b)", "iz", text
    )  # the stemmer's spelling
    return re.findall(_RUN, text)


def _pairs(run: str) -> list[str]:
    return [first + second for first, second in pairwise(run)]


def _is_han(run: str) -> bool:
    return HAN[0] <= run[0] <= HAN[-1]


@cache
def _chinese_words(lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for name in lists for word in _lists()[name] if _is_han(word))


@cache
def _lists() -> Mapping[str, frozenset[str]]:
    lists = tomllib.loads((files("adapters.courses.notes") / "terms.toml").read_text("utf-8"))
    return {name: frozenset(words.split()) for name, words in lists.items()}
