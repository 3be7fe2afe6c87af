"""The duels, rock-paper-scissors and the oracle game, in which two seats choose at once."""

from dataclasses import replace

from playhall_engine.game import Game
from playhall_games.duel import models
from playhall_games.duel.engine import Duel
from playhall_games.duel.narrator import OracleNarrator, RpsNarrator

RPS = Game(
    name="rps",
    title="Rock-paper-scissors",
    about="Spot their habits before they spot yours.",
    min_seats=2,
    max_seats=2,
    engine=Duel,
    narrator=RpsNarrator,
    rules=models.RpsRules,
    move=models.Throw,
    event=models.Round,
    table=models.DuelTable,
    private=models.DuelPrivate,
    reveals=(models.Round,),
    paced=False,
    order=10,
)
ORACLE = replace(
    RPS,
    name="oracle",
    title="The oracle game",
    about="Left or right: can you be unpredictable?",
    narrator=OracleNarrator,
    rules=models.OracleRules,
    order=11,
)
