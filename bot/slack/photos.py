"""Photos stay on Slack. A reference is a file's private address, which needs the token."""

import aiohttp
from yarl import URL

from adapters.store.platform import Gone
from bot.slack.client import TIMEOUT_SECONDS, Client, Json
from core.turn.photos import MAX_PHOTO_BYTES

FILE_HOST = "https://files.slack.com"


def references(message: Json) -> tuple[str, ...]:
    return tuple(
        _readable_copy(file)
        for file in message.get("files", ())
        if file.get("mimetype", "").startswith("image/") and "url_private" in file
    )


def may_see_token(reference: str, api_url: str) -> bool:
    """A file that is only linked from Slack can have any address."""
    try:
        return URL(reference).origin() in (URL(FILE_HOST), URL(api_url).origin())
    except ValueError:
        return False


async def fetch(client: Client, reference: str) -> bytes:
    if not may_see_token(reference, client.base_url):
        raise Gone("The photo is not kept on Slack.")
    headers = {"Authorization": f"Bearer {client.token}"}
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS)) as session,
        session.get(reference, headers=headers, allow_redirects=False, proxy=client.proxy) as file,
    ):
        if file.status >= 500 or file.status == 429:
            file.raise_for_status()
        if file.status != 200 or file.content_type == "text/html":  # the login page is a 200
            raise Gone("The photo was deleted, or the app lacks the scope files:read.")
        photo = bytearray()
        async for chunk in file.content.iter_any():
            photo += chunk
            if len(photo) > MAX_PHOTO_BYTES:
                raise Gone(f"The photo is larger than {MAX_PHOTO_BYTES // 2**20} MiB.")
        return bytes(photo)


def _readable_copy(file: Json) -> str:
    """Slack's preview stands in for an iPhone's format, and for a very large photo."""
    is_awkward = file["mimetype"].startswith("image/hei") or file.get("size", 0) > MAX_PHOTO_BYTES
    return str(file["thumb_1024" if is_awkward and "thumb_1024" in file else "url_private"])
