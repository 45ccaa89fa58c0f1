"""A problem's text, cut into its story and its question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from core import options
from core.problems.matching.lexicon import lexicon
from core.problems.matching.tokens import MATHS, SPOKEN, Term, TermKind, tokenize


@dataclass(frozen=True, slots=True)
class Wording:
    keys: tuple[str, ...]
    kinds: tuple[TermKind, ...]
    story: int  # how many tokens come before the question
    label: str  # of a part: "b"
    maths: str  # its numbers, signs and variables in order
    vocabulary: frozenset[str]
    words: frozenset[str]  # those that may be mistyped, unlike a formula such as NaCl

    @classmethod
    def read(cls, text: str) -> Self:
        tokens = tokenize(text)
        spoken = [token for token in tokens if token.kind in SPOKEN]
        label = next((token for token in reversed(tokens) if token.kind is TermKind.LABEL), None)
        begins = label.start if label and label != tokens[0] else _question_begins(tokens)
        story = sum(token.start < begins for token in spoken)
        keys, kinds = tuple(t.key for t in spoken), tuple(t.kind for t in spoken)
        words = (
            t for t in spoken if t.kind is TermKind.WORD and text[t.start + 1 : t.end].islower()
        )
        named = label.key if label else ""
        spelt = frozenset(token.key for token in words)
        return cls(keys, kinds, story, named, _maths(keys, kinds), frozenset(keys), spelt)

    def question(self) -> Self:
        keys, kinds = self.keys[self.story :], self.kinds[self.story :]
        maths, vocabulary = _maths(keys, kinds), frozenset(keys)
        return replace(self, keys=keys, kinds=kinds, story=0, maths=maths, vocabulary=vocabulary)

    def shares_stem(self, other: Self) -> bool:
        """One's story opens the other, and what follows differs in more than its numbers."""
        length = min(self.story, other.story)
        if not length or self.keys[:length] != other.keys[:length]:
            return False
        if self.label and other.label:
            return self.story == other.story and self.label != other.label
        return TermKind.NUMBER in self.kinds[:length] and self._words() != other._words()

    def _words(self) -> list[str]:
        return [
            key for key, kind in zip(self.keys, self.kinds, strict=True) if kind is TermKind.WORD
        ]


def split_options(text: str, answer: str | None = None) -> tuple[str, str]:
    """A question, and the text of the options that end it, if any."""
    question, _ = options.split_options(text, answer)
    return question, text[len(question) :]


def option_tokens(listed: str) -> list[Term]:
    """The same whether the options are lettered "A)" or "(A)", on one line or several."""
    unlettered = re.sub(
        r"[(（\[]?(?<![A-Za-z])[A-Ha-hＡ-Ｈ][)）\].:]", lambda m: ";".ljust(len(m[0])), listed
    )
    return [token for token in tokenize(unlettered) if token.kind in SPOKEN]


def _maths(keys: Sequence[str], kinds: Sequence[TermKind]) -> str:
    return in_a_row([key for key, kind in zip(keys, kinds, strict=True) if kind in MATHS])


def in_a_row(keys: Sequence[str]) -> str:
    """Spaced so that one row is found in another only as whole tokens."""
    return " ".join(["", *keys, ""])


def _question_begins(tokens: Sequence[Term]) -> int:
    """At the last sentence that asks for something; in a lone sentence, at that clause."""
    asking = lexicon().asking
    asks = [token for token in tokens if token.key in asking]
    spoken = asks or [token for token in tokens if token.kind in SPOKEN]
    before = [token for token in tokens if spoken and token.start < spoken[-1].start]
    stops = [token.end for token in before if token.kind is TermKind.STOP]
    commas = [token.end for token in before if token.kind is TermKind.COMMA]
    # Chinese runs a whole story together with commas.
    is_chinese = bool(spoken) and not spoken[-1].key.isascii()
    return max(stops + commas if is_chinese else stops or commas, default=0)
