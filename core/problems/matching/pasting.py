"""Whether a message holds a problem's text, and where.

The problem's numbers and signs must stand in the message in order, with no others among them.
The words around them may be mistyped. `changes` judges any other difference.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from rapidfuzz.distance import LCSseq, SmithWaterman

from core.problems.matching.changes import Change, Gap, content
from core.problems.matching.lexicon import lexicon
from core.problems.matching.tokens import MATHS, SPOKEN, TermKind, tokenize
from core.problems.matching.wording import Wording, in_a_row
from core.reading.spelling import is_typo

MOST_PLACES = 3  # where one problem's numbers are looked at in one message
MOST_OF_A_QUESTION = 15  # tokens read past a text that breaks off
ENOUGH_OF_A_TEXT = 0.6
ENOUGH_OF_A_STORY = 0.8  # when the question is left out
SHORTEST_STORY = 5
TOKENS_FOR_A_NEW_WORD = 8


class Typed:
    """A student's message, read once for all the problems that it is compared with."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.all = tokenize(text)
        self.tokens = [token for token in self.all if token.kind in SPOKEN]
        self.vocabulary = frozenset(token.key for token in self.tokens)
        self.maths_at = [n for n, token in enumerate(self.tokens) if token.kind in MATHS]
        self.maths = in_a_row([self.tokens[n].key for n in self.maths_at])
        self._pauses = [
            t.start for t in self.all if t.kind in (TermKind.STOP, TermKind.COMMA, TermKind.LABEL)
        ]
        self._stops = [token.start for token in self.all if token.kind is TermKind.STOP]

    def sentence(self, n: int) -> int:
        return bisect_left(self._stops, self.tokens[n].start)

    def clause(self, n: int) -> int:
        return bisect_left(self._pauses, self.tokens[n].start)

    def between(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].end : self.tokens[last].start]

    def with_asides(self, first: int, last: int) -> tuple[int, int]:
        """The characters of these tokens, and the numbering, marks and full stop beside them."""
        low, high = self.all.index(self.tokens[first]), self.all.index(self.tokens[last])
        while low and self.all[low - 1].kind in (TermKind.ASIDE, TermKind.LABEL):
            low -= 1
        while high + 1 < len(self.all) and self.all[high + 1].kind not in (*SPOKEN, TermKind.LABEL):
            high += 1
        return self.all[low].start, self.all[high].end


@dataclass(frozen=True, slots=True)
class Paste:
    start: int
    end: int
    closeness: int
    asks: bool  # the question is there, and not only the story
    is_sure: bool


def find_paste(wording: Wording, typed: Typed) -> Paste | None:
    pastes = (_judge(wording, typed, *at) for at in islice(_places(wording, typed), MOST_PLACES))
    return max(filter(None, pastes), key=lambda paste: paste.closeness, default=None)


def _places(wording: Wording, typed: Typed) -> Iterator[tuple[range, list[int]]]:
    """Each stretch of the message that holds the problem's maths and no other, with that maths."""
    count = wording.maths.count(" ") - 1
    if not count:
        yield range(len(typed.tokens)), []
        return
    bounds = [-1, *typed.maths_at, len(typed.tokens)]
    reach = len(wording.keys) + MOST_OF_A_QUESTION
    found = typed.maths.find(wording.maths)
    while found >= 0:
        first = typed.maths.count(" ", 0, found)
        before, *own, after = bounds[first : first + count + 2]
        if after < len(typed.tokens) and typed.tokens[after].key == "=":
            after = max(after - 1, own[-1] + 1)  # in "current = 24/3", the name is work too
        yield range(max(before + 1, own[0] - reach), min(after, own[-1] + reach)), own
        found = typed.maths.find(wording.maths, found + 1)


