"""The base class of the environments: an engine behind PettingZoo's turn-based (AEC) interface."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from playhall_engine.engine import AnyEngine, group_by_side
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import Wire, without_numpy
from playhall_protocol.codec import plain
from playhall_protocol.errors import PlayhallError, Refused, quoted
from playhall_protocol.free_text import blanked, free_text_of
from playhall_protocol.offers import unordered

MOST_DEALS = 1_000  # in a row that are over before anyone who learns has a move
LIST_THE_MOVES = (
    "Bound the move's fields, as with Literal, Seat, Field(ge=..., le=...) or max_length, or list "
    "the moves with Game(all_moves=lambda seats, rules: [...])."
)


class GameEnv(AECEnv, ABC):  # type: ignore[misc]
    """One table of a game. Its agents are `seat_0` and so on, and `moves[action]` is a move."""

    game: str
    # Every number in an observation is within these.
    lowest: float = 0
    highest: float

    def __init__(
        self, seats: int, rules: Mapping[str, object] | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise PlayhallError(f"render_mode is 'ansi' or None, not {quoted(render_mode)}")
        self.metadata = {"name": f"playhall_{self.game}_v0", "render_modes": ["ansi"]}
        self.render_mode = render_mode
        self.seats = seats
        self.rules = find_game(self.game).parse_rules(seats, rules)
        self.moves = self._all_moves()  # by action
        self._actions = {action_key(move): action for action, move in enumerate(self.moves)}
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]
        self._deals = random.Random()
        self.reset()

        self._size = len(self._vector(self.turn("seat_0")))
        actions = len(self.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(self.lowest, self.highest, (self._size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.agents
        }

    @abstractmethod
    def _all_moves(self) -> Sequence[Wire]:
        """Return every move that could be legal at this table."""

    @abstractmethod
    def _encode(self, turn: AnyTurn) -> Iterable[ArrayLike]:
        """Return the parts of an observation, from what the seat knows."""

    def _next_seat(self, waiting: Sequence[int]) -> int:
        """Pick who is asked first among the seats that may move, since being first may count."""
        return self._order.choice(list(waiting))

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An index into `moves`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        """A dict of the `observation` vector and the `action_mask`."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deal a new game. A seed fixes this deal and those after it.

        `options` may hold a `deal`: a fixed opening, as in a record.
        """
        game, given = find_game(self.game), options or {}
        # PettingZoo's own tests pass a meaningless option, so only likely mistakes are refused.
        fields = {*game.rules.model_fields, *getattr(game.deal, "model_fields", ())}
        if misplaced := sorted({"seats", "rules", *fields}.intersection(given)):
            raise PlayhallError(f"reset takes options={{'deal': {{...}}}}, and not {misplaced[0]}")
        if seed is not None:
            self._deals.seed(int(seed))
        opening = without_numpy(given.get("deal"))
        for _ in range(MOST_DEALS):
            deal = self._deals.randbytes(32)
            self._engine = game.start(self.seats, self.rules, deal, opening)
            if self._engine.result is None:
                break
        else:
            raise PlayhallError(f"{MOST_DEALS} games in a row were over as they were dealt")
        self._order = random.Random(deal + b"order")
        self._rngs = [random.Random(self._deals.randbytes(32)) for _ in range(self.seats)]
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._next_seat(self._engine.to_move())]

    def turn(self, agent: str) -> AnyTurn:
        """Return what a `Bot` in this seat would be told."""
        seat = self._seat(agent)
        return turn_at(self._engine, seat, self._rngs[seat])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return what this seat knows, as numbers, with a mask of its legal actions."""
        return self.encode(self.turn(agent))

    def encode(self, turn: AnyTurn) -> dict[str, NDArray[Any]]:
        """Return the observation of a `Turn`, so that a policy trained here can play as a `Bot`."""
        self._check_table(turn)
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._action_of(move) for move in turn.moves]] = 1
        if len(vector := self._vector(turn)) != self._size:
            raise PlayhallError(
                f"the observation of {self.game} had {self._size} numbers, and now has "
                f"{len(vector)}; it must have as many at every turn"
            )
        return {"observation": vector, "action_mask": mask}

    def decode(self, turn: AnyTurn, action: Any) -> Wire:
        """Return the move that an action stands for. A typed field gets the turn's example text."""
        self._check_table(turn)
        move = self.moves[self.checked_action(action)]
        return _with_example_text(move, turn.moves)

    def checked_action(self, action: Any) -> int:
        """Return an action as a plain integer. Anything that is no action raises `Refused`."""
        if action is None or not self.action_spaces["seat_0"].contains(action):
            allowed = f"an integer from 0 to {len(self.moves) - 1}"
            raise Refused("illegal_move", f"an action is {allowed}, not {quoted(action)}")
        return int(action)

    def step(self, action: int | None) -> None:
        """Move for `agent_selection`. An illegal action raises `Refused` and changes nothing."""
        if not self.agents:
            raise PlayhallError("the game is over; call reset() for another")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        engine, seat = self._engine, self._seat(self.agent_selection)
        move = self.moves[self.checked_action(action)]
        engine.play(seat, _with_example_text(move, engine.moves(seat)))
        if engine.result is None:
            self.agent_selection = self.agents[self._next_seat(engine.to_move())]
            return
        for agent, reward in zip(self.agents, rewards_of(engine), strict=True):
            self.rewards[agent] = reward
            self.terminations[agent] = True
            self.infos[agent] = {"reason": engine.result.reason}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The public table, as JSON."""
        return self._engine.table().model_dump_json() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this beside `render`."""

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            last = self.possible_agents[-1]
            raise PlayhallError(f"there is no agent {quoted(agent)}; they are seat_0 to {last}")
        return self.possible_agents.index(agent)

    def _vector(self, turn: AnyTurn) -> NDArray[np.float32]:
        return np.concatenate([np.ravel(part) for part in self._encode(turn)], dtype=np.float32)

    def _action_of(self, move: Wire) -> int:
        if (action := self._actions.get(key := action_key(move))) is None:
            raise PlayhallError(f"{self.game} has no action for the move {key}. {LIST_THE_MOVES}")
        return action

    def _check_table(self, turn: AnyTurn) -> None:
        """Refuse a turn from another kind of table, where the numbers would mean something else."""

        def refuse(own: object, other: object) -> NoReturn:
            raise PlayhallError(f"this environment is for {own}, but that turn is from {other}")

        if turn.game != self.game:
            refuse(self.game, turn.game)
        if turn.seats != self.seats:
            refuse(f"{self.seats} seats", f"a table of {turn.seats}")
        if turn.rules is not self.rules and turn.rules != self.rules:
            theirs = plain(turn.rules)
            for option, value in plain(self.rules).items():
                if unordered(value) != unordered(theirs[option]):
                    refuse(f"{option}={value!r}", f"a table with {option}={theirs[option]!r}")


def action_key(move: Wire) -> str:
    """Return what tells a move's action from the others. Typed text is no part of it."""
    return blanked(move).model_dump_json()


def _with_example_text(move: Wire, legal: Sequence[Wire]) -> Wire:
    """Return the legal move that differs from this one only in its typed text, if there is one."""
    if not free_text_of(type(move)):
        return move
    key = action_key(move)
    return next((listed for listed in legal if action_key(listed) == key), move)


def rewards_of(engine: AnyEngine) -> list[float]:
    """Return a finished game's scores, or else 1 for a win, which sides that tie split."""
    result = engine.result
    assert result is not None
    if result.scores is not None:
        return [float(score) for score in result.scores]
    shares = len(group_by_side(result.winners, engine.sides()))
    return [1 / shares if seat in result.winners else 0.0 for seat in range(engine.seats)]


def multi_hot(chosen: Iterable[object], among: Iterable[object]) -> list[int]:
    """Count how often each of `among` is chosen: one-hot for one choice, and zeros for none."""
    chosen = list(chosen)
    return [chosen.count(item) for item in among]
