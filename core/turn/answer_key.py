"""What the course's answer key has to say about a thread."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from core.course import Course, Entry
from core.guard import Secret
from core.problem import Problem, Source
from core.problems.matching import Match, are_parts, entries_with_givens, entry_with_id, find_entry
from core.teaching.versions import edition_of
from core.thread import Attempt, Standing, Thread

MESSAGES_WATCHED = 6


def named_in(course: Course, thread: Thread, text: str) -> Match | None:
    """An id such as 3 could be an answer, but not to a problem that has been won."""
    attempt = thread.attempt
    if attempt and attempt.earned and (entry := entry_with_id(course, text.strip())):
        return Match(entry, "")
    return find_entry(course, text, entry_of(course, attempt))


def up_to_date(course: Course, thread: Thread) -> Thread:
    """A corrected entry, or one that a TA has just confirmed, reaches the threads already on it."""
    attempt = thread.attempt
    if attempt is None or attempt.problem.changed:
        return thread
    entry = entry_of(course, attempt)
    is_unkeyed = attempt.problem.source in (Source.DRAFT, Source.NONE)
    if is_unkeyed and attempt.is_posed and not attempt.earned:
        match = find_entry(course, attempt.problem.text)
        entry = match.entry if match and match.is_sure else None
    if entry is None:
        return thread
    problem, old = Problem.from_entry(entry), attempt.problem
    if old.varied_from and (attempt.earned or old.varied_from == edition_of(entry)):
        return thread
    if (
        old.is_drafted
        and not entry.solution
        and (old.text, old.answer) == (problem.text, problem.answer)
    ):
        problem = (
            replace(
                old,
                hints=entry.hints,
                form=entry.form,
                tolerance=entry.tolerance,
                mistakes=entry.mistakes,
                image=entry.image,
            )
            if old.source is Source.KEY
            else problem
        )
    is_same = problem.text == old.text and problem.answer == old.answer
    attempt = replace(attempt, problem=problem, drafted=attempt.drafted and is_same)
    return replace(thread, attempt=attempt)


def earlier_answers(course: Course, thread: Thread) -> tuple[str, ...]:
    """To the parts of the same question that the student has already earned: `a = 7 m/s^2`."""
    current = entry_of(course, thread.attempt)
    return tuple(
        f"{asked} = {entry.answer}" if (asked := _asked(entry)) else entry.answer
        for attempt in thread.set_aside
        if current and attempt.earned and not attempt.problem.changed
        if (entry := entry_of(course, attempt))
        and entry is not current
        and are_parts(entry, current)
    )


def next_part(course: Course, thread: Thread, standings: Mapping[str, Standing]) -> Problem | None:
    """The entry after this one, if it is another part of the same question and has no badge."""
    current = entry_of(course, thread.attempt)
    following = next((b for a, b in pairwise(course.problems) if a is current), None)
    if not (current and following and are_parts(current, following)):
        return None
    is_done = following.id in standings and standings[following.id].badge
    return None if is_done else Problem.from_entry(following)


def other_secrets(
    course: Course, thread: Thread, standings: Mapping[str, Standing]
) -> tuple[Secret, ...]:
    """Unearned answers besides the current one, so that rewording homework is no way round."""
    assert thread.attempt is not None
    problem = thread.attempt.problem
    texts = [problem.text, *(work.text for work in thread.attempt.work[-MESSAGES_WATCHED:])]
    alike = (*entries_with_givens(course, texts), entry_with_id(course, problem.twin_of))
    lookalikes = map(Problem.from_entry, filter(None, alike))
    others = [*(a.problem for a in thread.set_aside if not a.earned), *lookalikes]
    if course.sets and problem.source is not Source.KEY:  # it may be homework that is still hidden
        pasted = (find_entry(course, text) for text in (texts[0], texts[-1]))
        others += [Problem.from_entry(match.entry) for match in pasted if match]
    return tuple(
        dict.fromkeys(
            other.secret
            for other in others
            if other.id != problem.id and not (other.id in standings and standings[other.id].badge)
        )
    )


def _asked(entry: Entry) -> str:
    name, equals, _ = entry.solution.strip().rpartition("\n")[2].partition("=")
    return name.strip() if equals and name.strip().isalnum() and "=" not in entry.answer else ""


def entry_of(course: Course, attempt: Attempt | None) -> Entry | None:
    if attempt is None or attempt.problem.source is not Source.KEY:
        return None
    return entry_with_id(course, attempt.problem.entry_id or "")
