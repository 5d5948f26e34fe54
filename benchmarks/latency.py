"""From a move to all of five listeners: Derring on disk against boardgame.io in memory.

Derring's listeners take whole views as JSON, or rebuild them from changes, or take a page's panels.

npm install --prefix FOLDER boardgame.io
python benchmarks/latency.py FOLDER
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx
from msgspec.json import encode
from tables import Server, make_table, names, new_host, node, nth_line, setup_lines

from derring.core.state import GM
from derring.store import Folder
from derring.table.host import Host

MOVES, WARM_UP, ROUNDS = 300, 200, 3


def timings(folder, *side):
    printed, _ = node(folder, "listeners.cjs", WARM_UP + MOVES, *side).communicate(timeout=300)
    return json.loads(printed)[WARM_UP:]


def our_table(server):
    with httpx.Client(trust_env=False) as client:
        table = make_table(server, client, "hero-dice", names(10), setup_lines(10))
    url = f"ws://127.0.0.1:{server.port}/api/tables/{table['id']}/live"
    return url, table["gm_token"], *list(table["seats"].values())[:4]


def measure(folder):
    found = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as ours,
        node(folder, "peer.cjs", "serve") as peer,
    ):
        try:
            port = peer.stdout.readline().strip()
            for _ in range(ROUNDS):
                found["boardgame.io"] += timings(folder, "peer", port)
                for format in ("json", "changes", "html"):
                    found[f"Derring, {format}"] += timings(folder, format, *our_table(ours))
        finally:
            peer.kill()
    return found


def parts():
    """The median seconds of the work itself, done in one thread with no sockets."""
    with tempfile.TemporaryDirectory() as data, Folder(Path(data)) as folder:
        host, found = Host(folder.open(folder.create("Table", new_host(10)))), defaultdict(list)
        seats = [GM, *list(host.seats())[:4]]
        for n in range(MOVES):
            for line in ["next"] * (n % 2 == 0) + [nth_line(n, 10)]:
                start = perf_counter()
                host.play(line)
                made = perf_counter()
                for seat in seats:
                    encode(host.view(seat, ()))
            found["The move and its commit"].append(made - start)
            found["Five views as JSON"].append(perf_counter() - made)
    return {name: median(times) for name, times in found.items()}


def main(folder):
    figures = {name: (median(times), quantiles(times, n=100)[98]) for name, times in measure(folder).items()}
    peer = figures["boardgame.io"]
    for name, pair in figures.items():
        middle, tail = (
            f"{ours * 1000:6.2f} ms ({ours / its:.1f} times)" for ours, its in zip(pair, peer, strict=True)
        )
        print(f"{name:17} median {middle}, 99th percentile {tail}")
    for name, seconds in parts().items():
        print(f"{name:24}{seconds * 1000:6.2f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
