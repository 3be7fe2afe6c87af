"""The processor time of one solve at each table, and the memory of a process that plays them all.

OPENBLAS_NUM_THREADS=1 python benchmarks/deeprole_speed.py
"""

import time
from statistics import fmean

import numpy as np
import psutil

from playhall_bots.common.arrays import normalised
from playhall_bots.games.avalon.deeprole.files import find_networks
from playhall_bots.games.avalon.deeprole.planner import iterations_for, shared_plan
from playhall_bots.games.avalon.deeprole.stages import STAGES


def main() -> None:
    rng = np.random.default_rng(0)
    for name, network in find_networks().items():
        setup, seconds = network.setup, []
        for stage in STAGES:
            belief = normalised(rng.exponential(size=len(setup.assignments)))
            started = time.process_time()
            shared_plan(setup, network, stage, belief)
            seconds.append(time.process_time() - started)
        print(
            f"{name}: {iterations_for(setup)} iterations, "
            f"{fmean(seconds):.3f} s on average and {max(seconds):.3f} s at the slowest stage"
        )
    print(f"{psutil.Process().memory_info().rss / 1e6:.0f} MB resident")


if __name__ == "__main__":
    main()
