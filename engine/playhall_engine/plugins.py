"""Loading what packages offer through an entry point group, such as games or bots."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import EntryPoint, entry_points

from playhall_protocol.errors import PlayhallError

OUR_PACKAGE = "playhall"


class LeftOut(PlayhallError):
    """A plug-in could not be loaded. `noun` says what it is, such as "game"."""

    @classmethod
    def because(cls, point: EntryPoint, noun: str, cause: str) -> "LeftOut":
        which = f"the {noun} {point.name} from the package {package_of(point)}"
        return cls(f"{which} was left out: {cause}")


@contextmanager
def loading(point: EntryPoint, noun: str) -> Iterator[None]:
    """Raise `LeftOut` if the block, which loads a plug-in, fails or exits.

    What it prints goes to standard error, since a command's standard output may be JSON.
    """
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise LeftOut.because(point, noun, f"{type(error).__name__}: {error}") from error


def load_plugins(group: str, noun: str, add: Callable[[EntryPoint], None]) -> list[str]:
    """Call `add` with each entry point of a group, and return why it failed for any of them.

    Playhall's own come first, so that no plug-in can take their names.
    """
    points = sorted(entry_points(group=group), key=lambda point: package_of(point) != OUR_PACKAGE)
    faults = []
    for point in points:
        try:
            with loading(point, noun):
                add(point)
        except LeftOut as fault:
            faults.append(str(fault))
    return faults


def package_of(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module
