"""A student's own view of how they stand in a course."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence

from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.display.spans import Span, SpanKind
from core.messages import REACTIONS, Scope
from core.teaching.practice import Practised, records
from core.thread import Standing

MAX_LISTED = 12
MAX_TOPICS = 30
MAX_TITLE_LENGTH = 60
UNFINISHED = "✏️"


def progress(
    course: Course, standings: Mapping[str, Standing], language: str, now: float = 0
) -> tuple[Span, ...]:
    """Spans rather than marked-up text, because a title may be the student's own words."""
    title = say(language, "progress.title", course=clip(course.name, MAX_TITLE_LENGTH))
    solved = {problem for problem, standing in standings.items() if standing.badge is Scope.ANSWER}
    unsolved = [entry for entry in course.problems if entry.id not in solved]
    own = {id: standing for id, standing in standings.items() if not standing.twin_of}
    lines = _listing(own, language) if own else []
    known = records(course, standings)
    if practised := sum(bool(s.twin_of and s.badge) for s in standings.values()):
        lines.append(say(language, "progress.practised", count=practised))
    if due := sum(record.is_due(now) for record in known):
        lines.append(say(language, "progress.due", count=due))
    lines = [*(lines or [say(language, "progress.nothing")]), *_topics(known, solved, language)]
    if total := len(course.problems):
        lines += ["", say(language, "progress.course", solved=total - len(unsolved), total=total)]
    if unsolved:
        lines.append(say(language, "progress.next", id=clip(unsolved[0].id, MAX_TITLE_LENGTH)))
    return Span(SpanKind.TEXT, title, bold=True), Span(SpanKind.TEXT, "\n" + "\n".join(lines))


def _topics(known: Sequence[Practised], solved: Container[str], language: str) -> list[str]:
    """All of them in the course's order, or if there are too many, those that need work first."""
    topics = defaultdict(list)
    for record in filter(lambda record: record.topic, known):
        topics[record.topic].append(record)
    weak = {record.topic for record in known if record.trouble}
    order = sorted(topics, key=lambda topic: len(topics) > MAX_TOPICS and topic not in weak)
    lines = ["", say(language, "progress.topics")] if topics else []
    for topic in order[:MAX_TOPICS]:
        counts = {"solved": sum(r.id in solved for r in topics[topic]), "total": len(topics[topic])}
        line = say(language, "progress.topic", topic=clip(topic, MAX_TITLE_LENGTH), **counts)
        lines.append(say(language, "progress.needs-practice", line=line) if topic in weak else line)
    if len(topics) > MAX_TOPICS:
        lines.append(say(language, "progress.more", count=len(topics) - MAX_TOPICS))
    return lines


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
