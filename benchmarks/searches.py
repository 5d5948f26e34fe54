"""What paging and searching the log cost in a long campaign, and what moves cost meanwhile. It needs Linux.

python benchmarks/searches.py [MOVES]
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import httpx
from tables import Server, new_host, nth_line

from derring.core.state import GM
from derring.store import Folder


def timed(ask, **request):
    start = time.perf_counter()
    ask(**request).raise_for_status()
    return time.perf_counter() - start


def measure(server, http, moves):
    def report(what, times):
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
        print(f"{what:28} {median(times) * 1000:6.1f} ms, at worst {max(times) * 1000:6.1f}; {peak:.0f} MB")

    read, move = partial(http.get, "log"), partial(http.post, "moves", json={"line": "H0 throw d6"})
    http.get("view").raise_for_status()
    report("a move", [timed(move) for _ in range(100)])
    report("the first page asked for", [timed(read)])
    report("a page, at any depth", [timed(read, params={"before": n}) for n in range(2, moves, moves // 100)])
    search = partial(timed, read, params={"find": "nowhere"})
    report("a search that finds nothing", [search() for _ in range(10)])
    with ThreadPoolExecutor(1) as thread:
        searches, times = thread.submit(lambda: [search() for _ in range(5)]), []
        while not searches.done():
            times.append(timed(move))
        searches.result()
    report("a move during such searches", times)


def main(moves=50_000):
    host = new_host(10)
    for n in range(moves):
        host.play(nth_line(n, 10))
    with tempfile.TemporaryDirectory() as data:
        with Folder(Path(data)) as folder:
            id = folder.create("Long", host)
            gm = {"Authorization": f"Bearer {folder.open(id).keys.token(GM)}"}
        with Server(Path(data)) as server:
            table = f"{server.url}/api/tables/{id}/"
            with httpx.Client(base_url=table, headers=gm, timeout=60, trust_env=False) as http:
                measure(server, http, moves)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
