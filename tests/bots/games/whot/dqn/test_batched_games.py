"""The batched game, its encoder and its baselines, against the real ones."""

import random
from collections import Counter

import numpy as np
import pytest
import torch

from playhall_bots.games.whot.dqn.cards import ACTIONS, DRAW_ACTION, KIND_OF, action_of
from playhall_bots.games.whot.dqn.encoder import FEATURES
from playhall_bots.games.whot.dqn.observer import WhotObserver
from playhall_bots.games.whot.dqn.training.baselines import BatchedStreak, any_action, random_action
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_bots.games.whot.dqn.training.batched_whot import MARKET, PILE, BatchedWhot
from playhall_bots.games.whot.dqn.training.league import varied_tables
from playhall_bots.games.whot.streak import StreakBot
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.engine import MAX_MOVES
from playhall_games.whot.models import PACK, SHAPES, SPECIALS, DealEnded, WhotRules
from tests.bots.games.test_baselines import turn_at

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def any_table(rng) -> WhotSetup:
    rules = WhotRules(
        hand_size=rng.randint(3, 8),
        specials=tuple(number for number in SPECIALS if rng.random() < 0.8),
        defence=rng.choice(["stack", "pass", "cancel", "none"]),
        whot_blocks=rng.random() < 0.5,
        market_continues=rng.random() < 0.5,
        star_skips_two=rng.random() < 0.5,
        finish_on_special=rng.choice(["wins", "refused", "draws"]),
        reshuffles=rng.choice([0, 0, 1, 2, None]),
        calls=rng.choice(["auto", "required"]),
        knockout=rng.random() < 0.3,
        double_decking=rng.random() < 0.4,
        semi_last_card=rng.random() < 0.5,
    )
    return WhotSetup(rng.randint(2, 6), rules)


class EngineCopy:
    """The engine, dealt the cards of one game of a batch, and shuffling as that game does."""

    def __init__(self, games, row, table):
        self.games, self.row = games, row
        deal = {
            "hands": [self.cards_at(seat) for seat in range(table.seats)],
            "top": self.cards_at(PILE)[0],
            "market": self.cards_at(MARKET),
            "turn": int(games.turn[row]),
        }
        self.engine = WHOT_GAME.start(table.seats, table.rules, bytes(32), deal)
        self.engine.random.shuffle = self.shuffle
        self.observer = WhotObserver(*table)

    def cards_at(self, place):
        places, orders = self.games.place[self.row].tolist(), self.games.order[self.row].tolist()
        return [
            card for _, at, card in sorted(zip(orders, places, PACK, strict=True)) if at == place
        ]

    def shuffle(self, cards):
        if cards is self.engine.market:  # and not a knockout's next deal
            newest = self.games.order[self.row].argsort().tolist()
            places = self.games.place[self.row].tolist()
            shuffled = [PACK[card] for card in newest if places[card] != PILE][-len(cards) :]
            assert Counter(shuffled) == Counter(cards)
            cards[:] = shuffled

    def check_choice(self, features, streak_action):
        turn = turn_at(self.engine, self.engine.turn)
        np.testing.assert_allclose(self.observer.features(turn), features, atol=5e-3)
        assert action_of(StreakBot().choose(turn)) == streak_action

    def play(self, action) -> DealEnded | None:
        seat = self.engine.turn
        move = next(move for move in self.engine.moves(seat) if action_of(move) == action)
        events = self.engine.play(seat, move)
        return next((event for event in events if isinstance(event, DealEnded)), None)

    def check_position(self):
        engine, games, row = self.engine, self.games, self.row
        assert (engine.turn, engine.owed) == (games.turn[row], games.owed[row])
        assert (KIND_OF[engine.pile[-1]], engine.shape) == (
            games.top[row],
            SHAPES[games.shape[row]],
        )
        assert bool(engine.decking) == games.decking[row]
        assert engine.market == self.cards_at(MARKET)

    def check_ending(self, ending, wins):
        seats = range(self.engine.seats)
        assert list(map(sorted, ending.hands)) == [sorted(self.cards_at(seat)) for seat in seats]
        if ending.out is None:
            winners = self.engine.result.winners
            assert wins[: len(seats)] == pytest.approx(
                [(s in winners) / len(winners) for s in seats]
            )
        else:
            assert wins[ending.out] == min(wins[: len(seats)]) < 1
            assert sum(wins) == pytest.approx(len(seats) - 1)


