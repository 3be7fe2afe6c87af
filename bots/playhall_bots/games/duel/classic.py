"""Scott Aaronson's 5-gram oracle and the bot that beats it. Both are baselines, never tuned."""

from collections.abc import Iterator

import numpy as np
from pydantic import JsonValue

from playhall_bots.common.arrays import Floats
from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.duel.habits import HabitReportingBot
from playhall_bots.games.duel.rounds import as_forecast, best_reply, rounds_of, throw
from playhall_bots.ngram.counts import THEIRS, TOTAL, Alphabet, NgramCounts, NgramTable
from playhall_games.duel.models import CHOICES, DuelTurn, Throw

_FIVE_GRAMS = (NgramTable(Alphabet.THEIRS, 4),)


class FiveGrams:
    """Counts which of a seat's choices followed each four of its earlier ones."""

    def __init__(self, game: str) -> None:
        self.ngrams = NgramCounts(_FIVE_GRAMS, len(CHOICES[game]))
        self._read = 0

    def catch_up(self, turn: DuelTurn, seat: int) -> None:
        for theirs, mine in rounds_of(turn.game, turn.history[self._read :], seat):
            self.ngrams.observe(theirs, mine)
        self._read = len(turn.history)

    def counts(self) -> Floats:
        counts: Floats = self.ngrams.counts()[0, TOTAL, THEIRS]
        return counts

    def prediction(self) -> int:
        """Return the commonest choice after the last four, or the first of a tie."""
        return self.ngrams.most_common(0)


def _before_each_round(scene: SpectatorView, seat: int) -> Iterator[FiveGrams]:
    model = FiveGrams(scene.game)
    for theirs, mine in rounds_of(scene.game, scene.history, seat):
        yield model
        model.ngrams.observe(theirs, mine)


class _ClassicBot(HabitReportingBot):
    games = ("rps", "oracle")
    _model: FiveGrams | None = None

    def _oracles_throw(self, turn: DuelTurn, oracle_seat: int) -> int:
        self._model = self._model or FiveGrams(turn.game)
        self._model.catch_up(turn, 1 - oracle_seat)
        return best_reply(turn.game, oracle_seat, self._model.prediction())


class AaronsonBot(_ClassicBot):
    def choose(self, turn: DuelTurn) -> Throw:
        return throw(turn.game, self._oracles_throw(turn, turn.seat))

    @classmethod
    def forecasts(cls, scene: SpectatorView) -> list[JsonValue]:
        """Return add-one smoothed counts, with a half more on its prediction to settle ties."""
        forecasts = []
        for model in _before_each_round(scene, 0):
            weights = model.counts() + 1
            weights[model.prediction()] += 0.5
            forecasts.append(as_forecast(scene.game, weights / weights.sum()))
        return forecasts


class MirrorBot(_ClassicBot):
    def choose(self, turn: DuelTurn) -> Throw:
        expected = self._oracles_throw(turn, 1 - turn.seat)
        return throw(turn.game, best_reply(turn.game, turn.seat, expected))

    @classmethod
    def forecasts(cls, scene: SpectatorView) -> list[JsonValue]:
        """Return forecasts that are certain that seat 0 plays as the oracle does."""
        one_hot = np.eye(len(CHOICES[scene.game]))
        return [
            as_forecast(scene.game, one_hot[best_reply(scene.game, 0, model.prediction())])
            for model in _before_each_round(scene, 1)
        ]
