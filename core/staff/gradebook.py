"""A row of marks for each student. Only ✅ on the course's own problems counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from core.catalogue import say
from core.course import Course
from core.homework import Assignment, as_students_see, is_solved, open_sets, shown
from core.staff.people import Person, Standings
from core.thread import Standing

DAY = 24 * 3600
MAX_NAMED = 10
# Canvas takes a file only if it begins with these, in this order and in English.
WHO = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
DETAILS = ("late", "days-late", "tries", "hints", "examples", "ta-calls", "last-active", "accounts")


@dataclass(frozen=True, slots=True)
class GradebookFile:
    name: str
    content: bytes
    remarks: tuple[str, ...]  # plain text: what it holds, and then whatever staff should mend


@dataclass(frozen=True, slots=True)
class Gradebook:
    """The columns. Rows are made one at a time, so that a large class is never held at once."""

    course: Course
    sets: tuple[Assignment, ...]
    problems: tuple[str, ...]
    marks_only: bool  # Canvas would take every further column for an assignment

    @classmethod
    def of(
        cls, course: Course, now: float, only: Assignment | None = None, *, marks_only: bool = False
    ) -> Self:
        """For one set, or else for all that students can see by now."""
        sets = [only] if only else open_sets(course, now)
        entries = only.problems if only else as_students_see(course, now).problems
        return cls(course, tuple(sets), tuple(entry.id for entry in entries), marks_only)

    @property
    def headings(self) -> list[str]:
        repeats = Counter([*WHO, *(each.title for each in self.sets)])
        titles = [a.title if repeats[a.title] == 1 else f"{a.title} [{a.id}]" for a in self.sets]
        if self.marks_only:
            return [*WHO, *(titles or [self.course.name])]
        return [
            *(*WHO, *titles, self._heading("solved")),
            *map(self._heading, DETAILS),
            *(self._heading("late-in", title=title) for title in titles if len(titles) > 1),
            *(self._heading("problem", id=id) for id in self.problems),
        ]

    def has_row_for(self, person: Person, standings: Standings) -> bool:
        """Moodle refuses a whole file for one student whom it does not know."""
        if self.marks_only:
            return person.enrolled is not None
        return bool(standings) or not person.is_anonymous

    def row(self, person: Person, standings: Standings) -> list[str | int]:
        """`standings` are those on `problems`."""
        solved = {id: each.badge_time for id, each in standings.items() if is_solved(each)}
        by_set = [[entry.id for entry in each.problems if entry.id in solved] for each in self.sets]
        marks = [*map(len, by_set)]
        if self.marks_only:
            return [*_who(person), *(marks or [len(solved)])]
        late = [  # seconds, by problem
            {id: solved[id] - each.due for id in ids if solved[id] >= each.due}
            for each, ids in zip(self.sets, by_set, strict=True)
        ]
        return [
            *_who(person),
            *marks,
            len(solved),
            len({id for each in late for id in each}),
            max((int(seconds // DAY) + 1 for each in late for seconds in each.values()), default=0),
            *self._effort([*standings.values()]),
            " ".join(person.accounts),
            *(len(each) for each in late if len(late) > 1),
            *(int(id in solved) if id in standings else "" for id in self.problems),
        ]

    def _effort(self, own: list[Standing]) -> list[str | int]:
        latest = max((each.at for each in own), default=0)
        return [
            sum(each.tries for each in own),
            sum(each.help_used.hints for each in own),
            sum(each.help_used.examples for each in own),
            sum(each.help_used.ta_calls for each in own),
            shown(latest, self.course.timezone) if latest else "",
        ]

    def _heading(self, name: str, **slots: Any) -> str:
        return say(self.course.language, f"gradebook-column.{name}", **slots)


def roster_remarks(
    book: Gradebook, people: Sequence[Person], strangers: Sequence[Person]
) -> list[str]:
    """`strangers` have done some of the work, and are not on the roster."""
    groups = {
        "left-out" if book.marks_only else "not-on-roster": strangers,
        "no-account": [person for person in people if not person.accounts],
    }
    return [
        say(book.course.language, f"gradebook.{key}", count=len(group), names=_some_of(group))
        for key, group in groups.items()
        if group
    ]


def _some_of(people: Sequence[Person]) -> str:
    return " · ".join(p.name_and_id for p in people[:MAX_NAMED]) + " …" * (len(people) > MAX_NAMED)


def _who(person: Person) -> list[str]:
    """Whoever is not on the roster must never be taken for someone who is.

    Canvas falls back on the name, which a student chooses in chat. Moodle gives the marks of a row
    with no id to the student above it.
    """
    if row := person.enrolled:
        return [person.name, "", row.id, row.email, row.section]
    return [f"{person.name} ({person.id})" if person.names else person.id, "", person.id, "", ""]
