"""Scott Aaronson's 5-gram oracle, which is a yardstick and never tuned, and its mirror."""

from collections.abc import Iterator

import numpy as np
from pydantic import JsonValue

from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.duel.ngram.counts import THEIRS, TOTAL, Floats, Ngrams, Stream, Table
from playhall_bots.games.duel.ngram.rounds import as_forecast, best_reply, rounds_of, throw
from playhall_bots.games.duel.ngram.tells import TellingBot
from playhall_games.duel.models import CHOICES, DuelTurn, Throw

_FIVE_GRAMS = (Table(Stream.THEIRS, 4),)


class FiveGrams:
    """Follows one seat's choices."""

    def __init__(self, game: str) -> None:
        self.ngrams = Ngrams(_FIVE_GRAMS, len(CHOICES[game]))
        self._read = 0

    def catch_up(self, turn: DuelTurn, seat: int) -> None:
        for theirs, mine in rounds_of(turn.game, turn.history[self._read :], seat):
            self.ngrams.observe(theirs, mine)
        self._read = len(turn.history)

    def counts(self) -> Floats:
        counts: Floats = self.ngrams.counts()[0, TOTAL, THEIRS]
        return counts

    def prediction(self) -> int:
        """The commonest choice after the last four; the first of them in a tie."""
        return self.ngrams.leader(0)


def _before_each_round(scene: SpectatorView, seat: int) -> Iterator[FiveGrams]:
    model = FiveGrams(scene.game)
    for theirs, mine in rounds_of(scene.game, scene.history, seat):
        yield model
        model.ngrams.observe(theirs, mine)


class _ClassicBot(TellingBot):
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
        """Its counts with one added to each, and a half more to its prediction to settle ties."""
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
        """It is certain that seat 0 is the oracle."""
        certain = np.eye(len(CHOICES[scene.game]))
        return [
            as_forecast(scene.game, certain[best_reply(scene.game, 0, model.prediction())])
            for model in _before_each_round(scene, 1)
        ]
