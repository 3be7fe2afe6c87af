"""`check_game` passes sound games, and catches a planted fault of each kind."""

import random
import re
from dataclasses import replace
from typing import Literal

import pytest
from pydantic import Field

from playhall import Engine, Game, Model, Preset, Result, Rules
from playhall.testing import check_game
from playhall_engine.conformance import suite
from playhall_engine.installed import find_game
from playhall_games.avalon import AVALON
from playhall_games.avalon.engine import Avalon
from playhall_games.duel import RPS
from playhall_games.duel.engine import Duel
from playhall_games.duel.models import DuelTable, Round
from tests.support.plugins import liars_dice

dice = liars_dice()
DICE, Dice = dice.LIARS_DICE, dice.LiarsDice
PLANTED = []


BUILT_IN = [find_game(name) for name in ("whot", "avalon", "rps", "oracle")]
EACH_SOUND_GAME = pytest.mark.parametrize("game", [*BUILT_IN, DICE], ids=lambda game: game.name)


@EACH_SOUND_GAME
def test_a_sound_game_conforms_at_its_smallest_table(game):
    check_game(game, seats=game.min_seats, games=1)


@pytest.mark.slow
@EACH_SOUND_GAME
def test_a_sound_game_conforms(game):
    check_game(game)


def planted(message, base=DICE, **parts):
    """Marks an engine as faulty: with it, `base` must fail with this message."""

    def add(engine):
        game = replace(base, engine=engine, **parts)
        PLANTED.append(pytest.param(game, message, id=engine.__name__))
        return engine

    return add


# Moves and endings


@planted("lists Bid.* but making it raised")
class ListsAMoveThatItCannotMake(Dice):
    def apply(self, seat, move):
        if move == dice.Bid(count=15, face=6) and not self.events:
            raise ValueError("too bold")
        super().apply(seat, move)


@planted("was accepted, but is not among moves")
class AcceptsAMoveOutOfTurn(Dice):
    def play(self, seat, move):
        return super().play(self.turn, move)


@planted("a refused move changed the game")
class PunishesARefusedMove(Dice):
    def why_illegal(self, seat, move):
        self.cups[seat] = [1] * len(self.cups[seat])
        return "no"


@planted("illegal .* raised IndexError")
class TripsOverAnIllegalMove(Dice):
    def why_illegal(self, seat, move):
        return ["too few"][getattr(move, "count", 0)]


@planted(r"to_move\(\) is .* but the seats with moves\(\)")
class OffersMovesOutOfTurn(Dice):
    def moves(self, seat):
        return super().moves(self.turn)


@planted("mild_move.* is not among")
class HasAnIllegalMildMove(Dice):
    def mild_move(self, seat):
        return dice.Challenge()


@planted("did not end in 300 random moves")
class NeverEnds(Dice):
    def roll(self, counts):
        super().roll([1] * self.seats)


@planted("is stuck")
class EndsWithoutAResult(Dice):
    def to_move(self):
        return [] if len(self.events) > 3 else super().to_move()


@planted("the winners.* only seats")
class CrownsAStranger(Dice):
    def apply(self, seat, move):
        super().apply(seat, move)
        self.result = self.result and Result(winners=[self.seats], reason="odd")


@planted(r"sides\(\).* none twice")
class PutsASeatOnBothSides(Dice):
    def sides(self):
        return {"us": [0], "them": [0, 1]}


@planted(r"changed moves\(\d\), but phase\(\) is still None", RPS)
class ChangesAnOpenPrompt(Duel):
    def moves(self, seat):
        return super().moves(seat)[len(self.pending) :]


# Replays, the wire and words


@planted("two different games")
class RollsWithItsOwnRandomness(Dice):
    outside = random.Random(0)

    def roll(self, counts):
        self.cups = [[self.outside.randint(1, 6) for _ in range(count)] for count in counts]


@planted(r"plain_table\(\) is .* but table\(\)")
class HasAWrongShortcut(Dice):
    def plain_table(self):
        return super().plain_table() | {"turn": 0}


