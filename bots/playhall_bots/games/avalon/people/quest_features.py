"""The networks' input features for quests, and for the target of the Lady or the shot."""

import numpy as np

from playhall_bots.common.arrays import Floats, Ints
from playhall_bots.games.avalon.people.features import MOST_FAILS, columns, stage_features
from playhall_bots.games.avalon.people.public_history import PublicHistory
from playhall_bots.games.avalon.people.roles import Views, evil_members


def _failed_quest_counts(public: PublicHistory) -> Floats:
    """Return how many quests with a fail each seat has been on: [seat]."""
    failed_quests = np.zeros(public.seats, np.float32)
    for sent, fails in public.quests:
        failed_quests += sent.team * (fails > 0)
    return failed_quests


def quest_features(
    public: PublicHistory, leader: int, team: Floats, backers: Floats
) -> tuple[Floats, Ints]:
    """Return features [..., evil team, feature] of teams [..., seat], and their evil counts."""
    evil = evil_members(public.seats).T  # [seat, evil team]
    on_team = (team @ evil).astype(int)
    features = columns(
        on_team.shape,
        *stage_features(public),
        *(on_team == count for count in range(1, MOST_FAILS)),
        on_team - public.fails_needed,
        on_team >= public.fails_needed,
        public.team_size - 3,
        evil[leader] * team[..., leader, None],
        (team * _failed_quest_counts(public)) @ evil,
        (team * (1 - backers)) @ evil,
    )
    return features, on_team


def card_features(public: PublicHistory, views: Views) -> Floats:
    """Return the features of evil seats on the current quest: [view, feature]."""
    partners = views.marked * public.team  # [view, seat]: those on the team
    count, failed_quests = partners.sum(axis=1), _failed_quest_counts(public)
    return columns(
        (len(views.seat),),
        *stage_features(public),
        count > 0,
        count + 1 >= public.fails_needed,
        count + 1 - public.fails_needed,
        public.team_size - 3,
        views.seat == public.leader,
        partners[:, public.leader],
        failed_quests[views.seat],
        partners @ failed_quests,
        public.rounds[-1].approvals[views.seat],
        views.holds("mordred"),
        views.holds("oberon"),
    )


def seat_features(public: PublicHistory, view: Views) -> Floats:
    """Return each seat's features to the seat that may shoot or inspect it: [seat, feature].

    A team is dirty if it held a seat that the viewer knows to be evil.
    """
    seats, rounds = public.seats, public.rounds
    known = view.marked[0].copy()
    known[view.seat[0]] = view.evil[0]
    led, on_team, votes, dissent = public.voting_record()  # [round, seat]
    dirty = (on_team @ known > 0)[:, None]
    insight = np.where(dirty, -dissent, dissent)  # voting better than the table did
    early = np.arange(len(rounds))[:, None] < len(rounds) / 2
    quest_teams = np.array([sent.team for sent, _ in public.quests])
    record = (
        *(votes * teams * place for teams in (dirty, ~dirty) for place in (on_team, 1 - on_team)),
        insight * early,
        insight * ~early,
        np.maximum(insight, 0),
        np.maximum(-insight, 0),
        2 * led * dirty,
        2 * led * ~dirty,
        2 * led * ~dirty * early,
        2 * led * (1 - on_team),
        on_team,
    )
    totals = columns((seats,), *(one.sum(axis=0) / len(rounds) ** 0.5 for one in record))
    others = columns(
        (seats,),
        insight[-1],
        _failed_quest_counts(public),
        quest_teams.mean(axis=0),
        quest_teams[-1],
        public.heuristic_beliefs[view.seat[0]] @ evil_members(seats),
        np.abs(dissent).mean(axis=0),
        known,
        (seats - 7) / 2,
        *(role in public.cast for role in ("percival", "mordred", "oberon")),
    )
    return np.hstack([totals - totals.mean(axis=0), others])
