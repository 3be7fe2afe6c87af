"""What the holders of the Lady of the Lake have said that she showed them."""

from playhall_bots.social.claims import claims_made
from playhall_games.avalon.models import EVIL_ROLES, AvalonTurn
from playhall_protocol.talk import SawClaim

LadyReports = tuple[tuple[int, SawClaim], ...]  # each claim with its speaker


def lady_reports(turn: AvalonTurn) -> LadyReports:
    """Return the `saw` claims that are about an inspection that took place."""
    inspections = [(one.seat, one.target) for one in turn.history if one.type == "inspected"]
    return tuple(
        (speaker, claim)
        for speaker, claim in claims_made(turn.talk)
        if isinstance(claim, SawClaim) and (speaker, claim.seat) in inspections
    )


def claimed_inspections(turn: AvalonTurn) -> dict[int, bool]:
    """Return which inspected seats are evil, as a good holder saw or as an evil one has said."""
    if turn.private.role not in EVIL_ROLES:
        return {seen.seat: seen.evil for seen in turn.private.inspected}
    return {claim.seat: claim.evil for speaker, claim in lady_reports(turn) if speaker == turn.seat}
