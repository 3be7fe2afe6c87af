"""The `deeprole` bot, which plays the solved strategy of its own information set."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np
from pydantic import JsonValue

from playhall_bots.common.arrays import Floats, normalised
from playhall_bots.common.built_in import BuiltInBot, SpectatorView
from playhall_bots.games.avalon.deeprole.deduction import Deduction
from playhall_bots.games.avalon.deeprole.files import find_networks, load_network
from playhall_bots.games.avalon.deeprole.planner import shared_plan
from playhall_bots.games.avalon.deeprole.setup import RoleView, setup_for
from playhall_bots.games.avalon.deeprole.tables import with_tables
from playhall_bots.games.avalon.deeprole.values import ValueNetwork
from playhall_bots.games.avalon.forecasts import forecast_entry, forecast_points
from playhall_bots.games.avalon.people.roles import consistent_teams
from playhall_bots.games.avalon.talk.lady import claimed_inspections
from playhall_bots.games.avalon.talk.speaker import Speaker
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import Question
from playhall_games.avalon.models import (
    EVIL_ROLES,
    MAX_REJECTIONS,
    Assassinate,
    AvalonMove,
    AvalonRules,
    AvalonTurn,
    Inspect,
    Propose,
    Quest,
    Vote,
)
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer


class DeepRoleBot(BuiltInBot):
    games = ("avalon",)
    _given: ClassVar[ValueNetwork | None] = None

    def __init__(self) -> None:
        self._deduction: Deduction | None = None
        self._speaker = Speaker()

    @classmethod
    def networks(cls) -> Mapping[str, ValueNetwork]:
        return {cls._given.setup.name: cls._given} if cls._given else find_networks()

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        if cls._given:
            needs = f"its weights are for the table {cls._given.setup.name}"
            offer = offer.model_copy(update={"needs": needs})
        setups = (network.setup for network in cls.networks().values())
        return with_tables(offer, ((setup.seats, setup.rules) for setup in setups))

    @classmethod
    def with_weights(cls, path: Path) -> type[BuiltInBot]:
        return type(cls.__name__, (cls,), {"_given": load_network(path)})

    @classmethod
    def new_deduction(cls, seats: int, rules: AvalonRules) -> Deduction:
        """Start tracking a game, with this table's shooter whichever the network trained with."""
        setup = setup_for(seats, rules)
        if (network := cls.networks().get(setup.name)) is None:
            raise PlayhallError(f"deeprole has no network for the table {setup.name}")
        return Deduction(setup, partial(shared_plan, setup, network))

    @classmethod
    def forecasts(cls, view: SpectatorView) -> list[JsonValue] | None:
        assert isinstance(view.rules, AvalonRules)
        deduction, entries = cls.new_deduction(view.seats, view.rules), []
        for history in forecast_points(view.history):
            deduction.follow(history)
            entries.append(forecast_entry(view.seats, deduction.evil_chances()))
        return entries

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        return self._speaker.speak(turn, self._servant_belief)

    def reply(self, turn: AvalonTurn, question: Question) -> list[Line]:
        return self._speaker.reply(turn, question, self._servant_belief)

    def _servant_belief(self, turn: AvalonTurn) -> Floats | None:
        """Return the belief over evil teams of a good seat that had made this one's reports."""
        agrees = consistent_teams(turn.seats, {**claimed_inspections(turn), turn.seat: False})
        odds = agrees * self._follow(turn).evil_chances()
        return normalised(odds) if odds.any() else None

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        table, private = turn.table, turn.private
        deduction = self._follow(turn)
        view = RoleView(turn.seat, private.role, tuple(private.sees))
        if table.phase in ("inspect", "assassinate"):
            return _choose_target(turn, deduction, view)

        # Once a quest is under way, the lead has passed on, but its proposal is still current.
        proposal, good = deduction.proposal(table.leader), private.role not in EVIL_ROLES
        # The solve knows nothing of the Lady, so what she showed is applied on top of it.
        known_evil = {seen.seat for seen in private.inspected if seen.evil and good}
        if table.phase == "propose":
            weights = proposal.teams(view)
            teams = [team for team in weights if known_evil.isdisjoint(team)]
            # If the strategy gives all of them zero weight, the draw is uniform.
            (team,) = turn.rng.choices(teams, [weights[team] + 1e-9 for team in teams])
            return Propose(team=team)
        if table.phase == "quest":
            return Quest(success=good or turn.rng.choices((True, False), proposal.cards(view))[0])
        if good and table.rejections == MAX_REJECTIONS - 1:
            return Vote(approve=True)
        (approve,) = turn.rng.choices((False, True), proposal.votes(view))
        return Vote(approve=approve and known_evil.isdisjoint(table.team))

    def _follow(self, turn: AvalonTurn) -> Deduction:
        if self._deduction is None:
            self._deduction = self.new_deduction(turn.seats, turn.rules)
        self._deduction.follow(turn.history)
        return self._deduction


def _choose_target(turn: AvalonTurn, deduction: Deduction, view: RoleView) -> AvalonMove:
    """Shoot the likeliest Merlin, or inspect the seat whose side is least certain."""
    setup = deduction.setup
    fits = setup.view_of[turn.seat] == setup.views.index(view)
    for seen in turn.private.inspected:
        fits &= setup.is_evil[seen.seat] == seen.evil
    belief: Floats = normalised(deduction.belief * fits)
    if turn.table.phase == "assassinate":
        score = belief @ (np.array(setup.assignments) == "merlin")  # [seat]
    else:
        score = -abs(setup.is_evil @ belief - 0.5)
    moves = [move for move in turn.moves if isinstance(move, Inspect | Assassinate)]
    turn.rng.shuffle(moves)  # for ties
    return max(moves, key=lambda move: score[move.target])
