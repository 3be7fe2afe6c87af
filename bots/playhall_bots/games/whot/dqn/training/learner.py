"""Double Q-learning with λ-returns. A round plays some moves, then learns from the buffer."""

import copy
import random
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from playhall_bots.games.whot.dqn.cards import DRAW_ACTION
from playhall_bots.games.whot.dqn.network import widened
from playhall_bots.games.whot.dqn.training import league
from playhall_bots.games.whot.dqn.training.baselines import Streak, any_action, random_action
from playhall_bots.games.whot.dqn.training.batches import rows_with
from playhall_bots.games.whot.dqn.training.games import Games
from playhall_bots.games.whot.dqn.training.graphs import Graphed
from playhall_bots.games.whot.dqn.training.league import Player
from playhall_bots.games.whot.dqn.training.model import Model
from playhall_bots.games.whot.dqn.training.replay_buffer import ReplayBuffer, Step
from playhall_bots.games.whot.dqn.training.settings import Settings
from playhall_bots.games.whot.dqn.training.tables import Table
from playhall_protocol.errors import PlayhallError

ROUNDS_WITH_ONE_RIVAL = 4
EARLIER_VERSIONS = 8


class Learner:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self.settings = settings
        self.rounds = 0
        self._rng = random.Random(settings.seed)
        torch.manual_seed(settings.seed)

        self.online_network = Model(settings.width).to(device)
        self._league = [_read_weights(path, settings.width) for path in settings.league]
        if settings.start:
            self._league.append(_read_weights(settings.start, settings.width))
            self.online_network.load_state_dict(self._league[-1])
        self.target_network = copy.deepcopy(self.online_network)  # a slow average; it is saved
        self._earlier: list[dict[str, Tensor]] = []
        if settings.against:
            self.rival = Model.load(Path(settings.against)).to(device)
            tables = [Table(2, league.first_rules(settings.presets))] * settings.tables
            self._opponents = torch.full((settings.tables,), Player.RIVAL)
        else:
            self.rival = copy.deepcopy(self.online_network)
            tables = league.varied_tables(settings.tables, self._rng, settings.presets)
            self._opponents = league.mixed_opponents(settings.tables)
        self._rival_games = int((self._opponents == Player.RIVAL).sum())
        self._games = Games(tables, device)
        self._streak = Streak(self._games)
        self._replay_buffer = ReplayBuffer(settings.tables, device)

        # What changes between rounds is held in tensors, where a recorded graph can see it.
        self._players = league.seating(self._opponents, self._games.tables.seats)  # [game, seat]
        self._epsilon = torch.zeros((), device=device)
        self._learning_rate = torch.zeros((), device=device)
        self._picks = torch.zeros(settings.batch, dtype=torch.long, device=device)
        self._optimizer = torch.optim.Adam(
            self.online_network.parameters(),
            self._learning_rate,
            fused=True,
            capturable=device.type == "cuda",
        )
        self._play = Graphed(self._play_one_move, device)
        self._look_back = Graphed(lambda: self._replay_buffer.look_back(settings.trace), device)
        self._update = Graphed(self._learn_one_batch, device)

    def play_round(self) -> None:
        self._follow_schedule()
        for _ in range(self.settings.steps):
            self._play()
        self._look_back()
        usable = self._replay_buffer.usable.flatten().nonzero()[:, 0]
        if len(usable):
            shape = (self.settings.updates, self.settings.batch)
            for picks in usable[torch.randint(len(usable), shape, device=usable.device)]:
                self._picks.copy_(picks)
                self._update()
        self.rounds += 1

    @torch.inference_mode()
    def _play_one_move(self) -> None:
        games = self._games
        view, features = games.observe()
        seat = games.turn.clone()
        player = self._players[games.index, seat]

        # Double Q: one network picks the best move, and the other says what it is worth.
        learner = player == Player.LEARNER
        rows = rows_with(learner)
        best, value = torch.zeros_like(seat), torch.zeros_like(view.market)
        best[rows] = self.online_network(features[rows]).argmax(1)
        value[rows] = (
            self.target_network(features[rows]).gather(1, best[rows, None])[:, 0].sigmoid()
        )
        explores = torch.rand_like(value) < self._epsilon
        action = torch.where(explores, any_action(view.legal), best)

        if not self.settings.against:
            action = torch.where(player == Player.STREAK, self._streak.action(view), action)
            action = torch.where(player == Player.RANDOM, random_action(view.legal), action)
        rows = slice(self._rival_games)
        rivals = player[rows] == Player.RIVAL
        action[rows] = self.rival.best_actions(features[rows], rivals, action[rows])

        dawdles = (action == DRAW_ACTION) & (view.legal.sum(1) > 1)
        kept = 1 - self.settings.hurry * dawdles
        ended, wins = games.step(action)
        self._replay_buffer.add(
            Step(features, seat, action, learner, action == best, value, kept, ended, wins)
        )

    def _learn_one_batch(self) -> None:
        features, action, returns = self._replay_buffer.batch(self._picks)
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
        self._learning_rate.fill_(_between(*settings.learning_rate, progress))
        self._epsilon.fill_(_between(*settings.epsilon, progress))
        if settings.against or self.rounds % ROUNDS_WITH_ONE_RIVAL:
            return
        opponents = self._opponents
        pools = [pool for pool in (self._league, self._earlier) if pool]
        if progress < settings.baselines_only or not pools:
            opponents = league.baselines_instead(opponents)
        else:
            self.rival.load_state_dict(self._rng.choice(self._rng.choice(pools)))
        self._players.copy_(league.seating(opponents, self._games.tables.seats))

    def keep_version(self) -> None:
        """Add today's network to the earlier versions that it plays against."""
        self._earlier = [*self._earlier, copy.deepcopy(self.target_network.state_dict())]
        del self._earlier[:-EARLIER_VERSIONS]

    def state(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "online": self.online_network.state_dict(),
            "target": self.target_network.state_dict(),
            "earlier": self._earlier,
            "moments": self._optimizer.state_dict()["state"],
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Games in progress are not kept, so it goes on with deals that it has not seen."""
        self.rounds = state["rounds"]
        for tensors in (state["online"], state["target"], *state["earlier"]):
            _widen(tensors, "first.weight")
        if 0 in state["moments"]:  # those of the first layer's weights
            _widen(state["moments"][0], "exp_avg", "exp_avg_sq")
        self.online_network.load_state_dict(state["online"])
        self.target_network.load_state_dict(state["target"])
        self._earlier = state["earlier"]
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state["moments"]})
        self._optimizer.param_groups[0]["lr"] = self._learning_rate  # loading made it a copy
        if not self.settings.against:
            self.rival.load_state_dict(state["target"])
        self._rng.seed(f"{self.settings.seed}/{self.rounds}")
        torch.manual_seed(self._rng.getrandbits(63))
        self._games.deal(torch.ones_like(self._games.index, dtype=torch.bool))


def _read_weights(path: str, width: int) -> dict[str, Tensor]:
    model = Model.load(Path(path))
    if model.width != width:
        raise PlayhallError(f"{path} has width {model.width}, but this run has width {width}")
    return model.state_dict()


def _widen(tensors: dict[str, Tensor], *names: str) -> None:
    for name in names:
        tensors[name] = torch.tensor(widened(tensors[name].numpy()))


def _between(start: float, end: float, progress: float) -> float:
    return start + (end - start) * progress
