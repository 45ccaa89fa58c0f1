"""How far the words that a student typed are from a problem's. Typos are already mended."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from core.problems.matching.lexicon import lexicon


class Change(IntEnum):
    NONE = 0
    DOUBTFUL = 1  # it may be the same problem in other words
    ANOTHER_PROBLEM = 2


@dataclass(frozen=True, slots=True)
class Gap:
    """What each text has at one place where they differ."""

    written: Sequence[str]
    typed: Sequence[str]
    is_in_question: bool

    def change(self, story: Sequence[str]) -> Change:
        written, typed = content(self.written), content(self.typed)
        if written - typed and typed - written and self.is_in_question:
            return Change.ANOTHER_PROBLEM
        if typed or written & lexicon().denials:
            return Change.DOUBTFUL
        # A story is often cut short. In the question, each word counts that is not the story's.
        if written.difference(story) and self.is_in_question:
            return Change.DOUBTFUL
        ours, theirs = _links(self.written), _links(self.typed)
        return Change.DOUBTFUL if (written or ours - theirs) and theirs - ours else Change.NONE


def content(keys: Iterable[str]) -> set[str]:
    return set(keys) - lexicon().slight - lexicon().links


def _links(keys: Iterable[str]) -> set[str]:
    return set(keys) & lexicon().links
