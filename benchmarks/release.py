"""Rolling, odds, start-up and an old table, against an earlier release. A ratio under 1 is quicker.

python -m venv VENV && VENV/bin/pip install THE_RELEASE
python benchmarks/release.py VENV [ROUNDS]

Both sides run in turns in child processes. They use this Python and its libraries, so that only Derring
differs. Figures are medians of CPU time, except for `serve`. It needs Linux or macOS.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx
from common import duration, machine

import derring

GAMES = ("supers", "powers", "phase-turns", "hero-dice", "effort-bag")
OLD = 20_000
PROBES = Path(__file__).with_name("release_probes.py")


class Side:
    def __init__(self, package: Path, scratch: Path, spare: str = "") -> None:
        """`spare` is a folder of libraries, for any that this Python lacks."""
        shutil.copytree(package, scratch / "code" / "derring")
        self.data = scratch / "data"
        paths = [str(scratch / "code"), *([*sys.path[1:], spare] if spare else [])]
        self.env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        # As after an installation, the code is compiled already.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.run("-m", "compileall", "-q", scratch / "code")

    def run(self, *words: object) -> str:
        command = [sys.executable, *map(str, words)]
        return subprocess.run(command, env=self.env, stdout=subprocess.PIPE, text=True, check=True).stdout

    def whole(self, *words: str) -> float:
        """The CPU time of a process from start to end."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.run(*words)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    def serve(self) -> float:
        """Seconds on the clock until the lobby's page has come."""
        with tempfile.TemporaryDirectory() as data, httpx.Client(trust_env=False, timeout=60) as client:
            command = [sys.executable, "-m", "derring", "serve", "--port=0", "--no-browser", "--data", data]
            began = perf_counter()
            with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True) as server:
                try:
                    link = next(line for line in server.stdout if "http://" in line)
                    client.get(link.strip()).raise_for_status()
                    return perf_counter() - began
                finally:
                    server.kill()

    def timings(self):
        """A function for each step, which gives its figures by name."""
        yield lambda: json.loads(self.run(PROBES, "dice"))
        yield lambda: {"import derring": self.whole("-c", "import derring")}
        yield lambda: {"derring roll d20": self.whole("-m", "derring", "roll", "d20")}
        yield lambda: {"derring serve, to the lobby": self.serve()}
        for game in GAMES:
            code = f"import derring; derring.Table({game!r}, ['Ash', 'Bex'])"
            yield lambda game=game, code=code: {f"start and make a table of {game}": self.whole("-c", code)}
        yield lambda: json.loads(self.run(PROBES, "old", self.data))


def main(venv: str, rounds: str = "7") -> None:
    if not (found := sorted(Path(venv).glob("lib/python*/site-packages/derring"))):
        sys.exit(f"Derring is not installed in {venv}.")
    figures = defaultdict(lambda: ([], []))
    with tempfile.TemporaryDirectory() as scratch:
        then = Side(found[0], Path(scratch, "then"), str(found[0].parent))
        now = Side(Path(derring.__file__).parent, Path(scratch, "now"))
        # Both open the table that the release wrote.
        then.run(PROBES, "write", then.data, OLD)
        shutil.copytree(then.data, now.data)
        for _ in range(int(rounds)):
            for steps in zip(then.timings(), now.timings(), strict=True):
                for place, step in enumerate(steps):
                    for name, seconds in step().items():
                        figures[name][place].append(seconds)
    print(f"{machine()}. The old table has {OLD:,} moves.\n{'':40}{'Release':>10}{'Now':>10}{'Ratio':>7}")
    for name, sides in figures.items():
        before, after = map(median, sides)
        print(f"{name:40}{duration(before):>10}{duration(after):>10}{after / before:7.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
