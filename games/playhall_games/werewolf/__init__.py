"""Werewolf, the game of a village with killers in its midst."""

from playhall_engine.game import Game
from playhall_games.werewolf import models
from playhall_games.werewolf.engine import Werewolf
from playhall_games.werewolf.narrator import WerewolfNarrator
from playhall_games.werewolf.presets import PRESETS
from playhall_games.werewolf.vocabulary import VOCABULARY

WEREWOLF = Game(
    name="werewolf",
    title="Werewolf",
    about="They kill by night. Vote them out by day.",
    min_seats=models.FEWEST_SEATS,
    max_seats=models.MOST_SEATS,
    usual_seats=9,
    engine=Werewolf,
    narrator=WerewolfNarrator,
    rules=models.WerewolfRules,
    move=models.WerewolfMove,
    event=models.WerewolfEvent,
    table=models.WerewolfTable,
    private=models.WerewolfPrivate,
    deal=models.WerewolfDeal,
    reveals=(models.Dawn, models.DayVoted),
    claims=("role", "side", "saw", "vote", "ask"),
    vocabulary=VOCABULARY,
    talk_phases=("vote",),
    presets=PRESETS,
    clock=60,
    order=3,
    revision=2,
)
