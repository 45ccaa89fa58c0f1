"""One student's record, for staff. All of it is plain text."""

from collections.abc import Iterable, Sequence

from core.agenda import MAX_TITLE_LENGTH, count_of
from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.homework import as_students_see, is_solved, open_sets, shown
from core.staff.homework import effort
from core.staff.people import Person, Standings

MAX_LISTED = 10  # sets, problems or namesakes


def student_record(course: Course, person: Person, standings: Standings, now: float) -> list[str]:
    """`standings` are those on the course's own problems."""
    language = course.language
    ids = dict.fromkeys([person.id, *person.accounts])
    heading = f"{person.short_name}\n{' · '.join(ids)}"
    if not standings:
        return [heading, say(language, "student-record.nothing")]
    total = len({entry.id for entry in as_students_see(course, now).problems} | standings.keys())
    latest = shown(max(each.at for each in standings.values()), course.timezone)
    summary = (
        say(
            language, "progress.course", solved=sum(map(is_solved, standings.values())), total=total
        ),
        effort(standings.values(), language),
        say(language, "student-record.last-active", when=latest),
    )
    sets = [
        _line(language, clip(each.title, MAX_TITLE_LENGTH), count_of(each, standings, language))
        for each in reversed(open_sets(course, now))
    ]
    unsolved = [
        _line(language, id, effort([standing], language) or say(language, "student-record.begun"))
        for id, standing in sorted(standings.items(), key=lambda item: -item[1].at)
        if not is_solved(standing)
    ]
    return [
        heading,
        "\n".join(filter(None, summary)),
        *_listed(language, say(language, "student-record.homework"), sets),
        *_listed(language, say(language, "student-record.unsolved"), unsolved),
    ]


def not_one(found: Sequence[Person], words: str, language: str) -> str:
    """Why a search for a student gives no record."""
    words = clip(words, MAX_TITLE_LENGTH)
    if not found:
        return say(language, f"student-record.{'unknown' if words else 'who'}", words=words)
    title = say(language, "student-record.ambiguous", words=words, count=len(found))
    return _listed(language, title, (person.name_and_id for person in found))[0]


def _line(language: str, name: str, state: str) -> str:
    return say(language, "student-record.line", name=name, state=state)


def _listed(language: str, title: str, lines: Iterable[str]) -> list[str]:
    listed = list(lines)
    if rest := listed[MAX_LISTED:]:
        listed[MAX_LISTED:] = [say(language, "student-record.more", count=len(rest))]
    return ["\n".join([title, *listed])] if listed else []
