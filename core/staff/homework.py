"""Who needs help with a set: who has finished, who is stuck and on what, and who has not begun."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from core.agenda import MAX_TITLE_LENGTH, deadline, when
from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.homework import Assignment, is_solved, schedule
from core.staff.changes import folded
from core.staff.people import Person, Standings
from core.thread import HelpUsed, Standing

MAX_STUCK = 15
MAX_NAMES = 30  # in each other group
MAX_CHARTED = 20  # problems
MAX_IDS_LENGTH = 600


class Unavailable(Exception):
    """Staff cannot be shown what they asked for. The plain text tells them why not."""


class Stage(StrEnum):
    """Of a student, on a set or on one of its problems. Each has words under `stage.`."""

    STUCK = "stuck"
    NOT_STARTED = "not-started"
    UNDER_WAY = "under-way"
    LATE = "late"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Stuck:
    person: Person
    problem: str  # the one that gives most trouble
    standing: Standing
    others: int  # further problems that they are stuck on


@dataclass(frozen=True, slots=True)
class SetChart:
    title: str
    language: str
    problems: dict[str, Counter[Stage]]

    @property
    def in_words(self) -> str:
        stuck = sorted(self.problems, key=lambda id: -self.problems[id][Stage.STUCK])[:3]
        worst = [f"{id} ({n})" for id in stuck if (n := self.problems[id][Stage.STUCK])]
        key = "set-progress.chart-stuck" if worst else "set-progress.chart"
        return say(self.language, key, title=self.title, problems=", ".join(worst))


@dataclass
class SetProgress:
    """Students are added one at a time, so that a large class is never held at once."""

    course: Course
    homework: Assignment
    now: float
    has_roster: bool
    people: dict[Stage, list[Person]] = field(default_factory=lambda: {s: [] for s in Stage})
    stuck: list[Stuck] = field(default_factory=list)
    problems: dict[str, Counter[Stage]] = field(default_factory=dict)

    def add(self, person: Person, standings: Standings) -> None:
        """Whoever is not on the roster, or has no name, counts only once they have begun."""
        stages = {
            e.id: stage_of(self.homework, standings.get(e.id)) for e in self.homework.problems
        }
        overall = _overall(set(stages.values()))
        is_expected = person.enrolled if self.has_roster else not person.is_anonymous
        if overall is Stage.NOT_STARTED and not is_expected:
            return
        self.people[overall].append(person)
        for id, stage in stages.items():
            self.problems.setdefault(id, Counter())[stage] += 1
        if hard := [id for id, stage in stages.items() if stage is Stage.STUCK]:
            worst = max(hard, key=lambda id: _trouble(standings[id]))
            self.stuck.append(Stuck(person, worst, standings[worst], len(hard) - 1))

    @property
    def chart(self) -> SetChart | None:
        """Of a long set, the problems where most are stuck."""
        worst = sorted(self.problems, key=lambda id: -self.problems[id][Stage.STUCK])[:MAX_CHARTED]
        charted = {id: stages for id, stages in self.problems.items() if id in worst}
        return SetChart(self._title, self.course.language, charted) if charted else None

    @property
    def paragraphs(self) -> list[str]:
        """Plain text."""
        homework, course = self.homework, self.course
        heading = [self._title, deadline(homework, course, course.language, self.now)]
        if homework.opens > self.now:
            opens = when(homework.opens, course, course.language)
            heading.append(self._say("set-progress.opens", when=opens))
        groups = [self._group(stage) for stage in Stage if self.people[stage]]
        closing = [] if self.has_roster else [self._say("set-progress.no-roster")]
        return ["\n".join(heading), *(groups or [self._say("set-progress.nobody")]), *closing]

    @property
    def _title(self) -> str:
        return clip(self.homework.title, MAX_TITLE_LENGTH)

    def _group(self, stage: Stage) -> str:
        people = self.people[stage]
        title = self._say(
            "set-progress.group", stage=self._say(f"stage.{stage}"), count=len(people)
        )
        if stage is Stage.STUCK:
            worst = sorted(self.stuck, key=lambda each: _trouble(each.standing), reverse=True)
            lines = [*map(self._stuck_line, worst[:MAX_STUCK]), *self._more(worst[MAX_STUCK:])]
            return "\n".join([title, *lines])
        names = [*map(self._name, people[:MAX_NAMES]), *self._more(people[MAX_NAMES:])]
        return f"{title}\n{' · '.join(names)}"

    def _stuck_line(self, stuck: Stuck) -> str:
        return self._say(
            "set-progress.stuck-on-several" if stuck.others else "set-progress.stuck",
            name=self._name(stuck.person),
            problem=stuck.problem,
            effort=effort([stuck.standing], self.course.language),
            others=stuck.others,
        )

    def _name(self, person: Person) -> str:
        """Nobody can pass for a student on the roster by taking their name in chat."""
        return person.name_and_id if self.has_roster and not person.enrolled else person.short_name

    def _more(self, rest: Sequence[object]) -> list[str]:
        return [self._say("set-progress.more", count=len(rest))] if rest else []

    def _say(self, key: str, **slots: Any) -> str:
        return say(self.course.language, key, **slots)


def chosen_set(course: Course, words: str, now: float) -> Assignment:
    """By its id or name. With no words, the open one that is due next, or else was due last."""
    sets, wanted = schedule(course), folded(words)
    if not sets:
        raise Unavailable(say(course.language, "gradebook.no-sets"))
    if not wanted:
        return min(sets, key=lambda a: (a.opens > now, a.due <= now, abs(a.due - now)))
    named = [a for a in sets if folded(a.id) == wanted] or [
        a for a in sets if folded(a.title) == wanted
    ]
    if len(named) != 1:
        words, ids = (
            clip(words, MAX_TITLE_LENGTH),
            clip(", ".join(a.id for a in sets), MAX_IDS_LENGTH),
        )
        raise Unavailable(say(course.language, "gradebook.no-such-set", words=words, sets=ids))
    return named[0]


def stage_of(homework: Assignment, standing: Standing | None) -> Stage:
    """To be stuck is to have no ✅ after a wrong try, or after some help."""
    if standing is None:
        return Stage.NOT_STARTED
    if is_solved(standing):
        return Stage.LATE if homework.is_late(standing) else Stage.FINISHED
    return Stage.STUCK if any(_trouble(standing)) else Stage.UNDER_WAY


def effort(standings: Iterable[Standing], language: str) -> str:
    """The tries and the help, leaving out whatever is nought."""
    own = list(standings)
    used = sum((each.help_used for each in own), HelpUsed())
    counts = {"tries": sum(each.tries for each in own), "hints": used.hints}
    counts |= {"examples": used.examples, "ta-calls": used.ta_calls}
    parts = (
        say(language, f"effort.{k}", variant=int(n > 1), count=n) for k, n in counts.items() if n
    )
    return say(language, "effort.comma").join(parts)


def _overall(stages: set[Stage]) -> Stage:
    if Stage.STUCK in stages:
        return Stage.STUCK
    if stages <= {Stage.NOT_STARTED}:
        return Stage.NOT_STARTED
    if stages <= {Stage.FINISHED, Stage.LATE}:
        return Stage.LATE if Stage.LATE in stages else Stage.FINISHED
    return Stage.UNDER_WAY


def _trouble(standing: Standing) -> tuple[int, int, int]:
    used = standing.help_used
    return standing.tries, used.ta_calls, used.hints + used.examples
