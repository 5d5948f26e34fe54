"""Sharing the event loop between drawing screens and making moves."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
SLICE = 0.02
"""Seconds of drawing, after which moves are let through."""


class RenderQueue:
    """Screens queue here when there is much to draw. Moves go on meanwhile, so a busy server skips views."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._queue = asyncio.Lock()
        self._spent = 0.0

    async def draw(self, work: Callable[[], T]) -> T:
        async with self._queue:
            if self._spent > SLICE:
                self._spent = 0
                await asyncio.sleep(0)
            start = self._clock()
            drawn = work()
            self._spent += self._clock() - start
            return drawn
