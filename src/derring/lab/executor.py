"""What anything that runs batches must do, be it this process, a pool or a cluster."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

B = TypeVar("B")

IN_FLIGHT = 3
"""Batches for each worker: enough that none waits, and few enough that memory stays level."""
GLANCE = 0.1
"""Seconds between looks at `Work.stop`."""


class Executor(Protocol):
    window: int
    """How many batches may be in flight."""

    def submit(self, job: Callable[[B], Any], batch: B) -> Any:
        """Start a job, and give a ticket for it."""

    def result(self, ticket: Any) -> Any:
        """What the job gave, or None if it has not ended after a `GLANCE`."""

    def close(self) -> None: ...
