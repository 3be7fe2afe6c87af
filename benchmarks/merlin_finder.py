"""A classifier that knows the evil seats and looks for Merlin. `sleuth_company.py` uses it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.people.examples import RecordedGame
from playhall_bots.games.avalon.people.public_history import public_history
from playhall_bots.games.avalon.people.quest_features import seat_features
from playhall_bots.games.avalon.people.roles import view_from
from playhall_bots.games.avalon.talk import templates
from playhall_bots.social.phrases import uses_template
from playhall_protocol.talk import Chat, SawClaim, SideClaim

FOLDS = 5
KINDS_OF_LINE = [options for options in vars(templates).values() if isinstance(options, tuple)]
KINDS_OF_LINE += [*templates.STILL.values(), *templates.CHANGED_MIND.values()]


def talk_features(game: RecordedGame, talk: Sequence[Chat]) -> Floats:
    """Return [seat, feature]: true and false claims by and about it, and its kinds of line."""
    seats = len(game.roles)
    claims = np.zeros((seats, 2, 2, 2))  # [seat, by it or about it, says evil, is evil]
    kinds = np.zeros((seats, len(KINDS_OF_LINE)))
    for said in talk:
        if said.seat is None or any(uses_template(said.text, one) for one in templates.FAREWELLS):
            continue  # a farewell comes after the roles are shown
        for claim in said.claims:
            if isinstance(claim, SideClaim | SawClaim):
                verdict = (int(claim.evil), int(claim.seat in game.evil))
                claims[(said.seat, 0, *verdict)] += 1
                claims[(claim.seat, 1, *verdict)] += 1
        kinds[said.seat] += [
            any(uses_template(said.text, one) for one in options) for options in KINDS_OF_LINE
        ]
    return np.hstack([claims.reshape(seats, -1), kinds])


def found_by_classifier(
    games: Sequence[tuple[RecordedGame, Sequence[Chat]]], with_talk: bool
) -> Floats:
    """Return 1 for each game in which a classifier fitted to the other folds names Merlin."""
    rows, merlins = [], []
    for game, talk in games:
        seats, (shooter, *partners) = len(game.roles), game.evil
        public = public_history(seats, game.rules, game.history)
        features = seat_features(public, view_from(seats, shooter, "assassin", tuple(partners)))
        if with_talk:
            features = np.hstack([features, talk_features(game, talk)])
        good = [seat for seat in range(seats) if seat not in game.evil]
        rows.append(features[good])
        merlins.append(good.index(game.roles.index("merlin")))
    inputs, labels = torch.tensor(np.array(rows), dtype=torch.float32), torch.tensor(merlins)
    found = torch.zeros(len(games))
    for fold in range(FOLDS):
        held_out = torch.arange(len(games)) % FOLDS == fold
        scorer = _fitted(inputs[~held_out], labels[~held_out])
        found[held_out] = (scorer(inputs[held_out])[..., 0].argmax(1) == labels[held_out]).float()
    return found.numpy()


def _fitted(inputs: torch.Tensor, labels: torch.Tensor) -> nn.Module:
    """Fit a multinomial logistic regression over the good seats."""
    torch.manual_seed(0)
    scorer = nn.Linear(inputs.shape[-1], 1)
    optimiser = torch.optim.Adam(scorer.parameters(), lr=0.03, weight_decay=1e-3)
    for _ in range(300):
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(scorer(inputs)[..., 0], labels))
        optimiser.step()
    return scorer
