"""Claims, their likelihood and templates, apart from any game."""

import random

import numpy as np
import pytest

from playhall_bots.common.arrays import softmax
from playhall_bots.social.claims import Opinion, claims_made, open_ask, opinions
from playhall_bots.social.likelihood import (
    ClaimRates,
    claim_log_likelihood,
    opinions_log_likelihood,
)
from playhall_bots.social.phrases import fill_template, listed
from playhall_protocol.talk import AskClaim, Chat, SideClaim, TeamClaim


def said(seat, claim=None, text="…", to=None):
    return Chat(name=f"Seat {seat}", seat=seat, text=text, claim=claim, to=to)


def accuses(speaker, seat, **more):
    return said(speaker, SideClaim(seat=seat, evil=True), **more)


def test_repeats_and_other_channels_add_nothing():
    talk = [accuses(0, 1)] * 50 + [accuses(2, 1, to="wolves"), said(3, AskClaim(seat=0)), said(4)]
    assert claims_made(talk) == claims_made([accuses(0, 1)])


def test_a_speaker_has_one_voice_and_its_last_word_counts():
    talk = [accuses(0, 1), accuses(0, 2), said(0, TeamClaim(team=(0, 1, 2))), accuses(0, 2)]
    assert opinions(claims_made(talk)) == [Opinion(0, 1, False, 0.5), Opinion(0, 2, True, 0.5)]


def test_an_accusation_points_at_its_target_until_it_is_proved_false():
    only_evil = np.eye(3, dtype=bool)
    accuser, target, bystander = opinions_log_likelihood(
        [Opinion(0, 1, True, 1)], only_evil, accuracy=0.7
    )
    assert target > accuser > bystander


def test_a_false_claim_counts_against_its_maker():
    weights = claim_log_likelihood(
        ClaimRates(0.9, 0.1, 0.6, 0.4), np.array([False, True]), np.zeros(2, bool)
    )
    assert softmax(weights) == pytest.approx([0.2, 0.8])


def test_an_ask_is_open_until_that_seat_speaks():
    ask = said(0, AskClaim(seat=1))
    assert open_ask([said(1), ask, said(2)], 1) is ask
    assert open_ask([ask], 2) is None
    assert open_ask([ask, said(1)], 1) is None


def test_every_template_is_used_before_any_is_used_again():
    templates, talk, rng = (
        ["I doubt {who}.", "{who} worries me.", "Watch {who}."],
        [],
        random.Random(0),
    )
    for name in ("Ada", "{Bo}", "Cy"):
        talk.append(said(0, text=fill_template(templates, talk, rng, who=name)))
    assert all(any(word in one.text for one in talk) for word in ("doubt", "worries", "Watch"))


def test_lists_read_as_english():
    assert [listed([1]), listed([1, 2], "or"), listed([1, 2, 3])] == ["1", "1 or 2", "1, 2 and 3"]
