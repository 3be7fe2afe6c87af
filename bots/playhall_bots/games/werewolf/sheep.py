"""The yardstick for Werewolf. Other bots are measured against it, so it must never be tuned."""

from playhall_bots.kit.bot import Bot
from playhall_bots.social.phrases import Line
from playhall_games.werewolf.models import MOST_SEATS, WerewolfMove, WerewolfTurn
from playhall_protocol.talk import Claim, RoleClaim, SawClaim


class SheepBot(Bot):
    """Votes for the first living seat that a claimed seer has called a werewolf, or at random."""

    games = ("werewolf",)
    most_lines = MOST_SEATS  # as seer it says its role, and what it saw of each other seat

    def __init__(self) -> None:
        self._reported_on = 0  # the day

    def choose(self, turn: WerewolfTurn) -> WerewolfMove:
        own = turn.private
        moves = {
            move.target: move
            for move in turn.moves
            if move.target is not None and move.target not in own.sees
        }
        said = [(line.seat, one) for line in turn.talk if line.to is None for one in line.claims]
        seers = [
            seat
            for seat, claim in said
            if seat is not None and isinstance(claim, RoleClaim) and claim.role == "seer"
        ]
        if turn.table.phase == "vote":
            first_choices = [
                claim.seat
                for seat, claim in said
                if seat in seers and isinstance(claim, SawClaim) and claim.evil
            ]
        else:
            first_choices = seers if own.role == "werewolf" else []
        living = [seat for seat in first_choices if seat in moves]
        return moves[living[0] if living else turn.rng.choice(list(moves))]

    def talk(self, turn: WerewolfTurn) -> list[Line] | None:
        table, own = turn.table, turn.private
        if own.role != "seer" or table.phase != "vote" or turn.seat not in table.alive:
            return None
        if self._reported_on == table.day:
            return None
        self._reported_on = table.day
        seen = [SawClaim(seat=one.seat, evil=one.evil) for one in dict.fromkeys(own.inspected)]
        claims: list[Claim] = [RoleClaim(role="seer"), *seen]
        return [{"claim": claim} for claim in claims]
