"""Who may sit at a table. Every token comes from one secret, so a new seat needs no write."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

JOIN = "@join"
"""Not a seat: its token is the code that lets someone take one."""


class Keys(Struct, frozen=True):
    """Kept beside the journal and never in it, so that neither undo nor an export touches them."""

    secret: str
    renewals: dict[str, int] = {}
    taken: frozenset[str] = frozenset()

    @classmethod
    def fresh(cls) -> Self:
        return cls(secrets.token_hex(32))

    def token(self, seat: str) -> str:
        signed = hmac.digest(self.secret.encode(), f"{self.renewals.get(seat, 0)}:{seat}".encode(), "sha256")
        return urlsafe_b64encode(signed[:18]).decode()

    def renewing(self, *seats: str) -> Self:
        """With new tokens for these seats, which are free to take again."""
        renewed = {seat: self.renewals.get(seat, 0) + 1 for seat in seats}
        return replace(self, renewals=self.renewals | renewed, taken=self.taken - set(seats))

    def taking(self, seat: str) -> Self:
        return replace(self, taken=self.taken | {seat})


def same(given: str, token: str) -> bool:
    """Compare in constant time."""
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())
