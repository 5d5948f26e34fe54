"""What the benchmarks of tables share: the same play, a server on loopback, and boardgame.io."""

import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

from derring.table.host import Host

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))
from helpers.server import Server  # noqa: E402

__all__ = ["Server"]


def names(count):
    return [f"H{at}" for at in range(count)]


def setup_lines(count):
    return [f"set {name}.hero-dice 1000000" for name in names(count)]


def new_host(count):
    return Host.new("hero-dice", names(count), lines=setup_lines(count), seed=1)


def nth_line(n, count):
    """A roll and then a spend, by each character in turn."""
    return f"H{n // 2 % count} {'hero-die' if n % 2 else 'roll +3 vs 15'}"


def node(folder, script, *words):
    """Start a script, with boardgame.io installed in this folder."""
    if not (Path(folder) / "node_modules" / "boardgame.io").is_dir():
        sys.exit(f"Install the peer first: npm install --prefix {folder} boardgame.io")
    env = os.environ | {"NODE_PATH": str(Path(folder) / "node_modules"), "NODE_ENV": "production"}
    command = ["node", str(HERE / script), *map(str, words)]
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)


def cpu_seconds(server):
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def make_table(server, client: httpx.Client, game, heroes, lines):
    made = client.post(
        f"{server.url}/api/tables",
        json={"game": game, "heroes": heroes},
        headers={"Authorization": f"Bearer {server.host_key}"},
    ).json()
    url, gm = f"{server.url}/api/tables/{made['id']}", {"Authorization": f"Bearer {made['gm_token']}"}
    for line in lines:
        client.post(f"{url}/moves", json={"line": line}, headers=gm).raise_for_status()
    if not heroes:  # Then the lines have made them.
        seats = client.get(f"{url}/links", headers=gm).raise_for_status().json()["seats"]
        made["seats"] = {each["name"]: each["link"]["url"].rpartition("#")[2] for each in seats}
    return made


@asynccontextmanager
async def five_screens(server, table, format, changes=False):
    """The GM's socket and four players', each with its first view read and no sheet open."""
    url = f"ws://127.0.0.1:{server.port}/api/tables/{table['id']}/live"
    sockets, players = [], list(table["seats"].values())[:4]
    if len(players) < 4:
        sys.exit("The table has too few seats for five screens.")
    try:
        for token in [*players, table["gm_token"]]:
            sockets.append(await connect(url, proxy=None, ping_interval=None, max_size=None, open_timeout=60))
            hello = {"token": token, "format": format, "focus": [], "changes": changes}
            await sockets[-1].send(json.dumps(hello))
            await sockets[-1].recv()
        yield sockets[::-1]
    finally:
        for socket in sockets:
            await socket.close()
