"""Scott Aaronson's 5-gram oracle and the bot that beats it. Both are baselines, never tuned."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from pydantic import JsonValue

from playhall_bots.common.arrays import Floats
from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.duel.habits import HabitReportingBot
from playhall_bots.games.duel.rounds import as_forecast, best_reply, rounds_of, throw
from playhall_games.duel.models import CHOICES, DuelTurn, Throw


class FiveGrams:
    """Counts which of a seat's choices followed each four of its earlier ones."""

    def __init__(self, game: str) -> None:
        self.choices: list[int] = []
        self._counts = defaultdict[tuple[int, ...], Floats](lambda: np.zeros(len(CHOICES[game])))

    def observe(self, choice: int) -> None:
        self.counts()[choice] += 1
        self.choices.append(choice)

    def counts(self) -> Floats:
        """Return how often each choice has followed the last four."""
        return self._counts[tuple(self.choices[-4:])]

    def prediction(self) -> int:
        """Return the commonest choice after the last four, or the first of a tie."""
        return int(self.counts().argmax())


def _before_each_round(view: SpectatorView, seat: int) -> Iterator[FiveGrams]:
    model = FiveGrams(view.game)
    for choice, _ in rounds_of(view.game, view.history, seat):
        yield model
        model.observe(choice)


class _ClassicBot(HabitReportingBot):
    games = ("rps", "oracle")
    _model: FiveGrams | None = None

    def _oracles_throw(self, turn: DuelTurn, oracle_seat: int) -> int:
        self._model = self._model or FiveGrams(turn.game)
        unread = turn.history[len(self._model.choices) :]
        for choice, _ in rounds_of(turn.game, unread, 1 - oracle_seat):
            self._model.observe(choice)
        return best_reply(turn.game, oracle_seat, self._model.prediction())


class AaronsonBot(_ClassicBot):
    def choose(self, turn: DuelTurn) -> Throw:
        return throw(turn.game, self._oracles_throw(turn, turn.seat))

    @classmethod
    def forecasts(cls, view: SpectatorView) -> list[JsonValue]:
        """Return add-one smoothed counts, with a half more on its prediction to settle ties."""
        forecasts = []
        for model in _before_each_round(view, 0):
            weights = model.counts() + 1
            weights[model.prediction()] += 0.5
            forecasts.append(as_forecast(view.game, weights / weights.sum()))
        return forecasts


class MirrorBot(_ClassicBot):
    def choose(self, turn: DuelTurn) -> Throw:
        expected = self._oracles_throw(turn, 1 - turn.seat)
        return throw(turn.game, best_reply(turn.game, turn.seat, expected))

    @classmethod
    def forecasts(cls, view: SpectatorView) -> list[JsonValue]:
        """Return forecasts that are certain that seat 0 plays as the oracle does."""
        one_hot = np.eye(len(CHOICES[view.game]))
        return [
            as_forecast(view.game, one_hot[best_reply(view.game, 0, model.prediction())])
            for model in _before_each_round(view, 1)
        ]
