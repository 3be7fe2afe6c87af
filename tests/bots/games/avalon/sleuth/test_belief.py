"""The posterior: that it is exact, properly normalised, and never rules out the truth."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playhall_bots.games.avalon.forecasts import forecast_points
from playhall_bots.games.avalon.people.examples import read_games
from playhall_bots.games.avalon.people.features import RoundFeatures
from playhall_bots.games.avalon.people.model import HumanModel, shipped_model
from playhall_bots.games.avalon.people.public_history import (
    ProposalStep,
    PublicHistory,
    VoteStep,
    steps_of,
)
from playhall_bots.games.avalon.people.roles import ROLES, Views, deals_of, evil_teams, view_keys
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_bots.games.avalon.sleuth.seat_beliefs import SeatBeliefs
from playhall_games.avalon.models import EVIL_ROLES, Proposed, Quested, Voted
from playhall_protocol.errors import PlayhallError
from tests.bots.games.test_baselines import turn_at
from tests.support.paths import SHARED_DATA
from tests.support.tables import (
    FIVE,
    TEN,
    avalon,
    put_to_vote,
    random_move,
    run_quest,
    seeded,
    setups,
)

PEOPLE = SHARED_DATA / "avalon_humans.jsonl.gz"
SIX = "merlin percival servant servant morgana mordred"


def by_evil_team(belief):
    return dict(zip(evil_teams(belief.deals.seats), belief.evil_chances(), strict=True))


def evil_of(roles):
    return tuple(seat for seat, role in enumerate(roles) if role in EVIL_ROLES)


def under_way(cast):
    game = avalon(cast)
    put_to_vote(game, list(range(game.table().team_sizes[0])), 2)
    run_quest(game)
    run_quest(game, game.seats - 1)
    return game


def likelihood(roles, history):
    """One deal's, move by move, with no views shared between deals and nothing cached."""
    model, seats, chance = shipped_model(), len(roles), 1.0
    views = Views.from_keys(seats, view_keys(np.array([[ROLES.index(r)] for r in roles]))[:, 0])
    public = PublicHistory(tuple(sorted(roles)))
    for step in steps_of(history):
        if isinstance(step, ProposalStep):
            features = RoundFeatures(public, step.leader)
            team = list(combinations(range(seats), len(step.team))).index(step.team)
            chance *= float(
                model.proposals(features, views[step.leader : step.leader + 1])[0, team]
            )
        elif isinstance(step, VoteStep):
            chance *= float(model.votes(features, views, team, np.float32(step.approvals)).prod())
        else:
            fails = model.fails(public, *public.rounds[-1])
            chance *= fails[evil_teams(seats).index(evil_of(roles)), step.fails]
        public = public.after(step)
    return chance


@pytest.mark.parametrize("cast", [FIVE, SIX, "servant servant servant minion minion"])
def test_every_assignment_is_listed_once(cast):
    deals = deals_of(tuple(sorted(cast.split())))
    assert sorted(deals.assignments) == sorted(set(permutations(cast.split())))


def test_the_richest_table_is_exact_too():
    game = under_way(TEN)
    belief = public_belief(10, game.rules, game.events)
    assert len(belief.probabilities) == 151_200
    for deal in np.flatnonzero(belief.probabilities)[::9973]:
        roles = [ROLES[role] for role in belief.deals.roles[:, deal]]
        joint = belief.probabilities[deal] * math.exp(belief.log_evidence) * 151_200
        assert joint / likelihood(roles, game.events) == pytest.approx(1, rel=1e-3)


def test_the_posterior_is_bayes_rule_over_every_assignment():
    game = under_way("merlin percival servant morgana mordred")
    belief = public_belief(5, game.rules, game.events)
    expected = np.array([likelihood(roles, game.events) for roles in belief.deals.assignments])
    assert belief.probabilities == pytest.approx(expected / expected.sum(), rel=1e-3)
    assert belief.log_evidence == pytest.approx(math.log(expected.mean()), abs=1e-3)


def test_the_chances_of_what_could_happen_next_add_up_to_one():
    game = under_way(SIX)
    history = list(game.events)
    for possible in (
        [Proposed(seat=game.leader, team=list(team)) for team in combinations(range(6), 4)],
        [Voted(approvals=list(votes)) for votes in product([False, True], repeat=6)],
        [Quested(fails=fails, success=not fails) for fails in range(3)],
    ):
        before = public_belief(6, game.rules, history).log_evidence
        after = [public_belief(6, game.rules, [*history, one]).log_evidence for one in possible]
        assert np.exp(np.array(after) - before).sum() == pytest.approx(1, abs=1e-4)
        history.append(possible[-1])


def test_seat_numbers_do_not_matter():
    def belief(shift):
        history = [
            Proposed(seat=shift, team=sorted([shift, (shift + 3) % 5])),
            Voted(approvals=np.roll([True, False, True, True, False], shift).tolist()),
            Quested(fails=1, success=False),
        ]
        chances = by_evil_team(public_belief(5, avalon().rules, history))
        return {frozenset((seat - shift) % 5 for seat in team): p for team, p in chances.items()}

    assert belief(3) == pytest.approx(belief(0), abs=1e-5)


@pytest.mark.slow
@seeded
@given(data=st.data())
def test_nobody_rules_out_the_truth_however_oddly_the_table_plays(data):
    setup = data.draw(setups("avalon"))
    game, rng = setup.start(), random.Random(setup.seed)
    while game.result is None:
        game.play(*random_move(game, rng))
    public = public_belief(game.seats, game.rules, game.events)
    truth = evil_teams(game.seats).index(evil_of(game.roles))
    assert public.evil_chances()[truth] > 0
    assert public.probabilities.sum() == pytest.approx(1)
    all_beliefs = [SeatBeliefs(turn_at(game, seat), shipped_model()) for seat in range(game.seats)]
    assert all(beliefs.posterior[truth] > 0 for beliefs in all_beliefs)


def test_impossible_fail_counts_are_named():
    history = [*under_way(FIVE).events[:-1], Quested(fails=3, success=False)]
    with pytest.raises(PlayhallError, match="fail counts"):
        public_belief(5, avalon().rules, history)


def test_seats_in_threads_share_one_belief_that_none_can_change():
    game, model = under_way(SIX), HumanModel(shipped_model().tensors)
    with ThreadPoolExecutor(6) as pool:
        beliefs = list(
            pool.map(lambda _: public_belief(6, game.rules, game.events, model), range(6))
        )
    assert all(belief is beliefs[0] for belief in beliefs)
    assert not beliefs[0].probabilities.flags.writeable


@pytest.mark.skipif(not PEOPLE.exists(), reason="the recorded people are not in ../shared/data")
@pytest.mark.slow
def test_the_shipped_model_reads_people_better_than_logic_does():
    gains = []
    for game in islice(read_games(PEOPLE), 0, 600, 10):
        history = list(forecast_points(game.history))[-2]
        chances = by_evil_team(public_belief(len(game.roles), game.rules, history))
        gains.append(math.log(chances[game.evil] * np.count_nonzero(list(chances.values()))))
    assert np.mean(gains) > 0.5
