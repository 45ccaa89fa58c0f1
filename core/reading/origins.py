"""Where a stretch of rewritten text stood in the text that was typed."""

import re

from rapidfuzz.distance import LCSseq


class Origins:
    """Characters that a rewriting dropped, such as `$` and `}`, go with the stretch they touch."""

    def __init__(self, typed: str, rewritten: str) -> None:
        self._typed = typed
        self._starts = [0] * (len(rewritten) + 1)
        self._ends = [len(typed)] * (len(rewritten) + 1)
        kept = {
            block.b + n: block.a + n
            for block in LCSseq.opcodes(typed, rewritten).as_matching_blocks()
            for n in range(block.size)
        }
        for at in range(len(rewritten)):
            self._starts[at + 1] = kept[at] + 1 if at in kept else self._starts[at]
        for at in reversed(range(len(rewritten))):
            self._ends[at] = kept.get(at, self._ends[at + 1])

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._ends[end]


def blank(text: str, start: int, end: int) -> str:
    return text[:start] + re.sub(r"\S", " ", text[start:end]) + text[end:]
