"""Drawing the roles that one seat cannot see."""

from playhall_engine.stream import Stream
from playhall_games.werewolf.models import Dawn, Role, WerewolfTurn, death_in


def draw_roles(turn: WerewolfTurn, stream: Stream) -> list[Role]:
    """Draw roles by seat, uniformly from all that agree with what this seat knows."""
    own = turn.private
    known: dict[int, Role] = {shown.seat: shown.role for shown in turn.table.shown}
    known[turn.seat] = own.role
    for seat in [*own.sees, *(seen.seat for seen in own.inspected if seen.evil)]:
        known[seat] = "werewolf"
    left = turn.rules.cast(turn.seats)
    for role in known.values():
        left.remove(role)

    cleared = {seen.seat for seen in own.inspected if not seen.evil}
    cleared |= {e.died for e in turn.history if isinstance(e, Dawn) and e.died is not None}
    suspects = [seat for seat in range(turn.seats) if seat not in known and seat not in cleared]
    while True:
        stream.shuffle(suspects)
        roles = dict(known)
        for seat in suspects[: left.count("werewolf")]:
            roles[seat] = "werewolf"
        if _game_goes_on(turn, {seat for seat, role in roles.items() if role == "werewolf"}):
            break

    others: list[Role] = [role for role in left if role != "werewolf"]
    stream.shuffle(others)
    return [roles.get(seat) or others.pop() for seat in range(turn.seats)]


def _game_goes_on(turn: WerewolfTurn, werewolves: set[int]) -> bool:
    """Return whether, with these werewolves, no death so far would have ended the game."""
    alive = set(range(turn.seats))
    for event in turn.history:
        alive.discard(death_in(event))
        if not 0 < 2 * len(alive & werewolves) < len(alive):
            return False
    return True
