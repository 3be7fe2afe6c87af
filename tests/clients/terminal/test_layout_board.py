"""A table that its game describes: drawing it, and choosing on it by keys and clicks."""

import asyncio
import re

import pytest
from rich.text import Text

from playhall import Card, Die, Layout, Model, Narrator, Row, SeatLayout, Token
from playhall_clients.terminal.boards.layout.pieces import Mark
from playhall_clients.terminal.boards.layout.table import Place, TableDrawing
from playhall_engine.referee.layouts import shown_layout
from tests.clients.terminal.driver import READY_CHECK, terminal
from tests.clients.terminal.tables import seat_guests, settle
from tests.support.plugins import EXAMPLES, plugin_env

# Seat 0 plays three cards, each on a seat or on nobody.
AIMING = """
from typing import Literal
from playhall import *

class Play(Model):
    type: Literal["play"] = "play"
    card: Literal["Guard", "[b]Maid"]
    target: Seat | None = None

class View(Model):
    turn: Seat = 0

class Aiming(Engine):
    def to_move(self): return [] if self.result else [0]
    def table(self): return View()
    def private(self, seat): return View()
    def moves(self, seat):
        guards = [Play(card="Guard", target=other) for other in range(1, self.seats)]
        return [*guards, Play(card="[b]Maid")] if seat in self.to_move() else []
    def apply(self, seat, move):
        self.events.append(move)
        if len(self.events) == 3:
            self.result = Result(winners=[0], reason="done", scores=[7] + [0] * (self.seats - 1))

class Words(Narrator):
    def move(self, move):
        return move.card + ("" if move.target is None else f" on {self.names[move.target]}")
    def table_layout(self, table, seat, private, moves):
        cards = [Card(c, moves=[m for m in moves if m.card == c]) for c in ("Guard", "[b]Maid")]
        seats = [SeatLayout(moves=[m for m in moves if m.target == at]) for at in range(3)]
        return Layout(question="Play a card.", seats=seats, hand=[Row("Yours", cards)])

GAME = Game(name="aiming", title="Aiming", min_seats=3, max_seats=3, engine=Aiming, narrator=Words,
            move=Play, event=Play, table=View, private=View)
"""


def drawn(layout, seats, width=78, height=15, marks=()):
    narrator = type("Narrator", (Narrator,), {"table_layout": lambda *_: layout})
    shown = shown_layout(narrator(None, [""] * seats), Model(), 0, None, [])
    lines = TableDrawing(shown, lambda seat, _: Text(f"Player{seat}"), dict(marks)).within(
        width, height
    )
    assert max(line.cell_len for line in lines) <= width
    return [line.plain for line in lines]


def test_twenty_seats_and_a_hand_fit_the_window():
    seats = [SeatLayout(counters={"Coins": at}, pieces=[Card(), Card()]) for at in range(20)]
    lines = drawn(Layout(seats=seats, hand=[Row("Yours", [Card("Duke"), Token("Gold", 3)])]), 20)

    assert len(lines) <= 15
    found = re.findall(r"Player(\d+) +Coins (\d+) +▐▒▒▌▐▒▒▌", "\n".join(lines))
    assert found == [(str(at), str(at)) for at in range(20)]
    assert re.search("Yours.*Duke.*Gold 3", "\n".join(lines))


def test_a_long_badge_widens_the_seats():
    badge = "antidisestablishmentarianism"
    lines = drawn(Layout(seats=[SeatLayout(badges=[badge])] * 4), 4)

    assert "".join(lines).count(f"│[{badge}]") == 4


def test_dice_have_pips_while_there_is_room_and_digits_once_there_is_not():
    layout = Layout(hand=[Row("Cup", [Die(5), Die(2)])])

    assert "".join(drawn(layout, 2)).count("●") == 7
    assert drawn(layout, 2, height=2)[-1].rstrip() == "Cup ▐5▌▐2▌"


@pytest.mark.parametrize(("last", "across"), [("yak", 5), ("Mount Kilimanjaro", 9)])
def test_a_grid_keeps_its_shape_unless_that_would_cut_a_word(last, across):
    cards = [*(Card(f"word{at:02}") for at in range(24)), Card(last)]
    lines = drawn(Layout(rows=[Row("", cards, columns=5)]), 4)

    assert max(line.count("word") for line in lines) == across
    assert last in "\n".join(lines)


def test_rows_with_the_same_columns_line_up():
    throws = {"Al": ["rock", "rock"], "Remi": ["scissors", "rock"]}
    rows = [Row(name, list(map(Card, faces)), columns=5) for name, faces in throws.items()]

    first, second = (line for line in drawn(Layout(rows=rows), 2) if "rock" in line)

    assert (first.split()[0], second.split()[0]) == ("Al", "Remi")
    assert first.rindex("rock") == second.rindex("rock")


@pytest.mark.parametrize("height", [15, 2])
def test_a_key_is_not_read_as_part_of_a_caption(height):
    pieces = [Card("Duke", caption="Take 3"), Token("Coup", 7)]
    marks = {Place("rows", 0, at): Mark(str(at + 1)) for at in range(2)}

    lines = drawn(Layout(rows=[Row("", pieces)]), 2, height=height, marks=marks)

    assert re.search(r"\[1\].*Take 3  +\[2\]", "\n".join(lines))


