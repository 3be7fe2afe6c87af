"""A narrator's layout on its way to the wire."""

import logging

import numpy as np
import pytest

from playhall import Card, Die, Layout, Model, Narrator, Row, SeatLayout, Token
from playhall_engine.installed import find_game
from playhall_engine.referee.layouts import BadLayout, shown_layout
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_engine.referee.views import state, words_for
from playhall_engine.watchdog import GameStuck
from playhall_games.duel.models import Throw
from playhall_games.duel.narrator import RpsNarrator
from playhall_protocol.codec import plain

ROCK, PAPER, LEFT = (Throw(choice=choice) for choice in ("rock", "paper", "left"))
TYPED = "what a player typed"


def refereed(narrator=None, game="rps"):
    referee = Referee(find_game(game).start(2))
    if narrator:
        referee.narrator = narrator(referee.engine.rules, ["{0}", "{1}"])
    return referee


def laying_out(make):
    return type("Narrator", (RpsNarrator,), {"table_layout": lambda *_: make()})


def shown(layout):
    referee = refereed(laying_out(lambda: layout))
    return shown_layout(referee.narrator, referee.engine.table(), 0, None, [ROCK, PAPER])


def test_pieces_go_on_the_wire_with_indexes_for_their_moves():
    pieces = [
        Card("K♥", color="red", moves=[Throw(choice="paper"), ROCK, PAPER]),
        Card(),
        Die(np.int64(5), highlighted=np.True_),
        Die(),
        Token("Bet", 0, caption="a\x1b[2J\nb"),
    ]
    seats = [
        SeatLayout(counters={"Chips": 1234567.5, "Won": "1/3"}),
        SeatLayout(out=True, moves=[PAPER]),
    ]

    wire = plain(shown(Layout(seats=seats, hand=[Row("Yours", pieces)])))

    assert wire["hand"][0]["pieces"] == [
        {"kind": "card", "text": "K♥", "color": "red", "moves": [0, 1]},
        {"kind": "card", "hidden": True},
        {"kind": "die", "number": 5, "highlighted": True},
        {"kind": "die", "hidden": True},
        {"kind": "token", "text": "Bet", "number": 0, "caption": "a [2J b"},
    ]
    assert [counter["value"] for counter in wire["seats"][0]["counters"]] == ["1234567.5", "1/3"]
    assert wire["seats"][1] | {"out": True, "awaited": True, "moves": [1]} == wire["seats"][1]


FAULTS = [
    (TYPED, r"table_layout\(\): expected Layout, not str"),
    (Layout(seats=[SeatLayout()] * 3), "there are 3, at a table of 2"),
    (Layout(notes=TYPED), "notes: expected a list, not str"),
    (Layout(notes=[TYPED] * 9), "notes: there are 9, and the limit is 8"),
    (Layout(secrets=TYPED), "secrets: expected a list, not str"),
    (Layout(secrets=[TYPED * 30]), "secrets.0: .* at most 400"),
    (Layout(counters=[TYPED]), "counters: expected Mapping"),
    (Layout(rows=[Card(TYPED)]), "rows: expected Row, not Card"),
    (Layout(rows=[Row("", [Card(TYPED * 2)])]), "rows.0.pieces.0.text: .* at most 32"),
    (Layout(rows=[Row("", [Card("\ud800")])]), "rows.0.pieces.0.text"),
    (Layout(rows=[Row("", [Card(color=TYPED)])]), "color: Input should be 'red'"),
    (Layout(rows=[Row("", [Die(2**64)])]), "number: Input should be less than"),
    (Layout(rows=[Row("", [Die()], columns=0)]), "columns"),
    (Layout(rows=[Row("", [Die(), Die(moves=[LEFT])])]), "rows.0.pieces.1.moves: a Throw is not"),
    (Layout(seats=[SeatLayout(), SeatLayout(moves=[LEFT])]), "seats.1.moves: a Throw is not"),
    (Layout(hand=[Row("", [Card()] * 5000)]), "hand.0.pieces: .* 5000, and the limit is 400"),
    (Layout(rows=[Row("", [Card()] * 201)] * 2), "more than 400 in all"),
    (Layout(rows=[Row("", [Card(moves=[ROCK] * 10_001)] * 2)]), "more than 20000 are attached"),
    (Layout(rows=[Row("", [])] * 25), "rows: there are 25"),
]


@pytest.mark.parametrize(("layout", "cause"), FAULTS)
def test_a_fault_is_named_without_quoting_any_text(layout, cause):
    with pytest.raises(BadLayout, match=cause) as fault:
        shown(layout)
    assert TYPED not in str(fault.value)


