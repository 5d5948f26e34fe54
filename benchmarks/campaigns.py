"""The time and the most memory that exporting and restoring a long campaign take. It needs Linux.

python benchmarks/campaigns.py [MOVES]
"""

import filecmp
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
from tables import Server, new_host, nth_line

from derring.store import Folder

COMMAND = """
import atexit, pathlib
from derring.cli import main
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
main()
"""


def report(what, start, status):
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024
    print(f"{what:22} {time.perf_counter() - start:5.1f} s {peak / 1e6:5.0f} MB")


def command(*words):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", COMMAND, *words], capture_output=True, text=True, check=True)
    report(f"derring {words[0]}", start, done.stdout)


def served(file, copy, data):
    with Server(data) as server, httpx.Client(base_url=server.url, timeout=600, trust_env=False) as http:
        status = Path(f"/proc/{server.process.pid}/status")
        report("the server, idle", time.perf_counter(), status.read_text())
        start = time.perf_counter()
        with file.open("rb") as body:
            key = {"Authorization": f"Bearer {server.host_key}"}
            made = http.post("/api/campaigns", content=body, headers=key).raise_for_status().json()
        report("the server, restoring", start, status.read_text())
        start, gm = time.perf_counter(), {"Authorization": f"Bearer {made['gm_token']}"}
        with (
            http.stream("GET", f"/api/tables/{made['id']}/campaign", headers=gm) as got,
            copy.open("wb") as out,
        ):
            out.writelines(got.iter_bytes())
        report("the server, exporting", start, status.read_text())


def main(moves=50_000):
    host = new_host(10)
    for n in range(moves):
        host.play(nth_line(n, 10))
    with tempfile.TemporaryDirectory() as scratch:
        here, there, far, file, copy = (Path(scratch, each) for each in ("a", "b", "c", "file", "copy"))
        with Folder(here) as folder:
            folder.create("Long", host)
        command("export", "Long", "--data", here, "-o", file)
        command("restore", file, "--data", there)
        served(file, copy, far)
        same = filecmp.cmp(file, copy, shallow=False)
        print(
            f"{moves:,} moves make {file.stat().st_size / 1e6:.0f} MB; restored and exported the same: {same}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