@planted(r"changed what plain_private\(\) had returned")
class SharesItsList(Dice):
    def plain_private(self, seat):
        return {"cup": self.cups[seat]}

    def settle(self, *arguments):
        old = self.cups
        super().settle(*arguments)
        old[0].clear()


@planted("changed or removed an earlier event")
class RewritesHistory(Dice):
    def apply(self, seat, move):
        super().apply(seat, move)
        if self.result:
            self.events[0] = self.events[-1]


class WideTable(dice.DiceTable):
    extra: object = None


@planted("msgpack cannot carry", table=WideTable)
class ShowsAHugeNumber(Dice):
    def table(self):
        return WideTable(**dict(super().table()), extra=2**70)


@planted("cannot read the state", event=dice.Raised | Round)
class HasAnUndeclaredEvent(Dice):
    pass


class LooseBid(Model):
    type: Literal["bid"] = "bid"
    count: int
    face: int = Field(ge=1, le=6)


@planted("LooseBid.count takes any integer", move=LooseBid | dice.Challenge)
class TakesAnyInteger(Dice):
    def moves(self, seat):
        moves = super().moves(seat)[:3]
        return [LooseBid(**dict(move)) if move.type == "bid" else move for move in moves]

    def apply(self, seat, move):
        super().apply(seat, dice.Bid(**dict(move)) if move.type == "bid" else move)


class NamedRules(dice.DiceRules):
    motto: str = ""


@planted("NamedRules.motto takes any string", rules=NamedRules)
class TakesAnyString(Dice):
    pass


class ListedRules(dice.DiceRules):
    house: list[Literal["x"]] = Field(default_factory=list)


@planted("ListedRules.house takes any list", rules=ListedRules)
class TakesAnyList(Dice):
    pass


@planted("preset 'Huge' is unplayable", presets=[Preset(name="Huge", about="", rules={"dice": 9})])
class HasABadPreset(Dice):
    pass


class Stammerer(dice.DiceNarrator):
    def ending(self, result, table):
        return self.names[table.turn]


@planted("it raised TypeError", narrator=Stammerer)
class CannotTellItsEnding(Dice):
    pass


class Mumbler(dice.DiceNarrator):
    def move(self, move):
        return move.type


@planted("a label of its own", narrator=Mumbler)
class LabelsMovesAlike(Dice):
    pass


# Secrecy


@planted(r"can tell the game from a sample(.|\n)*table\(\).extra is", table=WideTable)
class LeaksInTheTable(Dice):
    def table(self):
        return WideTable(**dict(super().table()), extra=sum(map(sum, self.cups)))


@planted(r"never vary private\(1\).cup", table=WideTable)
class LeaksInTheTableAndCopiesIt(Dice):
    def table(self):
        return WideTable(**dict(super().table()), extra=list(self.cups[1]))

    def fill_in(self, turn):
        super().fill_in(turn)
        self.cups[1] = turn.table.extra


class WidePrivate(dice.DicePrivate):
    neighbour: list[int]


@planted(r"can tell the game from a sample(.|\n)*private\(\d\)", private=WidePrivate)
class LeaksInAnothersPrivate(Dice):
    def private(self, seat):
        return WidePrivate(cup=self.cups[seat], neighbour=self.cups[seat - 1])


@planted(r"never vary private\(\d\)", private=WidePrivate)
class LeaksInAnothersPrivateAndCopiesIt(LeaksInAnothersPrivate):
    def fill_in(self, turn):
        super().fill_in(turn)
        self.cups[turn.seat - 1] = turn.private.neighbour


class Aside(Model):
    type: Literal["aside"] = "aside"
    secret: str


class AsideNarrator(dice.DiceNarrator):
    def event(self, event):
        return "" if event.type == "aside" else super().event(event)


WITH_ASIDES = {"event": DICE.event | Aside, "narrator": AsideNarrator}


