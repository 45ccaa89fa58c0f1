"""What can be wrong with the keys that say where a course is taught, by whom, and how much."""

import re
from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import process, utils

from core.course import Course, Place
from core.courses.check import Flaw

FEWEST_USEFUL_TOKENS = 10_000  # a few turns

_DISCORD_ID = "[0-9]{17,20}"
_DISCORD_FIX = "With Developer Mode on, right-click it in Discord and choose Copy ID."
_SLACK_CHANNEL = "[CG][A-Z0-9]{8,}", "Copy the id, such as C0123ABCDEF, from the channel's details."
_MEMBER_FIX = "Choose Copy member ID in their Slack profile, or Copy User ID in Discord."
_DISCORD_KEYS = ("discord_channels", "discord_staff_role", "discord_ta_channel")
_ID_SHAPES = {
    **dict.fromkeys(_DISCORD_KEYS, (_DISCORD_ID, _DISCORD_FIX)),
    "slack_channels": _SLACK_CHANNEL,
    "ta_channel": _SLACK_CHANNEL,
    "staff": (f"[UW][A-Z0-9]{{8,}}|{_DISCORD_ID}", _MEMBER_FIX),
}
_STAFF_AND_STUDENTS = {"ta_channel": "slack_channels", "discord_ta_channel": "discord_channels"}


def key_errors(course: Course) -> Iterator[Flaw]:
    yield from _unknown_timezone(course.timezone)
    for key in _DISCORD_KEYS:
        for place, id in _ids(course, key):
            if not re.fullmatch("[0-9]{1,20}", id):
                yield Flaw(place, f"{id!r} is not a Discord id.", _DISCORD_FIX)
    yield from _overheard(course, course, "a students' channel")
    if course.quotas.messages_a_minute < 1:
        place = ("quotas", "messages_a_minute")
        yield Flaw(place, "No student could send a message.", "Set it to at least 1.")


def key_slips(course: Course) -> Iterator[Flaw]:
    errors = {flaw.place for flaw in key_errors(course)}
    for key, (shape, fix) in _ID_SHAPES.items():
        for place, id in _ids(course, key):
            if not re.fullmatch(shape, id) and place not in errors:
                yield Flaw(place, f"{id!r} does not look like an id for {key}.", fix)
    in_slack, in_discord = course.staff_on("slack"), course.staff_on("discord")
    for key, needed, is_met, fix in (
        ("ta_channel", "staff", in_slack, "List the TAs' Slack member ids under staff."),
        (
            "staff",
            "ta_channel",
            course.has_desk,
            "Add the TAs' channel as ta_channel, or in Discord as discord_ta_channel.",
        ),
        (
            "discord_ta_channel",
            "discord_staff_role",
            course.discord_staff_role or in_discord,
            "Add the id of the TAs' Discord role, or list their user ids under staff.",
        ),
    ):
        if getattr(course, key) and not is_met:
            yield Flaw((key,), f"With no {needed}, no TA can act on a thread.", fix)
    if 0 < (tokens := course.quotas.tokens_a_day) < FEWEST_USEFUL_TOKENS:
        cause = f"{tokens} tokens would last the whole class a few turns at most."
        yield Flaw(("quotas", "tokens_a_day"), cause, "Raise it, or write 0 to use no model.")


def clashes(course: Course, others: Sequence[Course]) -> Iterator[Flaw]:
    """Slips that only show beside the other courses of a folder."""
    for other in others:
        yield from _overheard(course, other, f"a students' channel of {other.id}")
        for flaw in _overheard(other, course, "a students' channel here"):
            students = _STAFF_AND_STUDENTS[str(flaw.place[0])]
            yield Flaw((students,), f"{other.id}'s {flaw.cause}", flaw.fix)
        for key in _STAFF_AND_STUDENTS.values():
            for place, id in _ids(course, key):
                if id in getattr(other, key):
                    cause = f"{other.id} is taught in {id} too."
                    yield Flaw(place, cause, "Give each course channels of its own.")


def _overheard(course: Course, taught: Course, what: str) -> Iterator[Flaw]:
    for staffs, students in _STAFF_AND_STUDENTS.items():
        if getattr(course, staffs) in getattr(taught, students):
            cause = f"{staffs} is also {what}, so students would read what staff are told."
            yield Flaw((staffs,), cause, "Give staff a private channel.")


def _unknown_timezone(name: str) -> Iterator[Flaw]:
    try:
        ZoneInfo(name)
    except (KeyError, OSError, ValueError):
        zones = sorted(zone for zone in available_timezones() if not zone.startswith("Etc/"))
        nearest = process.extractOne(name, zones, processor=utils.default_process, score_cutoff=88)
        is_offset = re.search(r"\d", name)
        example = nearest[0] if nearest and not is_offset else "Asia/Taipei"
        fix = f"Write a region and its city, such as {example}."
        yield Flaw(("timezone",), f"{name!r} is not a time zone.", fix)


def _ids(course: Course, key: str) -> list[tuple[Place, str]]:
    value: str | tuple[str, ...] = getattr(course, key)
    if isinstance(value, str):
        return [((key,), value)] if value else []
    return [((key, number), id) for number, id in enumerate(value)]
