"""A student's own view of how they stand in a course."""

from collections import Counter
from collections.abc import Mapping

from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.display.spans import Kind, Span
from core.messages import REACTIONS, Scope
from core.thread import Standing

MAX_LISTED = 12
MAX_TITLE_LENGTH = 60
UNFINISHED = "✏️"


def progress(course: Course, standings: Mapping[str, Standing], language: str) -> tuple[Span, ...]:
    """Spans rather than marked-up text, because a title may be the student's own words."""
    title = say(language, "progress.title", course=clip(course.name, MAX_TITLE_LENGTH))
    solved = {problem for problem, standing in standings.items() if standing.badge is Scope.ANSWER}
    unsolved = [entry for entry in course.problems if entry.id not in solved]
    lines = _listing(standings, language) if standings else [say(language, "progress.nothing")]
    if total := len(course.problems):
        lines += ["", say(language, "progress.course", solved=total - len(unsolved), total=total)]
    if unsolved:
        lines.append(say(language, "progress.next", id=clip(unsolved[0].id, MAX_TITLE_LENGTH)))
    return Span(Kind.TEXT, title, bold=True), Span(Kind.TEXT, "\n" + "\n".join(lines))


def _listing(standings: Mapping[str, Standing], language: str) -> list[str]:
    badges = Counter(standing.badge for standing in standings.values())
    counts = {"solved": badges[Scope.ANSWER], "checked": badges[Scope.CALCULATION]}
    lines = [say(language, "progress.counts", open=badges[None], **counts), ""]
    unfinished_first = sorted(standings.values(), key=lambda s: (s.badge is not None, s.title))
    for standing in unfinished_first[:MAX_LISTED]:
        mark = REACTIONS[standing.badge] if standing.badge else UNFINISHED
        lines.append(f"{mark} {clip(standing.title, MAX_TITLE_LENGTH)}")
    if len(standings) > MAX_LISTED:
        lines.append(say(language, "progress.more", count=len(standings) - MAX_LISTED))
    return lines
