"""The one-time code by which someone in chat proves that they run this tutor."""

import secrets
import unicodedata
from enum import StrEnum
from typing import Any
from uuid import uuid4

from adapters.store import keys
from adapters.store.scripts import script

MINUTES = 30
TRIES_EACH = 5
TRIES_IN_ALL = 100
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
GROUPS, GROUP_LENGTH = 3, 4  # 59 bits, too many to search for the digest while it lasts


class Redeemed(StrEnum):
    ACCEPTED = "accepted"
    WRONG = "wrong"  # or used, expired or never made
    TOO_MANY = "too-many"  # wrong tries, so a new code must be made


class SetupCode:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._redeem = script(redis, "redeem")

    async def make(self) -> str:
        """It replaces any earlier one."""
        code = "-".join(
            "".join(secrets.choice(ALPHABET) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS)
        )
        async with self._redis.pipeline() as batch:
            batch.delete(keys.SETUP_CODE).hset(keys.SETUP_CODE, "digest", _digest(code))
            await batch.expire(keys.SETUP_CODE, 60 * MINUTES).execute()
        return code

    async def redeem(self, typed: str, person: str) -> Redeemed:
        """`person` is their id, which starts with the platform."""
        values = [_digest(typed), keys.digest(person), uuid4().hex, TRIES_EACH, TRIES_IN_ALL]
        return Redeemed((await self._redeem([keys.SETUP_CODE], values)).decode())


def _digest(code: str) -> str:
    """Case, dashes, spaces and full-width letters make no difference."""
    return keys.digest("".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper())))
