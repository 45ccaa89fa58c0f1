"""Do Slack's tokens work, can the app reach the courses' channels, and can it call their TAs?"""

from collections.abc import AsyncIterator, Iterator

from adapters.store.platform import PlatformError, RetryAfter
from bot.doctor.diagnosis import Diagnosis, Severity
from bot.doctor.teaching import courses_that_load
from bot.settings import Settings
from bot.slack import access
from bot.slack.client import PASSING_FAULTS, Client, SlackRefusal
from core.course import Course

_SCOPES_FIX = "Add the scopes named above."


async def check_slack(settings: Settings) -> AsyncIterator[Diagnosis]:
    courses = await courses_that_load(settings)
    bot_token = settings.slack_bot_token.get_secret_value()
    app_token = settings.slack_app_token.get_secret_value()
    if not (bot_token or app_token):
        for diagnosis in _without_tokens(courses):
            yield diagnosis
        return
    client = Client(bot_token, settings.slack_api_url)
    try:
        me = await access.identify(client)
        yield Diagnosis(Severity.OK, f"SLACK_BOT_TOKEN works, in the workspace {me.workspace}.")
        missing = access.missing_scopes(me)
        yield (
            Diagnosis(Severity.FAIL, missing)
            if missing
            else Diagnosis(Severity.OK, "No scope is missing.")
        )
        for course in courses:
            async for diagnosis in _check_course(client, course):
                yield diagnosis
        await access.socket_url(client, app_token)  # no socket is opened: it would take events
        yield Diagnosis(Severity.OK, "SLACK_APP_TOKEN works.")
    except PlatformError as error:
        yield Diagnosis(Severity.FAIL, str(error))
    except RetryAfter as limit:
        wait = f"Run this again in {limit.seconds:.0f} seconds."
        yield Diagnosis(Severity.FAIL, f"Slack is limiting this app's calls. {wait}")
    except PASSING_FAULTS:
        yield Diagnosis(Severity.FAIL, "Cannot reach Slack. Check the network, and SLACK_API_URL.")


def _without_tokens(courses: list[Course]) -> Iterator[Diagnosis]:
    fix = "SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md)"
    is_wanted = any(course.slack_channels for course in courses)
    yield Diagnosis(
        Severity.WARN if is_wanted else Severity.OK, f"Not in use. To use it, set {fix}."
    )
    for course in courses:
        if course.ta_channel:
            cause = f"{course.id}: no call can reach its ta_channel, {course.ta_channel}."
            yield Diagnosis(Severity.FAIL, f"{cause} Remove ta_channel and staff, or set {fix}.")


async def _check_course(client: Client, course: Course) -> AsyncIterator[Diagnosis]:
    for channel in course.slack_channels:
        yield await _check_channel(client, course, channel)
    if course.ta_channel:
        yield (reading := await _check_channel(client, course, course.ta_channel))
        if reading.level is Severity.OK:
            yield await _check_ta_channel(client, course)
    for member in course.staff_on("slack"):
        yield await _check_member(client, course, member)


async def _check_channel(client: Client, course: Course, channel: str) -> Diagnosis:
    try:
        await client.conversations_history(channel=channel, limit=1)
    except SlackRefusal as refusal:
        fix = (
            _SCOPES_FIX
            if refusal.error == "missing_scope"
            else "Check the id under the channel's details, and type /invite @tutorgate there."
        )
        cause = f"{course.id}: the app cannot read {channel} ({refusal.error})."
        return Diagnosis(Severity.FAIL, f"{cause} {fix}")
    return Diagnosis(Severity.OK, f"{course.id}: the app can read {channel}.")


async def _check_ta_channel(client: Client, course: Course) -> Diagnosis:
    name = f"{course.id}: the ta_channel {course.ta_channel}"
    try:
        channel = (await client.conversations_info(channel=course.ta_channel))["channel"]
    except SlackRefusal as refusal:
        return Diagnosis(Severity.FAIL, f"{name} may be public ({refusal.error}). {_SCOPES_FIX}")
    if not channel["is_private"]:
        cause = f"{name} is public, so students can read each other's threads and the key."
        return Diagnosis(Severity.FAIL, f"{cause} In its settings, change it to a private channel.")
    if channel["is_archived"]:
        return Diagnosis(
            Severity.FAIL, f"{name} is archived, so no call can reach it. Unarchive it."
        )
    return Diagnosis(Severity.OK, f"{name} is private.")


async def _check_member(client: Client, course: Course, member: str) -> Diagnosis:
    name = f"{course.id}: {member}, under staff,"
    fix = "Choose Copy member ID in the TA's profile, and put that in its place."
    try:
        user = (await client.users_info(user=member))["user"]
    except SlackRefusal as refusal:
        if refusal.error == "missing_scope":
            return Diagnosis(Severity.FAIL, f"{name} cannot be looked up. {_SCOPES_FIX}")
        return Diagnosis(Severity.FAIL, f"{name} is unknown to Slack ({refusal.error}). {fix}")
    if user.get("deleted") or user.get("is_bot"):
        return Diagnosis(Severity.FAIL, f"{name} is a bot or a deactivated account. {fix}")
    return Diagnosis(Severity.OK, f"{name} is a member of the workspace.")
