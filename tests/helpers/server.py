"""A real `derring serve` on a free loopback port."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx


class Server:
    """As a context manager it starts and stops. It keeps its port from one start to the next."""

    def __init__(self, data_dir, host_key="a-host-key-for-tests", python=(sys.executable,)):
        self.python = python
        self.data_dir = Path(data_dir)
        self.host_key = host_key
        self.port = 0
        self.process = None
        self._scratch = tempfile.TemporaryDirectory(prefix="derring-output-")
        self._output = Path(self._scratch.name, "output")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed, on either stream, since it last started."""
        return self._output.read_text("utf-8", errors="replace")

    def start(self):
        options = ["--port", str(self.port), "--data", str(self.data_dir), "--no-browser"]
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*self.python, "-m", "derring", "serve", *options],
                env=os.environ | {"DERRING_HOST_KEY": self.host_key},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            self._wait_until_ready()
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        """End it as a service manager would."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(20)
            finally:
                self.kill()

    def kill(self):
        """End it with no warning."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()

    def _wait_until_ready(self):
        deadline = time.monotonic() + 60
        while not (link := re.search(r"http://127\.0\.0\.1:(\d+)/#(\S+)\s", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.port, self.host_key = int(link[1]), link[2]
        httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).raise_for_status()
