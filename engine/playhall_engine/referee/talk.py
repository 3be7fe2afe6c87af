"""The rules of talk: who may say what, and who hears it. Nothing checks that a claim is true."""

from collections.abc import Sequence

from playhall_engine.engine import AnyEngine
from playhall_engine.game import Game
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.talk import EVERYONE, Chat, Claim, RoleClaim, TeamClaim
from playhall_protocol.to_server import Say

_ONLY_SEATS_CLAIM = "only a seat in a running game can make a claim"


def check_claim(game: Game, engine: AnyEngine, seat: int | None, claim: Claim) -> None:
    """Refuse a spectator's claim, or one about what this game lacks. No secret is consulted."""
    if seat is None:
        raise Refused("not_allowed", _ONLY_SEATS_CLAIM)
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


def pick_channel(allowed: Sequence[str], wanted: str | None) -> str:
    """Return the channel that a line goes to: the one wanted, or by default the first."""
    if not allowed:
        raise Refused("not_allowed", "you cannot speak just now")
    if wanted is not None and wanted not in allowed:
        raise Refused("not_allowed", f"you cannot speak on the channel {quoted(wanted)}")
    return wanted or allowed[0]


def hearers(engine: AnyEngine, line: Chat) -> list[int | None]:
    """Return the seats that would hear this line now. None stands for the spectators."""
    if line.decoy:
        return [line.seat]
    everyone = [*range(engine.seats), None]
    return [seat for seat in everyone if line.to is None or line.to in engine.channels(seat)]


def line_outside_game(seat: int | None, say: Say, name: str, player: str | None) -> Chat:
    """Return a line said while no game runs, when there is one channel and there are no claims."""
    pick_channel([EVERYONE], say.to)
    if say.claim or say.text is None:
        raise Refused("not_allowed", _ONLY_SEATS_CLAIM)
    return Chat(name=name, player=player, seat=seat, text=say.text)
