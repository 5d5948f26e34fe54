"""A thread for one table's longer work, so that it holds up no other table."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
SLOW = 0.1
"""Seconds of computing that make a piece of work slow."""
WARY = 600
"""For this many seconds after slow work, a table is expected to have more."""


class Worker:
    """It does one thing at a time, however much its table asks for."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "table")
        self._wary_until = 0.0
        self._jobs: list[Future[Any]] = []

    @property
    def quick(self) -> bool:
        """Whether it has nothing in hand, and none of the table's work has been slow of late."""
        if self._jobs and all(job.done() for job in self._jobs):
            self._jobs = []
        return not self._jobs and time.monotonic() > self._wary_until

    async def run(self, work: Callable[[], T]) -> T:
        job = self._thread.submit(self.timed, work)
        self._jobs = [*(each for each in self._jobs if not each.done()), job]
        return await asyncio.wrap_future(job)

    def timed(self, work: Callable[[], T]) -> T:
        """Do it here and now, and note if it was slow."""
        start = time.thread_time()
        try:
            return work()
        finally:
            if time.thread_time() - start > SLOW:
                self._wary_until = time.monotonic() + WARY
