"""The fullest tables still fit 80 columns."""

import pytest

from playhall_clients.terminal.boards.avalon import history
from playhall_clients.terminal.boards.whot import cards
from playhall_clients.terminal.roster import fill_names, seat_names, shortened
from playhall_clients.terminal.ui.text import fit, plain
from playhall_games.whot.models import PACK

WIDTH = 78


@pytest.mark.parametrize(("held", "rows"), [(1, 1), (14, 1), (20, 1), (25, 1), (50, 2)])
def test_every_card_of_a_hand_is_visible(held: int, rows: int) -> None:
    lines = cards.hand(PACK[:held], [0], 0, WIDTH)

    assert max(line.cell_len for line in lines) <= WIDTH
    assert len(lines) == 5 * rows
    assert sum(line.plain.count(symbol) for line in lines for symbol in "●▲✚■★W") == held


def test_all_twenty_five_proposals_of_ten_seats_are_shown_when_they_fit() -> None:
    made = [history.Proposal(at // 5, at % 10, [0, 1, 2], [True] * 10) for at in range(25)]

    assert history.grid(made, 10, 55)[1].plain.count("✓") == 25
    narrow = history.grid(made, 10, 40)
    assert max(line.cell_len for line in narrow) <= 40
    assert "Q5" in narrow[0].plain
    assert "Q1" not in narrow[0].plain


def test_long_names_that_start_alike_can_be_told_apart() -> None:
    names = [
        "Oluwaseun Adebayo-Smith",
        "Oluwaseun Adebayo-Jones",
        "Oluwaseun Adebayo",
        "Wolfgang A",
    ]
    short = [shortened(name, names, 9) for name in names]

    assert short == ["Olu…Smith", "Olu…Jones", "Olu…ebayo", "Wolfgang…"]


def test_right_to_left_text_is_fenced_even_where_it_is_cut() -> None:
    greeting = "مرحبا بالجميع يا أصدقاء"
    fenced = f"\u2068{greeting}\u2069"

    assert plain(greeting).plain == fenced
    assert fill_names("{0} plays 7.", seat_names([greeting])) == f"{fenced} plays 7."
    assert fit(plain(greeting), 8).plain.endswith("…\u2069")
    assert fit(plain(greeting), 40).cell_len == 40
