"""What `search` chooses, in games that it has never seen."""

import random
import time
from dataclasses import replace

import pytest

from playhall import Model
from playhall_bots.kit.bot import ask
from playhall_bots.kit.faults import BotFault
from playhall_bots.search.bot import GlanceBot, SearchBot
from playhall_bots.search.seat_numbers import numbers_by_seat
from playhall_engine.installed import installed
from playhall_engine.turn import turn_at
from tests.bots.search.toys import Pick, Toy, game_of, won
from tests.support.plugins import example


class Quick(SearchBot):
    calls = 40_000


@pytest.fixture
def dealt(monkeypatch):
    """Installs a game, or a toy's engine, and gives the first turn of a deal."""

    def deal(game, seats=2, seed=0):
        game = game_of(game) if isinstance(game, type) else game
        monkeypatch.setitem(installed().games, game.name, game)
        engine = game.start(seats)
        return turn_at(engine, engine.to_move()[0], random.Random(seed))

    return deal


@pytest.fixture
def picks(dealt):
    """Gives the first picks that the bot makes in a toy, over a few seeds."""

    def choose(engine, seats=2, bot=Quick, seeds=4):
        return {ask(bot(), dealt(engine, seats, seed)).numbers[0] for seed in range(seeds)}

    return choose


def test_it_expects_the_best_reply(picks):
    class Trap(Toy):
        """Pick 0 wins against two replies in three, and any other pick draws."""

        options, length = 3, 2

        def ending(self, pick, reply):
            return won() if pick else won(1) if reply == 2 else won(0)

    assert 0 not in picks(Trap)


@pytest.mark.parametrize("drawn", [(), (0, 1)])
def test_a_draw_is_between_a_win_and_a_loss(picks, drawn):
    endings = [won(1), won(*drawn), won(0)]
    for options in (2, 3):
        toy = type("Draw", (Toy,), {"options": options, "ending": lambda _, pick: endings[pick]})
        assert picks(toy) == {options - 1}


def test_it_trusts_a_partner(picks):
    class Partners(Toy):
        """Pick 0 draws. After pick 1, the side wins only if the partner picks 1 too."""

        length = 2

        def sides(self):
            return {"ours": [0, 1]}

        def ending(self, pick, reply):
            return won() if not pick else won(0, 1) if reply else won(2)

    assert picks(Partners, seats=3) == {1}


@pytest.mark.parametrize(("unit", "base"), [(1, 0), (1e-6, 0), (1e6, 0), (1, -1e8)])
def test_it_maximises_a_score_of_any_scale(picks, unit, base):
    class Gamble(Toy):
        """Pick 0 is sure to win a chip. Pick 1 loses one more often than not, or else wins 50."""

        def ending(self, pick):
            chips = 1 if not pick else 50 if self.random.below(5) < 2 else -1
            return won(int(chips < 0), scores=(base + chips * unit, base - chips * unit))

    assert picks(Gamble) == {1}


def test_with_equal_scores_it_cares_to_win(picks):
    class TieBreak(Toy):
        def ending(self, pick):
            return won(1 - pick, scores=(7, 3))

    assert picks(TieBreak) == {1}


def test_the_easy_level_makes_small_mistakes_and_no_blunder(picks):
    class Odds(Toy):
        """The picks win never, 6 times in 10 and 8 times in 10."""

        options = 3

        def ending(self, pick):
            return won(int(self.random.below(10) >= (0, 6, 8)[pick]))

    assert picks(Odds) == {2}
    assert picks(Odds, bot=GlanceBot, seeds=8) == {1, 2}


def test_nobody_replies_to_a_secret_choice(picks):
    class Hide(Toy):
        """Seat 0 hides in 1, 2 or 3 and wins unless it is found, or picks 0 for a draw."""

        options, hidden = 4, None

        def to_move(self):
            return [] if self.result else [int(self.hidden is not None)]

        def apply(self, seat, move):
            if seat == 0:
                self.hidden = move.numbers[0]
            else:
                self.result = won(int(move.numbers[0] == self.hidden)) if self.hidden else won()

    choices = picks(Hide, bot=SearchBot)
    assert 0 not in choices
    assert len(choices) > 1


