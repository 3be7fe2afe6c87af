"""The policy that train_ppo.py saved, as a bot: playhall arena whot ppo_bot.py streak"""

from sb3_contrib import MaskablePPO

from playhall import Bot
from playhall.envs import make

env, model = make("whot", 2), MaskablePPO.load("whot_ppo")


class Trained(Bot):
    games, only_seats, only_rules = ("whot",), 2, env.rules.model_dump()

    def choose(self, turn):
        seen, legal = env.encode(turn).values()
        action, _ = model.predict(seen, action_masks=legal, deterministic=True)
        return env.decode(turn, action)
