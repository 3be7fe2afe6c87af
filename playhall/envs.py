"""PettingZoo environments for Whot! and Avalon. They need the `train` extra."""

try:
    from playhall_bots.games.avalon.env import AvalonEnv
    from playhall_bots.games.whot.env import WhotEnv
except ModuleNotFoundError as error:
    advice = "install Playhall with its train extra: pip install '.[train]'"
    raise ModuleNotFoundError(f"playhall.envs needs {error.name}; {advice}") from None

__all__ = ["AvalonEnv", "WhotEnv"]