def test_it_gives_a_claim_more_credit_than_the_odds_of_the_deal(dealt):
    class Hand(Model):
        cards: list[str]

    class Claim(Toy):
        """Seat 0 has claimed an ace, which it is dealt 2 times in 5. Pick 1 challenges that."""

        length = 2

        def __init__(self, setup):
            super().__init__(setup)
            self.card = "ace" if self.random.below(5) < 2 else "two"
            self.apply(0, Pick(numbers=[1]))

        def ending(self, claim, reply):
            return won(int(self.card != "ace")) if reply else won()

        def private(self, seat):
            return Hand(cards=[] if seat else [self.card])

    assert [ask(SearchBot(), dealt(Claim, seed=seed)).numbers for seed in range(2)] == [[0], [0]]


def test_it_finds_a_good_move_among_hundreds(picks):
    class Haystack(Toy):
        options = 600

        def ending(self, pick):
            return won(int(pick % 10 > 0))

    assert {pick % 10 for pick in picks(Haystack, bot=SearchBot, seeds=2)} == {0}


def test_in_a_long_game_it_learns_what_the_table_is_worth(dealt):
    class Points(Model):
        points: list[int]

    class Marathon(Toy):
        """Each pick of 1 is a point, and it takes 200 to win."""

        def __init__(self, setup):
            super().__init__(setup)
            self.points, self.turn = [0, 0], 0

        def to_move(self):
            return [] if self.result else [self.turn]

        def apply(self, seat, move):
            self.points[seat] += move.numbers[0]
            self.turn = 1 - seat
            if self.points[seat] == 200:
                self.result = won(seat)

        def table(self):
            return Points(points=self.points)

    bot, turn = Quick(), dealt(Marathon)
    choices = [ask(bot, turn).numbers[0] for _ in range(20)]  # one playout takes several moves
    assert sum(choices[4:]) >= 14


def test_it_moves_in_a_game_that_never_ends(picks):
    assert picks(type("Endless", (Toy,), {"length": None})) <= {0, 1}


def test_an_only_move_needs_no_sample(picks):
    assert picks(type("Forced", (Toy,), {"options": 1, "fill_in": None})) == {0}


def test_a_slow_fill_in_is_called_seldom(dealt, monkeypatch):
    calls = []
    monkeypatch.setattr(time, "thread_time", lambda: 0.03 * len(calls))
    slow = type("Slow", (Toy,), {"fill_in": lambda self, turn: calls.append(turn)})
    bot = Quick()
    assert ask(bot, dealt(slow)).numbers == [1]
    assert len(calls) <= 8
    assert bot.counters == {"moves_cut_short": 1}


def test_it_moves_at_once_when_its_clock_has_run_out(dealt):
    turn = replace(dealt(type("Unsampled", (Toy,), {"fill_in": None})), seconds_left=0)
    assert ask(SearchBot(), turn) in turn.moves


def test_a_fault_in_some_samples_is_reported_once(picks, caplog):
    class Flaky(Toy):
        def fill_in(self, turn):
            if self.random.below(3) == 0:
                raise LookupError("no card left")

    assert picks(Flaky) == {1}
    (report,) = caplog.messages
    assert "LookupError: no card left" in report
    assert "in fill_in" in report


def test_a_fault_in_every_sample_is_the_bots_answer(picks):
    class Broken(Toy):
        def fill_in(self, turn):
            raise KeyError("hands")

    with pytest.raises(BotFault, match=r"(?s)KeyError: 'hands'.*in fill_in"):
        picks(Broken)


def test_a_seed_repeats_its_moves(dealt):
    game = example("poker").POKER
    first, second = (
        [(ask(Quick(), turn := dealt(game, 3, seed)), turn.rng.random()) for seed in range(4)]
        for _ in range(2)
    )
    assert first == second


def test_it_plays_a_typed_move(dealt):
    turn = dealt(example("impostor").IMPOSTOR, seats=4)
    assert turn.why_illegal(ask(Quick(), turn)) is None


def test_counters_are_found_however_a_table_holds_them():
    table = {
        "dice": [3, 1],
        "hands": [["a"], []],
        "players": [{"chips": 5, "folded": True, "name": "a"}, {"chips": 9, "folded": False}],
        "round": {"points": {"0": 2, "1": 4}},
        "board": [1, 2, 3],
        "level": [2, 2],
    }
    assert numbers_by_seat(table, 2) == {
        "dice": [3, 1],
        "hands": [1, 0],
        "players.chips": [5, 9],
        "players.folded": [1, 0],
        "players.name": [1, 0],
        "round.points": [2, 4],
    }
