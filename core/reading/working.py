"""Several lines of work, read into statements for `steps` to follow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.maths.parsing.normalise import normalise
from core.maths.tree import Node
from core.phrases import phrase, says
from core.reading.prose import SETS_IN_WORDS, Fragment, find_maths
from core.reading.stances import is_called_final, is_ruled_out, words_around

# Work past these limits is not read.
MAX_LENGTH = 8000
MAX_STATEMENTS = 120
# What is left beside a fragment when only part of an expression could be read.
_CUT_BEFORE = re.compile(r"[*×/^_\]]$")
_CUT_AFTER = re.compile(r"[\]_^]")


@dataclass(frozen=True, slots=True)
class Statement:
    line: int
    readings: tuple[Node, ...]
    is_withdrawn: bool  # ruled out, only partly read, or a division that goes on to its remainder
    is_in_words: bool  # "no solution"
    is_rough: bool  # its line speaks of rounding
    is_supposed: bool  # "when x = 2"
    is_case: bool  # an "or" stands on one side of it
    is_listed: bool  # it follows an "or" or a comma
    is_answer: bool  # called the answer, at the end of work that has no story
    continues: bool  # its "=" goes on from the statement before
    is_under: bool  # it stands alone, below the statement before

    @property
    def node(self) -> Node:
        return self.readings[0]


@dataclass(frozen=True, slots=True)
class PageOfWork:
    """The lines above it have numbers up to 0."""

    statements: tuple[Statement, ...]
    reasons: tuple[int, ...]  # the lines that give a reason for leaving a root out


def read_work(work: str, above: str, variables: frozenset[str] = frozenset()) -> PageOfWork:
    above, work = _whole_lines(above), _whole_lines(work)
    rows = normalise(above).split("\n")
    shift, rows = len(rows), rows + normalise(work).split("\n")
    own = (replace(f, line=f.line + shift) for f in find_maths(work, variables)[:MAX_STATEMENTS])
    fragments = [*find_maths(above, variables)[-MAX_STATEMENTS:], *own]
    return PageOfWork(
        tuple(replace(each, line=each.line - shift) for each in _statements(fragments, rows)),
        tuple(n for n, row in enumerate(rows, 1 - shift) if says("working.rejects", row)),
    )


def _whole_lines(text: str) -> str:
    return text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH].rpartition("\n")[0]


def _statements(fragments: list[Fragment], rows: list[str]) -> Iterator[Statement]:
    has_prose = len({each.line for each in fragments}) < sum(map(bool, rows))
    has_story = has_prose or any(_has_words(each.before + each.after) for each in fragments[:-1])
    for index, each in enumerate(fragments):
        before, after = words_around(fragments, index, rows)
        previous, row = fragments[index - 1], rows[each.line - 1]
        is_below, follows_or = previous.line < each.line, says("working.or", each.before)
        is_cut = _CUT_BEFORE.search(each.before) or _CUT_AFTER.match(each.after)
        is_partial = is_cut or says("working.remainder", each.after)
        ends = each is fragments[-1] and not phrase("cue.closing").sub("", after).strip(".。! ")
        is_parted = _is_supposed(previous) if is_below else previous.after.strip(".,。")
        is_alone = not (each.continues or _has_words(each.before + each.after + previous.after))
        yield Statement(
            each.line,
            each.readings,
            is_withdrawn=bool(is_partial) or is_ruled_out(each, before),
            is_in_words=each.text in SETS_IN_WORDS,
            is_rough="≈" in row or says("working.rounds", row),
            is_supposed=_is_supposed(each),
            is_case=follows_or or says("working.or", each.after),
            is_listed=follows_or or each.before == ",",
            is_answer=ends and not has_story and is_called_final(before, after),
            continues=each.continues and not is_parted,
            is_under=is_below and is_alone and not (previous.asks or each.asks),
        )


def _is_supposed(fragment: Fragment) -> bool:
    return says("working.supposes", fragment.before)


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))
