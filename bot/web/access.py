"""Who may use the API: whoever holds the token or, with none set, only this machine."""

import ipaddress
import re
import secrets
from dataclasses import dataclass, field

from fastapi import Request

from bot.settings import SetupError
from bot.web.refusal import HttpRefusal

_HOST_HEADER = r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:]+))(?::\d+)?"


@dataclass(frozen=True, slots=True)
class Access:
    token: str = field(repr=False)

    def permit_listening_on(self, host: str) -> None:
        if not self.token and not _is_loopback(host):
            raise SetupError(
                f"Listening on {host!r} would open the tutor, and your model keys, to others. "
                "Set TUTORGATE_API_TOKEN, or leave out --host."
            )

    async def check_host(self, request: Request) -> None:
        """A page elsewhere can point its own name at 127.0.0.1, but cannot hide that name."""
        host = re.fullmatch(_HOST_HEADER, request.headers.get("host", ""))
        if not self.token and not (host and _is_loopback(host["ipv6"] or host["name"])):
            raise HttpRefusal(
                403,
                "host_not_allowed",
                "With no token set, this server answers only as localhost. "
                "Set TUTORGATE_API_TOKEN to use another name.",
            )

    async def check_token(self, request: Request) -> None:
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        matches = secrets.compare_digest(offered.strip().encode("latin-1"), self.token.encode())
        if self.token and not (scheme.lower() == "bearer" and matches):
            raise HttpRefusal(
                401,
                "unauthorized",
                "The token is missing or wrong. Send this server's TUTORGATE_API_TOKEN "
                "as `Authorization: Bearer TOKEN`.",
                {"WWW-Authenticate": "Bearer"},
            )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
