"""A question as a row of terms, however it was spelt. The word lists are in `terms.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

_CHINESE = "[一-鿿]"
_LONGEST_PHRASE = 14  # in words or Chinese characters
# A short word is one letter away from other real words: "price" is not "prime".
_SHORTEST_MISTYPED, _SHORTEST_WITH_TWO_TYPOS = 7, 11


class Vocabulary:
    """Knows the words of some names, and reads any text in those words."""

    def __init__(self, names: Iterable[str]) -> None:
        lists = tomllib.loads((files("core.teaching") / "terms.toml").read_text("utf-8"))
        self._glue = frozenset(lists["glue"].split())
        plain = " ".join([*names, *(words for words in lists.values() if isinstance(words, str))])
        same = {
            other: term for term, others in lists["same"].items() for other in others.split(", ")
        }
        # Chinese has no spaces, so its words are those that the names and the lists set apart.
        chinese = {word: word for word in plain.split() if re.search(_CHINESE, word)}
        self._phrases = {
            tuple(_words(phrase)): [_stem("".join(_words(term))) for term in meant.split()]
            for phrase, meant in (chinese | same).items()
        }
        self._known = frozenset(_words(" ".join([plain, *same, *self._glue])))
        self._spellings = sorted(filter(str.isascii, self._known))
        self.wondering = self._each(lists["wondering"])
        self.asking = self.wondering | self._each(lists["asking"])
        self.rules = self._each(lists["rules"])
        self.methods = self._each(lists["methods"])
        self.asides = self._each("aside")
        self.offering = self._each(lists["offering"])
        self.chatter = self.asking | self._each(lists["chatter"])
        self.instructions = frozenset(self.terms(lists["instructions"]))
        self.broad = self._each(lists["broad"])
        self.familiar = self._each(plain)

    def terms(self, text: str) -> list[str]:
        # No phrase runs across a space between Chinese words, or a mark that ends a clause.
        clauses = re.split(rf"(?<={_CHINESE})\s+(?={_CHINESE})|[，。？；?;\n]", text)
        rows = ([self._respelt(word) for word in _words(clause)] for clause in clauses)
        return [term for row in rows for term in self._joined(row) if term not in self._glue]

    def _each(self, listed: str) -> frozenset[str]:
        return frozenset(term for word in listed.split() for term in self.terms(word))

    def _joined(self, words: list[str]) -> Iterator[str]:
        """The longest known phrase at each place is read as what it stands for."""
        while words:
            sizes = range(min(len(words), _LONGEST_PHRASE), 0, -1)
            size = next((size for size in sizes if tuple(words[:size]) in self._phrases), 1)
            yield from self._phrases.get(tuple(words[:size])) or [_stem(words[0])]
            words = words[size:]

    def _respelt(self, word: str) -> str:
        if word in self._known or len(word) < 4 or word.removesuffix("s") in self._known:
            return word
        typos = 2 if len(word) >= _SHORTEST_WITH_TWO_TYPOS else 1
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=typos)
        return next((known for known, _, _ in near if _is_slip(word, known)), word)


def _is_slip(typed: str, known: str) -> bool:
    is_long = max(len(typed), len(known)) >= _SHORTEST_MISTYPED
    return typed[0] == known[0] and (is_long or sorted(typed) == sorted(known))


def _words(text: str) -> list[str]:
    folded = re.sub("['’的]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.findall(r"[a-z]+|\d+|[^\W_]|[%√]", folded)


def _stem(word: str) -> str:
    """One form for "divide", "divides" and "dividing"."""
    singular = re.sub(r"(?<=..[^siu])s$", "", re.sub(r"(?<=...)ies$", "y", word))
    return re.sub(r"(?<=....)(e|ing)$", "", singular)
