"""The yardstick `sheep`, one sentence of its definition at a time."""

import random

from playhall_bots.arena.game import play_game
from playhall_bots.games.werewolf.sheep import SheepBot
from playhall_games.werewolf import WEREWOLF
from playhall_protocol.codec import plain
from playhall_protocol.talk import RoleClaim, SawClaim
from tests.support.villages import Village, first_day


def targets(table, seat):
    return table.choices(SheepBot, seat, tries=80)


def test_it_votes_for_any_living_seat():
    assert targets(first_day(), 8) == set(range(8))


def test_it_follows_the_first_accusation_by_a_claimed_seer_while_that_seat_lives():
    table = first_day()
    table.claim(7, "saw", seat=4, evil=True)  # who claims no role
    table.seer(5, 1, evil=False)
    table.seer(2, 6)
    table.seer(3, 0)
    assert (targets(table, 8), targets(table, 6)) == ({6}, {0})
    table.finish({8: 6})
    table.finish()
    assert targets(table, 8) == {0}


def test_a_werewolf_spares_its_own_kind_and_kills_a_claimed_seer_first():
    table = first_day()
    table.seer(3, 1)
    assert targets(table, 0) == set(range(2, 9))
    table.finish()
    assert targets(table, 0) == {3}
    assert targets(table, 4) == set(range(9)) - {4}


def test_it_takes_no_claim_from_the_werewolves_channel():
    table = first_day()
    table.claim(1, "role", to="wolves", role="seer")
    table.claim(1, "saw", to="wolves", seat=5, evil=True)
    assert len(targets(table, 0)) > 1


def test_the_seer_tells_its_role_and_all_that_it_saw_once_each_morning():
    table, seer = Village(), SheepBot()
    for looked_at in (8, 0, 2, 7):
        assert table.speak(seer, 3) == []
        table.finish({3: looked_at})
        morning = table.speak(seer, 3)
        assert table.speak(seer, 3) == table.speak(SheepBot(), 5) == []
        table.finish()
    assert [plain(line.claim) for line in morning] == [
        {"type": "role", "role": "seer"},
        *({"type": "saw", "seat": seat, "evil": seat == 0} for seat in (8, 0, 2, 7)),
    ]


def test_the_limit_on_a_bots_lines_does_not_cut_a_long_report_short():
    class Abstainer(SheepBot):
        def choose(self, turn):
            looks = turn.private.role == "seer" and turn.table.phase == "night"
            return turn.moves[turn.table.day if looks else -1]

    rngs = [random.Random(seat) for seat in range(9)]
    played = play_game("werewolf", WEREWOLF.parse_rules(9), [Abstainer()] * 9, bytes(32), rngs)
    last_morning = [type(line.claim) for line in played.talk if line.at == played.talk[-1].at]
    assert last_morning == [RoleClaim, *[SawClaim] * 5]
