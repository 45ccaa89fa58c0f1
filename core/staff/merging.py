"""Imported problems join a course. Badges hang on ids, so no id may pass to another problem."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any

from rapidfuzz import fuzz

from core.catalogue import say
from core.course import Course, Entry
from core.courses.check import course_errors, errors_in, slips_in
from core.display.clipping import clip
from core.staff.changes import BLANK, Changes, wording
from core.staff.pairing import NEAR, ROW_NUMBER, paired

MAX_LISTED = 15  # lines of each kind in a preview
MAX_QUOTE = 60


@dataclass(frozen=True, slots=True)
class Merge:
    added: tuple[Entry, ...] = ()
    changed: tuple[tuple[Entry, Entry], ...] = ()  # as it was, and as it will be
    unchanged: tuple[Entry, ...] = ()
    left_out: tuple[str, ...] = ()  # each row's name, the cause and the fix
    kept: int = 0  # how many of the course's problems the rows do not mention
    remarks: tuple[str, ...] = ()  # on likely slips, and on parts of the file that hold no problem
    images: Mapping[str, bytes] = field(default_factory=dict)  # the file's, by `Entry.image`
    unread: int = 0  # further rows that were left out, which the importer names

    @property
    def changes(self) -> Changes:
        old, new = tuple(old for old, _ in self.changed), (new for _, new in self.changed)
        return Changes(replace(BLANK, problems=old), replace(BLANK, problems=(*new, *self.added)))

    def preview(self, language: str, most: int = MAX_LISTED) -> str:
        """Plain text, which holds answers."""
        counts = {name: len(getattr(self, name)) for name in ("added", "changed", "unchanged")}
        lines = [say(language, "merge.counts", left_out=len(self.left_out) + self.unread, **counts)]
        for listed in (
            [_as_added(entry, language) for entry in self.added],
            [_as_changed(old, new, language) for old, new in self.changed],
            [say(language, "merge.left-out", why=why) for why in self.left_out],
            list(self.remarks),
        ):
            lines += listed[:most]
            lines += (
                [say(language, "merge.more", count=len(listed) - most)] if listed[most:] else []
            )
        lines += [say(language, "merge.kept", count=self.kept)] if self.kept else []
        return "\n".join(lines)


def merge(course: Course, rows: Sequence[Entry], former: Mapping[str, str]) -> Merge:
    """A job for the pool. Nothing is removed.

    `former` has the ids that the course once used, each with its `wording` if that is known.
    """
    pairs, ids = paired(course.problems, rows), _Ids(course.problems, rows, former)
    worded = {wording(entry): entry.id for entry in course.problems}
    added, changed, unchanged, left_out = [], [], [], []
    for number, row in enumerate(rows):
        old = pairs.get(number)
        new = _updated(old, row) if old else row
        twin = worded.get(wording(new))
        if new == old:
            unchanged.append(new)
        elif twin and not (old and twin == old.id):
            left_out.append(say(course.language, "merge.repeats", text=_quoted(row.text), id=twin))
        elif flaw := _flaw(new):
            left_out.append(f"{_quoted(row.text)}: {flaw}")
        elif old:
            changed.append((old, new))
            worded[wording(new)] = new.id
        else:
            added.append(new := replace(row, id=ids.give(row)))
            worded[wording(new)] = new.id
    kept = len(course.problems) - len(pairs)
    return Merge(tuple(added), tuple(changed), tuple(unchanged), tuple(left_out), kept)


def warnings(entries: Sequence[Entry], language: str) -> tuple[str, ...]:
    """A job for the pool: the slips that `course check` would find in these problems."""
    return tuple(
        say(language, "merge.warning", id=entry.id, why=f"{slip.cause} {slip.fix}")
        for entry in entries
        for slip in slips_in([((), entry)])
    )


def _updated(old: Entry, row: Entry) -> Entry:
    """What the row leaves empty stays, except for a solution that no longer fits."""
    given: dict[str, Any] = {
        key.name: value for key in fields(row) if (value := getattr(row, key.name))
    }
    new = replace(replace(old, **given), id=old.id)
    is_stale = new != old and (_numbers(new.text) != _numbers(old.text) or _flaw(new))
    return replace(new, givens=row.givens, solution=row.solution) if is_stale else new


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _flaw(entry: Entry) -> str:
    flaws = [*course_errors(replace(BLANK, problems=(entry,))), *errors_in([((), entry)])]
    return " ".join(f"{flaw.cause} {flaw.fix}" for flaw in flaws[:1])


class _Ids:
    """Hands out ids for new problems. A removed problem that comes back has its own again."""

    def __init__(
        self, problems: Sequence[Entry], rows: Sequence[Entry], former: Mapping[str, str]
    ) -> None:
        self._in_use = {entry.id.casefold() for entry in problems}
        self._former = {id.casefold(): worded for id, worded in former.items() if worded}
        self._once_had = {worded: id for id, worded in former.items() if worded}
        self._reserved = {row.id.casefold() for row in rows}  # none of these is made up
        numbered = filter(None, map(ROW_NUMBER.fullmatch, [*self._in_use, *former]))
        self._highest = Counter[str]()  # by what comes before the number
        for found in numbered:
            self._highest |= Counter({found[1].upper(): int(found[2])})

    def give(self, row: Entry) -> str:
        id = next(id for id in self._choices(row) if id.casefold() not in self._in_use)
        self._in_use.add(id.casefold())
        return id

    def _choices(self, row: Entry) -> Iterator[str]:
        if numbered := ROW_NUMBER.fullmatch(row.id):
            if once := self._once_had.get(wording(row)):
                yield once
            prefix, own = numbered[1].upper(), int(numbered[2])
            self._highest[prefix] = number = max(own, self._highest[prefix] + 1)
            yield row.id if number == own else f"{prefix}{number}"
        if fuzz.ratio(self._former.get(row.id.casefold(), wording(row)), wording(row)) >= NEAR:
            yield row.id
        for id in (f"{row.id}-{number}" for number in count(2)):
            if id.casefold() not in self._former and id.casefold() not in self._reserved:
                yield id


def _as_added(entry: Entry, language: str) -> str:
    text, answer = _quoted(entry.text), _quoted(entry.answer)
    return say(language, "merge.added", id=entry.id, text=text, answer=answer)


def _as_changed(old: Entry, new: Entry, language: str) -> str:
    values = ((key.name, getattr(old, key.name), getattr(new, key.name)) for key in fields(old))
    keys = (
        say(language, "merge.key", key=key, old=_quoted(was), new=_quoted(now))
        for key, was, now in values
        if was != now
    )
    return say(language, "merge.changed", id=old.id, keys="; ".join(keys))


def _quoted(value: object) -> str:
    if isinstance(value, Mapping):
        value = tuple(f"{name} = {each}" for name, each in value.items())
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return clip(" ".join(text.split()), MAX_QUOTE) or "–"
