"""Loading what packages offer through an entry point group, such as games or bots."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint, entry_points

OUR_PACKAGE = "playhall"


def load_plugins(group: str, noun: str, add: Callable[[EntryPoint], None]) -> list[str]:
    """Call `add` with each entry point of a group, and return why it failed for any of them.

    Playhall's own come first, so that no plug-in can take their names. What a plug-in prints as it
    loads goes to standard error, since a command's standard output may be JSON.
    """
    points = sorted(entry_points(group=group), key=lambda point: package_of(point) != OUR_PACKAGE)
    faults = []
    for point in points:
        try:
            with redirect_stdout(sys.stderr):
                add(point)
        except (Exception, SystemExit) as error:
            faults.append(
                f"the {noun} {point.name} from the package {package_of(point)} was left out: "
                f"{type(error).__name__}: {error}"
            )
    return faults


def package_of(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module
