"""The `crowd` yardstick: each move is drawn from the policy that was fitted to people's games."""

from collections.abc import Sequence

from playhall_bots.common.built_in import FittedBot
from playhall_bots.games.avalon.people.dossier import Step, beliefs_if_good, dossier_of, steps_of
from playhall_bots.games.avalon.people.features import RoundFeatures, round_of
from playhall_bots.games.avalon.people.policy import Policy, crowd_policy
from playhall_bots.games.avalon.people.roles import agreeing, view_from
from playhall_games.avalon.models import (
    EVIL_ROLES,
    Assassinate,
    AvalonMove,
    AvalonTurn,
    Inspect,
    Role,
)


class CrowdBot(FittedBot[Policy]):
    games = ("avalon",)
    weights = staticmethod(crowd_policy)
    load = staticmethod(Policy.load)

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        moves, chances = habits(self.weights(), turn)
        return turn.rng.choices(moves, chances)[0]


def habits(policy: Policy, turn: AvalonTurn) -> tuple[Sequence[AvalonMove], list[float]]:
    """The moves that a person in this seat might make, in the engine's order, and their chances."""
    own, phase = turn.private, turn.table.phase
    view = view_from(turn.seats, turn.seat, own.role, tuple(own.sees))
    cast, steps = tuple(turn.rules.cast(turn.seats)), steps_of(turn.history)
    dossier, moves = dossier_of(cast, steps), turn.moves
    if phase == "propose":
        return moves, policy.proposals(_round(turn, cast, steps), view)[0].tolist()
    if phase == "vote":
        features = _round(turn, cast, steps[:-1])
        approving = float(policy.approving(features, view, dossier.team_index)[0])
        return moves, [approving, 1 - approving]
    if phase == "quest":
        failing = float(policy.failing(dossier, view)[0])
        return moves, [1 - failing, failing]
    aims = [move for move in moves if isinstance(move, Inspect | Assassinate)]
    if phase == "assassinate":
        known = {*own.sees, *(seen.seat for seen in own.inspected if seen.evil)}
        aims = [move for move in aims if move.target not in known]
    decision, among = "lady" if phase == "inspect" else "shot", [move.target for move in aims]
    return aims, policy.targets(decision, dossier, view, among).tolist()


def _round(turn: AvalonTurn, cast: tuple[Role, ...], before: tuple[Step, ...]) -> RoundFeatures:
    """The round after the steps `before`, with what the Lady has shown a good seat."""
    if turn.private.role in EVIL_ROLES or not turn.private.inspected:
        return round_of(cast, before, turn.table.leader)
    dossier = dossier_of(cast, before)
    shown = {seen.seat: seen.evil for seen in turn.private.inspected}
    beliefs = beliefs_if_good(turn.seats, dossier.rough_chances * agreeing(turn.seats, shown))
    return RoundFeatures(dossier, turn.table.leader, beliefs)
