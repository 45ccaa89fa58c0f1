"""What a student should practise next, from the course, their standings and the time alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import mean

from core.course import Course, Entry
from core.problem import Problem, Source
from core.teaching.spacing import reviewed
from core.thread import Review, Standing


class Occasion(StrEnum):
    """Each has a sentence under `practice.`."""

    DUE = "due"
    WEAK_TOPIC = "weak-topic"
    SHAKY = "shaky"  # as a weak topic, for a problem that has none
    JUST_DONE = "just-done"
    REVISION = "revision"
    FIRST = "first"  # nothing is known of the student


@dataclass(frozen=True, slots=True)
class Practised:
    """How a student has fared on one problem and its twins."""

    id: str
    entry: Entry | None  # None for a problem of their own
    standings: Sequence[Standing]  # the latest last

    @property
    def topic(self) -> str:
        return self.entry.topic if self.entry else ""

    @property
    def kept(self) -> Problem | None:
        return next((each.problem for each in self.standings if each.problem), None)

    @property
    def seen_at(self) -> float:
        return self.standings[-1].at if self.standings else 0

    @property
    def is_solved(self) -> bool:
        """The problem itself, and not a twin."""
        return any(each.badge and not each.twin_of for each in self.standings)

    @property
    def review(self) -> Review | None:
        reviews = (each.review for each in self.standings if each.review)
        return max(reviews, key=lambda review: review.at, default=None)

    @property
    def trouble(self) -> int:
        """Nought if the latest one that they took on was right first time, and unaided."""
        last = next((each for each in self.standings[::-1] if not _is_passed_over(each)), None)
        if last is None:
            return 0
        return last.tries + bool(last.tries or not last.badge or last.was_helped)

    def is_due(self, now: float) -> bool:
        """Only a problem that was once missed comes back by the calendar."""
        review = self.review
        return bool(review and review.due <= now) and any(each.tries for each in self.standings)


@dataclass(frozen=True, slots=True)
class Pick:
    record: Practised
    reason: Occasion


def records(course: Course, standings: Mapping[str, Standing]) -> list[Practised]:
    """The course's problems in order, then the student's own. Any other is left out."""
    families = _families(standings)
    keyed = [Practised(entry.id, entry, families.pop(entry.id, [])) for entry in course.problems]
    others = (Practised(id, None, family) for id, family in families.items())
    return [*keyed, *(each for each in others if each.kept and not each.kept.entry_id)]


def choices(course: Course, standings: Mapping[str, Standing], now: float) -> list[Pick]:
    """The most needed first. There are several, because a problem may have no twin."""
    known = records(course, standings)
    turn = {each.twin_of or id: n for n, (id, each) in enumerate(_oldest_first(standings))}
    met = sorted((each for each in known if each.standings), key=lambda each: turn[each.id])
    if not met:
        return [Pick(each, Occasion.FIRST) for each in known]
    latest, last = met[-1], met[-1].standings[-1]
    ranked = [
        *(Pick(each, Occasion.DUE) for each in met if each.is_due(now)),
        *_weakest(met, known),
        *([Pick(latest, Occasion.JUST_DONE)] if last.badge and not last.twin_of else []),
        *(Pick(each, Occasion.REVISION) for each in met),
    ]
    best: dict[str, Pick] = {}
    for choice in ranked:
        best.setdefault(choice.record.id, choice)
    # To ask again without trying the last one is to ask for something else.
    return sorted(best.values(), key=lambda c: c.record is latest and _is_passed_over(last))


def remembered_for_practice(
    standing: Standing, problem: Problem, standings: Mapping[str, Standing], is_judged: bool
) -> Standing:
    """With what practice needs of this turn. Only the first try shows what the student knew."""
    if problem.changed:
        return standing
    is_kept = not problem.twin_of and (problem.source is Source.EXACT or problem.is_drafted)
    standing = replace(standing, twin_of=problem.twin_of, problem=problem if is_kept else None)
    if standing.review or not is_judged:
        return standing
    id = problem.twin_of or problem.id
    before = Practised(id, None, _families(standings)[id]).review
    review = reviewed(
        before, standing.at, is_right=not standing.tries, was_helped=standing.was_helped
    )
    return replace(standing, review=review)


def _oldest_first(standings: Mapping[str, Standing]) -> list[tuple[str, Standing]]:
    return sorted(standings.items(), key=lambda item: item[1].at)


def _families(standings: Mapping[str, Standing]) -> defaultdict[str, list[Standing]]:
    families = defaultdict(list)
    for id, standing in _oldest_first(standings):
        families[standing.twin_of or id].append(standing)
    return families


def _weakest(met: Sequence[Practised], known: Sequence[Practised]) -> Iterator[Pick]:
    """Topic by topic: what gave most trouble, and then the topic's other problems."""
    topics: defaultdict[tuple[str, str], list[Practised]] = defaultdict(list)
    for each in met:
        topics[each.topic, "" if each.topic else each.id].append(each)
    needs = {key: mean(each.trouble for each in tried) for key, tried in topics.items()}
    for key in sorted(filter(needs.__getitem__, needs), key=lambda key: -needs[key]):
        topic, _ = key
        untried = (each for each in known if topic and each.topic == topic and not each.standings)
        for each in (*sorted(topics[key], key=lambda each: -each.trouble), *untried):
            yield Pick(each, Occasion.WEAK_TOPIC if topic else Occasion.SHAKY)


def _is_passed_over(standing: Standing) -> bool:
    return bool(standing.twin_of) and not (standing.badge or standing.tries)
