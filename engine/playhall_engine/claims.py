"""Checking that a seat may say something. It never checks whether it is true."""

from playhall_engine.engine import AnyEngine
from playhall_engine.game import Game
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.talk import EVERYONE, Claim, RoleClaim, TeamClaim

CLAIMS_PER_SEAT = 300  # in one game, so that a record's talk is bounded


def check_claim(game: Game, engine: AnyEngine, claim: Claim) -> None:
    """Refuse a claim about what this game lacks. Nothing here depends on a secret."""
    if claim.type not in game.claims:
        known = ", ".join(game.claims) or "none"
        raise Refused("bad_message", f"{game.title} has no {claim.type} claim; it has {known}")
    if isinstance(claim, RoleClaim):
        roles = engine.roles_in_play()
        if claim.role not in roles:
            lacking = f"there is no role {quoted(claim.role)} in this game"
            raise Refused("bad_message", f"{lacking}; it has {', '.join(roles)}")
        return
    seats = claim.team if isinstance(claim, TeamClaim) else (claim.seat,)
    if max(seats) >= engine.seats:
        raise Refused("bad_message", f"there is no seat {max(seats)} in this game")
    if len(set(seats)) < len(seats):
        raise Refused("bad_message", "the team names a seat twice")


def channel_for(engine: AnyEngine | None, seat: int | None, wanted: str | None) -> str:
    """Where a line from this seat, or from a spectator, goes. Outside a game there is only one."""
    channels = engine.channels(seat) if engine else (EVERYONE,)
    if not channels:
        raise Refused("not_allowed", "you cannot speak just now")
    if wanted is not None and wanted not in channels:
        raise Refused("not_allowed", f"you cannot speak on the channel {quoted(wanted)}")
    return wanted or channels[0]


def hearers(engine: AnyEngine, channel: str) -> list[int | None]:
    """The seats that hear a line said on this channel now, with None for spectators."""
    everyone = [*range(engine.seats), None]
    return [seat for seat in everyone if channel == EVERYONE or channel in engine.channels(seat)]
