"""The numbers that the networks are given about a quest, and about a seat to be singled out."""

import numpy as np

from playhall_bots.games.avalon.people.dossier import Dossier
from playhall_bots.games.avalon.people.features import MOST_FAILS, columns, stage_features
from playhall_bots.games.avalon.people.roles import Views, evil_members
from playhall_bots.social.arrays import Floats, Ints


def _exposed(dossier: Dossier) -> Floats:
    """How many quests with a fail each seat has been on: [seat]."""
    exposed = np.zeros(dossier.seats, np.float32)
    for sent, fails in dossier.missions:
        exposed += sent.team * (fails > 0)
    return exposed


def quest_features(
    dossier: Dossier, leader: int, team: Floats, backers: Floats
) -> tuple[Floats, Ints]:
    """For teams [..., seat]: [..., evil team, feature], and how many of each evil team sail."""
    evil = evil_members(dossier.seats).T  # [seat, evil team]
    aboard = (team @ evil).astype(int)
    features = columns(
        aboard.shape,
        *stage_features(dossier),
        *(aboard == count for count in range(1, MOST_FAILS)),
        aboard - dossier.fails_needed,
        aboard >= dossier.fails_needed,
        dossier.team_size - 3,
        evil[leader] * team[..., leader, None],
        (team * _exposed(dossier)) @ evil,
        (team * (1 - backers)) @ evil,
    )
    return features, aboard


def card_features(dossier: Dossier, views: Views) -> Floats:
    """For evil seats on the quest under way: [view, feature]."""
    partners = views.marked * dossier.team  # [view, seat]: those aboard
    count, exposed = partners.sum(axis=1), _exposed(dossier)
    return columns(
        (len(views.seat),),
        *stage_features(dossier),
        count > 0,
        count + 1 >= dossier.fails_needed,
        count + 1 - dossier.fails_needed,
        dossier.team_size - 3,
        views.seat == dossier.leader,
        partners[:, dossier.leader],
        exposed[views.seat],
        partners @ exposed,
        dossier.rounds[-1].approvals[views.seat],
        views.holds("mordred"),
        views.holds("oberon"),
    )


def seat_features(dossier: Dossier, view: Views) -> Floats:
    """Each seat's record to one who may shoot or inspect it: [seat, feature].

    A team is dirty if it held a seat that the viewer knows to be evil.
    """
    seats, rounds = dossier.seats, dossier.rounds
    known = view.marked[0].copy()
    known[view.seat[0]] = view.evil[0]
    led, aboard, leaning, dissent = dossier.voting_record()  # [round, seat]
    dirty = (aboard @ known > 0)[:, None]
    insight = np.where(dirty, -dissent, dissent)  # voting better than the table did
    early = np.arange(len(rounds))[:, None] < len(rounds) / 2
    sailed = np.array([sent.team for sent, _ in dossier.missions])
    record = (
        *(leaning * teams * place for teams in (dirty, ~dirty) for place in (aboard, 1 - aboard)),
        insight * early,
        insight * ~early,
        np.maximum(insight, 0),
        np.maximum(-insight, 0),
        2 * led * dirty,
        2 * led * ~dirty,
        2 * led * ~dirty * early,
        2 * led * (1 - aboard),
        aboard,
    )
    totals = columns((seats,), *(one.sum(axis=0) / len(rounds) ** 0.5 for one in record))
    others = columns(
        (seats,),
        insight[-1],
        _exposed(dossier),
        sailed.mean(axis=0),
        sailed[-1],
        dossier.rough_beliefs[view.seat[0]] @ evil_members(seats),
        np.abs(dissent).mean(axis=0),
        known,
        (seats - 7) / 2,
        *(role in dossier.cast for role in ("percival", "mordred", "oberon")),
    )
    return np.hstack([totals - totals.mean(axis=0), others])
