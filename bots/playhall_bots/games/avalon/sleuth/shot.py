"""Looking for Merlin, who may be a person or a bot.

The posterior takes every seat for a person, so a Merlin that avoids people's tells looks least like
him. The `finder` network corrects each seat's log odds, and is fitted to Merlins of both kinds.
The posterior is better among people, so `finder.bots` weighs the two by how bot-like the table is.
"""

import numpy as np

from playhall_bots.common.arrays import Floats, normalised, sigmoid
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.networks import run
from playhall_bots.games.avalon.people.public_history import PublicHistory
from playhall_bots.games.avalon.people.quest_features import seat_features
from playhall_bots.games.avalon.people.roles import IS_EVIL, ROLES, deals_of, view_from
from playhall_bots.games.avalon.sleuth.belief import belief_mixture
from playhall_games.avalon.models import Role

_OWN_FEATURES, _EVIDENCE_FEATURES = 30, 8  # the leading columns of `finder_inputs`
_CAST_FEATURES = 3  # left out, or the roles in play would stand in for the kind of player


def corrected(model: HumanModel, features: Floats, chances: Floats) -> Floats:
    """Return the chance that each seat is Merlin, from the posterior's `chances`: [seat]."""
    scores = run(model.tensors, "finder", features)[:, 0]
    among_bots = normalised(chances * np.exp(scores - scores.max()))
    bot_like = sigmoid(run(model.tensors, "finder.bots", table_features(features, chances)))
    return bot_like * among_bots + (1 - bot_like) * chances


def table_features(features: Floats, chances: Floats) -> Floats:
    """Sum up the features of the seats that may be Merlin: [feature]."""
    candidates = features[chances > 0]
    own, evidence = candidates[:, :_OWN_FEATURES], candidates[:, :_EVIDENCE_FEATURES]
    return np.hstack([own.mean(axis=0), evidence.min(axis=0), evidence.max(axis=0)])


def finder_inputs(
    model: HumanModel, public: PublicHistory, shooter: int, role: Role, sees: tuple[int, ...]
) -> tuple[Floats, Floats]:
    """Return the features [seat, feature], and the posterior from the moves alone [seat]."""
    deals = deals_of(public.cast)
    among = deals.with_role(shooter, role, sees)
    roles, views = deals.roles[:, among], deals.view_of[:, among]  # [seat, deal]
    as_merlin = roles == ROLES.index("merlin")
    as_other_good = ~as_merlin & ~IS_EVIL[roles]

    odds, evidence, as_good = np.zeros(len(among)), [], []
    for weight, belief in belief_mixture(model, public):
        own_odds = belief.without_own_moves(shooter, among)
        odds += weight * own_odds
        evidence.append(np.log(as_merlin @ normalised(own_odds) + 1e-3) / 2)
        for held in (as_merlin, as_other_good):  # how like a person in that role it has moved
            total = (belief.view_log_likelihood[views] * held).sum(axis=1)
            evidence.append(2 * total / held.sum(axis=1).clip(min=1) / len(public.rounds))
        as_good.append(evidence[-1] * len(public.rounds))
    talking, independent = as_good
    evidence.append(np.tanh((talking - independent) / 6))  # people talk before they vote
    led, _, votes, _ = public.voting_record()
    evidence.append((led * (votes < 0)).any(axis=0))  # no `sleuth` rejects its own team
    chances = as_merlin @ normalised(odds)

    record = seat_features(public, view_from(public.seats, shooter, role, sees))
    length = np.full(public.seats, np.log(len(public.rounds)) - 2)
    own = np.column_stack([*evidence, record[:, :-_CAST_FEATURES], length])
    beside_others = own - own[chances > 0].mean(axis=0)
    return np.hstack([own, beside_others]).astype(np.float32), chances
