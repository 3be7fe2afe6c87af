"""`oga`: the Whot! Q-network with a determinized Monte Carlo search at play time.

When other moves are within four points of the network's best, it tries up to four moves in the same
sampled games. It starts from `turn.sample()`, and swaps hidden cards by the Metropolis rule until
they fit each seat's trips to market. In a rollout, the network plays for `oga` and for seats that
have held cards back, and `streak` plays for the rest. A rollout's value is the network's, three of
`oga`'s choices later. With under a second on the clock, it plays the network's move.
"""
