"""A page on a game with no rules, whose table, moves and events are whatever a test says."""

from typing import Annotated, Literal

from playhall import Card, Die, FreeText, Layout, Model, Narrator, Row, SeatLayout, Token
from playhall_engine.engine import IllegalMove
from playhall_engine.referee.layouts import shown_layout, shown_reveal
from playhall_protocol.base import placeholders
from playhall_protocol.codec import plain
from playhall_protocol.free_text import blanked, typed_fields
from tests.clients.web.scripted import NAMES, Script
from tests.clients.web.shared_screen import ScreenScript


class Play(Model):
    type: Literal["play"] = "play"
    card: str
    target: int | None = None

    def __str__(self):
        return f"Play {self.card}" + ("" if self.target is None else f" on {{{self.target}}}")


class Bid(Model):
    type: Literal["bid"] = "bid"
    count: int
    face: int

    def __str__(self):
        faces = ["ones", "twos", "threes", "fours", "fives", "sixes"]
        return f"Bid {self.count} {faces[self.face - 1]}"


class Raise(Model):
    type: Literal["raise"] = "raise"
    cents: int

    def __str__(self):
        return f"Raise to ${self.cents // 100}"


class Challenge(Model):
    type: Literal["challenge"] = "challenge"

    def __str__(self):
        return "Challenge"


class Clue(Model):
    type: Literal["clue"] = "clue"
    word: Annotated[str, FreeText("Your clue", max_length=12)]
    count: int

    def __str__(self):
        return f"Say {self.word} for {self.count}"


class _Given(Narrator):
    """It is handed a layout in place of a seat's secrets, and rows in place of an event."""

    def table_layout(self, table, seat, private, moves):
        return private

    def event_layout(self, event):
        return event


class Described(Script):
    """With no `layout`, the table is in words. `why_refused` is the answer to every move."""

    def __init__(self, layout, moves=(), seats=3):
        super().__init__("rps", 2, name="unheard_of")
        self._describe(layout, moves, seats)

    def _describe(self, layout, moves, seats):
        self.layout, self.moves = layout, list(moves)
        self.names = [*NAMES, *(f"{name} 2" for name in NAMES)][:seats]
        self.narrator = _Given(self.rules, placeholders(seats))
        self.sentences, self.reveal, self.why_refused = [], None, None
        self.prompt_id = 0
        self.words = {}  # what differs from the usual words

    def happen(self, sentence, *later, shows=(), new_prompt=False):
        """Tell of one move's events, and of any change to `layout` or `moves`."""
        at = len(self.sentences)
        self.reveal = shown_reveal(self.narrator, shows, at, sentence) or self.reveal
        self.sentences += [sentence, *later]
        self.seq += 1
        self.prompt_id += new_prompt
        if self.socket:
            self.tell(self._state(at))

    def _judge(self, move):
        if self.why_refused:
            raise IllegalMove("illegal_move", self.why_refused)

    def _state(self, first_event=None, assisted=()):
        state, new = super()._state(first_event, assisted), self.sentences[first_event:]
        layout = shown_layout(self.narrator, Model(), self.seat, self.layout, self.moves)
        prompt = {
            "id": self.prompt_id,
            "moves": list(map(plain, self.moves)),
            "ms_left": None,
            "typed": list(map(plain, typed_fields(self.moves))) or None,
        }
        words = {
            "table": ["The table in words."],
            "private": ["A secret in words."],
            "events": new,
            "calls": [""] * len(new),
            "ms": [1000] * len(new),
            "moves": [str(blanked(move)) for move in self.moves],
            "layout": layout and plain(layout.model_copy(update={"reveal": self.reveal})),
        }
        return state | {
            "table": {},
            "events": [{"type": "happened"}] * len(new),
            "prompt": prompt if self.moves else None,
            "words": state["words"] | words | self.words,
        }


class DescribedScreen(Described, ScreenScript):
    def __init__(self, layout, seats=3):
        ScreenScript.__init__(self, "rps", 2, name="unheard_of")
        self._describe(layout, (), seats)


