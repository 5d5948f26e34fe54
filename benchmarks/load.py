"""One server, many tables of five rendered screens, each table making a move every two seconds. Linux only.

python benchmarks/load.py [TABLES] [SECONDS]
"""

import asyncio
import json
import re
import resource
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

import httpx
from tables import Server, cpu_seconds, five_screens, make_table

EVERY = 2


def heroes(table):
    """Each table has names of its own, so that none is helped by what was drawn for another."""
    return [f"{name}{table}" for name in ("Ash", "Bex", "Cor", "Dov")]


def setup_lines(table):
    npcs = [f"npc Brute{table}", f"npc Thugs{table} minion count=4"]
    return [*npcs, "award all hero-points 8", f"fight {' '.join(heroes(table))} Brute{table} Thugs{table}"]


def nth_line(table, n):
    hero = heroes(table)[n // 3 % 4]
    return (f'{hero} roll +3 vs 15 for "try {n}"', f"force {hero} improve", "next")[n % 3]


class Screen:
    def __init__(self, socket):
        self.socket, self.log, self.answers = socket, "", {}

    async def listen(self):
        async for text in self.socket:
            message = json.loads(text)
            self.log = message.get("panels", {}).get("log", self.log)
            if message["type"] == "answer":
                self.answers[message["id"]] = (message["status"], time.perf_counter(), message.get("log"))


async def play(gm, table, start, moves):
    sent = {}
    for n in range(moves):
        await asyncio.sleep(start + n * EVERY - time.perf_counter())
        sent[str(n)] = time.perf_counter()
        await gm.socket.send(json.dumps({"type": "move", "line": nth_line(table, n), "id": str(n)}))
    return sent


def caught_up(screens, moves):
    """Every move was made, and every screen's log has every roll."""
    rolls = [f"for try {n} " for n in range(0, moves, 3)][-8:]
    made = [status for status, *_ in screens[0].answers.values()] == [200] * moves
    return made and all(roll in screen.log for screen in screens for roll in rolls)


async def run(server, tables, moves):
    async with AsyncExitStack() as stack:
        rooms = [
            [Screen(each) for each in await stack.enter_async_context(five_screens(server, table, "html"))]
            for table in tables
        ]
        listening = [asyncio.create_task(screen.listen()) for screens in rooms for screen in screens]
        start, idle = time.perf_counter() + 1, cpu_seconds(server)
        sent = await asyncio.gather(
            *(
                play(screens[0], at, start + EVERY * at / len(rooms), moves)
                for at, screens in enumerate(rooms)
            )
        )
        for _ in range(60):
            if all(caught_up(screens, moves) for screens in rooms):
                break
            await asyncio.sleep(0.5)
        timed = sorted(
            (at, screens[0].answers[id][1] - at)
            for screens, times in zip(rooms, sent, strict=True)
            for id, at in times.items()
            if id in screens[0].answers
        )
        delays, part = [delay for _, delay in timed], len(timed) // 4
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])
        whole = sum(caught_up(each, moves) for each in rooms)
        print(f"{len(delays)} of {moves * len(rooms)} moves answered; {whole} tables whole on every screen")
        print(
            f"delay: median {median(delays) * 1000:.0f} ms, 99th {quantiles(delays, n=100)[98] * 1000:.0f} ms"
        )
        quarters = (f"{median(delays[at * part : (at + 1) * part]) * 1000:.0f}" for at in range(4))
        print(f"median delay in each quarter of the run: {', '.join(quarters)} ms")
        print(f"{(cpu_seconds(server) - idle) / len(delays) * 1000:.1f} ms CPU a move; {peak / 1024:.0f} MB")
        for task in listening:
            task.cancel()


def main(count=200, seconds=30):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most), most))
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        with httpx.Client(trust_env=False, timeout=60) as client:
            tables = [
                make_table(server, client, "supers", heroes(at), setup_lines(at)) for at in range(count)
            ]
        asyncio.run(run(server, tables, seconds // EVERY))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
