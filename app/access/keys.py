"""The host key, invites and seat secrets."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field

from engine.table.state import Seat, Table

HOST_PASS_SECONDS = 3600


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

    def host_pass(self, now: float) -> str:
        """Stands in for the host key in a printed link, so that a log which kept it is soon worth nothing."""
        return self._host_pass(str(int(now) + HOST_PASS_SECONDS))

    def is_host_pass(self, given: str, now: float) -> bool:
        expiry = given.partition(".")[0]
        return given.isascii() and same(given, self._host_pass(expiry)) and int(expiry) > now

    def _host_pass(self, expiry: str) -> str:
        return f"{expiry}.{self._sign(f'pass:{expiry}:{self.host_key}')}"

    def invite(self, table_id: str, table: Table) -> str:
        """Derived, so that the GM can be shown it again without it being stored."""
        return self._sign(f"invite:{table_id}:{table.settings.invite}")

    def _sign(self, message: str) -> str:
        return urlsafe_b64encode(hmac.digest(self.signing_key.encode(), message.encode(), "sha256")[:18]).decode()
