"""Running the real command to its end."""

import subprocess
import sys

PLAYHALL = [sys.executable, "-P", "-m", "playhall"]


def playhall(*arguments: object, **options) -> subprocess.CompletedProcess[str]:
    command = [*PLAYHALL, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr
    return done
