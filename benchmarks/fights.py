"""How fast the lab plays fights: for each game, with two workers against one, and in how much memory.

Run it on a quiet machine with two cores or more: python benchmarks/fights.py [--seconds 20] [--repeats 3]
Memory is measured on Linux only. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from multiprocessing import active_children
from pathlib import Path
from statistics import median

from common import machine

from derring.core.state import State
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.table.host import Host

TARGET = 1.7
MOST_GROWTH = 1.1
SUPER = "attack-bonus=8 damage-bonus=8 defense-bonus=8 toughness=8"
BRAWLER = "spd=4 dex=18 con=20 ocv=7 dcv=7 pd=18 rec=6 end=50 stun=40 body=15"
DUELS = {
    "supers": [f"hero Ash {SUPER}", f"npc Rival {SUPER}"],
    "powers": ["hero Ash", "npc Rival", "power Ash Bolt rank=6", "power Rival Bolt rank=6"],
    "phase-turns": [
        f"hero Ash {BRAWLER}",
        f"npc Rival {BRAWLER}",
        "arm Ash Punch 8d6 end=2",
        "arm Rival Punch 8d6 end=2",
    ],
}


def duel(game: str) -> State:
    return Host.new(game, lines=[*DUELS[game], "session"]).state


def timed(table: State, runs: int, workers: int) -> tuple[float, dict]:
    """Seconds on the clock, starting and ending the workers included, and the answer."""
    began = time.perf_counter()
    answer = Fight(runs=runs).answer(table, Work(workers))
    return time.perf_counter() - began, answer.facts


def speeds(games: list[str], seconds: float) -> dict[str, float]:
    rates = {}
    for game in games:
        table = duel(game)
        runs = max(1, round(seconds * 20 / timed(table, 20, 1)[0]))
        began = time.process_time()
        facts = timed(table, runs, 1)[1]
        rates[game] = runs / (time.process_time() - began)
        print(f"{game}: {rates[game]:,.0f} fights a second of CPU, {facts['mean_rounds']:.1f} rounds each")
    return rates


def scaling(game: str, runs: int, repeats: int) -> bool:
    table, ratios = duel(game), []
    for repeat in range(repeats):
        took = {workers: timed(table, runs, workers) for workers in ((2, 1) if repeat % 2 else (1, 2))}
        (one, alone), (two, shared) = took[1], took[2]
        if alone != shared:
            sys.exit("One worker and two gave different answers.")
        ratios.append(one / two)
        print(
            f"{runs:,} fights of {game}: {runs / one:,.0f} a second with 1 worker, {runs / two:,.0f} with 2"
        )
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"Two workers against one: {median(ratios):.2f} times ({spread}; target {TARGET})")
    return median(ratios) >= TARGET


def peak(pid: int | None) -> float:
    """Peak resident MiB. Unlike `ru_maxrss`, this is not inherited from the parent."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def peaks(game: str, runs: int) -> list[float]:
    """Of this process, and of its larger worker."""
    workers = []

    def at_the_end(done: int, total: int) -> None:
        if done == total:
            workers.extend(peak(worker.pid) for worker in active_children())

    Fight(runs=runs).answer(duel(game), Work(2, progress=at_the_end))
    return [peak(os.getpid()), max(workers)]


def memory(game: str, runs: int) -> bool:
    found = []
    for count in (runs, 10 * runs):
        fresh = [sys.executable, __file__, "--games", game, "--peaks", str(count)]
        own, worker = json.loads(subprocess.run(fresh, stdout=subprocess.PIPE, check=True).stdout)
        print(f"Peak memory at {count:,} fights: {own:.1f} MiB, and {worker:.1f} MiB in a worker")
        found.append((own, worker))
    return all(many <= few * MOST_GROWTH for few, many in zip(*found, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="about how long one worker is timed for")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--games", nargs="+", choices=DUELS, default=list(DUELS), help="the last is scaled")
    parser.add_argument("--peaks", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    game = options.games[-1]
    if options.peaks:
        print(json.dumps(peaks(game, options.peaks)))
        return 0
    print(machine())
    runs = max(30, round(speeds(options.games, options.seconds / 5)[game] * options.seconds))
    scales = scaling(game, runs, options.repeats)
    level = sys.platform != "linux" or memory(game, max(30, runs // 5))
    return 0 if scales and level else 1


if __name__ == "__main__":
    sys.exit(main())
