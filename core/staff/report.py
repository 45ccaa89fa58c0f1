"""How a class is doing, with no student's name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.messages import Layer
from core.teaching.misconceptions import name_of
from core.thread import Standing

MAX_LISTED = 8
MAX_TITLE_LENGTH = 50
# Outside the key a title is a student's own words, which are impersonal if others sent them too.
STUDENTS_TO_QUOTE = 2
COLUMNS = ("problem", "attempts", "badges", "share", "stalled", "stalled-at", "failed-tries")


@dataclass(frozen=True, slots=True)
class Tally:
    """An attempt is one student's work on one problem."""

    title: str
    attempts: int
    badges: int
    stalled: int  # the attempts with no badge
    stalled_at: Layer | None  # where most of those stopped
    failed_tries: int
    mistakes: Mapping[str, int]  # by kind, the commonest first

    @property
    def share(self) -> float:
        return self.badges / self.attempts if self.attempts else 0


@dataclass(frozen=True, slots=True)
class Report:
    course: str  # its name
    language: str
    days: int
    students: int
    students_with_badge: int
    total: Tally
    problems: tuple[Tally, ...]  # those where most students stall come first
    others: Tally  # problems outside the key that only one student brought

    @property
    def charted(self) -> tuple[Tally, ...]:
        return (*self.problems[:MAX_LISTED], *([self.others] if self.others.attempts else []))

    @property
    def mistakes(self) -> Mapping[str, int]:
        """The commonest, by their names in the course's language."""
        named: Counter[str] = Counter()
        for kind, count in self.total.mistakes.items():
            named[clip(name_of(kind, self.language), MAX_TITLE_LENGTH)] += count
        return dict(named.most_common(MAX_LISTED))

    @property
    def title(self) -> str:
        course = clip(self.course, MAX_TITLE_LENGTH)
        key = "digest.title-day" if self.days == 1 else "digest.title"
        return say(self.language, key, course=course, days=self.days)


def report(
    course: Course, students: Iterable[Mapping[str, Standing]], now: float, days: int = 7
) -> Report:
    """From each student's standings. An attempt that was touched in the period counts whole."""
    since = now - days * 86_400
    by_problem: defaultdict[str, list[Standing]] = defaultdict(list)
    has_badge: list[bool] = []
    for standings in students:
        recent = {id: standing for id, standing in standings.items() if standing.at >= since}
        for id, standing in recent.items():
            by_problem[id].append(standing)
        if recent:
            has_badge.append(any(standing.badge for standing in recent.values()))

    keyed = {entry.id for entry in course.problems}
    problems, others = [], []
    for id, attempts in by_problem.items():
        if id in keyed and id[0].isdigit():  # bare, it would pass for a count, or in Excel a date
            problems.append(_tally(f"#{id}", attempts))
        elif id in keyed or len(attempts) >= STUDENTS_TO_QUOTE:
            problems.append(_tally(attempts[0].title, attempts))
        else:
            others += attempts
    problems.sort(key=lambda problem: (-problem.stalled, -problem.failed_tries, problem.title))
    everything = [standing for attempts in by_problem.values() for standing in attempts]
    return Report(
        course.name,
        course.language,
        days,
        len(has_badge),
        sum(has_badge),
        _tally(say(course.language, "digest.total"), everything),
        tuple(problems),
        _tally(say(course.language, "digest.others"), others),
    )


def _tally(title: str, attempts: Sequence[Standing]) -> Tally:
    stopped = Counter(attempt.layer for attempt in attempts if not attempt.badge)
    mistakes: Counter[str] = Counter()
    for attempt in attempts:
        mistakes.update(attempt.mistakes)
    return Tally(
        title,
        len(attempts),
        len(attempts) - stopped.total(),
        stopped.total(),
        max(Layer, key=stopped.__getitem__) if stopped else None,
        sum(attempt.tries for attempt in attempts),
        dict(sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))),
    )


def as_text(report: Report) -> str:
    """Plain text, title first. A problem's title may be students' words, so escape it all."""
    language, total = report.language, report.total
    if not total.attempts:
        return f"{report.title}\n{say(language, 'digest.nothing')}"
    students = _out_of(report.students_with_badge, report.students, language)
    attempts = _out_of(total.badges, total.attempts, language)
    lines = [report.title, say(language, "digest.badges", students=students, attempts=attempts)]
    if stalls := [tally for tally in report.charted if tally.stalled]:
        lines += ["", say(language, "digest.stalls"), *(_stall(t, language) for t in stalls)]
    if report.mistakes:
        lines += ["", say(language, "digest.mistakes")]
        lines += [
            say(language, "digest.mistake", kind=kind, count=count)
            for kind, count in report.mistakes.items()
        ]
    return "\n".join(lines)


def as_table(report: Report) -> list[list[str | int]]:
    """Headings, a row for each problem, and the total. Each kind of mistake made has a column."""
    language, kinds = report.language, list(report.total.mistakes)
    headings = [say(language, f"column.{name}") for name in COLUMNS]
    rows: list[list[str | int]] = [[*headings, *(name_of(kind, language) for kind in kinds)]]
    for tally in (*report.problems, report.others, report.total):
        if tally.attempts:
            where = say(language, f"stalled-at.{tally.stalled_at}") if tally.stalled_at else ""
            counts = tally.attempts, tally.badges, round(100 * tally.share), tally.stalled
            mistakes = (tally.mistakes.get(kind, 0) for kind in kinds)
            rows.append([tally.title, *counts, where, tally.failed_tries, *mistakes])
    return rows


def chart_in_words(report: Report) -> str:
    problems = "; ".join(
        f"{clip(tally.title, MAX_TITLE_LENGTH)}, "
        + _out_of(tally.badges, tally.attempts, report.language)
        for tally in report.charted
    )
    return say(report.language, "digest.chart", title=report.title, problems=problems)


def _out_of(part: int, whole: int, language: str) -> str:
    return say(language, "digest.out-of", part=part, whole=whole, share=f"{part / whole:.0%}")


def _stall(tally: Tally, language: str) -> str:
    return say(
        language,
        "digest.stall",
        title=clip(tally.title, MAX_TITLE_LENGTH),
        stalled=tally.stalled,
        attempts=tally.attempts,
        where=say(language, f"stalled-at.{tally.stalled_at}"),
        tries=tally.failed_tries,
    )
