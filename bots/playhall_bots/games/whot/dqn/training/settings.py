"""Everything that decides a training run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    seed: int
    moves: int  # by all seats, over the whole run
    tables: int  # games stepped together
    width: int
    against: str | None = None  # weights to train against alone, at two seats and default rules

    steps: int = 16  # moves at each table in a round
    reuse: float = 0.75  # decisions learned from, for each move made
    trace: float = 0.7  # the λ of the returns
    learning_rate: tuple[float, float] = (1e-3, 1e-5)  # at the start and at the end
    exploration: tuple[float, float] = (0.1, 0.01)
    target_pull: float = 0.01  # how far the target network follows, at each update
    baselines_only: float = 0.2  # the share of the run before self-play begins
    evaluations: int = 25

    @property
    def rounds(self) -> int:
        return max(1, round(self.moves / (self.steps * self.tables)))

    @property
    def batch(self) -> int:
        return max(512, self.tables // 4)

    @property
    def updates(self) -> int:
        """In a round."""
        return max(1, round(self.reuse * self.steps * self.tables / self.batch))
