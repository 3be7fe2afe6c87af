"""The `crowd` yardstick: each move is drawn from the policy that was fitted to people's games."""

from collections.abc import Sequence

from playhall_bots.common.built_in import FittedBot
from playhall_bots.games.avalon.people.features import RoundFeatures, round_of
from playhall_bots.games.avalon.people.policy import Policy, crowd_policy
from playhall_bots.games.avalon.people.public_history import (
    Step,
    beliefs_if_good,
    public_history,
    steps_of,
)
from playhall_bots.games.avalon.people.roles import consistent_teams, view_from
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
        moves, chances = move_probabilities(self.weights(), turn)
        return turn.rng.choices(moves, chances)[0]


def move_probabilities(
    policy: Policy, turn: AvalonTurn
) -> tuple[Sequence[AvalonMove], list[float]]:
    """Return this seat's moves in the engine's order, and the chance that a person makes each."""
    own, phase = turn.private, turn.table.phase
    view = view_from(turn.seats, turn.seat, own.role, tuple(own.sees))
    cast, steps = tuple(turn.rules.cast(turn.seats)), steps_of(turn.history)
    public, moves = public_history(cast, steps), turn.moves
    if phase == "propose":
        return moves, policy.proposals(_round(turn, cast, steps), view)[0].tolist()
    if phase == "vote":
        features = _round(turn, cast, steps[:-1])
        approving = float(policy.approving(features, view, public.team_index)[0])
        return moves, [approving, 1 - approving]
    if phase == "quest":
        failing = float(policy.failing(public, view)[0])
        return moves, [1 - failing, failing]
    target_moves = [move for move in moves if isinstance(move, Inspect | Assassinate)]
    if phase == "assassinate":
        known = {*own.sees, *(seen.seat for seen in own.inspected if seen.evil)}
        target_moves = [move for move in target_moves if move.target not in known]
    decision, among = (
        "lady" if phase == "inspect" else "shot",
        [move.target for move in target_moves],
    )
    return target_moves, policy.targets(decision, public, view, among).tolist()


def _round(turn: AvalonTurn, cast: tuple[Role, ...], before: tuple[Step, ...]) -> RoundFeatures:
    """Return the features of the round after `before`, with what the Lady showed a good seat."""
    if turn.private.role in EVIL_ROLES or not turn.private.inspected:
        return round_of(cast, before, turn.table.leader)
    public = public_history(cast, before)
    shown = {seen.seat: seen.evil for seen in turn.private.inspected}
    beliefs = beliefs_if_good(
        turn.seats, public.heuristic_chances * consistent_teams(turn.seats, shown)
    )
    return RoundFeatures(public, turn.table.leader, beliefs)
