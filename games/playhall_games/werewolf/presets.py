"""Werewolf's presets. `benchmarks/werewolf.py balance` measures how even they are."""

from playhall_games.werewolf.models import USUAL_ROLES, NamedRole, named_roles
from playhall_games.werewolf.narrator import roles_in_words
from playhall_protocol.offers import Preset

CONTEST_ROLES = {
    5: named_roles(1, traitors=1),
    9: named_roles(2, traitors=1, guards=1, mediums=1),
    13: named_roles(3, traitors=1, guards=1, mediums=1),
}
BIG_VILLAGE = 13  # from this size, votes scatter so widely that ties would waste many days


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


def _village(seats: int) -> Preset:
    roles, about = USUAL_ROLES[seats], "The roles of the dead are shown"
    if seats < BIG_VILLAGE:
        return _preset("Village", f"{about}.", seats, roles)
    return _preset("Village", f"{about}, and a tie goes by lot.", seats, roles, tie="lot")


def _contest(seats: int) -> Preset:
    about = "As in the AIWolf contests: the dead keep their secrets, and a tie goes by lot."
    return _preset("Contest", about, seats, CONTEST_ROLES[seats], reveal=False, tie="lot")


PRESETS = (*map(_village, USUAL_ROLES), *map(_contest, CONTEST_ROLES))
