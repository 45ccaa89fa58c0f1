"""Photos stay on Slack. A reference is a file's private address, which needs the token."""

import aiohttp
from yarl import URL

from adapters.store.platform import Gone
from bot.photos import MAX_DOWNLOAD_BYTES
from bot.slack.client import TIMEOUT_SECONDS, Client, Json

MAX_REDIRECTS = 5
NOT_A_PICTURE = "not-a-picture"  # a reference that fetches no bytes, however large the file
_REDIRECTS = (301, 302, 303, 307, 308)


def is_stub(file: Json) -> bool:
    """In a Slack Connect channel, an event gives little but a file's id."""
    return file.get("file_access") == "check_file_info"


def is_picture(file: Json) -> bool:
    """A stub may be one. A file that is only linked from Slack can have any address."""
    is_kept = "url_private" in file and not file.get("is_external")
    return is_stub(file) or (is_kept and file.get("mimetype", "").startswith("image/"))


def reference(file: Json) -> str:
    """Slack's preview stands in for an iPhone's format, and for a very large photo."""
    if is_stub(file):
        return str(file["id"])
    is_huge = file.get("size", 0) > MAX_DOWNLOAD_BYTES
    is_awkward = is_huge or file["mimetype"].startswith("image/hei")
    return str(file["thumb_1024" if is_awkward and "thumb_1024" in file else "url_private"])


def may_see_token(address: str, api_url: str) -> bool:
    try:
        url = URL(address)
        is_slacks = (url.scheme, url.port) == ("https", 443) and f"{url.host}".endswith(
            ".slack.com"
        )
        return is_slacks or url.origin() == URL(api_url).origin()
    except ValueError:
        return False


async def fetch(client: Client, reference: str) -> bytes:
    """Follows redirects itself: aiohttp would drop the token between two of Slack's hosts."""
    if reference == NOT_A_PICTURE:
        return b""
    if not may_see_token(reference, client.base_url):
        raise Gone("The photo is not kept on Slack, or the app lacks the scope files:read.")
    url, token = URL(reference), {"Authorization": f"Bearer {client.token}"}
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS)) as session:
        for _ in range(1 + MAX_REDIRECTS):
            headers = token if may_see_token(str(url), client.base_url) else {}
            get = session.get(url, headers=headers, allow_redirects=False, proxy=client.proxy)
            async with get as answer:
                if answer.status not in _REDIRECTS:
                    return await _content(answer)
                url = _next(url, answer.headers.get("Location", ""))
    raise Gone(f"The photo's download was redirected more than {MAX_REDIRECTS} times.")


def _next(url: URL, location: str) -> URL:
    target = url.join(URL(location, encoded=True))  # a signed address must stay as it is
    if target.scheme not in ("https", url.scheme):
        raise Gone("The photo's download was redirected to an address that is not secure.")
    return target


async def _content(answer: aiohttp.ClientResponse) -> bytes:
    if answer.status >= 500 or answer.status == 429:
        answer.raise_for_status()
    if answer.status != 200 or answer.content_type == "text/html":  # the login page is a 200
        raise Gone("The photo was deleted, or the app lacks the scope files:read.")
    photo = bytearray()
    async for chunk in answer.content.iter_any():
        photo += chunk
        if len(photo) > MAX_DOWNLOAD_BYTES:
            raise Gone(f"The photo is larger than {MAX_DOWNLOAD_BYTES // 2**20} MiB.")
    return bytes(photo)
