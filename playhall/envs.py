"""PettingZoo environments for Whot! and Avalon. They need the `train` extra."""

from playhall.extras import needs_train_extra

try:
    from playhall_bots.games.avalon.env import AvalonEnv
    from playhall_bots.games.whot.env import WhotEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(needs_train_extra("playhall.envs", error.name)) from None

__all__ = ["AvalonEnv", "WhotEnv"]
