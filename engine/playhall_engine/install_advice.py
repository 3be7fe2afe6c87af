"""The command that adds a package to the environment that Playhall is running in."""

import sys
from pathlib import Path


def pip_command() -> str:
    """Return how to run this environment's pip. A bare `pip` may belong to another."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx runpip {environment.name}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip"


def extra_advice(extra: str) -> str:
    """Say how to add an extra. It names the source folder, since Playhall is installed from it."""
    return f'in Playhall\'s source folder, run: {pip_command()} install ".[{extra}]"'
