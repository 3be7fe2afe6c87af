"""PettingZoo environments over the real engines. `playhall.envs` is their public name."""
