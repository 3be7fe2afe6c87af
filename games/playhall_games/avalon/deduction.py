"""What a seat can be sure of, from its role and the quests."""

from playhall_engine.stream import Stream
from playhall_games.avalon.models import EVIL_ROLES, AvalonTurn, Role, can_see


def fails_by_others(turn: AvalonTurn) -> list[tuple[list[int], int]]:
    """Return each quest's team and fail count, without this seat and the card that it played."""
    own_cards = iter(turn.private.quest_cards)
    evidence = []
    for quest in turn.table.quests:
        own_fail = turn.seat in quest.team and not next(own_cards)
        others = [seat for seat in quest.team if seat != turn.seat]
        evidence.append((others, quest.fails - own_fail))
    return evidence


def draw_roles(turn: AvalonTurn, random: Stream) -> tuple[Role, ...]:
    """Draw roles by seat, uniformly from all that agree with what this seat knows."""
    own, quests = turn.private, fails_by_others(turn)
    others = turn.rules.cast(turn.seats)
    others.remove(own.role)
    seen = [role for role in others if can_see(own.role, role)]
    unseen = [role for role in others if not can_see(own.role, role)]
    unseen_seats = [seat for seat in range(turn.seats) if seat not in (turn.seat, *own.sees)]
    while True:
        random.shuffle(seen)
        random.shuffle(unseen)
        roles = dict(zip([*own.sees, *unseen_seats], seen + unseen, strict=True))
        roles[turn.seat] = own.role
        evil = {seat for seat, role in roles.items() if role in EVIL_ROLES}
        explains_fails = all(len(evil.intersection(team)) >= fails for team, fails in quests)
        if explains_fails and all((shown.seat in evil) == shown.evil for shown in own.inspected):
            return tuple(roles[seat] for seat in range(turn.seats))
