"""The `crowd` yardstick: each move is drawn from the policy that was fitted to people's games."""

from collections.abc import Sequence

from playhall_bots.common.built_in import FittedBot
from playhall_bots.games.avalon.people.features import RoundFeatures, round_features
from playhall_bots.games.avalon.people.policy import Policy, crowd_policy
from playhall_bots.games.avalon.people.public_history import (
    PublicHistory,
    beliefs_if_good,
    public_history,
)
from playhall_bots.games.avalon.people.roles import consistent_teams, view_from
from playhall_games.avalon.models import EVIL_ROLES, Assassinate, AvalonMove, AvalonTurn, Inspect


class CrowdBot(FittedBot[Policy]):
    games = ("avalon",)
    weights = staticmethod(crowd_policy)
    load = staticmethod(Policy.load)

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        moves, chances = move_probabilities(self.weights(), turn)
        return turn.rng.choices(moves, chances)[0]


def move_probabilities(
    policy: Policy, turn: AvalonTurn
) -> tuple[Sequence[AvalonMove], list[float]]:
    """Return this seat's moves in the engine's order, and the chance that a person makes each."""
    own, phase = turn.private, turn.table.phase
    view = view_from(turn.seats, turn.seat, own.role, tuple(own.sees))
    public, moves = public_history(turn.seats, turn.rules, turn.history), turn.moves
    if phase == "propose":
        return moves, policy.proposals(_round(turn, public), view)[0].tolist()
    if phase == "vote":
        features = _round(turn, public.previous)
        approving = float(policy.approving(features, view, public.team_index)[0])
        return moves, [approving, 1 - approving]
    if phase == "quest":
        failing = float(policy.failing(public, view)[0])
        return moves, [1 - failing, failing]
    picks = [move for move in moves if isinstance(move, Inspect | Assassinate)]
    if phase == "assassinate":
        known = {*own.sees, *(seen.seat for seen in own.inspected if seen.evil)}
        picks = [move for move in picks if move.target not in known]
    decision, among = "lady" if phase == "inspect" else "shot", [move.target for move in picks]
    return picks, policy.targets(decision, public, view, among).tolist()


def _round(turn: AvalonTurn, before: PublicHistory) -> RoundFeatures:
    """Return the features of the round after `before`, with what the Lady showed a good seat."""
    if turn.private.role in EVIL_ROLES or not turn.private.inspected:
        return round_features(before, turn.table.leader)
    shown = {seen.seat: seen.evil for seen in turn.private.inspected}
    chances = before.heuristic_chances * consistent_teams(turn.seats, shown)
    return RoundFeatures(before, turn.table.leader, beliefs_if_good(turn.seats, chances))
