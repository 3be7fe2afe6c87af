"""Python's debugger, inside the arena's processes."""

import os
import pdb
import sys
from collections.abc import Callable


def allow_breakpoints(claim_terminal: Callable[[], object]) -> None:
    """Make `breakpoint()` work in a worker, whose input is closed and whose terminal is shared."""

    def stop_here(*_: object, **__: object) -> None:
        claim_terminal()
        pdb.Pdb(nosigint=True).set_trace(sys._getframe(1))

    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = stop_here


def inspect_fault(fault: BaseException) -> None:
    """Open the debugger where the exception behind a fault was raised."""
    print(fault, file=sys.stderr)
    while fault.__cause__:
        fault = fault.__cause__
    pdb.post_mortem(fault.__traceback__)
