"""The base class of the environments: an engine behind PettingZoo's turn-based (AEC) interface."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from playhall_engine.engine import group_by_side
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import Wire, without_numpy
from playhall_protocol.errors import PlayhallError, Refused, quoted


class GameEnv(AECEnv, ABC):  # type: ignore[misc]
    """One table of a game. Its agents are `seat_0` and so on, and `moves[action]` is a move."""

    game: ClassVar[str]
    highest: ClassVar[int]  # no number in an observation is above this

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
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]
        self._deals = random.Random()
        self.reset()

        size, actions = len(self.observe("seat_0")["observation"]), len(self.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self.highest, (size,), np.float32),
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

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An index into `moves`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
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
        self._engine = game.start(self.seats, self.rules, self._deals.randbytes(32), opening)
        self._rngs = [random.Random(self._deals.randbytes(32)) for _ in range(self.seats)]
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._engine.to_move()[0]]

    def turn(self, agent: str) -> AnyTurn:
        """Return what a `Bot` in this seat would be told."""
        seat = self._seat(agent)
        return turn_at(self._engine, seat, self._rngs[seat])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return what this seat knows, as numbers, with a mask of its legal actions."""
        return self.encode(self.turn(agent))

    def encode(self, turn: AnyTurn) -> dict[str, NDArray[Any]]:
        """Return the observation of a `Turn`, so that a policy trained here can play as a `Bot`."""
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._actions[move] for move in turn.moves]] = 1
        parts = [np.ravel(part) for part in self._encode(turn)]
        return {"observation": np.concatenate(parts, dtype=np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Move for `agent_selection`. An illegal action raises `Refused` and changes nothing.

        At the end each member of a winning side is rewarded with 1, and a tie is split.
        """
        if not self.agents:
            raise PlayhallError("the game is over; call reset() for another")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        engine = self._engine
        engine.play(self._seat(self.agent_selection), self._move(action))
        if engine.result is None:
            self.agent_selection = self.agents[engine.to_move()[0]]
            return
        winners = engine.result.winners
        shares = len(group_by_side(winners, engine.sides()))
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 1 / shares if seat in winners else 0.0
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

    def _move(self, action: int | None) -> Wire:
        if action is None or not self.action_spaces[self.agent_selection].contains(action):
            allowed = f"an integer from 0 to {len(self.moves) - 1}"
            raise Refused("illegal_move", f"an action is {allowed}, not {quoted(action)}")
        return self.moves[int(action)]


def multi_hot(chosen: Iterable[object], among: Iterable[object]) -> list[int]:
    """Count how often each of `among` is chosen: one-hot for one choice, and zeros for none."""
    chosen = list(chosen)
    return [chosen.count(item) for item in among]