@pytest.mark.slow
@pytest.mark.parametrize("as_on_a_gpu", [False, True])
def test_the_batch_follows_the_engine_move_for_move(as_on_a_gpu, monkeypatch):
    if as_on_a_gpu:
        monkeypatch.setattr(
            "playhall_bots.games.whot.dqn.training.batched_whot.rows_with", lambda _: slice(None)
        )
    torch.manual_seed(1)
    rng = random.Random(1)
    tables = [any_table(rng) for _ in range(120)]
    games = BatchedWhot(tables, DEVICE)
    streak, seen = BatchedStreak(games), Counter()
    twins = [EngineCopy(games, row, table) for row, table in enumerate(tables)]
    wildness = torch.rand(len(tables), device=DEVICE)  # drawing at will makes for large hands
    for _ in range(80):
        observation, features = games.observe()
        assert features.shape == (len(tables), FEATURES)
        streaks = streak.action(observation)
        action = torch.where(
            torch.rand_like(wildness) < wildness, any_action(observation.legal), streaks
        )
        ended = games.move(action)
        wins, features = games.wins(ended).tolist(), features.cpu().numpy()
        for row, twin in enumerate(twins):
            twin.check_choice(features[row], int(streaks[row]))
            ending = twin.play(int(action[row]))
            assert bool(ending) == ended[row]
            if ending:
                twin.check_ending(ending, wins[row])
                seen["count" if all(ending.hands) else "check_up"] += 1
                seen.update(event.type for event in twin.engine.events)
            else:
                twin.check_position()
        games.deal(ended)
        for row in ended.nonzero()[:, 0].tolist():
            twins[row] = EngineCopy(games, row, tables[row])
    assert min(seen["count"], seen["check_up"], seen["reshuffled"], seen["passed"]) > 10


def test_a_deal_is_counted_at_the_move_limit():
    games = BatchedWhot([WhotSetup(2, WhotRules(reshuffles=None))] * 2, DEVICE)
    games.moves += torch.tensor([MAX_MOVES - 2, MAX_MOVES - 1], device=DEVICE)
    assert games.move(torch.full_like(games.index, DRAW_ACTION)).tolist() == [False, True]


def test_deals_are_fair():
    torch.manual_seed(2)
    games = BatchedWhot([WhotSetup(3, WhotRules())] * 6000, DEVICE)
    assert (games.sizes.cpu() == torch.tensor([6, 6, 6, 0, 0, 0, 35, 1])).all()
    assert games.tables.plain[games.index, games.top].all()
    assert games.turn.bincount().tolist() == pytest.approx([2000] * 3, rel=0.08)
    real = [WHOT_GAME.start(3, WhotRules(), number.to_bytes(32)).hands[0] for number in range(6000)]
    whots = sum(hand.count("whot-20") for hand in real)
    assert int((games.place[:, -5:] == 0).sum()) == pytest.approx(whots, rel=0.08)


def test_the_batched_random_is_uniform_and_draws_only_when_it_must():
    torch.manual_seed(3)
    legal = torch.zeros(3001, ACTIONS)
    legal[:, DRAW_ACTION] = 1
    legal[1:, [0, 20, 50]] = 1
    first, *rest = random_action(legal).tolist()
    assert first == DRAW_ACTION
    assert Counter(rest) == pytest.approx({0: 1000, 20: 1000, 50: 1000}, rel=0.1)


def test_training_meets_every_table_size_and_option():
    tables = varied_tables(1024, random.Random(0))
    assert {table.seats for table in tables} == {2, 3, 4, 5, 6}
    for option in set(WhotRules.model_fields) - {"calls", "semi_last_card"}:
        assert len({getattr(table.rules, option) for table in tables}) > 1
