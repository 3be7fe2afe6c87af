import random
from collections import Counter

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.intervals import estimate
from playhall_bots.random_bot import RandomBot
from playhall_engine.installed import find_game


def match_of(game: str, seats: int, games: int = 100) -> Match:
    return Match(game, find_game(game).parse_rules(seats), ("random",) * seats, games, seed=1)


def wreck(value: object) -> None:
    """Empty every list that can be reached."""
    children = vars(value).values() if hasattr(value, "model_dump") else value
    if isinstance(value, list | tuple) or children is not value:
        for child in list(children):
            wreck(child)
    if isinstance(value, list):
        value.clear()


@pytest.mark.parametrize(("game", "seats"), [("whot", 3), ("avalon", 5), ("rps", 2)])
def test_a_bot_cannot_change_what_the_others_are_told(game, seats):
    class Vandal(RandomBot):
        def choose(self, turn):
            move = super().choose(turn)
            wreck([turn.table, turn.private, turn.history, turn.moves, turn.rules])
            return move

    def told_beside(first):
        told = []

        class Witness(RandomBot):
            def choose(self, turn):
                told.append(repr((turn.table, turn.private, turn.history, turn.moves)))
                return super().choose(turn)

        bots = [first, *(Witness() for _ in range(seats - 1))]
        rngs = [random.Random(seat) for seat in range(seats)]
        play_game(game, find_game(game).parse_rules(seats), bots, bytes(32), rngs)
        return told

    assert told_beside(Vandal()) == told_beside(RandomBot())


def test_every_bot_holds_every_hand_of_a_deal():
    openings = [[], [], []]

    def noting(hands):
        class Noting(RandomBot):
            noted = False

            def choose(self, turn):
                if not self.noted:
                    hands.append((turn.seat, *turn.private.hand))
                    self.noted = True
                return super().choose(turn)

        return Noting

    match = Match(
        "whot", find_game("whot").parse_rules(3, {"specials": []}), ("random",) * 3, 6, seed=1
    )
    for number in range(6):
        match.play(number, [noting(hands) for hands in openings])
    assert len(set(openings[0])) == 6
    assert Counter(openings[0]) == Counter(openings[1]) == Counter(openings[2])


@pytest.mark.parametrize("deals", [10, 100])
@pytest.mark.parametrize("alike", [0.0, 1.0])
def test_intervals_cover_the_truth_however_alike_a_deals_games_are(deals, alike):
    rng, truth, covered = random.Random(0), 0.65, 0
    for _ in range(500):
        firsts = [rng.random() < truth for _ in range(deals)]
        wins = [won + (won if rng.random() < alike else rng.random() < truth) for won in firsts]
        low, high = estimate(wins, [2] * deals).ci95
        covered += low <= truth <= high
    assert 0.92 <= covered / 500 <= 0.995


def test_the_interval_is_wilsons_at_korn_and_graubards_sample_size():
    wins, games = [1, 3, 3, 4, 0, 1, 4, 2, 2, 3, 2, 2, 2, 5, 0], [7] * 14 + [2]
    squares = sum((won - 0.34 * played) ** 2 for won, played in zip(wins, games, strict=True))
    size = 0.34 * 0.66 / (squares / 100**2 * 15 / 14) * (1.96 / 2.145) ** 2
    for end in estimate(wins, games).ci95:  # Wilson's ends are 1.96 of their own errors away
        assert abs(end - 0.34) == pytest.approx(1.96 * (end * (1 - end) / size) ** 0.5, rel=1e-3)


@pytest.mark.parametrize("wins", [[0], [2], [1, 1, 1], [2] * 50])
def test_an_interval_never_claims_certainty(wins):
    rate = estimate(wins, [2] * len(wins))
    low, high = rate.ci95
    assert 0 <= low <= rate.win_rate <= high <= 1
    assert high - low > 0.05


def test_seats_that_may_move_at_once_are_asked_in_a_seeded_random_order():
    def first_movers(seed):
        rules = find_game("rps").parse_rules(2, {"rounds": 200})
        played = play_game("rps", rules, [RandomBot()] * 2, seed, [random.Random(0)] * 2)
        return [seat for seat, _ in played.moves[::2]]

    assert 75 < sum(first_movers(bytes(32))) < 125
    assert first_movers(bytes(32)) == first_movers(bytes(32)) != first_movers(b"1" * 32)
