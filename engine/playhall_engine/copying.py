"""Copying an engine quickly, for search."""

import copy
from typing import Any

from playhall_engine.engine import AnyEngine, Engine
from playhall_engine.stream import Stream
from playhall_protocol.base import Wire

SCALARS = frozenset({type(None), bool, int, float, str, bytes})


def copy_engine(engine: AnyEngine) -> AnyEngine:
    """Return a deep copy that shares only models, which are immutable and slow to copy."""
    copied: AnyEngine = _copied(engine, {id(engine.events): engine.events.copy()})
    return copied


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    """Copy as `copy.deepcopy` does. `copies` is the memo, by the original's id."""
    if id(value) in copies:
        return copies[id(value)]
    kind = type(value)
    made: Any
    if kind is list or kind is tuple:
        made = kind([item if type(item) in SCALARS else _copied(item, copies) for item in value])
    elif kind is dict:
        made = {key: _copied(item, copies) for key, item in value.items()}
    elif kind in SCALARS or Wire in kind.__mro__:
        return value
    elif kind is Stream or Engine in kind.__mro__:
        made = copies[id(value)] = object.__new__(kind)
        vars(made).update(_copied(vars(value), copies))
    else:
        return copy.deepcopy(value, copies)
    copies[id(value)] = made
    return made
