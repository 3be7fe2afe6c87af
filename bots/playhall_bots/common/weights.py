"""Weight files: safetensors, marked with the bot and the layout that they are for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from playhall_protocol.errors import PlayhallError, quoted

Tensors = dict[str, NDArray[Any]]


def save_weights(
    path: Path, bot: str, layout: int, tensors: Tensors, notes: Mapping[str, str] | None = None
) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    metadata = {**(notes or {}), "bot": bot, "layout": str(layout)}
    contiguous = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(save(contiguous, metadata))
    partial.replace(path)


def load_weights(path: Path, bot: str, layout: int) -> tuple[Tensors, dict[str, str]]:
    """Return a file's tensors and the notes saved with them, or raise `PlayhallError`."""
    if not path.is_file():
        raise PlayhallError(f"there is no weights file {path}")
    try:
        with safe_open(path, framework="numpy") as file:
            notes = file.metadata() or {}
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, OSError, TypeError, ValueError) as error:
        raise PlayhallError(f"{path} is damaged, or not a safetensors file: {error}") from None
    if notes.get("bot") != bot:
        owner = quoted(notes["bot"]) if "bot" in notes else "no Playhall bot"
        raise PlayhallError(f"{path} holds weights for {owner}, not for {bot}")
    if notes.get("layout") != str(layout):
        found = quoted(notes.get("layout"))
        raise PlayhallError(f"{path} has layout {found}, but this {bot} reads layout {layout}")
    for name, tensor in tensors.items():
        if not np.isfinite(tensor).all():
            raise PlayhallError(f"{path} is damaged: {quoted(name)} is not all finite numbers")
    return tensors, notes


def check_shapes(path: Path, tensors: Tensors, expected: Mapping[str, tuple[int, ...]]) -> None:
    for name, shape in expected.items():
        if name not in tensors:
            raise PlayhallError(f"{path} does not fit this bot: it has no tensor {name}")
        if tensors[name].shape != shape:
            found = tensors[name].shape
            raise PlayhallError(f"{path} does not fit this bot: {name} is {found}, not {shape}")
