"""Network files: their format, and loading them."""

import json
import logging
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from playhall_bots.common.weights import Tensors, check_shapes, load_weights, save_weights
from playhall_bots.games.avalon.deeprole.backend import NUMPY
from playhall_bots.games.avalon.deeprole.setup import RoleSetup, setup_for
from playhall_bots.games.avalon.deeprole.tables import (
    BAD_NOTES,
    SHIPPED,
    network_files,
    table_in,
    user_folder,
)
from playhall_bots.games.avalon.deeprole.values import ValueNetwork
from playhall_protocol.errors import PlayhallError

log = logging.getLogger(__name__)

BOT, LAYOUT = "deeprole", 1


def save_network(
    path: Path, setup: RoleSetup, weights: Tensors, training: Mapping[str, int]
) -> None:
    notes = {
        "seats": str(setup.seats),
        "rules": setup.rules.model_dump_json(),
        "training": json.dumps(training),
    }
    save_weights(path, BOT, LAYOUT, weights, notes)


def load_network(path: Path) -> ValueNetwork:
    tensors, notes = load_weights(path, BOT, LAYOUT)
    try:
        setup = setup_for(*table_in(notes))
    except BAD_NOTES:
        raise PlayhallError(f"{path} is damaged: it names no table that deeprole plays") from None
    width = tensors["middle"].shape[:1] if "middle" in tensors else ()
    check_shapes(path, tensors, ValueNetwork.shapes(setup, sum(width)))
    weights = {name: NUMPY.floats(tensor) for name, tensor in tensors.items()}
    return ValueNetwork(setup, NUMPY, weights)


def find_networks() -> dict[str, ValueNetwork]:
    """Return the networks by `RoleSetup.name`. A user's sound one replaces a shipped one."""
    return _load_all(network_files(user_folder()))


@lru_cache(maxsize=1)
def _load_all(own: tuple[Path, ...]) -> dict[str, ValueNetwork]:
    found = [load_network(path) for path in network_files(SHIPPED)]
    for path in own:
        try:
            found.append(load_network(path))
        except PlayhallError as error:
            log.warning("deeprole plays without one of your networks: %s", error)
    return {network.setup.name: network for network in found}