def _judge(wording: Wording, typed: Typed, window: range, own: list[int]) -> Paste | None:
    keys = {n: typed.tokens[n].key for n in window}
    spellings = {key: _respelt(key, wording) for key in set(keys.values())}
    keys = {n: spellings[key] for n, key in keys.items()}
    pairs = _align(wording, keys, own)
    story_ends = max((at for n, at in pairs.items() if n < wording.story), default=-1)
    after_story = {keys[n] for n in keys if story_ends < n <= max(pairs.values(), default=-1)}
    asks = _asks(wording, [key for key in wording.keys[wording.story :] if key in after_story])
    if not asks:
        # The question's nouns, with nothing asked, are the student's own sentence.
        pairs = {n: at for n, at in pairs.items() if at <= story_ends}
    if not _is_enough(wording, set(pairs), asks):
        return None
    first, last = min(pairs.values()), max(pairs.values())
    span = range(first, last + 1)
    if [n for n in span if typed.tokens[n].kind in MATHS] != own or _runs_on(typed, first, last):
        return None
    if not asks and _goes_on(typed, last):
        return None

    new = content(keys[n] for n in span) - wording.vocabulary
    if len(new) > 1 + len(wording.keys) // TOKENS_FOR_A_NEW_WORD:
        return None
    gaps = [*_gaps(wording, typed, keys, pairs), _opening(wording, typed, keys, pairs)]
    gaps.append(_ending(wording, typed, keys, pairs, asks))
    change = max(gap.change(wording.keys[: wording.story]) for gap in gaps)
    if change is Change.ANOTHER_PROBLEM or _changes_unit(wording, typed, own):
        return None
    closeness = 3 * len(pairs) - len(wording.keys) - len(span)
    return Paste(*typed.with_asides(first, last), closeness, asks, change is Change.NONE)


def _respelt(key: str, wording: Wording) -> str:
    """The problem's word that this is a slip of the thumb for, or else itself."""
    if key in wording.vocabulary or key in lexicon().fillers or key in lexicon().denials:
        return key
    return min((word for word in wording.words if is_typo(key, word)), default=key)


def _align(wording: Wording, keys: dict[int, str], own: list[int]) -> dict[int, int]:
    """For each of the problem's tokens that was typed, its place in the message."""
    offset, typed = min(keys, default=0), list(keys.values())
    best = SmithWaterman.alignment(wording.keys, typed, weights=(3, -2, -1))
    maths = [n for n, kind in enumerate(wording.kinds) if kind in MATHS]
    if not best or not best.score:
        return {}
    low, high = min([best.src_start, *maths[:1]]), max([best.src_end - 1, *maths[-1:]])
    start = min([best.dest_start, *(n - offset for n in own[:1])])
    end = max([best.dest_end - 1, *(n - offset for n in own[-1:])])
    steps = LCSseq.opcodes(wording.keys[low : high + 1], typed[start : end + 1])
    return {
        low + block.a + n: offset + start + block.b + n
        for block in steps.as_matching_blocks()
        for n in range(block.size)
    }


def _asks(wording: Wording, asked: Sequence[str]) -> bool:
    """A solution repeats a question's nouns, but not its "how many" or "find"."""
    question = wording.keys[wording.story :]
    asking = lexicon().asking.keys() & question
    if asking.intersection(asked):
        return bool(_content(asked)) or not _content(question)
    return len(asked) >= (1 if asking else ENOUGH_OF_A_STORY) * len(question)


def _is_enough(wording: Wording, typed: set[int], asks: bool) -> bool:
    keys = wording.keys if asks else wording.keys[: wording.story]
    telling = [n for n, key in enumerate(keys) if key not in lexicon().fillers]
    count = len(typed.intersection(telling))
    if not asks:
        return count >= max(ENOUGH_OF_A_STORY * len(telling), SHORTEST_STORY)
    words = [n in typed for n in telling if wording.kinds[n] is TermKind.WORD]
    return count >= max(ENOUGH_OF_A_TEXT * len(telling), 1) and 2 * sum(words) >= len(words)


