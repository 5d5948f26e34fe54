"""A job's use of a pool that outlives it. Workers take a second to start, so its first batches run here."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from time import thread_time
from typing import Any, NamedTuple

from derring.lab.workers import Pool

SECONDS = 2.0
"""The most CPU time that a job takes from this process, which the live tables share."""


class Ticket(NamedTuple):
    job: Callable[..., Any]
    batch: Any
    future: Future[Any]


class HeadStart:
    """A job gives the same wherever it runs, and raises `TimeoutError` once `thread_time` passes `until`."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.window = pool.window
        self.left = SECONDS
        self.answered = False
        """A worker has ended one of these batches, so the rest are left to the pool."""
        self.unfinished: set[Future[Any]] = set()

    def submit(self, job: Callable[..., Any], batch: Any) -> Ticket:
        future = self.pool.submit(job, batch)
        self.unfinished.add(future)
        future.add_done_callback(self._ended)
        return Ticket(job, batch, future)

    def result(self, ticket: Ticket) -> Any:
        if not self.answered and self.left > 0:
            until = thread_time() + self.left
            with suppress(TimeoutError):
                result = ticket.job(ticket.batch, until=until)
                self.left = until - thread_time()
                ticket.future.cancel()
                return result
            self.left = 0
        return self.pool.result(ticket.future)

    def close(self) -> None:
        """It waits for nothing, so a stop is felt at once."""
        for future in self.unfinished.copy():
            future.cancel()

    def _ended(self, future: Future[Any]) -> None:
        self.unfinished.discard(future)
        self.answered |= not future.cancelled()