def court(seats=4):
    """A bluffing game's table and moves: one card is played at once, and the others need more."""
    aimed = [
        Play(card=card, target=at) for card in ("Assassin", "Captain") for at in range(1, seats)
    ]
    moves = [Play(card="Duke"), Play(card="Captain"), *aimed, Challenge()]
    hand = [
        Card(name, moves=[move for move in moves[:-1] if move.card == name])
        for name in ("Duke", "Assassin", "Captain", "Ambassador")
    ]
    layout = Layout(
        question="Whom will you strike?",
        seats=[
            SeatLayout(
                counters={"Coins": 2 + at},
                badges=["Leader"] * (at == 1),
                pieces=[Card(), Card("Contessa", dimmed=True) if at == 2 else Card()],
                moves=[move for move in aimed if move.target == at],
            )
            for at in range(seats)
        ],
        rows=[Row("Court", [Card()] * 15), Row("Treasury", [Token("Coins", 31, color="yellow")])],
        hand=[Row("Your cards", hand)],
    )
    return layout, moves, seats


WORDS = """apple submarine knight Himalayas piano ghost Washington ice lawyer moon dinosaur net
    scientist berry cloak mammoth pyramid robot spring ambulance queen fork Olympus whale yard"""


def word_grid(seats=4):
    """Twenty-five word cards, of which the coloured ones are gone, and a clue to type."""
    colors = {1: "red", 7: "blue", 8: "grey", 13: "black", 19: "red"}
    cards = [Card(word, color=colors.get(at)) for at, word in enumerate(WORDS.split())]
    layout = Layout(
        question="Give your team a clue.",
        seats=[SeatLayout(color=("red", "blue")[at % 2]) for at in range(seats)],
        counters={"Red": 7, "Blue": 7},
        rows=[Row("", cards, columns=5)],
    )
    examples = ("example", "sample")
    return layout, [Clue(word=w, count=n) for w in examples for n in (1, 2, 3)], seats


def long_hand(seats=4):
    """Twenty playing cards to choose from, and every other kind of piece."""
    faces = [rank + suit for suit in "♠♥" for rank in (*"23456", "10", *"JQKA")]
    moves = [Play(card=face) for face in faces]
    hand = [Card(move.card, moves=[move]) for move in moves]
    pieces = [Card("7", color="green"), Card("+2", color="yellow", caption="Draw two")]
    pieces += [Die(3, color="blue"), Die(20), Die(), Token("D", color="black"), Token(count=120)]
    layout = Layout(
        seats=[SeatLayout(counters={"Tricks": at}, pieces=[Card()] * 13) for at in range(seats)],
        notes=["Hearts are trumps."],
        rows=[Row("On the table", pieces)],
        hand=[Row("Your cards", hand)],
    )
    return layout, moves, seats


def claims(rows_above=1):
    """A busy table whose last row and seats are tapped, over six word cards that are not."""
    kinds = ("bat", "fly", "rat", "toad")
    moves = [Play(card=kind, target=at) for kind in kinds for at in (1, 2, 3)]
    said = [Card(kind, moves=[move for move in moves if move.card == kind]) for kind in kinds]
    layout = Layout(
        question="Who gets it, and what do you say?",
        seats=[
            SeatLayout(
                counters={"Cards": 6},
                pieces=[Token(kind, 2) for kind in kinds[:at]],
                badges=["Has seen it"] * (at < 2),
                moves=[move for move in moves if move.target == at],
            )
            for at in range(4)
        ],
        rows=[
            *[Row("On offer", [Card(caption="Said to be a toad")])] * rows_above,
            Row("Say it is a", said),
        ],
        hand=[Row("Your cards", [Card(kind) for kind in ("bat", "bat", *kinds)])],
        secrets=["The card on offer is really a rat."],
    )
    return layout, moves, 4


BIDS = [Challenge(), *(Bid(count=n, face=face) for n in range(1, 31) for face in range(1, 7))]
RAISES = [Challenge(), *(Raise(cents=100 * dollars) for dollars in range(2, 102))]
