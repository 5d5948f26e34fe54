"""Timing that the benchmarks share. Sides take turns, so that a busy machine slows them all alike."""

import os
import platform
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from time import process_time
from typing import TypeVar

T = TypeVar("T")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def side_by_side(sides: Mapping[T, Callable[[], float]], rounds: int, seconds: float = 0) -> dict[T, float]:
    """The median of each side's timings, over at least so many rounds and so many timed seconds."""
    timings: dict[T, list[float]] = {name: [] for name in sides}
    while rounds > 0 or seconds > 0:
        for name, timed in sides.items():
            timings[name].append(timed())
            seconds -= timings[name][-1]
        rounds -= 1
    return {name: median(each) for name, each in timings.items()}


def use_peers(venv: Path) -> None:
    """Make importable what is installed in another virtual environment of this Python version."""
    found = [
        *venv.glob("lib/python{}.{}/site-packages".format(*sys.version_info)),
        *venv.glob("Lib/site-packages"),
    ]
    if not found:
        sys.exit(f"{venv} is not a virtual environment of Python {platform.python_version()}.")
    sys.path.insert(0, str(found[0]))


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"Python {platform.python_version()}, {system}, {os.cpu_count()} cores"
