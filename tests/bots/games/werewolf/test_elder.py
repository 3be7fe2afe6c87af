"""How `elder` deduces, plays and talks. Seats are those of `NINE`, named A to I."""

import random
from collections import Counter

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.games.werewolf.elder.belief import belief_from
from playhall_bots.games.werewolf.elder.evidence import evidence_in, facts_of
from playhall_bots.games.werewolf.elder.player import ElderBot
from playhall_bots.random_bot import RandomBot
from playhall_games.werewolf import WEREWOLF
from playhall_protocol.talk import RoleClaim, SawClaim, SideClaim, VoteClaim
from tests.support.villages import NINE, Village, first_day

WOLF, OTHER_WOLF, TRAITOR, SEER, GUARD, MEDIUM, VILLAGER = range(7)


def spectators_belief(table):
    turn = table.turn(8)
    facts = facts_of(turn.rules, turn.seats, turn.history, turn.table.shown)
    return belief_from(evidence_in(turn, facts))


def says(table, seat, seed=0):
    """What a bot says in two turns, since it may keep its opinion on the first."""
    bot = ElderBot()
    return table.speak(bot, seat, seed) or table.speak(bot, seat, seed)


def play(seats, rules, bots, seed):
    rngs = [random.Random(f"{seed} {seat}") for seat in range(seats)]
    return play_game("werewolf", rules, bots, bytes([seed]) * 32, rngs)


def test_the_village_believes_and_guards_a_lone_seer():
    table = first_day()
    table.seer(SEER, WOLF)
    assert table.choices(ElderBot, VILLAGER) == {WOLF}
    table.finish({VILLAGER: WOLF})
    assert table.choices(ElderBot, GUARD) == {SEER}


def test_a_claim_that_is_proved_false_counts_against_its_maker():
    table = first_day()
    table.seer(TRAITOR, 7)
    table.seer(SEER, WOLF)
    before = spectators_belief(table)
    assert before.evil(TRAITOR) == pytest.approx(before.evil(SEER), abs=0.01)
    table.finish({VILLAGER: 7})
    after = spectators_belief(table)
    assert after.evil(TRAITOR) > 0.95 and after.evil(SEER) < 0.2


def test_the_chances_add_up_and_the_killed_are_no_werewolves():
    table = first_day(night={WOLF: VILLAGER}, first_kill=True, reveal=False)
    belief = spectators_belief(table)
    assert (sum(belief.werewolf), sum(belief.traitor)) == pytest.approx((2, 1), abs=1e-4)
    assert belief.werewolf[VILLAGER] == 0


def test_repeating_a_lie_adds_nothing_to_it():
    table = first_day()
    table.claim(TRAITOR, "side", seat=SEER, evil=True)
    once = spectators_belief(table).werewolf
    for _ in range(50):
        table.claim(TRAITOR, "side", seat=SEER, evil=True)
    assert spectators_belief(table).werewolf == once


def test_a_seer_who_accuses_everyone_is_not_followed():
    table = first_day()
    table.seer(SEER, WOLF)
    for seat in (GUARD, MEDIUM, 7):
        table.seer(TRAITOR, seat)
    assert table.choices(ElderBot, VILLAGER) == {WOLF}


def test_the_seer_disputes_a_false_claim_and_reports():
    table = first_day(night={SEER: WOLF})
    table.seer(TRAITOR, 7)
    lines = says(table, SEER)
    assert [line.claim for line in lines] == [
        RoleClaim(role="seer"),
        SawClaim(seat=WOLF, evil=True),
    ]
    assert says(table, SEER) == []  # even a stand-in knows that it has all been said


def test_a_bluffer_who_is_asked_in_mid_story_invents_no_second_sighting():
    table, bot = first_day(), ElderBot()
    role, sighting = bot.talk(table.turn(TRAITOR))
    assert (role["claim"].type, sighting["claim"].type) == ("role", "saw")
    table.claim(TRAITOR, "role", role="seer")
    table.claim(8, "ask", seat=TRAITOR)
    assert [line.claim.type for line in table.speak(bot, TRAITOR)] == ["vote"]


def test_a_call_for_a_vote_names_a_public_reason():
    table = first_day(NINE.replace("traitor", "villager"))
    table.seer(OTHER_WOLF, 7)
    table.seer(SEER, TRAITOR, evil=False)
    table.finish({VILLAGER: 7})
    table.finish({WOLF: SEER})
    table.claim(8, "side", seat=MEDIUM, evil=False)
    (line,) = says(table, GUARD)
    assert line.claim == VoteClaim(seat=OTHER_WOLF)
    assert "H was a villager" in line.text


