"""The `ngram` bot, in all three of its games."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from pydantic import JsonValue

from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.duel.ngram.counts import Floats
from playhall_bots.games.duel.ngram.duellist import Duellist
from playhall_bots.games.duel.ngram.mixer import Mixer
from playhall_bots.games.duel.ngram.prior import DuelPrior, Prior, load_prior, shipped_prior
from playhall_bots.games.duel.ngram.rounds import as_forecast, rounds_of, throw
from playhall_bots.games.duel.ngram.tells import TellingBot
from playhall_bots.games.whot.ngram.player import choose_move
from playhall_bots.games.whot.ngram.reader import TableReader
from playhall_engine.turn import AnyTurn
from playhall_games.duel.models import CHOICES, DuelTurn, Throw
from playhall_games.whot.models import WhotMove, WhotTurn
from playhall_protocol.offers import BotOffer


def forecast_rounds(rounds: Iterable[tuple[int, int]], prior: DuelPrior) -> list[Floats]:
    """The chances of the first player's choices before each round, from earlier rounds alone."""
    mixer, forecasts = Mixer(prior), []
    for theirs, mine in rounds:
        forecasts.append(mixer.chances)
        mixer.observe(theirs, mine)
    return forecasts


class NgramBot(TellingBot):
    games = ("whot", "rps", "oracle")
    own_prior: ClassVar[Prior | None] = None

    def __init__(self) -> None:
        self._duellist: Duellist | None = None
        self._reader: TableReader | None = None

    @classmethod
    def prior(cls) -> Prior:
        return cls.own_prior or shipped_prior()

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        cls.prior()
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type["NgramBot"]:
        return type(cls.__name__, (cls,), {"own_prior": load_prior(path)})

    @classmethod
    def forecasts(cls, scene: SpectatorView) -> list[JsonValue] | None:
        return cls.forecasts_for(scene, 0) if scene.game in CHOICES else None

    @classmethod
    def forecasts_for(cls, scene: SpectatorView, seat: int) -> list[JsonValue]:
        """One before each round of a duel, for the choice of `seat`."""
        rounds = rounds_of(scene.game, scene.history, seat)
        forecasts = forecast_rounds(rounds, cls.prior().duels[scene.game])
        return [as_forecast(scene.game, chances) for chances in forecasts]

    def choose(self, turn: AnyTurn) -> WhotMove | Throw:
        return self._play_whot(turn) if turn.game == "whot" else self._throw(turn)

    def _throw(self, turn: DuelTurn) -> Throw:
        if self._duellist is None:
            self._duellist = Duellist(turn.game, turn.seat, self.prior().duels[turn.game])
        unread = turn.history[self._duellist.rounds :]
        for theirs, mine in rounds_of(turn.game, unread, 1 - turn.seat):
            self._duellist.observe(theirs, mine)
        return throw(turn.game, self._duellist.choose(turn.rng))

    def _play_whot(self, turn: WhotTurn) -> WhotMove:
        if self._reader is None:
            self._reader = TableReader(turn.seats, turn.rules, self.prior().shifts.tolist())
        return choose_move(turn, self._reader, self.prior().judge)
