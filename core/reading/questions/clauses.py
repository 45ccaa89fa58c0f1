"""Which clauses of a message may be its question, and which are chatter or the student's work."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from core.maths.solving.task import Kind, Task
from core.maths.tree import Relation, Symbol, every, is_equality
from core.phrases import says
from core.reading.questions.phrasing import PartOfSpeech, Phrase

MAX_CLAUSES = 40
_OPENERS = (PartOfSpeech.WORK, PartOfSpeech.THEN, PartOfSpeech.PERSONAL)
_IDLE = (PartOfSpeech.CHATTER, PartOfSpeech.PERSONAL, PartOfSpeech.THEN, PartOfSpeech.WORK)
_WEAK = ("compute", "solve")


@dataclass(frozen=True, slots=True)
class Clause:
    phrases: tuple[Phrase, ...]
    text: str
    before: str  # the marks between it and the clause before
    after: str

    def has(self, *parts: PartOfSpeech) -> bool:
        return any(each.part in parts for each in self.phrases)

    @property
    def maths(self) -> list[str]:
        return [each.text for each in self.phrases if each.part is PartOfSpeech.MATHS]

    @property
    def asks(self) -> set[str]:
        return {each.ask for each in self.phrases if each.ask}

    @property
    def has_givens(self) -> bool:
        return any(each.givens for each in self.phrases)

    @property
    def is_qualified(self) -> bool:
        return says("task.qualifier", self.text)

    @property
    def is_aside(self) -> bool:
        """It is about the student, in whatever words, and could not change a question."""
        if (
            self.phrases[0].part is not PartOfSpeech.PERSONAL
            or self.has_givens
            or self.is_qualified
        ):
            return False
        if not all(map(str.isdecimal, self.maths)):
            return False
        return self.asks <= {*_WEAK} if self.has(PartOfSpeech.UNKNOWN) else not self.asks

    @property
    def is_work(self) -> bool:
        return self.has(PartOfSpeech.WORK) or (
            self.phrases[0].part is PartOfSpeech.THEN and not self.asks
        )

    @property
    def is_loose_line(self) -> bool:
        """A bare expression on its own line, which is work if the question can do without it."""
        is_bare = not (self.asks or self.has_givens or re.search("[=<>≤≥]", self.text))
        return is_bare and "\n" in self.before and "," not in self.before

    @property
    def is_telling(self) -> bool:
        return self.has(
            PartOfSpeech.ASK,
            PartOfSpeech.GIVEN,
            PartOfSpeech.MATHS,
            PartOfSpeech.PLAIN,
            PartOfSpeech.UNKNOWN,
        )

    def spans(self) -> Iterator[tuple[int, int]]:
        """The stretches between its chatter that belong to a question, with their closing mark."""
        for is_idle, run in groupby(self.phrases, key=lambda each: each.part in _IDLE):
            phrases = tuple(run)
            is_whole = not is_idle and phrases == self.phrases
            if is_whole or replace(self, phrases=phrases).has(
                PartOfSpeech.ASK, PartOfSpeech.GIVEN, PartOfSpeech.MATHS
            ):
                closes = phrases[-1] == self.phrases[-1] and bool(self.after.strip())
                yield phrases[0].start, phrases[-1].end + closes


def clauses_of(text: str, phrases: Iterable[Phrase]) -> list[Clause]:
    groups: list[list[Phrase]] = [[]]
    for each in phrases:
        if groups[-1] and (each.part is PartOfSpeech.STOP or each.part in _OPENERS):
            groups.append([])
        if each.part is not PartOfSpeech.STOP:
            groups[-1].append(each)
    groups = [group for group in groups if group]
    ends = [0, *(group[-1].end for group in groups)]
    starts = [*(group[0].start for group in groups), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    return [
        Clause(tuple(group), text[group[0].start : group[-1].end], before, after[:1])
        for group, before, after in zip(groups, gaps, gaps[1:], strict=False)
    ]


def candidates(clauses: Sequence[Clause]) -> Iterator[tuple[list[Clause], list[Clause]]]:
    """Each way to end the question, the likeliest first, with the clauses that would follow it."""
    kept: list[Clause] = []
    for clause in clauses:
        has_begun = any(each.maths or each.has_givens for each in kept)
        is_earlier_work = clause.has(PartOfSpeech.WORK) and not (has_begun or clause.is_qualified)
        if not (clause.is_aside or (is_earlier_work and clause.asks <= {*_WEAK})):
            kept.append(clause)
    length = 0
    for clause in kept[:MAX_CLAUSES]:
        has_begun = any(each.maths or each.has_givens for each in kept[:length])
        if clause.has(PartOfSpeech.UNKNOWN) or (clause.is_work and has_begun):
            break
        length += 1
    ends = [n for n in range(length, 0, -1) if kept[n - 1].is_telling]
    is_loose = [any(c.is_loose_line and c.maths for c in kept[1:n]) for n in range(length + 1)]
    for end in sorted(ends, key=is_loose.__getitem__):
        yield kept[:end], kept[end:]


def leaves_only_work(task: Task, following: Sequence[Clause]) -> bool:
    """Whether these clauses neither narrow the question nor ask another."""
    telling = [clause for clause in following if clause.is_telling or clause.is_work]
    if any(_asks_more(clause) for clause in telling):
        return False
    if len(telling) > 1 and _names_a_move(telling[0]):
        telling = telling[1:]
    return not telling or _opens_work(telling[0], task)


def _names_a_move(clause: Clause) -> bool:
    """Such as "subtract 3", on a line above its result."""
    is_known = not clause.has(PartOfSpeech.UNKNOWN) and clause.asks.isdisjoint(_WEAK)
    return is_known and bool(clause.asks) and "\n" in clause.before


def _asks_more(clause: Clause) -> bool:
    is_own = clause.has(PartOfSpeech.WORK, PartOfSpeech.PERSONAL)
    return (
        "compute" in clause.asks
        and clause.has(PartOfSpeech.MATHS, PartOfSpeech.UNKNOWN)
        and not is_own
    )


def _opens_work(clause: Clause, task: Task) -> bool:
    if clause.has(PartOfSpeech.WORK):
        return True
    if clause.has(PartOfSpeech.UNKNOWN, PartOfSpeech.PLAIN, PartOfSpeech.ASK, PartOfSpeech.GIVEN):
        return False
    is_apart = "\n" in clause.before or clause.is_work or clause.after == "?"
    maths = " ".join(clause.maths)
    if re.search("[<>≤≥≠∈]", maths):
        is_inequality = not all(map(is_equality, every(Relation, task.subject)))
        return is_apart and task.kind is Kind.SOLVE and is_inequality
    if task.kind is Kind.SOLVE and _adds_an_unknown(maths, task):
        return False
    return is_apart or "=" in maths


def _adds_an_unknown(maths: str, task: Task) -> bool:
    """One more equation of a system that could not be solved, unlike "a = 1" or "u = x²"."""
    letters = set(re.findall(r"(?<![a-z])[a-z](?![a-z])", maths)) - {"e", "i"}
    ours = {symbol.name for symbol in every(Symbol, task.subject)}
    return bool(letters & ours and letters - ours and not re.match(r"\w ?=", maths))
