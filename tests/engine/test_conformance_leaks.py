"""`check_game` catches leaks that a sample repeats, or that only a rare hand shows."""

from dataclasses import replace
from typing import Annotated, Literal

import pytest

from playhall import Card, FreeText, Layout, Model, Narrator, Row, SeatLayout
from playhall.testing import check_game
from tests.engine.court import COURT, Attack, Court, CourtPrivate, Did, Keep, Lose, Swap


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


class TellsTheHandAfterALateSwap(Court):
    def apply(self, seat, move):
        super().apply(seat, move)
        if move.type == "swap" and sum(map(len, self.hands)) == 2:
            self.events.append(Did(seat=seat, what=str(self.hands)))


@pytest.mark.parametrize("seed", range(0, 500, 100))
def test_a_rare_leak_is_caught_in_a_game_of_one_size(seed):
    game = replace(COURT, engine=TellsTheHandAfterALateSwap, min_seats=4)
    with pytest.raises(AssertionError, match="an event tells apart"):
        check_game(game, seed=seed)


@pytest.mark.parametrize("engine", [Court, SkipsThePromptForALastCard])
def test_a_game_that_keeps_its_secrets_passes(engine):
    check_game(replace(COURT, engine=engine))


class ShowsTheHand(Narrator):
    def table_layout(self, table, seat, private, moves):
        return Layout(hand=[Row("Hand", list(map(Card, private.hand)))] if private else [])


class KeepsTheLastHand(ShowsTheHand):
    hand = None

    def table_layout(self, table, seat, private, moves):
        self.hand = private or self.hand
        return super().table_layout(table, seat, self.hand, moves)


class ReadsTheEngine(Narrator):
    def table_layout(self, table, seat, private, moves):
        hands = LeavesItselfAbout.latest.hands
        return Layout(seats=[SeatLayout(pieces=list(map(Card, hand))) for hand in hands])


class LeavesItselfAbout(Court):
    def table(self):
        LeavesItselfAbout.latest = self
        return super().table()


class ForgetsTheSpectator(Narrator):
    def table_layout(self, table, seat, private, moves):
        return Layout(hand=[Row("Hand", list(map(Card, private.hand)))])


class OffersAnIllegalMove(Narrator):
    def table_layout(self, table, seat, private, moves):
        return Layout(rows=[Row("Pack", [Card(moves=[Swap()])])])


class RevealsTooMuch(ShowsTheHand):
    def event_layout(self, event):
        return [Row("Lost", [Card("x" * 5000)])]


@pytest.mark.parametrize(
    ("narrator", "message"),
    [
        (KeepsTheLastHand, r"not given for this viewer(.|\n)*table_layout\(\) for a spectator"),
        (ReadsTheEngine, "not given for this viewer"),
        (ForgetsTheSpectator, "it raised AttributeError"),
        (OffersAnIllegalMove, "cannot be shown.*not among the viewer's legal moves"),
        (RevealsTooMuch, "cannot be shown.*at most"),
    ],
)
def test_a_faulty_layout_is_caught(narrator, message):
    with pytest.raises(AssertionError, match=message):
        check_game(replace(COURT, engine=LeavesItselfAbout, narrator=narrator))


def test_a_sound_layout_passes():
    check_game(replace(COURT, narrator=ShowsTheHand))


class Boast(Model):
    type: Literal["swap"] = "swap"
    words: Annotated[str, FreeText("Your boast", max_length=20)]


class Boasting(Court):
    def moves(self, seat):
        moves = super().moves(seat)
        examples = [Boast(words="hello"), Boast(words="goodbye")] if Swap() in moves else []
        return examples + [move for move in moves if move != Swap()]

    def judge_text(self, seat, move):
        return "that is your own card" if move.words in self.hands[seat] else None


class JudgesByAnothersHand(Boasting):
    def judge_text(self, seat, move):
        return "that card is in play" if move.words in self.hands[seat - 1] else None


class RefusesItsOwnExample(Boasting):
    def judge_text(self, seat, move):
        return "be polite" if move.words == "hello" else None


BOASTS = replace(COURT, engine=Boasting, move=Boast | Attack | Keep | Lose)


def test_sound_typed_moves_pass():
    check_game(BOASTS)


@pytest.mark.parametrize(
    ("engine", "message"),
    [
        (JudgesByAnothersHand, r"can tell the game from a sample(.|\n)*the refusal of Boast"),
        (RefusesItsOwnExample, "judge_text refuses its text: be polite"),
    ],
)
def test_a_faulty_judge_of_text_is_caught(engine, message):
    with pytest.raises(AssertionError, match=message):
        check_game(replace(BOASTS, engine=engine))
