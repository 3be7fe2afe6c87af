"""`sleuth`: Bayesian deduction in Avalon, under a model of how people play.

It keeps the exact posterior over all role assignments. Three small networks give the likelihood of
each proposal, vote and fail count. Votes are modelled in turn by the chain rule, so that a table's
consensus does not count as five separate pieces of evidence. One move in a hundred is taken to be
random, so only a fail count rules an assignment out. In play, it averages this posterior with that
of a model in which nobody talks.

Each claim multiplies an assignment by the chance that the speaker would make it there. A report of
the Lady weighs much, and an opinion little. Repeats count once, and a flood of accusations weighs
as one. It speaks from the posterior that a servant in its seat would have, reports the Lady, and
never asks a question, so that bots cannot set each other off.

Moves follow piKL (see `strategy`), with a value that looks one quest ahead to a network fitted to
people's games. Merlin and the evil seats pay for moves that would reveal them, and fixed rules
prevent obvious blunders. `shot` corrects the search for Merlin at a table of bots. Its networks are
fitted to people's games and `sleuth`'s own, and never to `crowd`, `logic` or `deeprole`.

A weights file from an older release plays with the shipped networks for those that it lacks.
"""