@pytest.fixture
async def server(start_server, tmp_path):
    env = plugin_env(tmp_path, {"aiming": AIMING}, examples=EXAMPLES)
    return await asyncio.to_thread(start_server, "--no-limits", env=env)


@pytest.mark.slow
async def test_a_card_is_played_or_aimed_by_clicks_and_by_keys(server, guest, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await seat_guests(ada, guest, "aiming", 3)
        await ada.app.client.start()
        await ada.sees("YOUR TURN  Play a card.")

        await ada.click("Guard ▌")
        await ada.sees("esc back")
        await ada.click("Cy")
        await ada.until(lambda screen: "Guard on Cy." in screen and "YOUR TURN" in screen)
        await ada.click("[b]Maid ▌")
        await ada.until(lambda screen: "[b]Maid." in screen and "YOUR TURN" in screen)
        await ada.press("1", "escape", "1", "1")

        assert "Scores: Ada 7, Bo 0, Cy 0." in await ada.sees("GAME OVER")
        played = [(event.card, event.target) for event in ada.app.client.history]
        assert played == [("Guard", 2), ("[b]Maid", None), ("Guard", 1)]


async def play_now(ada, game, seats, **rules):
    await ada.app.client.create(game, seats, rules=rules, clock=None)
    for _ in range(seats - 1):
        await ada.app.client.add_bot("random")
    await ada.app.client.start()


@pytest.mark.slow
async def test_a_clue_is_asked_for_at_once_and_a_refused_one_is_explained_and_kept(
    server, tmp_path
):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await play_now(ada, "impostor", 3)
        await ada.sees(READY_CHECK)
        await ada.press("o")
        await ada.sees("enter send  esc back to the other keys")
        await ada.answer("two words")
        await ada.sees("A clue is one word.")
        await ada.press("ctrl+u")
        await ada.answer("x" * 21)
        await ada.sees("21 of 20 characters  That is too long: the limit is 20 characters.")
        await ada.press("ctrl+u")
        await ada.answer("[b] {1}")
        screen = await ada.sees("7 of 20 characters  A clue is one word.")
        assert re.search(r"Your clue *\n ▌ \[b\] \{1\}", screen), screen

        await ada.press("escape")
        await ada.sees("enter type it")
        await ada.press("enter")
        await ada.sees("enter send")
        await ada.press("left", "left", "left", "backspace", "enter")
        await ada.sees("Ada said “[b]{\u20601}”.")


@pytest.mark.slow
async def test_a_challenge_can_be_read_on_the_table_and_in_the_replay(server, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await play_now(ada, "liars_dice", 2, dice=1)
        while "GAME OVER" not in (screen := await ada.sees("YOUR TURN", "GAME OVER")):
            await ada.press("enter")

        call = ada.app.roster.fill(ada.app.client.state.words.calls[-1])
        assert "Earlier" not in screen
        assert call in " ".join(line.strip() for line in re.findall("┃(.*)", screen))
        await ada.press("w")
        screen = await ada.sees("The start")
        cup = re.search(r"│ Ada ▐", screen)
        assert cup
        await ada.press("s")
        await ada.until(lambda screen: cup[0] not in screen)
        await ada.press("end")
        await ada.sees("┃ Ada ▐")


@pytest.mark.slow
async def test_a_secret_shows_only_on_request(server, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await play_now(ada, "impostor", 3)
        screen = await ada.sees("Press r to see your role.")
        (secret,) = ada.app.client.state.words.layout.secrets
        assert secret not in screen

        await ada.press("r")
        await ada.sees(secret)
        await ada.press("space")
        assert secret not in await ada.sees("r your secrets")

        await ada.press("r")
        await ada.sees("o I'm ready  any key hide")
        await ada.press("o")
        await ada.sees("YOUR TURN")


@pytest.mark.slow
async def test_the_box_for_a_clue_waits_for_a_line_of_talk(server, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await play_now(ada, "impostor", 3)
        await ada.sees(READY_CHECK)
        await ada.press("t", *"good ")
        await ada.app.client.request("ready")
        assert "enter send" not in await ada.sees("YOUR TURN")

        await ada.answer("luck")

        await ada.sees("enter send")
        await ada.press("escape")
        await ada.sees("good luck")


@pytest.mark.slow
async def test_a_showdown_is_marked_as_earlier_in_the_next_hand(server, guest, tmp_path):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        clients = await seat_guests(ada, guest, "poker", 2)
        await ada.app.client.start()
        await ada.sees("Hand 1 of 4")
        for _ in range(8):  # a call, and then checks down to the showdown
            await settle(clients)
            client = next(client for client in clients if client.state.prompt)
            prompt = client.state.prompt
            await client.move(prompt.id, next(move for move in prompt.moves if move.type != "fold"))

        assert "Shared in hand 1" in await ada.sees("┃ Earlier: ")
