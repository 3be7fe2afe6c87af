"""The hyperparameters of a training run. Checkpoints store them under these names."""

from dataclasses import dataclass, replace

# Those that the command sets. A run carries on only if they are unchanged.
FLAGS = ("seed", "moves", "tables", "width", "against", "start", "presets", "league", "hurry")


@dataclass(frozen=True)
class DqnSettings:
    seed: int
    moves: int  # by all seats, over the whole run
    tables: int  # games stepped together
    width: int
    against: str | None = None  # weights to train against alone, at two seats
    start: str | None = None  # weights to start from
    presets: tuple[str, ...] = ()  # to train at; by default all
    league: tuple[str, ...] = ()  # weights to meet beside its past selves, such as exploiters
    hurry: float = 0.0  # the share of its chance that it pays for holding back a playable card

    # The least `hurry` where the market never ends. Without it, it draws on to build a long run.
    race_hurry: float = 0.015
    steps: int = 16  # moves at each table in a round
    reuse: float = 0.75  # decisions learned from, for each move made
    trace: float = 0.7  # the λ of the returns
    learning_rate: tuple[float, float] = (1e-3, 1e-5)  # at the start and at the end
    epsilon: tuple[float, float] = (0.1, 0.01)  # the share of moves made at random
    target_pull: float = 0.01  # τ: how far the target network moves at each update
    baselines_only: float = 0.2  # the share of the run before self-play begins
    evaluations: int = 25

    def for_fine_tuning(self) -> "DqnSettings":
        """Return settings with smaller steps, so that a trained network does not forget."""
        return replace(
            self,
            reuse=0.6,
            learning_rate=(1e-4, 1e-5),
            epsilon=(0.06, 0.04),
            target_pull=0.004,
            baselines_only=0,
        )

    @property
    def rounds(self) -> int:
        return max(1, round(self.moves / (self.steps * self.tables)))

    @property
    def batch(self) -> int:
        return max(512, self.tables // 4)

    @property
    def updates(self) -> int:
        """The number of gradient steps in a round."""
        return max(1, round(self.reuse * self.steps * self.tables / self.batch))
