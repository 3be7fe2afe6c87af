"""Letting each bot's file import the modules beside it, even if another bot has the same names.

Python keeps one module for each name, so two folders' `utils.py` cannot both be `utils`. Before a
bot runs, the modules of such names are swapped for those of its own folder.
"""

import pkgutil
import sys
import threading
from pathlib import Path
from types import ModuleType

_folder_of: dict[type, Path] = {}  # by bot class
_names_in: dict[Path, set[str]] = {}  # all that could be imported from each folder
_set_aside: dict[Path, dict[str, ModuleType]] = {}
_clashes: set[str] = set()
_current: Path | None = None
_switching = threading.Lock()


def open_folder(folder: Path) -> None:
    """Make a folder's modules importable, after the libraries. Call it before loading a bot."""
    if folder not in _names_in:
        names = {module.name for module in pkgutil.iter_modules([str(folder)])}
        names |= {child.name for child in folder.iterdir() if child.is_dir()}
        _clashes.update(*(names & others for others in _names_in.values()))
        _names_in[folder] = names
        sys.path.append(str(folder))
    _switch_to(folder)


def note_bot(bot_class: type, folder: Path) -> None:
    _folder_of[bot_class] = folder


def use_modules_of(bot_class: type) -> None:
    """Switch to the modules beside a bot. Call it before each call, for late imports."""
    if _clashes and (folder := _folder_of.get(bot_class)) and folder != _current:
        _switch_to(folder)


def modules_from(folder: Path) -> list[ModuleType]:
    """Return the modules that are currently imported from a folder."""
    return list(_imported(folder, _names_in[folder]).values())


def _switch_to(folder: Path) -> None:
    global _current
    with _switching:
        for other in _names_in.keys() - {folder}:
            for name in _imported(other, _clashes):
                _set_aside.setdefault(other, {})[name] = sys.modules.pop(name)
        sys.modules.update(_set_aside.pop(folder, {}))
        first = next((at for at, entry in enumerate(sys.path) if Path(entry) in _names_in), None)
        if first is not None and Path(sys.path[first]) != folder:
            sys.path[first:] = [
                str(folder),
                *(one for one in sys.path[first:] if one != str(folder)),
            ]
        _current = folder


def _imported(folder: Path, names: set[str]) -> dict[str, ModuleType]:
    """Return the modules of these names that came from this folder, with their submodules."""
    tops = {name for name in names if name in sys.modules and _home(sys.modules[name]) == folder}
    modules = sys.modules.copy().items() if tops else ()
    return {name: module for name, module in modules if name.partition(".")[0] in tops}


def _home(module: ModuleType) -> Path | None:
    """Return the folder that a top-level module was imported from."""
    places = [*vars(module).get("__path__", ()), vars(module).get("__file__")]
    return Path(places[0]).parent if places[0] else None
