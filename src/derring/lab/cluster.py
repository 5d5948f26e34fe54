"""Batches on a Dask cluster."""

import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from time import monotonic
from typing import Any

from derring.errors import DerringError, Unreadable
from derring.lab.executor import GLANCE, IN_FLIGHT, B

DASK = "distributed>=2024.8"
"""What the extra `cluster` asks for."""
PATIENCE = 5.0
"""Seconds to wait for the scheduler, and then for a worker."""


def _install_command() -> str:
    """Dask must go into Derring's own environment, which pipx and uv each mark with a file."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f'pipx inject derring "{DASK}"'
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f'uv pip install --python "{sys.executable}" "{DASK}"'
    return f'"{sys.executable}" -m pip install "{DASK}"'


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            self.dask: Any = import_module("distributed")
        except ImportError:
            raise Unreadable(f"A scheduler needs Dask. Install it with: {_install_command()}") from None
        self.address = address
        try:
            self.client = self.dask.Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise Unreadable(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._find_workers()
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def _find_workers(self) -> None:
        """Workers come and go, so this is asked again every so often."""
        if self.client.status != "running":
            raise self._lost()
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE)
            self.window = IN_FLIGHT * max(1, sum(self.client.nthreads().values()))
        except TimeoutError:
            raise Unreadable(f"The Dask scheduler at {self.address} has no workers.") from None
        except OSError:
            raise self._lost() from None
        self.looked = monotonic()

    def _check_versions(self) -> None:
        """Another version may play differently, and then one seed would not give one result."""
        ours = version("derring")
        for worker, theirs in self.client.run(version, "derring", on_error="return").items():
            if theirs != ours:
                has = "no Derring" if isinstance(theirs, PackageNotFoundError) else f"Derring {theirs}"
                raise Unreadable(f"The Dask worker at {worker} has {has}, and it needs Derring {ours}.")

    def _lost(self) -> DerringError:
        return DerringError(f"The Dask cluster at {self.address} was lost before the work ended.")

    def submit(self, job: Callable[[B], Any], batch: B) -> Any:
        if self.client.status != "running":
            raise self._lost()
        return self.client.submit(job, batch, pure=False)

    def result(self, ticket: Any) -> Any:
        if monotonic() - self.looked > PATIENCE:
            self._find_workers()
        try:
            return ticket.result(GLANCE)
        except TimeoutError:
            return None
        except (CancelledError, OSError, self.dask.KilledWorker):
            raise self._lost() from None

    def close(self) -> None:
        self.client.close()
