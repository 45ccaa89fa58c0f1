"""Who is in a class: a roster's students joined to chat accounts, and finding one of them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from core.course import Enrolled
from core.display.clipping import clip
from core.homework import is_solved
from core.thread import Standing

MAX_NAME_LENGTH = 30

Standings = Mapping[str, Standing]  # by problem


@dataclass(frozen=True, slots=True)
class Person:
    accounts: tuple[str, ...]
    chat_names: tuple[str, ...] = ()
    enrolled: Enrolled | None = None

    @property
    def id(self) -> str:
        return self.enrolled.id if self.enrolled else self.accounts[0]

    @property
    def names(self) -> tuple[str, ...]:
        """The school's name for them first, as a student chooses their own in chat."""
        return tuple(filter(None, (self.enrolled.name if self.enrolled else "", *self.chat_names)))

    @property
    def name(self) -> str:
        return self.names[0] if self.names else self.id

    @property
    def is_anonymous(self) -> bool:
        """As a visitor to the page is."""
        return not (self.enrolled or self.names)

    @property
    def short_name(self) -> str:
        return clip(self.name, MAX_NAME_LENGTH)

    @property
    def name_and_id(self) -> str:
        return f"{self.short_name} ({self.id})" if self.names else self.id


def class_list(roster: Iterable[Enrolled], names: Mapping[str, str]) -> list[Person]:
    """The roster's students by name, and then whoever else has an account in `names`."""
    listed = [
        Person(row.accounts, tuple(names[id] for id in row.accounts if names.get(id)), row)
        for row in roster
    ]
    joined = {id for person in listed for id in person.accounts}
    others = (Person((id,), (name,) * bool(name)) for id, name in names.items() if id not in joined)
    return sorted(
        (*listed, *others), key=lambda p: (not p.enrolled, p.is_anonymous, p.name.casefold(), p.id)
    )


def joined(accounts: Sequence[Standings]) -> Standings:
    """One student's work on all their accounts."""
    if len(accounts) == 1:
        return accounts[0]
    ids = {id for standings in accounts for id in standings}
    return {id: reduce(_both, (each[id] for each in accounts if id in each)) for id in ids}


def find(people: Sequence[Person], words: str) -> list[Person]:
    """By an id or a mention, or else by whole words of a name, or else by parts of one."""
    wanted = _folded(re.sub(r"^<@!?(\w+)(\|.*)?>$", r"\1", words.strip()))
    if not (parts := _parts(wanted)):
        return [person for person in people if wanted in map(_folded, person.names)]
    tests = (
        lambda person: wanted in map(_folded, _ids(person)),
        lambda person: any({*parts} <= {*_parts(_folded(n))} for n in person.names),
        lambda person: any(all(part in _folded(n) for part in parts) for n in person.names),
    )
    return next(filter(None, ([*filter(test, people)] for test in tests)), [])


def _both(a: Standing, b: Standing) -> Standing:
    first = min(a, b, key=lambda each: (not is_solved(each), each.badge_time))
    return replace(
        first,
        tries=a.tries + b.tries,
        help_used=a.help_used + b.help_used,
        earned_at=first.badge_time,
        at=max(a.at, b.at),
    )


def _ids(person: Person) -> list[str]:
    bare = (id.partition("-")[2] for id in person.accounts)
    return [person.id, *person.accounts, *bare, person.enrolled.email if person.enrolled else ""]


def _folded(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _parts(name: str) -> list[str]:
    return re.findall(r"\w+", name)
