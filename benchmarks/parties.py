"""Party fights a second on one core, against an earlier release: four heroes, three villains and a mob.

python -m venv FOLDER && FOLDER/bin/pip install "git+file://$PWD@3c4fbd6"
python benchmarks/parties.py FOLDER [--runs 500] [--rounds 3] [--games supers powers]
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

from common import machine, side_by_side

PARTIES = {each.stem: each for each in sorted((Path(__file__).parent / "parties").glob("*.play"))}
UNRELEASED = {"supers-3e"}


def fight(python: Path, game: str, runs: int) -> tuple[float, dict]:
    """The CPU seconds of the whole command, and its answer."""
    command = [
        python,
        "-m",
        "derring",
        "lab",
        "fight",
        PARTIES[game],
        f"--runs={runs}",
        "--workers=1",
        "--json",
    ]
    own = python == Path(sys.executable)
    env = {key: value for key, value in os.environ.items() if own or key != "PYTHONPATH"}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, json.loads(done.stdout)


def compare(sides: dict[str, Path], game: str, runs: int, rounds: int) -> None:
    answers = {}

    def timed(name: str) -> float:
        """Less a run of one fight, which takes the start-up out."""
        seconds, answers[name] = fight(sides[name], game, runs + 1)
        return seconds - fight(sides[name], game, 1)[0]

    took = side_by_side({name: lambda name=name: timed(name) for name in sides}, rounds)
    for name, seconds in took.items():
        wins, length = answers[name]["wins"]["heroes"] / (runs + 1), answers[name]["mean_rounds"]
        ratio = f", {took['release'] / seconds:.2f} times" if name == "now" and "release" in took else ""
        outcome = f"{length:.1f} rounds, heroes win {wins:.0%}"
        print(f"{game:12} {name:8}{runs / seconds:5.0f} a second{ratio} ({outcome})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a virtual environment that holds the release")
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", nargs="+", choices=PARTIES, default=list(PARTIES))
    options = parser.parse_args()
    sides = {"release": options.release / "bin" / "python", "now": Path(sys.executable)}
    print(machine())
    for game in options.games:
        compare({"now": sides["now"]} if game in UNRELEASED else sides, game, options.runs, options.rounds)


if __name__ == "__main__":
    main()