@pytest.mark.parametrize(
    ("make", "cause"),
    [(lambda: {}[TYPED], "KeyError in <lambda> (test_layouts.py:"), (lambda: TYPED, "not str")],
)
def test_a_faulty_layout_gives_way_to_words_and_is_logged_once(make, cause, caplog):
    referee = refereed(laying_out(make))

    with caplog.at_level(logging.WARNING):
        for seat in (0, 1, 0):
            referee.play(PlayedMove(seat, ROCK))
            words = words_for(referee, seat, 0, full=False)
            assert words.layout is None

    assert words.table == ["After 1 of 30, {0} has 0, and {1} has 0."]
    assert len(caplog.records) == 1
    assert cause in caplog.text
    assert TYPED not in caplog.text


def test_a_layout_that_never_returned_is_not_asked_for_again():
    calls = []

    def interrupted():
        calls.append(1)
        raise GameStuck

    referee = refereed(laying_out(interrupted))

    assert [words_for(referee, seat, 0, full=False).layout for seat in (0, 1)] == [None, None]
    assert len(calls) == 1


def test_only_a_client_that_asks_for_words_gets_the_layout_of_a_game_that_has_one():
    assert "layout" in state(refereed(), 0, 0, full=True, words=True)["words"]
    assert "words" not in state(refereed(), 0, 0, full=True, words=False)
    assert "layout" not in state(refereed(Narrator), 0, 0, full=True, words=True)["words"]


def test_a_spectator_has_no_hand():
    referee = refereed()
    referee.play(PlayedMove(0, PAPER))

    (hand,) = words_for(referee, 0, 0, full=False).layout.hand
    assert [card.text for card in hand.pieces if card.highlighted] == ["paper"]
    assert words_for(referee, None, 0, full=False).layout.hand == ()


def test_a_reveal_stays_for_a_round_or_until_its_viewer_moves():
    class Revealing(RpsNarrator):
        def event_layout(self, event):
            return [Row("", [Card("paper")])] if "paper" in event.choices else []

    referee = refereed(Revealing)

    def after(seat, move):
        referee.play(PlayedMove(seat, move))
        layouts = {one: words_for(referee, one, 0, full=False).layout for one in (0, 1, None)}
        return {viewer: layout.reveal.text for viewer, layout in layouts.items() if layout.reveal}

    sentence = "Round 1: {0} paper, {1} rock. {0} won it."
    assert after(0, PAPER) == {}
    assert after(1, ROCK) == {0: sentence, 1: sentence, None: sentence}
    assert after(0, ROCK) == {1: sentence, None: sentence}
    assert after(1, ROCK) == {}


def test_a_reveal_is_headed_by_its_call_and_the_log_keeps_the_sentence():
    class Calling(RpsNarrator):
        def call_out(self, event, sentence):
            return "Snap!"

        def event_layout(self, event):
            return [Row("", [Card("rock")])]

    referee = refereed(Calling)
    for seat in (0, 1):
        referee.play(PlayedMove(seat, ROCK))

    words = words_for(referee, None, 0, full=False)
    assert words.layout.reveal.text == "Snap!"
    assert words.events == ["Round 1: {0} rock, {1} rock. A draw."]


def test_a_duel_has_a_row_of_choices_for_each_seat():
    referee = refereed()
    for seat, move in enumerate([ROCK, PAPER]):
        referee.play(PlayedMove(seat, move))

    rows = words_for(referee, None, 0, full=False).layout.rows

    drawn = {row.label: [(one.text, one.highlighted) for one in row.pieces] for row in rows}
    assert drawn == {"{0}": [("rock", False)], "{1}": [("paper", True)]}


def test_every_viewer_is_told_whether_the_game_has_secret_roles():
    avalon = Referee(find_game("avalon").start(5))

    assert all(words_for(avalon, seat, 0, full=False).secret_roles for seat in (0, 4, None))
    assert not words_for(refereed(), 0, 0, full=False).secret_roles


def test_the_default_words_hold_no_python():
    class View(Model):
        hand: list[str]
        lost_cards: list[list[int]]
        last: Throw = ROCK
        turn: int | None = None
        safe: bool = True

    view = View(hand=["Envoy", "Killer"], lost_cards=[[1, 2], []])

    assert Narrator(None, []).private(view) == [
        "Hand: Envoy, Killer",
        "Lost cards: (1, 2), (nothing)",
        "Last: (throw, choice: rock)",
        "Turn: none",
        "Safe: yes",
    ]
