"""Do Slack's tokens work, and can the app reach the courses' channels?"""

from collections.abc import AsyncIterator

from adapters.store.platform import PlatformError, RetryAfter
from bot.doctor.finding import Finding, Level
from bot.doctor.teaching import courses_that_load
from bot.settings import Settings
from bot.slack import access
from bot.slack.client import PASSING_FAULTS, Client, Refused
from core.course import Course


async def check_slack(settings: Settings) -> AsyncIterator[Finding]:
    courses = courses_that_load(settings)
    bot_token = settings.slack_bot_token.get_secret_value()
    app_token = settings.slack_app_token.get_secret_value()
    if not (bot_token or app_token):
        is_wanted = any(course.slack_channels or course.ta_channel for course in courses)
        text = "Not in use. To use it, set SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md)."
        yield Finding(Level.WARN if is_wanted else Level.OK, text)
        return
    client = Client(bot_token, settings.slack_api_url)
    try:
        me = await access.identify(client)
        yield Finding(Level.OK, f"SLACK_BOT_TOKEN works, in the workspace {me.workspace}.")
        missing = access.missing_scopes(me)
        yield Finding(Level.FAIL, missing) if missing else Finding(Level.OK, "No scope is missing.")
        for course in courses:
            for channel in filter(None, (*course.slack_channels, course.ta_channel)):
                yield await _check_channel(client, course, channel)
        await access.socket_url(client, app_token)  # no socket is opened: it would take events
        yield Finding(Level.OK, "SLACK_APP_TOKEN works.")
    except PlatformError as error:
        yield Finding(Level.FAIL, str(error))
    except RetryAfter as limit:
        wait = f"Run this again in {limit.seconds:.0f} seconds."
        yield Finding(Level.FAIL, f"Slack is limiting this app's calls. {wait}")
    except PASSING_FAULTS:
        yield Finding(Level.FAIL, "Cannot reach Slack. Check the network, and SLACK_API_URL.")


async def _check_channel(client: Client, course: Course, channel: str) -> Finding:
    try:
        await client.conversations_history(channel=channel, limit=1)
    except Refused as refusal:
        fix = (
            "Add the scopes named above."
            if refusal.error == "missing_scope"
            else "Check the id under the channel's details, and type /invite @tutorgate there."
        )
        cause = f"{course.id}: the app cannot read {channel} ({refusal.error})."
        return Finding(Level.FAIL, f"{cause} {fix}")
    return Finding(Level.OK, f"{course.id}: the app can read {channel}.")
