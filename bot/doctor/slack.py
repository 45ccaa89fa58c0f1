"""Do Slack's tokens work, can the app reach the courses' channels, and can it call their TAs?"""

from collections.abc import AsyncIterator, Iterator

from adapters.store.platform import PlatformError, RetryAfter
from bot.doctor.finding import Finding, Level
from bot.doctor.teaching import courses_that_load
from bot.settings import Settings
from bot.slack import access
from bot.slack.client import PASSING_FAULTS, Client, Refused
from core.course import Course

_SCOPES_FIX = "Add the scopes named above."


async def check_slack(settings: Settings) -> AsyncIterator[Finding]:
    courses = await courses_that_load(settings)
    bot_token = settings.slack_bot_token.get_secret_value()
    app_token = settings.slack_app_token.get_secret_value()
    if not (bot_token or app_token):
        for finding in _without_tokens(courses):
            yield finding
        return
    client = Client(bot_token, settings.slack_api_url)
    try:
        me = await access.identify(client)
        yield Finding(Level.OK, f"SLACK_BOT_TOKEN works, in the workspace {me.workspace}.")
        missing = access.missing_scopes(me)
        yield Finding(Level.FAIL, missing) if missing else Finding(Level.OK, "No scope is missing.")
        for course in courses:
            async for finding in _check_course(client, course):
                yield finding
        await access.socket_url(client, app_token)  # no socket is opened: it would take events
        yield Finding(Level.OK, "SLACK_APP_TOKEN works.")
    except PlatformError as error:
        yield Finding(Level.FAIL, str(error))
    except RetryAfter as limit:
        wait = f"Run this again in {limit.seconds:.0f} seconds."
        yield Finding(Level.FAIL, f"Slack is limiting this app's calls. {wait}")
    except PASSING_FAULTS:
        yield Finding(Level.FAIL, "Cannot reach Slack. Check the network, and SLACK_API_URL.")


def _without_tokens(courses: list[Course]) -> Iterator[Finding]:
    fix = "SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md)"
    is_wanted = any(course.slack_channels for course in courses)
    yield Finding(Level.WARN if is_wanted else Level.OK, f"Not in use. To use it, set {fix}.")
    for course in courses:
        if course.ta_channel:
            cause = f"{course.id}: no call can reach its ta_channel, {course.ta_channel}."
            yield Finding(Level.FAIL, f"{cause} Remove ta_channel and staff, or set {fix}.")


async def _check_course(client: Client, course: Course) -> AsyncIterator[Finding]:
    for channel in course.slack_channels:
        yield await _check_channel(client, course, channel)
    if course.ta_channel:
        yield (reading := await _check_channel(client, course, course.ta_channel))
        if reading.level is Level.OK:
            yield await _check_ta_channel(client, course)
    for member in course.staff_on("slack"):
        yield await _check_member(client, course, member)


async def _check_channel(client: Client, course: Course, channel: str) -> Finding:
    try:
        await client.conversations_history(channel=channel, limit=1)
    except Refused as refusal:
        fix = (
            _SCOPES_FIX
            if refusal.error == "missing_scope"
            else "Check the id under the channel's details, and type /invite @tutorgate there."
        )
        cause = f"{course.id}: the app cannot read {channel} ({refusal.error})."
        return Finding(Level.FAIL, f"{cause} {fix}")
    return Finding(Level.OK, f"{course.id}: the app can read {channel}.")


async def _check_ta_channel(client: Client, course: Course) -> Finding:
    name = f"{course.id}: the ta_channel {course.ta_channel}"
    try:
        channel = (await client.conversations_info(channel=course.ta_channel))["channel"]
    except Refused as refusal:
        return Finding(Level.FAIL, f"{name} may be public ({refusal.error}). {_SCOPES_FIX}")
    if not channel["is_private"]:
        cause = f"{name} is public, so students can read each other's threads and the key."
        return Finding(Level.FAIL, f"{cause} In its settings, change it to a private channel.")
    if channel["is_archived"]:
        return Finding(Level.FAIL, f"{name} is archived, so no call can reach it. Unarchive it.")
    return Finding(Level.OK, f"{name} is private.")


async def _check_member(client: Client, course: Course, member: str) -> Finding:
    name = f"{course.id}: {member}, under staff,"
    fix = "Choose Copy member ID in the TA's profile, and put that in its place."
    try:
        user = (await client.users_info(user=member))["user"]
    except Refused as refusal:
        if refusal.error == "missing_scope":
            return Finding(Level.FAIL, f"{name} cannot be looked up. {_SCOPES_FIX}")
        return Finding(Level.FAIL, f"{name} is unknown to Slack ({refusal.error}). {fix}")
    if user.get("deleted") or user.get("is_bot"):
        return Finding(Level.FAIL, f"{name} is a bot or a deactivated account. {fix}")
    return Finding(Level.OK, f"{name} is a member of the workspace.")
