import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

import httpx
import pytest
from web.clients import bearer

from derring.core.state import GM
from derring.store import Folder, campaign
from derring.table.host import Host

KILLS = 100
MOST_MOVES = 50
"""For each bot, in each life of the server."""
LINES = ("award party hero-dice 1", "Ash roll +0 vs 10")


class Bot:
    """Moves until the server dies, and begins again with the move that had no answer."""

    def __init__(self, name, table, token):
        self.name, self.table, self.token = name, table, token
        self.answered = []

    def move(self, http, url):
        id = f"{self.name}-{len(self.answered)}"
        body = {"line": LINES[len(self.answered) % 2], "id": id}
        answer = http.post(f"{url}/api/tables/{self.table}/moves", json=body, headers=bearer(self.token))
        assert answer.status_code == 200, answer.text
        self.answered.append(id)

    def run(self, http, url, busy):
        try:
            with suppress(httpx.TransportError):
                for _ in range(MOST_MOVES):
                    self.move(http, url)
                    busy.set()
        finally:
            busy.set()


@contextmanager
def doomed_server(forker):
    print(file=forker.stdin, flush=True)
    try:
        yield f"http://127.0.0.1:{int(forker.stdout.readline())}"
    finally:
        print(file=forker.stdin, flush=True)
    assert int(forker.stdout.readline()) == -signal.SIGKILL


def whole_history(folder, id):
    """Reading a campaign checks that each entry follows from the last, and that they lead to the records."""
    return campaign.read(campaign.write("Table", Host(folder.open(id))), id).host.history.journal.entries()


@pytest.mark.exhaustive
@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks each server, so that a hundred start quickly")
def test_a_hundred_kills_under_load_lose_no_answered_move_and_leave_no_half_move(tmp_path):
    with Folder(tmp_path) as folder:
        ids = [folder.create("", Host.new("hero-dice", ["Ash"], session=True)) for _ in range(2)]
        bots = [Bot(f"bot{n}", id, folder.open(id).keys.token(GM)) for n, id in enumerate(ids * 2)]
    command = [sys.executable, "-P", Path(__file__).with_name("forks.py"), tmp_path]
    moments = random.Random(8)
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as forker,
        httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0)) as http,
        ThreadPoolExecutor(len(bots)) as pool,
    ):
        for _ in range(KILLS):
            busy = Event()
            with doomed_server(forker) as url:
                running = [pool.submit(bot.run, http, url, busy) for bot in bots]
                busy.wait()
                time.sleep(moments.uniform(0, 0.06))
            for each in running:
                each.result()
        with doomed_server(forker) as url:
            for bot in bots:
                bot.move(http, url)
    assert sum(len(bot.answered) for bot in bots) > KILLS
    with Folder(tmp_path) as folder:
        for id in ids:
            kept = [entry.retry_id for entry in whole_history(folder, id) if entry.retry_id]
            assert sorted(kept) == sorted(move for bot in bots if bot.table == id for move in bot.answered)
            for backup in folder.backups_of(id):
                folder.restore(id, backup.name)
                earlier = [entry.retry_id for entry in whole_history(folder, id) if entry.retry_id]
                assert earlier == kept[: len(earlier)]
