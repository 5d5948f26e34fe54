"""Seconds from asking "How will this go?" over HTTP to its first figure, and what it costs the table.

python benchmarks/forecast.py [GAME...]

Each game has a new server, so its first forecast is the server's first too. The table has no heroes, so the
ready ones fight the first of the starter encounters.
"""

import sys
import tempfile
from statistics import median
from time import perf_counter, sleep

import httpx
from common import duration, machine
from tables import Server, make_table

from derring.lab.bots import BOTS
from derring.lab.lineup import shelf_names
from derring.table.host import Host

GLANCE, WATCH = 0.02, 4.0


class Table:
    def __init__(self, server, client, game):
        made = make_table(server, client, game, [], ["npc Extra"])
        self.client, self.url = client, f"{server.url}/api/tables/{made['id']}"
        self.headers = {"Authorization": f"Bearer {made['gm_token']}"}

    def ask(self, route, body=None):
        method = "GET" if body is None else "POST"
        answer = self.client.request(method, f"{self.url}/{route}", json=body, headers=self.headers)
        return answer.raise_for_status().json()

    def move(self):
        sleep(0.05)
        began = perf_counter()
        self.ask("moves", {"line": "Extra roll +1"})
        return perf_counter() - began

    def until(self, job, reached):
        while not reached(job):
            if job["problem"]:
                sys.exit(job["problem"])
            sleep(GLANCE)
            job = self.ask(f"lab/jobs/{job['id']}")
        return job


def forecast(table, encounter, seed):
    """A row of figures. Moves are made at the table while it runs."""
    values = {"encounter": encounter, "runs": 10**6, "seed": seed}
    began = perf_counter()
    job = table.ask("lab/jobs", {"question": "encounter", "values": values})
    table.until(job, lambda job: job["so_far"])
    first, moves = perf_counter() - began, []
    while not moves or perf_counter() - began < WATCH:
        moves.append(table.move())
    watched = perf_counter() - began
    [last] = table.ask(f"lab/jobs/{job['id']}")["so_far"]
    began = perf_counter()
    table.until(table.ask(f"lab/jobs/{job['id']}/stop", {}), lambda job: job["answer"])
    return (
        f"first figure {first:.2f} s; {last['runs']:4} fights in {watched:.0f} s; "
        f"a move {duration(median(moves))}, at worst {duration(max(moves))}; "
        f"stops in {perf_counter() - began:.2f} s"
    )


def main(games):
    print(machine())
    for game in games:
        encounter = shelf_names(Host.new(game).state)[0]
        with (
            tempfile.TemporaryDirectory() as data,
            Server(data) as server,
            httpx.Client(trust_env=False, timeout=60) as client,
        ):
            table = Table(server, client, game)
            idle = median(table.move() for _ in range(9))
            print(f"{game}, {encounter}. A move with the lab idle: {duration(idle)}")
            for seed, which in enumerate(("first", "second")):
                print(f"  {which:7}{forecast(table, encounter, seed)}")


if __name__ == "__main__":
    main(sys.argv[1:] or BOTS)
