"""Avalon, the game of quests and hidden traitors."""

from playhall_engine.game import Game
from playhall_games.avalon import models
from playhall_games.avalon.engine import Avalon
from playhall_games.avalon.narrator import AvalonNarrator
from playhall_games.avalon.vocabulary import VOCABULARY
from playhall_protocol.offers import Preset

AVALON = Game(
    name="avalon",
    title="Avalon",
    about="Five quests, and traitors at the table.",
    min_seats=5,
    max_seats=10,
    engine=Avalon,
    narrator=AvalonNarrator,
    rules=models.AvalonRules,
    move=models.AvalonMove,
    event=models.AvalonEvent,
    table=models.AvalonTable,
    private=models.AvalonPrivate,
    deal=models.AvalonDeal,
    reveals=(models.Voted, models.Quested, models.Shot),
    claims=("role", "side", "saw", "team", "ask"),
    vocabulary=VOCABULARY,
    presets=(
        Preset(
            name="Merlin and the Assassin",
            about="The one to learn on. Merlin knows who is evil, and must not be found out.",
        ),
        Preset(
            name="Percival and Morgana",
            about="Percival can shield Merlin, if he can tell him from Morgana.",
            rules={"roles": ["merlin", "percival", "assassin", "morgana"]},
        ),
        Preset(
            name="Morgana and Mordred",
            about="Percival must tell Merlin from Morgana. Mordred is hidden from Merlin, "
            "and takes the shot.",
            rules={"roles": ["merlin", "percival", "morgana", "mordred"]},
        ),
        Preset(
            name="Full court",
            about="Percival, Morgana, Mordred and the Assassin, with the Lady of the Lake.",
            min_seats=7,
            rules={"roles": ["merlin", "percival", "assassin", "morgana", "mordred"], "lady": True},
        ),
        Preset(
            name="The Resistance",
            about="No special roles, and no shot at the end. Only votes and quests tell.",
            rules={"roles": []},
        ),
    ),
    order=2,
)
