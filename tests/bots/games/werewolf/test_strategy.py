"""How `elder` plays to win, and how it weighs what people say. Seats are named from A."""

import pytest

from playhall_bots.games.werewolf.elder.evidence import evidence_in, facts_of
from playhall_bots.games.werewolf.elder.player import ElderBot
from playhall_bots.games.werewolf.sheep import SheepBot
from playhall_protocol.talk import RoleClaim, SawClaim, VoteClaim
from playhall_protocol.to_server import Say
from tests.bots.games.werewolf.test_elder import spectators_belief
from tests.support.villages import FIVE, first_day

CONTEST = {"reveal": False, "tie": "lot"}
WOLF, TRAITOR, SEER, VILLAGER, OTHER_VILLAGER = range(5)  # in `FIVE`
NINE_WOLF, NINE_PARTNER, NINE_TRAITOR, NINE_SEER = range(4)
NAMES = ["Ann", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ike"]


def types(table, seat, text):
    table.referee.talk.add_line(
        table.referee.talk.make_line(seat, Say(text=text), NAMES[seat], None, NAMES)
    )


def claims_of(table, seat, seed=0):
    lines = ElderBot().talk(table.turn(seat, seed)) or ()
    return [line.get("claim") for line in lines]


def three_left(cast=FIVE):
    """Day 2 among seats 0, 1 and 3, after a day with no talk."""
    table = first_day(cast, **CONTEST)
    table.finish({2: 4})
    table.finish({cast.split().index("werewolf"): 2})
    return table


def test_a_seer_does_not_always_vote_for_its_only_rival():
    table = first_day(FIVE, night={SEER: VILLAGER}, **CONTEST)
    table.seer(SEER, VILLAGER, evil=False)
    table.seer(TRAITOR, VILLAGER, evil=False)
    assert table.choices(ElderBot, SEER, tries=20) & {WOLF, OTHER_VILLAGER}


def test_a_traitor_does_not_accuse_the_seat_that_the_seer_has_found():
    table = first_day(FIVE, **CONTEST)
    table.seer(SEER, WOLF)
    told = [claim for seed in range(10) for claim in claims_of(table, TRAITOR, seed)]
    assert RoleClaim(role="seer") in told and SawClaim(seat=WOLF, evil=True) not in told
    assert WOLF not in table.choices(ElderBot, TRAITOR)


def test_a_traitor_does_not_accuse_a_seat_that_may_well_be_its_werewolf():
    table = first_day(FIVE)
    table.seer(SEER, TRAITOR, evil=False)
    told = [claim for seed in range(10) for claim in claims_of(table, TRAITOR, seed)]
    assert {claim.seat for claim in told if isinstance(claim, SawClaim) and claim.evil} == {SEER}


def test_a_traitor_that_speaks_before_the_seer_accuses_nobody():
    table = first_day(FIVE, **CONTEST)
    told = [claim for seed in range(20) for claim in claims_of(table, TRAITOR, seed)]
    assert {claim.evil for claim in told if isinstance(claim, SawClaim)} == {False}


@pytest.mark.parametrize(
    ("cast", "wolf", "prey"), [(FIVE, 0, 3), ("villager traitor seer werewolf villager", 3, 0)]
)
def test_with_three_left_a_confession_brings_the_traitors_vote_and_the_villages(cast, wolf, prey):
    table = three_left(cast)
    table.claim(wolf, "role", role="werewolf")
    assert table.choices(ElderBot, TRAITOR) == {prey}
    assert table.choices(ElderBot, prey) == {wolf}


def test_with_three_left_a_traitor_shows_itself_and_its_werewolf_spares_it():
    table = three_left()
    assert claims_of(table, TRAITOR)[0] == RoleClaim(role="traitor")
    table.claim(TRAITOR, "role", role="traitor")
    assert table.choices(ElderBot, WOLF) == {VILLAGER}
    assert claims_of(table, WOLF)[:2] == [RoleClaim(role="werewolf"), VoteClaim(seat=VILLAGER)]


def test_a_werewolf_whose_traitor_is_dead_does_not_confess():
    table = first_day(FIVE)
    table.finish({SEER: TRAITOR})
    table.finish({WOLF: SEER})
    table.claim(VILLAGER, "role", role="traitor")
    assert RoleClaim(role="werewolf") not in claims_of(table, WOLF)


def test_a_werewolf_does_not_kill_a_seer_whom_it_knows_to_be_its_traitor():
    table = first_day(FIVE, **CONTEST)
    table.seer(SEER, VILLAGER, evil=False)
    table.seer(TRAITOR, OTHER_VILLAGER)
    table.finish({TRAITOR: OTHER_VILLAGER})
    assert table.choices(ElderBot, WOLF) == {SEER}


def test_a_werewolf_argues_with_a_clearly_worse_kill_and_gives_way_if_it_is_repeated():
    table = first_day("werewolf werewolf traitor seer villager villager villager villager villager")
    table.seer(NINE_SEER, 8, evil=False)
    table.seer(NINE_TRAITOR, 7)
    table.finish()
    table.claim(NINE_WOLF, "vote", to="wolves", seat=NINE_TRAITOR)
    assert table.choices(ElderBot, NINE_PARTNER) == {NINE_SEER}
    table.claim(NINE_WOLF, "vote", to="wolves", seat=NINE_TRAITOR)
    assert table.choices(ElderBot, NINE_PARTNER) == {NINE_TRAITOR}


def test_a_werewolf_follows_a_partner_whose_kill_is_about_as_good():
    table = first_day()
    table.seer(NINE_SEER, 8, evil=False)
    table.finish()
    for target in range(4, 9):
        table.claim(NINE_WOLF, "vote", to="wolves", seat=target)
        assert table.choices(ElderBot, NINE_PARTNER, tries=1) == {target}


@pytest.mark.parametrize(
    "text", ["I'm the seer, I checked Hal and they're clean", "I'm the seer, Hal is clean"]
)
@pytest.mark.parametrize("rival_accuses", [False, True])
def test_a_true_seer_who_types_its_claim_is_not_voted_out(text, rival_accuses):
    table = first_day()
    types(table, NINE_SEER, text)
    if rival_accuses:
        table.seer(NINE_TRAITOR, NINE_SEER)
    else:
        assert spectators_belief(table).werewolf[7] < spectators_belief(table).werewolf[8] / 2
    for villager in range(4, 9):
        assert NINE_SEER not in table.choices(ElderBot, villager, tries=3)


@pytest.mark.parametrize("bot", [ElderBot, SheepBot])
def test_a_typed_sighting_is_followed_like_a_sent_one(bot):
    table = first_day()
    types(table, NINE_SEER, "I'm the seer. I checked Ann and she is a werewolf")
    assert table.choices(bot, 8) == {NINE_WOLF}


@pytest.mark.parametrize("claim", [{"type": "vote"}, {"type": "side", "evil": True}])
def test_the_first_accusation_of_the_game_sways_only_some(claim):
    table = first_day()
    table.claim(8, "side", seat=7, evil=True)  # a decoy, which gains it nothing
    table.claim(8, "side", seat=7, evil=False)
    table.claim(8, seat=NINE_SEER, **claim)
    votes = [ElderBot().choose(table.turn(6, seed)).target for seed in range(100)]
    assert 35 < votes.count(NINE_SEER) < 70


def test_a_flood_of_typed_sightings_counts_for_no_more_than_the_first():
    table = first_day()
    types(table, NINE_TRAITOR, "I'm the seer. I checked Hal and he is a werewolf")
    once = spectators_belief(table).werewolf
    for name in ["Hal", "Gus", "Fay"] * 10:
        types(table, NINE_TRAITOR, f"I checked {name}: a werewolf")
    assert max(spectators_belief(table).werewolf) <= max(once)
    assert spectators_belief(table).werewolf[6] <= once[6]


def test_a_liar_cannot_shed_a_false_sighting_by_changing_its_role():
    table = first_day()
    table.seer(NINE_TRAITOR, 7)
    table.finish({8: 7})
    table.finish()
    table.claim(NINE_TRAITOR, "role", role="villager")
    assert spectators_belief(table).evil(NINE_TRAITOR) > 0.95


def test_a_typed_sighting_can_be_corrected_on_its_day_but_not_once_it_is_disproved():
    table = first_day()
    types(table, NINE_SEER, "I'm the seer. I checked Hal and he is a werewolf")
    types(table, NINE_SEER, "I checked Hal and he is clean")
    types(table, NINE_TRAITOR, "I'm the seer. I checked Hal and he is a werewolf")
    table.finish({8: 7})
    table.finish()
    types(table, NINE_TRAITOR, "I checked Hal and he is clean")
    belief = spectators_belief(table)
    assert belief.evil(NINE_TRAITOR) > 0.9 and belief.evil(NINE_SEER) < 0.2


def test_a_seer_who_types_that_its_rival_lies_has_reported_no_sighting():
    table = first_day()
    table.seer(NINE_TRAITOR, 8, evil=False)
    types(table, NINE_SEER, "I'm the seer, don't trust Cy")
    table.finish({8: NINE_TRAITOR})
    assert spectators_belief(table).evil(NINE_SEER) < 0.2


def test_a_claim_that_is_withdrawn_in_typed_text_is_no_longer_believed():
    table = first_day()
    types(table, 7, "I'm the seer, I checked Bo and he's a wolf")
    types(table, 7, "ok i lied im not the seer, just a villager")
    turn = table.turn(8)
    evidence = evidence_in(turn, facts_of(turn.rules, turn.seats, turn.history, turn.table.shown))
    assert evidence.claimants("seer") == []
    assert [claim.claimant for claim in evidence.withdrawn] == [7]
