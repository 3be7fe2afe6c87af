"""Checking passwords and keys, in constant time and with a limit on wrong guesses."""

import hashlib
import hmac
from typing import Literal

from playhall_protocol.errors import Refused
from playhall_server.club.club import Club
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall

SecretName = Literal["password", "bot key", "admin key"]


async def require_password(club: Club, peer: Peer, given: str | None) -> None:
    """Check a new player's password. A worker may give the bot key, and its bot a ticket."""
    if not club.password:
        return
    if not given:
        raise Refused("not_allowed", "this server needs a password")
    _require_tries_left(club.hall, peer, "password")
    right = club.password, club.hall.bot_key
    if _is_one_of(given, right) or not await club.on_all_nodes(club.commands.tickets_like, given):
        require_secret(club.hall, peer, "password", given, *right)


def _require_tries_left(hall: Hall, peer: Peer, secret: SecretName) -> None:
    if hall.usage.wrong_secrets.is_exhausted(_limit_key(peer, secret)):
        raise Refused("rate_limited", f"too many wrong {secret}s from your address; wait a minute")


def require_secret(
    hall: Hall, peer: Peer, secret: SecretName, given: str, *right: str | None
) -> None:
    """Refuse unless `given` is one of `right`. Past the limit, even the right one is refused."""
    _require_tries_left(hall, peer, secret)
    if not _is_one_of(given, right):
        hall.usage.wrong_secrets.take(_limit_key(peer, secret))
        raise Refused("not_allowed", f"that is not this server's {secret}")


def _is_one_of(given: str, right: tuple[str | None, ...]) -> bool:
    matches = [hmac.compare_digest(_digest(given), _digest(one)) for one in right if one]
    return any(matches)


def _limit_key(peer: Peer, secret: SecretName) -> str | None:
    """Count each secret separately, so that guests' mistakes do not lock the operator out."""
    return peer.address and f"{secret} {peer.address}"


def _digest(text: str) -> bytes:
    """Hash a secret, so that the time of a comparison does not reveal its length."""
    return hashlib.sha256(text.encode()).digest()
