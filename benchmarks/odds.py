"""Cold exact odds, against the faster of icepool and dyce.

    python -m venv ../peers && ../peers/bin/pip install icepool dyce
    python benchmarks/odds.py --peers ../peers

Each timing starts with the library's caches empty, and ends with every probability read out as a Fraction.
Derring's includes reading the notation. The exit status is 1 if answers differ or a target is missed.
"""

import argparse
import gc
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from common import cpu_seconds, duration, machine, side_by_side, use_peers

JOINT = "STUN and BODY of 24d6"
TARGETS = {"3d6": 3, "4d6kh3": 3, "30d6": 3, "20d10kh5": 3, "3dF-3dF": 3, JOINT: 3, "100d20": 100}
# The peers sum STUN and BODY as one number: STUN * 64 + BODY.
JOINT_DIE = [stun * 64 + body for stun, body in enumerate((0, 1, 1, 1, 1, 2), 1)]

Cases = dict[str, Callable[[], dict]]


def derring_cases() -> Cases:
    from derring import odds
    from derring.lab.damage import normal_damage

    cases: Cases = {expr: lambda expr=expr: dict(odds(expr).items()) for expr in TARGETS}
    return cases | {JOINT: lambda: normal_damage(24)}


def icepool_cases() -> Cases:
    from icepool import Die, d

    def read(die):
        return dict(zip(die.outcomes(), die.probabilities(), strict=True))

    return {
        "3d6": lambda: read(3 @ d(6)),
        "4d6kh3": lambda: read(d(6).highest(4, 3)),
        "30d6": lambda: read(30 @ d(6)),
        "20d10kh5": lambda: read(d(10).highest(20, 5)),
        "3dF-3dF": lambda: read((fudge := 3 @ Die([-1, 0, 1])) - fudge),
        JOINT: lambda: {divmod(both, 64): chance for both, chance in read(24 @ Die(JOINT_DIE)).items()},
        "100d20": lambda: read(100 @ d(20)),
    }


def dyce_cases() -> Cases:
    from fractions import Fraction

    from dyce import H, P

    def read(histogram):
        every = histogram.total
        return {total: Fraction(ways, every) for total, ways in histogram.items()}

    return {
        "3d6": lambda: read(3 @ H(6)),
        "4d6kh3": lambda: read((4 @ P(6)).at(slice(-3, None))),
        "30d6": lambda: read(30 @ H(6)),
        "20d10kh5": lambda: read((20 @ P(10)).at(slice(-5, None))),
        "3dF-3dF": lambda: read((fudge := 3 @ H((-1, 0, 1))) - fudge),
        JOINT: lambda: {divmod(both, 64): chance for both, chance in read(24 @ H(JOINT_DIE)).items()},
        "100d20": lambda: read(100 @ H(20)),
    }


LIBRARIES = {"derring": derring_cases, "icepool": icepool_cases, "dyce": dyce_cases}


def cache_clearers(library: str) -> list[Callable[[], object]]:
    """For each of its `functools` caches, and the two other kinds that icepool keeps."""
    clearers = []
    for each in gc.get_objects():
        kind = type(each)
        if kind.__name__ == "_lru_cache_wrapper" and each.__module__.startswith(library):
            clearers.append(each.cache_clear)
        elif library == "icepool" and "MultisetEvaluatorBase" in (base.__name__ for base in kind.__mro__):
            clearers.append(partial(vars(each).pop, "_cache", None))
    if library == "icepool":
        clearers.append(sys.modules["icepool.math"].comb_row_cache.clear)
    return clearers


def cleared(clearers: list[Callable[[], object]], work: Callable[[], dict]) -> float:
    for clear in clearers:
        clear()
    return cpu_seconds(work)


def fresh(library: str, case: str) -> float:
    command = [sys.executable, *sys.argv, "--once", library, case]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peers", type=Path, help="a virtual environment that has icepool and dyce")
    parser.add_argument("--fresh", action="store_true", help="time the first call of a new process instead")
    parser.add_argument("--rounds", type=int, default=5, help="the fewest timings of each side")
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peers:
        use_peers(options.peers)
    if options.once:
        work = LIBRARIES[options.once[0]]()[options.once[1]]
        gc.collect()
        print(cpu_seconds(work))
        return 0
    try:
        cases = {library: load() for library, load in LIBRARIES.items()}
    except ImportError as error:
        sys.exit(f"{error}. See --help for how to install the peers.")
    print(", ".join(f"{library} {version(library)}" for library in cases), f"on {machine()}\n")
    print("| Odds of | Derring | icepool | dyce | Times the faster | Target |\n|---|--:|--:|--:|--:|--:|")
    missed = False
    for case, target in TARGETS.items():
        ours, *theirs = (each[case]() for each in cases.values())
        if any(ours != answer for answer in theirs):
            sys.exit(f"The answers for {case} differ.")
        sides = {
            library: partial(fresh, library, case)
            if options.fresh
            else partial(cleared, cache_clearers(library), each[case])
            for library, each in cases.items()
        }
        times = side_by_side(sides, max(options.rounds, 1), seconds=0 if options.fresh else 0.5)
        ratio = min(times["icepool"], times["dyce"]) / times["derring"]
        missed |= ratio < target
        verdict = f"{target}, missed" if ratio < target else target
        print(
            f"| {case} | {' | '.join(map(duration, times.values()))} | {ratio:.1f} | {verdict} |", flush=True
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
