"""How much the server takes. docs/http.md states each figure."""

import sys
import time
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from derring.script.words import LONGEST_LINE, LONGEST_WHOLE

BODY = 64 * 1024
"""Bytes in a request's body, or in one message to a socket."""
LINE = LONGEST_LINE
HEROES = 200
"""In the request that makes a table, and in a socket's focus."""
EFFECTS = 50
"""In a power that the builder prices."""
WAITING_MOVES = 500
"""For each seat."""
MOVES_A_SECOND = 1000
"""For each seat, after a burst."""
BURST = 2000
SOCKETS = 50
"""For each seat."""
REPLIES = 20
"""Waiting to be sent on a socket. Then it is not read until they have gone."""
CONNECTIONS = 450 if sys.platform == "win32" else 4000
CALLERS = CONNECTIONS + 50
"""Connections, with those that are being told there are too many. Windows can watch only 512 sockets."""
HELLO_SECONDS = 10
REFUSALS = 1000
"""How many refused moves each seat can repeat by their ids."""
LAB_JOBS = 4
"""Running at once, on the whole server. A table, or the lobby, has one."""
LAB_SECONDS = 600
"""Then a long job stops, with the results so far."""
LAB_ANSWERS = 50
LAB_PROCESSES = 2
"""For scripts, exact answers and charts. Fights have a process for each core."""

Line = Annotated[str, Meta(max_length=LINE)]
MoveLine = Annotated[str, Meta(max_length=LONGEST_WHOLE)]
Short = Annotated[str, Meta(max_length=200)]
Names = Annotated[tuple[Short, ...], Meta(max_length=HEROES)]


class Pace:
    """One seat's token bucket of moves."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._left: float = BURST
        self._counted = clock()

    def allows(self) -> bool:
        """Count one move, unless it comes too fast."""
        now = self._clock()
        self._left = min(BURST, self._left + (now - self._counted) * MOVES_A_SECOND)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
