"""Double Q-learning with λ-returns. A round plays some moves, then learns from the buffer."""

import copy
import random
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from playhall_bots.games.whot.dqn.cards import DRAW_ACTION
from playhall_bots.games.whot.dqn.encoder import UNLIMITED
from playhall_bots.games.whot.dqn.network import widened
from playhall_bots.games.whot.dqn.training import league
from playhall_bots.games.whot.dqn.training.baselines import BatchedStreak, any_action, random_action
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_bots.games.whot.dqn.training.batched_whot import BatchedWhot
from playhall_bots.games.whot.dqn.training.cuda_graph import CudaGraphStep
from playhall_bots.games.whot.dqn.training.league import SeatPolicy
from playhall_bots.games.whot.dqn.training.replay_buffer import ReplayBuffer, Transition
from playhall_bots.games.whot.dqn.training.settings import DqnSettings
from playhall_bots.games.whot.dqn.training.tensor_ops import rows_with
from playhall_bots.games.whot.dqn.training.torch_network import TorchQNetwork
from playhall_protocol.errors import PlayhallError

ROUNDS_PER_RIVAL = 4
MAX_SNAPSHOTS = 8


class DqnLearner:
    def __init__(self, settings: DqnSettings, device: torch.device) -> None:
        self.settings = settings
        self.rounds = 0
        self._rng = random.Random(settings.seed)
        torch.manual_seed(settings.seed)

        self.online_network = TorchQNetwork(settings.width).to(device)
        self._league = [_read_weights(path, settings.width) for path in settings.league]
        if settings.start:
            self._league.append(_read_weights(settings.start, settings.width))
            self.online_network.load_state_dict(self._league[-1])
        self.target_network = copy.deepcopy(self.online_network)  # a slow average; it is saved
        self._snapshots: list[dict[str, Tensor]] = []
        if settings.against:
            self.rival = TorchQNetwork.load(Path(settings.against)).to(device)
            tables = [WhotSetup(2, league.first_rules(settings.presets))] * settings.tables
            self._opponents = torch.full((settings.tables,), SeatPolicy.RIVAL)
        else:
            self.rival = copy.deepcopy(self.online_network)
            tables = league.varied_tables(settings.tables, self._rng, settings.presets)
            self._opponents = league.mixed_opponents(settings.tables)
        self._rival_games = int((self._opponents == SeatPolicy.RIVAL).sum())
        self._games = BatchedWhot(tables, device)
        endless = self._games.tables.reshuffles == UNLIMITED
        self._hurry = (endless * settings.race_hurry).clamp(min=settings.hurry)  # [game]
        self._streak = BatchedStreak(self._games)
        self._replay_buffer = ReplayBuffer(settings.tables, device)

        # What changes between rounds is held in tensors, where a recorded graph can see it.
        self._players = league.seating(self._opponents, self._games.tables.seats)  # [game, seat]
        self._epsilon = torch.zeros((), device=device)
        self._learning_rate = torch.zeros((), device=device)
        self._batch_indices = torch.zeros(settings.batch, dtype=torch.long, device=device)
        self._optimizer = torch.optim.Adam(
            self.online_network.parameters(),
            self._learning_rate,
            fused=True,
            capturable=device.type == "cuda",
        )
        self._play = CudaGraphStep(self._play_one_move, device)
        self._compute_returns = CudaGraphStep(
            lambda: self._replay_buffer.compute_returns(settings.trace), device
        )
        self._update = CudaGraphStep(self._learn_one_batch, device)

    def play_round(self) -> None:
        self._follow_schedule()
        for _ in range(self.settings.steps):
            self._play()
        self._compute_returns()
        usable = self._replay_buffer.usable.flatten().nonzero()[:, 0]
        if len(usable):
            shape = (self.settings.updates, self.settings.batch)
            for indices in usable[torch.randint(len(usable), shape, device=usable.device)]:
                self._batch_indices.copy_(indices)
                self._update()
        self.rounds += 1

    @torch.inference_mode()
    def _play_one_move(self) -> None:
        games = self._games
        obs, features = games.observe()
        seat = games.turn.clone()
        player = self._players[games.index, seat]

        # Double Q: one network picks the best move, and the other says what it is worth.
        learner = player == SeatPolicy.LEARNER
        rows = rows_with(learner)
        best, value = torch.zeros_like(seat), torch.zeros_like(obs.market)
        best[rows] = self.online_network(features[rows]).argmax(1)
        value[rows] = (
            self.target_network(features[rows]).gather(1, best[rows, None])[:, 0].sigmoid()
        )
        explores = torch.rand_like(value) < self._epsilon
        action = torch.where(explores, any_action(obs.legal), best)

        if not self.settings.against:
            action = torch.where(player == SeatPolicy.STREAK, self._streak.action(obs), action)
            action = torch.where(player == SeatPolicy.RANDOM, random_action(obs.legal), action)
        rows = slice(self._rival_games)
        rivals = player[rows] == SeatPolicy.RIVAL
        action[rows] = self.rival.best_actions(features[rows], rivals, action[rows])

        draws_by_choice = (action == DRAW_ACTION) & (obs.legal.sum(1) > 1)
        discount = 1 - self._hurry * draws_by_choice
        ended, wins = games.step(action)
        self._replay_buffer.add(
            Transition(
                features, seat, action, learner, action == best, value, discount, ended, wins
            )
        )

    def _learn_one_batch(self) -> None:
        features, action, returns = self._replay_buffer.batch(self._batch_indices)
        logits = self.online_network(features).gather(1, action[:, None])[:, 0]
        # The only reward is the result, so Q is a probability and cross-entropy fits it.
        loss = binary_cross_entropy_with_logits(logits, returns)
        self._optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._optimizer.step()
        with torch.no_grad():
            for slow, fast in zip(
                self.target_network.parameters(), self.online_network.parameters(), strict=True
            ):
                slow.lerp_(fast, self.settings.target_pull)

    def _follow_schedule(self) -> None:
        settings = self.settings
        progress = self.rounds / settings.rounds
        self._learning_rate.fill_(np.interp(progress, (0, 1), settings.learning_rate))
        self._epsilon.fill_(np.interp(progress, (0, 1), settings.epsilon))
        if settings.against or self.rounds % ROUNDS_PER_RIVAL:
            return
        opponents = self._opponents
        pools = [pool for pool in (self._league, self._snapshots) if pool]
        if progress < settings.baselines_only or not pools:
            opponents = league.baselines_instead(opponents)
        else:
            self.rival.load_state_dict(self._rng.choice(self._rng.choice(pools)))
        self._players.copy_(league.seating(opponents, self._games.tables.seats))

    def keep_snapshot(self) -> None:
        """Add the target network to the snapshots that the learner plays against."""
        self._snapshots = [*self._snapshots, copy.deepcopy(self.target_network.state_dict())]
        del self._snapshots[:-MAX_SNAPSHOTS]

    def state(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "online": self.online_network.state_dict(),
            "target": self.target_network.state_dict(),
            "earlier": self._snapshots,
            "moments": self._optimizer.state_dict()["state"],
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Load a saved `state`. Games in progress are not saved, so it goes on with new deals."""
        self.rounds = state["rounds"]
        for tensors in (state["online"], state["target"], *state["earlier"]):
            _widen(tensors, "first.weight")
        if 0 in state["moments"]:  # those of the first layer's weights
            _widen(state["moments"][0], "exp_avg", "exp_avg_sq")
        self.online_network.load_state_dict(state["online"])
        self.target_network.load_state_dict(state["target"])
        self._snapshots = state["earlier"]
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state["moments"]})
        self._optimizer.param_groups[0]["lr"] = self._learning_rate  # loading made it a copy
        if not self.settings.against:
            self.rival.load_state_dict(state["target"])
        self._rng.seed(f"{self.settings.seed}/{self.rounds}")
        torch.manual_seed(self._rng.getrandbits(63))
        self._games.deal(torch.ones_like(self._games.index, dtype=torch.bool))


def _read_weights(path: str, width: int) -> dict[str, Tensor]:
    model = TorchQNetwork.load(Path(path))
    if model.width != width:
        raise PlayhallError(f"{path} has width {model.width}, but this run has width {width}")
    return model.state_dict()


def _widen(tensors: dict[str, Tensor], *names: str) -> None:
    for name in names:
        tensors[name] = torch.tensor(widened(tensors[name].numpy()))
