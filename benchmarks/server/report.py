"""What every benchmark's command shares: its flags, its tables and the hardware line."""

import argparse
import os
import platform
import re
from collections.abc import Mapping
from pathlib import Path

import psutil


def parser_for(description: str | None, **flags: tuple[float, str]) -> argparse.ArgumentParser:
    """Each flag is given as its default and its help."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, (default, meaning) in flags.items():
        parser.add_argument(
            f"--{name}", type=type(default), default=default, help=f"{meaning} (default {default})"
        )
    return parser


def print_hardware() -> None:
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.+)", info.read_text())
    print(
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores,"
        f" {psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()},"
        f" Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f}",
        flush=True,
    )


def print_table(title: str, rows: Mapping[str, Mapping[str, str]]) -> None:
    columns = list(next(iter(rows.values())))
    lines = [[title, *columns], *([name, *cells.values()] for name, cells in rows.items())]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    print()
    for name, *cells in lines:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        print(name.ljust(first), *padded, sep="  ", flush=True)
