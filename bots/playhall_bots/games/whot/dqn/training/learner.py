"""Double Q-learning with λ-returns. A round plays some moves, and then learns from the replay."""

import copy
import random
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from playhall_bots.games.whot.dqn.training import league
from playhall_bots.games.whot.dqn.training.baselines import Streak, any_action, random_action
from playhall_bots.games.whot.dqn.training.games import Games
from playhall_bots.games.whot.dqn.training.graphs import Graphed
from playhall_bots.games.whot.dqn.training.league import Player
from playhall_bots.games.whot.dqn.training.model import Model
from playhall_bots.games.whot.dqn.training.replay import Replay, Step
from playhall_bots.games.whot.dqn.training.settings import Settings
from playhall_bots.games.whot.dqn.training.tables import Table
from playhall_games.whot.models import WhotRules

ROUNDS_WITH_ONE_RIVAL = 8
EARLIER_VERSIONS = 8


class Learner:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self.settings = settings
        self.rounds = 0
        self._rng = random.Random(settings.seed)
        torch.manual_seed(settings.seed)

        self.online = Model(settings.width).to(device)
        self.target = copy.deepcopy(self.online)  # a slow average, and the one that is saved
        self._earlier: list[dict[str, Tensor]] = []
        if settings.against:
            self.rival = Model.load(Path(settings.against)).to(device)
            tables = [Table(2, WhotRules())] * settings.tables
            self._opponents = torch.full((settings.tables,), Player.RIVAL)
        else:
            self.rival = copy.deepcopy(self.online)
            tables = league.varied_tables(settings.tables, self._rng)
            self._opponents = league.mixed_opponents(settings.tables)
        self._rival_games = int((self._opponents == Player.RIVAL).sum())
        self._games = Games(tables, device)
        self._streak = Streak(self._games)
        self._replay = Replay(settings.tables, device)

        # What changes between rounds is held in tensors, where a recorded graph can see it.
        self._players = league.seating(self._opponents, self._games.tables.seats)  # [game, seat]
        self._exploration = torch.zeros((), device=device)
        self._learning_rate = torch.zeros((), device=device)
        self._picks = torch.zeros(settings.batch, dtype=torch.long, device=device)
        self._optimizer = torch.optim.Adam(
            self.online.parameters(),
            self._learning_rate,
            fused=True,
            capturable=device.type == "cuda",
        )
        self._play = Graphed(self._play_one_move, device)
        self._look_back = Graphed(lambda: self._replay.look_back(settings.trace), device)
        self._update = Graphed(self._learn_one_batch, device)

    def play_round(self) -> None:
        self._follow_schedule()
        for _ in range(self.settings.steps):
            self._play()
        self._look_back()
        usable = self._replay.usable.flatten().nonzero()[:, 0]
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
        best = self.online(features).argmax(1)
        value = self.target(features)[games.index, best].sigmoid()
        explores = torch.rand_like(value) < self._exploration
        action = torch.where(explores, any_action(view.legal), best)

        if not self.settings.against:
            action = torch.where(player == Player.STREAK, self._streak.action(view), action)
            action = torch.where(player == Player.RANDOM, random_action(view.legal), action)
        rows = slice(self._rival_games)
        rivals_action = self.rival(features[rows]).argmax(1)
        action[rows] = torch.where(player[rows] == Player.RIVAL, rivals_action, action[rows])

        ended, wins = games.step(action)
        learner = player == Player.LEARNER
        self._replay.add(Step(features, seat, action, learner, action == best, value, ended, wins))

    def _learn_one_batch(self) -> None:
        features, action, returns = self._replay.batch(self._picks)
        logits = self.online(features).gather(1, action[:, None])[:, 0]
        # The only reward is the result, so Q is a probability and cross-entropy fits it.
        loss = binary_cross_entropy_with_logits(logits, returns)
        self._optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._optimizer.step()
        with torch.no_grad():
            for slow, fast in zip(self.target.parameters(), self.online.parameters(), strict=True):
                slow.lerp_(fast, self.settings.target_pull)

    def _follow_schedule(self) -> None:
        settings = self.settings
        progress = self.rounds / settings.rounds
        self._learning_rate.fill_(_between(*settings.learning_rate, progress))
        self._exploration.fill_(_between(*settings.exploration, progress))
        if settings.against or self.rounds % ROUNDS_WITH_ONE_RIVAL:
            return
        opponents = self._opponents
        if progress < settings.baselines_only or not self._earlier:
            opponents = league.baselines_instead(opponents)
        else:
            self.rival.load_state_dict(self._rng.choice(self._earlier))
        self._players.copy_(league.seating(opponents, self._games.tables.seats))

    def keep_version(self) -> None:
        """Add today's network to the earlier versions that it plays against."""
        self._earlier = [*self._earlier, copy.deepcopy(self.target.state_dict())]
        del self._earlier[:-EARLIER_VERSIONS]

    def state(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "online": self.online.state_dict(),
            "target": self.target.state_dict(),
            "earlier": self._earlier,
            "moments": self._optimizer.state_dict()["state"],
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Games in progress are not kept, so it goes on with deals that it has not seen."""
        self.rounds = state["rounds"]
        self.online.load_state_dict(state["online"])
        self.target.load_state_dict(state["target"])
        self._earlier = state["earlier"]
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state["moments"]})
        self._optimizer.param_groups[0]["lr"] = self._learning_rate  # loading made it a copy
        if not self.settings.against:
            self.rival.load_state_dict(state["target"])
        self._rng.seed(f"{self.settings.seed}/{self.rounds}")
        torch.manual_seed(self._rng.getrandbits(63))
        self._games.deal(torch.ones_like(self._games.index, dtype=torch.bool))


def _between(start: float, end: float, progress: float) -> float:
    return start + (end - start) * progress
