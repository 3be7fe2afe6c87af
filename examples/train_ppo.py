"""Train MaskablePPO on Whot! against `streak`: python train_ppo.py [STEPS]"""

import sys

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from playhall.envs import single

env = make_vec_env(lambda: single("whot", ["streak"]), n_envs=16)
settings = {"learning_rate": 1e-3, "n_steps": 256, "batch_size": 512, "n_epochs": 4}
model = MaskablePPO("MlpPolicy", env, seed=0, verbose=1, **settings)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 800_000)
model.save("whot_ppo")
