"""A word game: all but one know the secret word, and their clues must show who does not."""

from impostor.engine import Impostor
from impostor.models import (
    MOST_SEATS,
    Event,
    ImpostorPrivate,
    ImpostorRules,
    ImpostorTable,
    Move,
    Unmasked,
    Voted,
)
from impostor.narrator import ImpostorNarrator
from playhall import Game

IMPOSTOR = Game(
    name="impostor",
    title="Impostor",
    about="Hint at the secret word, and find the one player who does not know it.",
    min_seats=3,
    max_seats=MOST_SEATS,
    usual_seats=4,
    engine=Impostor,
    narrator=ImpostorNarrator,
    rules=ImpostorRules,
    move=Move,
    event=Event,
    table=ImpostorTable,
    private=ImpostorPrivate,
    reveals=(Voted, Unmasked),
    talk_phases=("vote",),
    clock=120,
)
