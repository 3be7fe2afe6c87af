"""A contest's game: its clocks, on a time that the test moves, and its order of seats."""

from types import SimpleNamespace

from playhall_bots.arena.contest.game import CLOCKS_WHEN_UNTIMED, ContestGame
from playhall_games.werewolf import WEREWOLF
from playhall_games.werewolf.engine import CLOCKS_IN_A_DAY, Werewolf
from playhall_protocol.codec import plain
from playhall_protocol.to_server import MakeMove


def village(time):
    seat = {"player": "p", "room": "ABCDE", "words": False, "last_step": 0, "send": [].append}
    holders = [SimpleNamespace(**seat) for _ in range(7)]
    rules = WEREWOLF.parse_rules(7)
    game = ContestGame("werewolf", rules, holders, bytes(32), 2, lambda: time.now)
    game.begin()
    return game


def forfeits_at(game, time, now):
    time.now = now
    game.check_clocks()
    return list(game.forfeits.values())


def test_a_phase_has_the_time_that_the_game_gives_it():
    time = SimpleNamespace(now=0)
    game = village(time)
    for seat, prompt in list(game.referee.prompts.items()):  # the first night
        game.move(seat, MakeMove(prompt=prompt.id, move=plain(game.referee.engine.moves(seat)[0])))
    day = 2 * CLOCKS_IN_A_DAY
    assert forfeits_at(game, time, day - 0.1) == []
    assert forfeits_at(game, time, day) == [f"it made no move in {day} s"]


def test_any_seat_may_be_told_of_the_deal_first():
    def first_told(seed):
        told = []
        holder = {"player": "p", "room": "ABCDE", "words": False, "last_step": 0}
        holders = [SimpleNamespace(**holder, send=told.append) for _ in range(5)]
        ContestGame("werewolf", WEREWOLF.parse_rules(5), holders, bytes([seed]) * 32, 2).begin()
        return told[0]["seat"]

    assert set(map(first_told, range(40))) == set(range(5))


def test_a_phase_with_no_limit_still_ends(monkeypatch):
    monkeypatch.setattr(Werewolf, "seconds", lambda self, clock: None)
    time = SimpleNamespace(now=0)
    game = village(time)
    assert forfeits_at(game, time, 2 * CLOCKS_WHEN_UNTIMED - 1) == []
    assert forfeits_at(game, time, 2 * CLOCKS_WHEN_UNTIMED) == ["it made no move in 20 s"]