def test_one_bot_objects_to_a_call_against_a_cleared_seat():
    table = first_day("werewolf werewolf villager seer villager villager villager")
    table.seer(SEER, 5, evil=False)
    table.finish()
    table.finish({WOLF: SEER})
    table.claim(WOLF, "vote", seat=5)
    assert says(table, 4)[0].claim == SideClaim(seat=5, evil=False)
    assert says(table, 6)[0].claim.type == "vote"


def test_a_werewolf_answers_as_a_villager_would():
    answers = []
    for cast in ("werewolf villager", "villager werewolf"):
        table = Village(f"{cast} werewolf seer guard villager villager")
        table.claim(SEER, "ask", seat=0)
        answers.append([ElderBot().talk(table.turn(0, seed)) for seed in range(30)])
    assert answers[0] == answers[1]
    assert 2 in {line["claim"].seat for (line,) in answers[0]}  # its fellow


def test_the_pack_follows_a_fellows_plan_by_day_and_by_night():
    table = first_day()
    table.claim(WOLF, "vote", to="wolves", seat=MEDIUM)
    assert table.choices(ElderBot, OTHER_WOLF) == {MEDIUM}
    table.finish()
    table.claim(WOLF, "vote", to="wolves", seat=8)
    assert [(line.to, line.claim.seat) for line in says(table, OTHER_WOLF)] == [("wolves", 8)]
    assert table.choices(ElderBot, OTHER_WOLF) == {8}


@pytest.mark.parametrize("at_night", [False, True])
@pytest.mark.parametrize(
    ("asker", "seat", "to"),
    [*((8, seat, None) for seat in range(7)), (WOLF, OTHER_WOLF, "wolves")],
)
def test_it_answers_where_it_was_asked(asker, seat, to, at_night):
    table = first_day()
    if at_night:
        table.finish()
    table.claim(asker, "ask", to=to, seat=seat)
    assert {line.to for line in table.speak(ElderBot(), seat)} == {to}


def test_a_dead_bot_answers_only_the_dead_and_tells_them_no_secret():
    answers = set()
    for cast in ("werewolf werewolf villager", "werewolf villager werewolf"):
        table = first_day(f"{cast} seer guard medium villager villager villager", reveal=False)
        table.finish({SEER: WOLF})
        table.finish({1: VILLAGER, 2: VILLAGER})
        table.claim(SEER, "ask", seat=WOLF)
        assert table.speak(ElderBot(), WOLF) == []
        table.claim(VILLAGER, "ask", seat=WOLF)
        (line,) = table.speak(ElderBot(), WOLF)
        answers.add((line.to, line.claim))
    assert [to for to, _ in answers] == ["dead"]


@pytest.mark.parametrize("seed", range(6))
def test_the_village_never_lies_and_the_talk_is_short(seed, caplog):
    rules = WEREWOLF.parse_rules(9)
    roles = WEREWOLF.start(9, rules, bytes([seed]) * 32).roles
    played = play(9, rules, [ElderBot() for _ in range(9)], seed)
    public = [line for line in played.talk if line.to is None]
    for line in public:
        if line.seat in played.sides["village"] and line.claim.type == "saw":
            assert line.claim.evil == (roles[line.claim.seat] == "werewolf")
        if line.seat in played.sides["village"] and line.claim.type == "role":
            assert line.claim.role == roles[line.seat]
    assert max(Counter(line.at for line in public).values()) <= 20
    assert max(len(line.text) for line in public) <= 140
    assert not caplog.records


class Babbler(RandomBot):
    """Makes any claim at all, on any of its channels."""

    def talk(self, turn):
        rng, seat = turn.rng, turn.rng.randrange(turn.seats)
        claims = [
            {"type": "role", "role": rng.choice(turn.rules.cast(turn.seats))},
            {"type": rng.choice(["side", "saw"]), "seat": seat, "evil": rng.random() < 0.5},
            {"type": rng.choice(["vote", "ask"]), "seat": seat},
        ]
        whispers = turn.private.role == "werewolf" and turn.seat in turn.table.alive
        to = "wolves" if whispers and rng.random() < 0.5 else None
        return (
            None if turn.result or rng.random() < 0.6 else [{"claim": rng.choice(claims), "to": to}]
        )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(24))
def test_it_plays_and_talks_under_any_rules_whatever_is_claimed(seed, caplog):
    rng = random.Random(seed)
    seats = rng.randint(5, 11)
    roles = ["werewolf"] * rng.randint(1, (seats - 1) // 2)
    others = rng.randint(0, seats - len(roles))
    roles += rng.choices(["traitor", "seer", "guard", "medium"], k=others)
    options = {"first_kill": rng.random() < 0.5, "reveal": rng.random() < 0.5}
    rules = WEREWOLF.parse_rules(seats, {"roles": roles, **options})
    classes = [Babbler, *(load_bot(kind).bot_class for kind in ("elder", "watchman", "yokel"))]
    assert play(seats, rules, [rng.choice(classes)() for _ in range(seats)], seed).result
    assert not caplog.records
