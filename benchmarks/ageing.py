"""What a move, an undo and opening a table cost as the table grows old, and as it grows large.

python benchmarks/ageing.py
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from tables import new_host, nth_line

from derring.store import Folder
from derring.table.host import Host

YOUNG, OLD, SAMPLES = 100, 100_000, 200


def played(characters, moves):
    host = new_host(characters)
    for n in range(moves):
        host.play(nth_line(n, characters))
    return host


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def reopen(folder, id):
    folder.close(id)
    return timed(lambda: Host(folder.open(id)))


def main():
    with tempfile.TemporaryDirectory() as data, Folder(Path(data)) as folder:
        ids = [folder.create("A table", played(10, moves)) for moves in (YOUNG, OLD)]
        costs = {"opening": [[reopen(folder, id) for id in ids] for _ in range(SAMPLES // 4)]}
        hosts = [Host(folder.open(id)) for id in ids]
        costs["a move"] = [[timed(host.play, nth_line(n, 10)) for host in hosts] for n in range(SAMPLES)]
        costs["an undo"] = [[timed(host.play, "undo") for host in hosts] for _ in range(SAMPLES)]
    for what, pairs in costs.items():
        young, old = map(median, zip(*pairs, strict=True))
        print(
            f"{what:8} {young * 1000:6.2f} ms after {YOUNG} moves, {old / young:.2f} times that after {OLD:,}"
        )
    hosts = {count: played(count, 200) for count in (10, 100)}
    pairs = [[timed(host.play, nth_line(n, count)) for count, host in hosts.items()] for n in range(2000)]
    small, large = (sum(each) / len(each) for each in zip(*pairs, strict=True))
    print(f"a move in memory {small * 1e6:.0f} µs at 10 characters, {large / small:.2f} times that at 100")


if __name__ == "__main__":
    main()
