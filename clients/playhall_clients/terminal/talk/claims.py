"""Claims in few words, and the board of who has claimed what."""

from collections import defaultdict
from collections.abc import Iterable

from rich.text import Text

from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.ui.text import GREY, beside, wrapped
from playhall_protocol.base import printable
from playhall_protocol.talk import Chat, Claim, RoleClaim, TeamClaim

SPEAKER_WIDTH = 20


def role_title(role: str) -> str:
    return printable(role).replace("_", " ").title()


def claim_words(claim: Claim, roster: Roster) -> str:
    """What a seat does by making the claim, to follow its name."""
    match claim.type:
        case "role":
            return f"claims {role_title(claim.role)}"
        case "side":
            return f"{'accuses' if claim.evil else 'vouches for'} {roster.name(claim.seat)}"
        case "saw":
            return f"saw that {roster.name(claim.seat)} is {'evil' if claim.evil else 'good'}"
        case "team":
            return f"would send {roster.names(claim.team)}"
        case "vote":
            return f"wants {roster.name(claim.seat)} out"
        case "ask":
            return f"asks {roster.name(claim.seat)}"


def standing_claims(lines: Iterable[Chat], game_id: str | None) -> dict[int, list[Claim]]:
    """What each seat has said to everyone in this game, less what it has since taken back."""
    latest: dict[int, dict[object, Claim]] = defaultdict(dict)
    for line in lines:
        claim = line.claim
        if claim is None or line.seat is None or line.to or line.game_id != game_id:
            continue
        if isinstance(claim, RoleClaim | TeamClaim) or claim.type == "vote":
            latest[line.seat][claim.type] = claim
        elif claim.type != "ask":
            latest[line.seat][claim.type, claim.seat] = claim
    return {seat: list(claims.values()) for seat, claims in sorted(latest.items())}


def claim_board(lines: Iterable[Chat], roster: Roster, width: int) -> list[Text]:
    board = []
    for seat, claims in standing_claims(lines, roster.room.game_id).items():
        said = Text("; ".join(claim_words(claim, roster) for claim in claims))
        speaker = roster.label(seat, SPEAKER_WIDTH - 1)
        board += beside([speaker], SPEAKER_WIDTH, wrapped(said, width - SPEAKER_WIDTH))
    return board or [Text("Nobody has claimed anything yet.", GREY)]
