"""What release.py times inside a process. It uses only what the release has too, and prints JSON."""

import json
import sys
from pathlib import Path
from time import process_time

import derring

HEROES = [f"H{at}" for at in range(10)]


def each(work, values):
    began = process_time()
    for value in values:
        work(value)
    return (process_time() - began) / len(values)


def dice():
    derring.roll("d4"), derring.odds("d4")
    return {
        "roll d20+7": each(derring.roll, ["d20+7"] * 10_000),
        "roll 4d6kh3": each(derring.roll, ["4d6kh3"] * 10_000),
        "roll a new expression": each(derring.roll, [f"2d6+{n}" for n in range(2000)]),
        # No expression is asked twice, so that nothing is answered from memory.
        "odds of 1d6 to 60d6": each(derring.odds, [f"{n}d6" for n in range(1, 61)]),
        "odds of 4d10kh3 to 30d10kh3": each(derring.odds, [f"{n}d10kh3" for n in range(4, 31)]),
    }


def lines(count):
    """A roll and then a spend, by each hero in turn."""
    return [f"H{n // 2 % 10} {'hero-die' if n % 2 else 'roll +3 vs 15'}" for n in range(count)]


def write(data, moves):
    from derring.store import Folder
    from derring.table import Host

    host = Host.new("hero-dice", HEROES, lines=[f"set {name}.hero-dice 1000000" for name in HEROES], seed=1)
    for line in lines(int(moves)):
        host.play(line)
    with Folder(Path(data)) as folder:
        Path(data, "id").write_text(folder.create("Old", host))


def old(data):
    from derring.store import Folder
    from derring.table import Host

    with Folder(Path(data)) as folder:
        id = Path(data, "id").read_text()

        def reopen(_):
            folder.close(id)
            return Host(folder.open(id))

        Host(folder.open(id))
        opening, host = each(reopen, range(20)), reopen(None)
        return {
            "open an old table": opening,
            "a move at an old table": each(host.play, lines(200)),
            "an undo at an old table": each(host.play, ["undo"] * 200),
        }


if __name__ == "__main__":
    print(json.dumps({"dice": dice, "write": write, "old": old}[sys.argv[1]](*sys.argv[2:])))
