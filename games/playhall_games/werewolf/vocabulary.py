"""What people call Werewolf's roles and sides. Many know it as Mafia."""

from playhall_engine.reader.vocabulary import Vocabulary
from playhall_games.werewolf.models import WOLF_SIDE

VOCABULARY = Vocabulary(
    roles={
        "werewolf": ("wolf", "wolves", "werewolves", "ww", "mafia", "mafioso", "maf", "killer"),
        "traitor": ("minion", "possessed", "madman"),
        "seer": ("cop", "detective", "sheriff", "fortune teller", "investigator"),
        "guard": ("bodyguard", "doctor", "doc", "healer", "protector"),
        "medium": ("psychic",),
        "villager": ("bystander", "by stander", "townie", "civilian", "citizen"),
    },
    evil_roles=sorted(WOLF_SIDE),
    good_roles=("seer", "guard", "medium", "villager"),
    plain_role="villager",
    seeing_roles=("seer", "medium"),
    evil=("murderer", "scum", "\N{WOLF FACE}", "with the wolves"),
    good=("town", "human", "with the village"),
    checks=("divined", "seered", "vision", "found one"),
)
