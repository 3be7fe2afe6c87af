"""One learner's seat at a table of bots, as a Gymnasium environment."""

import inspect
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playhall_bots.arena.game import LocalGame
from playhall_bots.catalogue import Entrant, entrant_of, load_bot
from playhall_bots.common.env import MOST_DEALS, GameEnv, rewards_of
from playhall_bots.envs.any_game import make
from playhall_bots.kit.bot import Bot, make_bot
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire
from playhall_protocol.errors import PlayhallError, quoted

Opponent = str | type[Bot]
Observation = NDArray[np.float32]
Info = dict[str, Any]


def single(
    game: str,
    opponents: Sequence[Opponent] | Opponent,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> "SingleEnv":
    """Return an installed game as a Gymnasium environment, in which bots play the other seats.

    Each opponent takes one seat. It is a `Bot` class, or a name that `playhall arena` takes.
    """
    listed = opponents if isinstance(opponents, list | tuple) else [opponents]
    entrants = [_entrant(opponent) for opponent in listed]
    table = make(game, len(entrants) + 1, rules, render_mode)
    for entrant in entrants:
        if objection := entrant.offer.objection(game, table.seats, table.rules.model_dump()):
            raise PlayhallError(objection)
    return SingleEnv(table, [entrant.bot_class for entrant in entrants])


def _entrant(opponent: object) -> Entrant:
    if isinstance(opponent, str):
        return load_bot(opponent)
    if inspect.isclass(opponent) and issubclass(opponent, Bot):
        return entrant_of(opponent)
    raise PlayhallError(f"an opponent is a kind or a subclass of Bot, not {quoted(opponent, 80)}")


class _Learner(Bot):
    """Holds the learner's seat, and says nothing. Its moves come through `step`."""

    def choose(self, turn: AnyTurn) -> Wire:
        raise NotImplementedError


class SingleEnv(gymnasium.Env[Observation, Any]):
    """Its actions and observations are those of `table`, which `make` gives for the same game."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, table: GameEnv, opponents: Sequence[type[Bot]]) -> None:
        self.table = table
        self.moves, self.encode, self.decode = table.moves, table.encode, table.decode
        self.render_mode = table.render_mode
        self.action_space = table.action_space("seat_0")
        self.observation_space = table.observation_space("seat_0")["observation"]
        self._classes: list[type[Bot]] = [_Learner, *opponents]
        self._game: LocalGame | None = None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal, with everyone in a random seat, and play up to the learner's first move.

        A game that ends before then is dealt again. A seed fixes this game and those after it.
        """
        super().reset(seed=seed)
        self._game = None
        for _ in range(MOST_DEALS):
            entropy = self.np_random.bytes(32)
            self._global_state = random.Random(entropy + b"global").getstate()
            with self._own_global_random():
                game = self._deal(random.Random(entropy))
                game.play_on(until=self._seat)
            if game.referee.running:
                self._game = game
                return self._observe(), {"seat": self._seat}
        raise PlayhallError(f"in {MOST_DEALS} games in a row the learner had no move to make")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Move, and let the bots play up to the learner's next move or the end.

        A masked action is replaced by a random legal one, and `info["illegal"]` says so.
        """
        game = self._dealt()
        if not game.referee.running:
            raise PlayhallError("the game is over; call reset() for another")
        illegal = not self._mask[self.table.checked_action(action)]
        if illegal:
            action = self.np_random.choice(np.flatnonzero(self._mask))
        game.play(self._seat, self.decode(self._turn, action))
        with self._own_global_random():
            game.play_on(until=self._seat)
        engine, info = game.referee.engine, {"seat": self._seat, "illegal": illegal}
        if engine.result is None:
            return self._observe(), 0.0, False, False, info
        ending = {"reason": engine.result.reason, "is_success": self._seat in engine.result.winners}
        return self._observe(), rewards_of(engine)[self._seat], True, False, info | ending

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now."""
        self._dealt()
        return self._mask.astype(bool)

    def turn(self) -> AnyTurn:
        """Return what a `Bot` in the learner's seat would be told, with the talk that it heard."""
        return self._dealt().turn(self._seat)

    def render(self) -> Any:
        """Return the public table, as JSON."""
        return self.turn().table.model_dump_json() if self.render_mode else None

    @contextmanager
    def _own_global_random(self) -> Iterator[None]:
        """Seed a bot that ignores `turn.rng`, and leave the trainer's own random numbers alone."""
        trainers = random.getstate()
        random.setstate(self._global_state)
        try:
            yield
        finally:
            self._global_state = random.getstate()
            random.setstate(trainers)

    def _deal(self, rng: random.Random) -> LocalGame:
        seated = rng.sample(self._classes, len(self._classes))
        self._seat = seated.index(_Learner)
        bots = [make_bot(bot_class) for bot_class in seated]
        rngs = [random.Random(rng.randbytes(32)) for _ in seated]
        return LocalGame(self.table.game, self.table.rules, bots, rng.randbytes(32), rngs)

    def _dealt(self) -> LocalGame:
        if self._game is None:
            raise PlayhallError("no game has been dealt; call reset() first")
        return self._game

    def _observe(self) -> Observation:
        self._turn = self.turn()
        seen = self.encode(self._turn)
        self._mask = seen["action_mask"]
        return seen["observation"]
