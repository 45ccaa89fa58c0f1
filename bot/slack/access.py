"""What the app needs from Slack, and how an admin grants it."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ruamel.yaml import YAML

from adapters.store.platform import PlatformError
from bot.slack.client import Client, SlackRefusal

_BOT_TOKEN_FIX = (
    "At https://api.slack.com/apps open your app, choose OAuth & Permissions, install it, and "
    "put the Bot User OAuth Token (xoxb-...) in .env as SLACK_BOT_TOKEN."
)
_APP_TOKEN_FIX = (
    "At https://api.slack.com/apps open your app, choose Basic Information, generate an App-Level "
    "Token (xapp-...) with the scope connections:write, and put it in .env as SLACK_APP_TOKEN."
)


@dataclass(frozen=True, slots=True)
class BotIdentity:
    user: str
    bot: str
    team: str
    workspace: str
    url: str
    scopes: frozenset[str]


async def identify(client: Client) -> BotIdentity:
    if not client.token:
        raise PlatformError(f"SLACK_BOT_TOKEN is not set. {_BOT_TOKEN_FIX}")
    try:
        me = await client.auth_test()
    except SlackRefusal as refusal:
        cause = f"Slack rejected SLACK_BOT_TOKEN ({refusal.error})."
        raise PlatformError(f"{cause} {_BOT_TOKEN_FIX}") from None
    if not me["bot_id"]:
        raise PlatformError(f"SLACK_BOT_TOKEN is not a bot's token. {_BOT_TOKEN_FIX}")
    scopes = frozenset(me.headers.get("x-oauth-scopes", "").replace(",", " ").split())
    return BotIdentity(me["user_id"], me["bot_id"], me["team_id"], me["team"], me["url"], scopes)


async def socket_url(client: Client, app_token: str) -> str:
    if not app_token:
        raise PlatformError(f"SLACK_APP_TOKEN is not set. {_APP_TOKEN_FIX}")
    try:
        return str((await client.apps_connections_open(app_token=app_token))["url"])
    except SlackRefusal as refusal:
        cause = f"Slack rejected SLACK_APP_TOKEN ({refusal.error})."
        raise PlatformError(f"{cause} {_APP_TOKEN_FIX}") from None


@cache
def needed_scopes() -> set[str]:
    manifest = YAML(typ="safe").load((files("bot.slack") / "manifest.yaml").read_text("utf-8"))
    return set(manifest["oauth_config"]["scopes"]["bot"])


def missing_scopes(me: BotIdentity) -> str | None:
    if missing := sorted(needed_scopes() - me.scopes):
        return (
            f"The app lacks the scopes {', '.join(missing)}. At https://api.slack.com/apps add "
            "them under OAuth & Permissions, Bot Token Scopes, then reinstall the app."
        )
    return None
