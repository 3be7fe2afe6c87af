"""The form's lines, made from the server's offers."""

import pytest

from playhall_clients.terminal.setup.settings import Settings


@pytest.fixture
async def host(guest):
    return await guest("Ada", words=True)


def change(settings, title, by=1):
    (row,) = (row for row in settings.rows() if row.title == title)
    settings.step(row, by)


def presets(settings):
    return [name for row in settings.rows() if row.key == "preset" for name in row.choices]


async def test_every_rule_has_a_line_in_the_form(host):
    for offer in host.welcome.games:
        settings = Settings(host.welcome.games, offer.game)
        keys = {row.key for row in settings.rows() if row.values is settings.rules}

        assert keys == set(offer.rules_schema["properties"])


async def test_every_preset_that_is_listed_makes_a_room_that_is_known_by_it(host):
    offers, seen = host.welcome.games, set()
    for offer in offers:
        settings = Settings(offers, offer.game)
        for _ in range(offer.max_seats - offer.min_seats + 1):
            for _ in presets(settings):
                change(settings, "Rules")
                room = await host.create(**settings.fields())
                await host.leave()
                assert settings.warnings() == room.warnings
                assert (
                    Settings(offers, room.game, room).values["preset"] == settings.values["preset"]
                )
                seen.add((offer.game, settings.values["preset"]))
            if offer.min_seats < offer.max_seats:
                change(settings, "Seats")

    assert seen == {(offer.game, preset.name) for offer in offers for preset in offer.presets}


async def test_a_preset_gives_way_when_it_no_longer_suits_the_seats(host):
    (offer,) = (offer for offer in host.welcome.games if offer.game == "avalon")
    large = next(preset for preset in offer.presets if preset.min_seats > offer.min_seats)
    settings = Settings([offer], "avalon")
    while large.name not in presets(settings):
        change(settings, "Seats")
    while settings.values["preset"] != large.name:
        change(settings, "Rules")
    change(settings, "Seats", -1)

    assert large.name not in presets(settings)
    assert settings.values["preset"] == presets(settings)[0]
    assert settings.warnings() == []


async def test_dropping_the_shooters_role_passes_the_shot_on(host):
    room = await host.create("avalon", 5)
    settings = Settings(host.welcome.games, "avalon", room)
    change(settings, "Assassin")
    change(settings, "Morgana")

    assert settings.warnings() == ["Morgana has nobody to fool without Percival."]


async def test_a_list_may_hold_an_item_several_times_or_be_left_to_the_game(host):
    choices = [{"value": "wolf", "title": "Wolves", "about": "", "most": 3}]
    option = {"key": "cast", "title": "Cast", "about": "", "default": None, "many": True}
    fields = {"game": "village", "presets": [], "options": [option | {"choices": choices}]}
    known = host.welcome.games[0]
    settings = Settings([known.model_validate(known.model_dump() | fields)], "village")
    assert settings.summary()[0] == ("Cast", "automatic")

    for _ in range(3):
        change(settings, "Wolves")

    assert settings.fields()["rules"] == {"cast": ["wolf", "wolf"]}
    assert settings.warnings() == []


async def test_choosing_a_preset_loses_nothing(host):
    settings = Settings(host.welcome.games, "whot")
    for title in ("Clock", "Star 8 skips two", "Cards dealt"):
        change(settings, title)
    own = settings.fields()

    change(settings, "Rules")
    assert settings.rules["star_skips_two"]  # no preset has a view on it
    assert settings.rules["hand_size"] != own["rules"]["hand_size"]
    change(settings, "Rules", -1)
    assert settings.fields() == own
    assert own["paced"] and own["bot_chat"]


async def test_a_table_starts_from_the_first_preset_that_suits_it(host):
    for offer in host.welcome.games:
        settings = Settings(host.welcome.games, offer.game)
        for _ in range(offer.max_seats - offer.min_seats if offer.presets else 0):
            change(settings, "Seats")
            assert settings.values["preset"] == presets(settings)[0]


async def test_a_change_that_outlasts_a_preset_is_shown_beside_it(host):
    settings = Settings(host.welcome.games, "werewolf")
    change(settings, "First night kills")
    change(settings, "Rules")

    (row,) = (row for row in settings.rows() if row.key == "preset")
    assert row.shown.endswith(", with your changes")
    assert "First night kills" in row.about
