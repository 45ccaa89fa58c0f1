"""What staff have changed from chat, and how it is laid over a course's file.

The later edit wins. A change remembers what the file said when it was made, and holds only while
the file still says that. Lists are compared item by item, so each problem, homework set, channel
and member of staff stands or falls alone. Every key of a `Course` is covered.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from core.catalogue import say
from core.course import Course, Entry

BLANK = Course("", "")
_DESKS = {"ta_channel": "slack_channels", "discord_ta_channel": "discord_channels"}


class ChangeRefused(Exception):
    """Nothing was changed. `why` is a key under `change-refused.`."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(why, detail)
        self.why, self.detail = why, detail

    def told(self, language: str) -> str:
        """Plain text."""
        return say(language, f"change-refused.{self.why}", detail=self.detail)


@dataclass(frozen=True, slots=True)
class Changes:
    """`before` and `after` hold only the keys, and the items of lists, that differ."""

    before: Course = BLANK
    after: Course = BLANK
    stands_alone: bool = False  # the course was made in chat, and needs no file
    removed: Mapping[str, str] = field(default_factory=dict)  # each id's last `wording`

    def reversed(self) -> "Changes":
        return Changes(self.after, self.before)


@dataclass(frozen=True, slots=True)
class Revision:
    """One change to the answer key, kept so that it can be undone."""

    id: str
    by: str  # a member of staff's id
    at: float
    changes: Changes


def between(old: Course, new: Course) -> Changes:
    before, after = {}, {}
    for key in keys_that_differ(old, new):
        was, now = getattr(old, key), getattr(new, key)
        before[key], after[key] = _only_in(was, now), _only_in(now, was)
    return Changes(replace(BLANK, **before), replace(BLANK, **after))


def laid_over(file: Course, changes: Changes) -> Course:
    before, after = changes.before, changes.after
    values = {
        key: _later(getattr(file, key), getattr(before, key), getattr(after, key))
        for key in keys_that_differ(before, after)
    }
    course = replace(file, **values)
    for desk, students in _DESKS.items():  # students must never read what staff are told
        if getattr(course, desk) in getattr(course, students):
            course = replace(course, **{key: getattr(file, key) for key in (desk, students)})
    return replace(course, problems=_without_copies(course.problems, file.problems))


def applied(course: Course, changes: Changes) -> Course:
    """All of a change to the key, or `ChangeRefused` if any part of it has been overtaken."""
    changed = laid_over(course, changes)
    now, wanted = by_name(changed.problems), by_name(changes.after.problems)
    for name, entry in (by_name(changes.before.problems) | wanted).items():
        if now.get(name) != wanted.get(name):
            raise ChangeRefused("overtaken", entry.id)
    return changed


def recorded(file: Course, earlier: Changes, wanted: Course) -> Changes:
    """What takes the place of `earlier`. Whatever the file has overtaken is forgotten."""
    kept = by_name(wanted.problems)
    gone = {entry.id: wording(entry) for entry in laid_over(file, earlier).problems}
    removed = {id: w for id, w in {**earlier.removed, **gone}.items() if id.casefold() not in kept}
    return replace(between(file, wanted), stands_alone=earlier.stands_alone, removed=removed)


def with_problems(course: Course, entries: Iterable[Entry]) -> Course:
    """Each takes the place of the problem with its id, or else goes last."""
    return replace(course, problems=tuple((by_name(course.problems) | by_name(entries)).values()))


def by_name(items: Iterable[Any]) -> dict[str, Any]:
    """An item that has no id is known by its whole value."""
    return {item.id.casefold() if hasattr(item, "id") else repr(item): item for item in items}


def wording(entry: Entry) -> str:
    """The same for two copies of one problem, whatever their ids. Another picture makes another."""
    return folded(f"{entry.question} {entry.image}")


def folded(text: str) -> str:
    # NFKC would make 2³ into 23.
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def keys_that_differ(a: Course, b: Course) -> list[str]:
    return [key.name for key in fields(Course) if getattr(a, key.name) != getattr(b, key.name)]


def _only_in(value: Any, other: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(_only_in(by_name(value), by_name(other)).values())
    if isinstance(value, Mapping):
        return {name: item for name, item in value.items() if other.get(name) != item}
    return value


def _later(own: Any, before: Any, after: Any) -> Any:
    if isinstance(own, tuple):
        return tuple(_later(by_name(own), by_name(before), by_name(after)).values())
    if isinstance(own, Mapping):
        held = {n: after.get(n) for n in (*before, *after) if own.get(n) == before.get(n)}
        return {name: item for name, item in {**own, **held}.items() if item is not None}
    return after if own == before else own


def _without_copies(problems: tuple[Entry, ...], own: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The file's copy of an added problem wins, even under another id."""
    ids = by_name(own)
    worded = {wording(entry) for entry in problems if entry.id.casefold() in ids}
    return tuple(e for e in problems if e.id.casefold() in ids or wording(e) not in worded)
