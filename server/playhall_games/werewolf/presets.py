"""Werewolf's presets. docs/werewolf.md has their measured balance."""

from playhall import Preset
from playhall_games.werewolf.models import USUAL_ROLES, NamedRole, named_roles
from playhall_games.werewolf.words import roles_in_words

CONTEST_ROLES = {
    5: named_roles(1, traitors=1),
    9: named_roles(2, traitors=1, guards=1, mediums=1),
    13: named_roles(3, traitors=1, guards=1, mediums=1),
}


def _preset(
    name: str, about: str, seats: int, roles: tuple[NamedRole, ...], **options: bool | str
) -> Preset:
    return Preset(
        name=f"{name} of {seats}",
        about=f"With {roles_in_words(roles)}. {about}",
        min_seats=seats,
        max_seats=seats,
        rules={"roles": list(roles), **options},
    )


_VILLAGE = "The roles of the dead are shown."
_CONTEST = "As in the AIWolf contests: the dead keep their secrets, and a tie goes by lot."
PRESETS = (
    *(_preset("Village", _VILLAGE, seats, roles) for seats, roles in USUAL_ROLES.items()),
    *(
        _preset("Contest", _CONTEST, seats, roles, reveal=False, tie="lot")
        for seats, roles in CONTEST_ROLES.items()
    ),
)
