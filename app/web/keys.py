"""The host key, invites and seat secrets."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field

from engine.table.state import Seat, Table


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    """A plain hash is enough: a secret is 192 random bits, not a password."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def seat_with(table: Table, secret: str) -> Seat | None:
    digest = hashed(secret)
    return next((seat for seat in table.seats.values() if digest in seat.secrets), None)


@dataclass(frozen=True, slots=True)
class Keys:
    host_key: str = field(repr=False)
    signing_key: str = field(repr=False)

    @property
    def host_cookie(self) -> str:
        """Changes with the host key, so a new key signs every browser out."""
        return self._sign(f"host:{self.host_key}")

    def invite(self, table_id: str, table: Table) -> str:
        """Derived, so that the GM can be shown it again without it being stored."""
        return self._sign(f"invite:{table_id}:{table.settings.invite}")

    def _sign(self, message: str) -> str:
        return urlsafe_b64encode(hmac.digest(self.signing_key.encode(), message.encode(), "sha256")[:18]).decode()
