"""The fullest tables still fit 80 columns, and the form reaches every rule."""

import pytest

from playhall_clients.terminal.boards import avalon_record, cards
from playhall_clients.terminal.options import PRESETS, RULE_OPTIONS
from playhall_clients.terminal.settings import Settings
from playhall_protocol.games import GAMES
from playhall_protocol.games.whot import PACK

WIDTH = 78


@pytest.mark.parametrize(("held", "rows"), [(1, 1), (14, 1), (20, 1), (25, 1), (50, 2)])
def test_every_card_of_a_hand_is_visible(held: int, rows: int) -> None:
    lines = cards.hand(PACK[:held], [0], 0, WIDTH)

    assert max(line.cell_len for line in lines) <= WIDTH
    assert len(lines) == 5 * rows
    assert sum(line.plain.count(symbol) for line in lines for symbol in "●▲✚■★W") == held


def test_all_twenty_five_proposals_of_ten_seats_are_shown_when_they_fit() -> None:
    made = [avalon_record.Proposal(at // 5, at % 10, [0, 1, 2], [True] * 10) for at in range(25)]

    assert avalon_record.grid(made, 10, 55)[1].plain.count("✓") == 25
    narrow = avalon_record.grid(made, 10, 40)
    assert max(line.cell_len for line in narrow) <= 40
    assert "Q5" in narrow[0].plain
    assert "Q1" not in narrow[0].plain


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_has_a_line_in_the_form(game: str) -> None:
    assert {option.key for option in RULE_OPTIONS[game]} == set(GAMES[game].rules.model_fields)


@pytest.mark.parametrize("game", PRESETS)
def test_every_preset_can_be_played(game: str) -> None:
    settings = Settings(game)
    settings.values["seats"] = GAMES[game].max_seats
    (preset,) = (option for option in settings.options() if option.key == "preset")
    seen = set()
    for _ in PRESETS[game]:
        settings.step(preset, 1)
        seen.add(settings.values["preset"])
        assert settings.remarks() == []
    assert seen == set(PRESETS[game])


def test_dropping_the_shooters_role_passes_the_shot_on() -> None:
    settings = Settings("avalon")
    for option in settings.options():
        if option.label in ("Assassin", "Morgana"):
            settings.step(option, 1)

    assert settings.remarks() == ["Morgana has nobody to fool without Percival."]
