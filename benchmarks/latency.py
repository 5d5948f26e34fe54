"""From a move to all of five listeners: Derring on disk against boardgame.io in memory.

npm install --prefix FOLDER boardgame.io
python benchmarks/latency.py FOLDER
"""

import asyncio
import json
import sys
import tempfile
import time
from statistics import median, quantiles

import httpx
from tables import Server, five_screens, make_table, names, node, nth_line, setup_lines

MOVES, WARM_UP = 600, 200


async def _news(socket):
    while not (await socket.recv()).startswith(('{"type":"view"', '{"type":"panels"')):
        pass


async def ours(server, format):
    with httpx.Client(trust_env=False) as client:
        table = make_table(server, client, "hero-dice", names(10), setup_lines(10))
    times = []
    async with five_screens(server, table, format) as sockets:
        for n in range(WARM_UP + MOVES):
            # As at a real table, play moves on after each roll and its spend. That move is not timed.
            if n and not n % 2:
                await sockets[0].send(json.dumps({"type": "move", "line": "next"}))
                await asyncio.gather(*map(_news, sockets))
            start = time.perf_counter()
            await sockets[0].send(json.dumps({"type": "move", "line": nth_line(n, 10)}))
            await asyncio.gather(*map(_news, sockets))
            times.append(time.perf_counter() - start)
    return times


def theirs(folder):
    with node(folder, "serve") as server:
        try:
            return json.loads(
                node(folder, "listen", server.stdout.readline().strip(), WARM_UP + MOVES).communicate(
                    timeout=120
                )[0]
            )
        finally:
            server.kill()


def main():
    found = {"boardgame.io": theirs(sys.argv[1])}
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        for format in ("json", "html"):
            found[f"Derring, {format}"] = asyncio.run(asyncio.wait_for(ours(server, format), 300))
    figures = {
        name: (median(times[WARM_UP:]), quantiles(times[WARM_UP:], n=100)[98])
        for name, times in found.items()
    }
    peer = figures["boardgame.io"]
    for name, pair in figures.items():
        middle, tail = (
            f"{ours * 1000:6.2f} ms ({ours / its:.1f} times)" for ours, its in zip(pair, peer, strict=True)
        )
        print(f"{name:14} median {middle}, 99th percentile {tail}")


if __name__ == "__main__":
    main()
