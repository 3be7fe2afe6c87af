"""PettingZoo and Gymnasium environments for any installed game. They need the `envs` extra."""

from playhall_engine.install_advice import extra_advice

try:
    from playhall_bots.envs.any_game import make
    from playhall_bots.envs.single import single
    from playhall_bots.games.avalon.env import AvalonEnv
    from playhall_bots.games.whot.env import WhotEnv
except ModuleNotFoundError as error:
    missing = f"playhall.envs needs {error.name}, from the envs extra; {extra_advice('envs')}"
    raise ModuleNotFoundError(missing) from None

__all__ = ["AvalonEnv", "WhotEnv", "make", "single"]