@planted("an event tells apart the game and a sample", **WITH_ASIDES)
class LeaksInAnEvent(Dice):
    def apply(self, seat, move):
        super().apply(seat, move)
        self.events.append(Aside(secret=str(self.cups[seat])))


@planted("an event tells apart two deals", **WITH_ASIDES)
class LeaksAtTheDeal(Dice):
    def __init__(self, setup):
        super().__init__(setup)
        self.events.append(Aside(secret=str(self.cups)))


@planted(r"can tell the game from a sample(.|\n)*moves\(\d\)")
class LeaksInTheLegalMoves(Dice):
    def moves(self, seat):
        moves = super().moves(seat)
        return moves[: 1 + sum(map(sum, self.cups)) // 2]


@planted(r"can tell the game from a sample(.|\n)*the refusal of")
class LeaksInARefusal(Dice):
    def why_illegal(self, seat, move):
        return f"not with {self.cups[seat - 1]} beside you"


@planted(r"can tell the game from a sample(.|\n)*seconds")
class LeaksInTheClock(Dice):
    def seconds(self, clock):
        return clock + sum(map(sum, self.cups))


class OpenTable(DuelTable):
    thrown: list[str]


@planted("others can tell apart seat .* secret choice", RPS, table=OpenTable)
class LeaksASealedChoice(Duel):
    def table(self):
        thrown = [throw.choice for throw in self.pending.values()]
        return OpenTable(**dict(super().table()), thrown=thrown)

    def fill_in(self, turn):
        super().fill_in(turn)
        for seat, choice in zip(self.pending, turn.table.thrown, strict=True):
            self.pending[seat] = self.pending[seat].model_copy(update={"choice": choice})


@planted(r"can tell the game from a sample(.|\n)*table\(\).waiting is", AVALON)
class ShowsWhoHoldsTheShot(Avalon):
    def plain_table(self):
        return super().plain_table() | {"waiting": self.to_move()}


@planted("define fill_in")
class HasNoFillIn(Dice):
    fill_in = Engine.fill_in


@planted("fill_in does not restore")
class HasAnIdleFillIn(Dice):
    def fill_in(self, turn):
        pass


@planted("samples never vary the other seats", RPS)
class AlwaysGuessesRock(Duel):
    def fill_in(self, turn):
        super().fill_in(turn)
        for seat in self.pending.keys() - {turn.seat}:
            self.pending[seat] = self._throws[0]


@pytest.mark.parametrize(("game", "message"), PLANTED)
def test_a_planted_fault_is_caught_and_can_be_repeated(game, message, monkeypatch):
    monkeypatch.setattr(suite, "MAX_MOVES", 300)
    with pytest.raises(AssertionError, match=message) as first:
        check_game(game, seats=3 if game.name == DICE.name else None, games=2)
    call = re.search(r"To repeat it: (.*)", str(first.value))[1]
    with pytest.raises(AssertionError, match=message):
        eval(call, {"check_game": check_game, "game": game})


class Take(Model):
    type: Literal["take"] = "take"
    count: int = Field(ge=1, le=3)


class Heap(Model):
    left: int


class Nim(Engine[Rules]):
    def left(self):
        return 10 - sum(take.count for take in self.events)

    def to_move(self):
        return [] if self.result else [len(self.events) % 2]

    def moves(self, seat):
        counts = range(1, min(3, self.left()) + 1) if seat in self.to_move() else ()
        return [Take(count=count) for count in counts]

    def apply(self, seat, move):
        self.events.append(move)
        if not self.left():
            self.result = Result(winners=[seat], reason="last")

    def table(self):
        return Heap(left=self.left())

    def private(self, seat):
        return Model()


def test_a_game_without_secrets_needs_no_fill_in_or_narrator():
    models = {"move": Take, "event": Take, "table": Heap, "private": Model}
    check_game(Game(name="nim", title="Nim", min_seats=2, max_seats=2, engine=Nim, **models))
