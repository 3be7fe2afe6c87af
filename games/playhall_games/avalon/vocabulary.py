"""What people call Avalon's roles and sides."""

from playhall_engine.reader.vocabulary import Vocabulary
from playhall_games.avalon.models import EVIL_ROLES

VOCABULARY = Vocabulary(
    roles={
        "percival": ("percy", "perci", "perc", "percieval", "parsifal"),
        "morgana": ("morg",),
        "assassin": ("assasin",),
        "servant": ("loyal servant", "servant of arthur", "loyal servant of arthur", "vanilla"),
        "minion": ("minion of mordred",),
    },
    evil_roles=sorted(EVIL_ROLES),
    good_roles=("merlin", "percival", "servant"),
    plain_role="servant",
    evil=("spy", "spies", "red", "traitor", "the fail"),
    good=("resistance", "res", "blue", "loyal"),
    checks=("lady", "ladied", "lady of the lake", "i know that"),
)