def _runs_on(typed: Typed, first: int, last: int) -> bool:
    """Whether the text found is cut out of longer maths: `3x + 5` out of `-3x + 5y`."""
    for inside, outside in ((first, first - 1), (last, last + 1)):
        if 0 <= outside < len(typed.tokens) and typed.tokens[inside].kind is not TermKind.WORD:
            token, gap = typed.tokens[outside], typed.between(*sorted((inside, outside)))
            if token.kind is TermKind.SIGN and token.key != "=" and not gap.strip(" )"):
                return True
            if token.kind in MATHS and token.key != "=" and gap.strip() in ("*", "×", "·"):
                return True
            if token.kind is TermKind.VARIABLE and not gap:
                return True
    return False


def _goes_on(typed: Typed, last: int) -> bool:
    """Whether a story with no question runs into a solution, or into a longer problem."""
    following = next((n for n in typed.maths_at if n > last), None)
    if following is None or "\n" in typed.between(last, following):
        return False
    asks_later = any(token.key in lexicon().asking for token in typed.tokens[last + 1 :])
    return asks_later or typed.sentence(following) == typed.sentence(last)


def _changes_unit(wording: Wording, typed: Typed, own: list[int]) -> bool:
    maths = (n for n, kind in enumerate(wording.kinds) if kind in MATHS)
    return any(
        wording.kinds[n + 1 : n + 2] == (TermKind.UNIT,)
        and token.kind is TermKind.UNIT
        and not units_agree(token.key, wording.keys[n + 1])
        for n, at in zip(maths, own, strict=True)
        for token in typed.tokens[at + 1 : at + 2]
    )


def units_agree(first: str, second: str) -> bool:
    """As far as both go: "15 litres every minute" is read as litres, and 15 L/min is the same."""
    return all(a == b for a, b in zip(first.split("/"), second.split("/"), strict=False) if a and b)


def _gaps(
    wording: Wording, typed: Typed, keys: dict[int, str], pairs: dict[int, int]
) -> Iterator[Gap]:
    """Units are left out, as they are compared with their numbers."""
    for (low, start), (high, end) in pairwise(sorted(pairs.items())):
        written = [n for n in range(low + 1, high) if wording.kinds[n] is not TermKind.UNIT]
        theirs = [
            keys[n] for n in range(start + 1, end) if typed.tokens[n].kind is not TermKind.UNIT
        ]
        is_in_question = max(written, default=low) >= wording.story
        yield Gap([wording.keys[n] for n in written], theirs, is_in_question)


def _opening(wording: Wording, typed: Typed, keys: dict[int, str], pairs: dict[int, int]) -> Gap:
    """As many words as the problem has before the first that was found."""
    lost, first = wording.keys[: min(pairs)], min(pairs.values())
    before = (n for n in range(first - len(lost), first) if n in keys)
    theirs = [keys[n] for n in before if typed.clause(n) == typed.clause(first)]
    return Gap(lost, _telling(theirs) if content(lost) else [], wording.story < len(lost))


def _ending(
    wording: Wording, typed: Typed, keys: dict[int, str], pairs: dict[int, int], asks: bool
) -> Gap:
    """A question that breaks off is forgiven, unless the student ends it in another way."""
    lost, last = wording.keys[max(pairs) + 1 :], max(pairs.values())
    after = [n for n in range(last + 1, last + 1 + MOST_OF_A_QUESTION) if n in keys]
    if not after:
        return Gap([], [], asks)
    clause = [keys[n] for n in after if typed.clause(n) == typed.clause(last)]
    goes_on = list(takewhile(lambda key: key not in lexicon().chatter, clause))
    if not asks:
        begins = last if content(goes_on) else after[0]
        sentence = [keys[n] for n in after if typed.sentence(n) == typed.sentence(begins)]
        goes_on = sentence if lexicon().asking.keys() & sentence else goes_on
    elif not content(lost) and not lexicon().links.intersection(goes_on[:1]):
        goes_on = []
    theirs = [key for key in _telling(goes_on) if key not in lost]
    return Gap(lost if theirs else [], theirs, True)


def _telling(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if key not in lexicon().fillers]


def _content(keys: Iterable[str]) -> set[str]:
    return set(keys) - lexicon().fillers - lexicon().asking.keys()
