"""`check_game` catches leaks that a sample repeats, or that only a rare hand shows."""

from dataclasses import replace

import pytest

from playhall.testing import check_game
from tests.engine.court import COURT, Court, CourtPrivate, Did


class ShowsTheDrawToAll(Court):
    def private(self, seat):
        return CourtPrivate(hand=list(self.hands[seat]), drawn=list(self.drawn))


class MixesTheDrawIntoEveryHand(Court):
    def private(self, seat):
        return CourtPrivate(hand=self.hands[seat] + self.drawn, drawn=[])

    def fill_in(self, turn):
        cards, held = turn.private.hand, turn.table.cards[turn.seat]
        super().fill_in(replace(turn, private=CourtPrivate(hand=cards[:held], drawn=cards[held:])))


class SkipsThePromptForAPair(Court):
    def attack(self, target):
        if len(set(self.hands[target])) == 1:
            self.lose(target, self.hands[target][0])
        else:
            super().attack(target)


class SkipsItAndSaysLess(SkipsThePromptForAPair):
    def apply(self, seat, move):
        super().apply(seat, move)
        if move.type == "lose":
            self.events.append(Did(seat=seat, what="chose"))


class SkipsThePromptForALastCard(Court):
    def attack(self, target):
        if len(self.hands[target]) == 1:
            self.lose(target, self.hands[target][0])
        else:
            super().attack(target)


@pytest.mark.parametrize("seed", [0, 100, 200])
@pytest.mark.parametrize(
    ("engine", "message"),
    [
        (ShowsTheDrawToAll, r"every seat's private\(\).drawn gains the same secret"),
        (MixesTheDrawIntoEveryHand, r"every seat's private\(\).hand gains the same secret"),
        (SkipsThePromptForAPair, r"a secret decides whether seat \d is prompted for Lose"),
        (SkipsItAndSaysLess, r"a secret decides whether seat \d is prompted for Lose"),
    ],
)
def test_a_leak_is_caught(engine, message, seed):
    with pytest.raises(AssertionError, match=message):
        check_game(replace(COURT, engine=engine), seed=seed)


@pytest.mark.parametrize("engine", [Court, SkipsThePromptForALastCard])
def test_a_game_that_keeps_its_secrets_passes(engine):
    check_game(replace(COURT, engine=engine), games=4)
