"""`deeprole`: CFR+ with deduction over value networks.

Before each proposal, it runs 30 to 100 iterations of CFR+ over that proposal's team, votes, cards
and shot. The strategy covers every information set, so solving uses no secret and all seats share
the result. At the leaves, a network estimates good's chance in each role assignment, from the
public belief and the score. This is how Merlin learns to hide: a vote that reveals him leads to a
leaf of low value. The solve ignores the Lady, but a good seat avoids one that she showed as evil.

The public belief is a spectator's posterior over the roles. `deduction` updates it after each move.

Each round of training collects beliefs by self-play. It then works backwards from the end of the
game, solving those beliefs and fitting the network to their values.
"""
