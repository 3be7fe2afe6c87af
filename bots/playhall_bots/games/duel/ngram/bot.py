"""The `ngram` bot, which plays both duels and Whot!."""

from collections.abc import Iterable

from pydantic import JsonValue

from playhall_bots.common.arrays import Floats
from playhall_bots.common.built_in import FittedBot, SpectatorView
from playhall_bots.games.duel.habits import HabitReportingBot
from playhall_bots.games.duel.ngram.prior import Prior, load_prior, shipped_prior
from playhall_bots.games.duel.ngram.strategy import SafeExploiter
from playhall_bots.games.duel.rounds import as_forecast, rounds_of, throw
from playhall_bots.games.whot.ngram.opponent_model import OpponentTracker
from playhall_bots.games.whot.ngram.policy import choose_move
from playhall_bots.games.whot.public_state import opening_sizes
from playhall_bots.ngram.mixer import Mixer, MixerPrior
from playhall_engine.turn import AnyTurn
from playhall_games.duel.models import CHOICES, DuelTurn, Throw
from playhall_games.whot.models import WhotMove, WhotTurn


def forecast_rounds(rounds: Iterable[tuple[int, int]], prior: MixerPrior) -> list[Floats]:
    """Return the first player's predicted choice before each round, from earlier rounds alone."""
    mixer, forecasts = Mixer(prior), []
    for theirs, mine in rounds:
        forecasts.append(mixer.chances)
        mixer.observe(theirs, mine)
    return forecasts


class NgramBot(HabitReportingBot, FittedBot[Prior]):
    games = ("whot", "rps", "oracle")
    weights = staticmethod(shipped_prior)
    load = staticmethod(load_prior)

    def __init__(self) -> None:
        self._strategy: SafeExploiter | None = None
        self._tracker: OpponentTracker | None = None

    @classmethod
    def forecasts(cls, view: SpectatorView) -> list[JsonValue] | None:
        """Return one forecast of seat 0's choice before each round of a duel."""
        if view.game not in CHOICES:
            return None
        rounds = rounds_of(view.game, view.history, 0)
        forecasts = forecast_rounds(rounds, cls.weights().duels[view.game])
        return [as_forecast(view.game, chances) for chances in forecasts]

    def choose(self, turn: AnyTurn) -> WhotMove | Throw:
        return self._play_whot(turn) if turn.game == "whot" else self._throw(turn)

    def _throw(self, turn: DuelTurn) -> Throw:
        if self._strategy is None:
            self._strategy = SafeExploiter(turn.game, turn.seat, self.weights().duels[turn.game])
        unread = turn.history[self._strategy.rounds :]
        for theirs, mine in rounds_of(turn.game, unread, 1 - turn.seat):
            self._strategy.observe(theirs, mine)
        return throw(turn.game, self._strategy.choose(turn.rng))

    def _play_whot(self, turn: WhotTurn) -> WhotMove:
        if self._tracker is None:
            biases, opening = self.weights().biases.tolist(), opening_sizes(turn)
            self._tracker = OpponentTracker(turn.seats, turn.rules, biases, opening=opening)
        return choose_move(turn, self._tracker, self.weights().value_network)
