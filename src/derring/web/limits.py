"""How much the server takes. docs/http.md states each figure."""

import sys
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
SEARCH = 200
"""Characters in a search of the log."""
CARDS = 100
"""In a list of stat blocks and encounters, unless more are asked for."""
LOG_LINES = 200
"""In a page of the log."""
LOG_PAGES = 8
"""That one seat may be waiting for."""
REPLIES = 20
"""Waiting to be sent on a socket. Then it is not read until they have gone."""
CONNECTIONS = 450 if sys.platform == "win32" else 4000
CALLERS = CONNECTIONS + 50
"""Connections, with those that are being told there are too many. Windows can watch only 512 sockets."""
HELLO_SECONDS = 10
LAB_JOBS = 4
"""Running at once, on the whole server. A table, or the lobby, has one."""
LAB_SECONDS = 600
"""Then a long job stops, with the results so far."""
LAB_IDLE_SECONDS = 300
"""Then the processes that play fights end, until the next question."""
LAB_ANSWERS = 50
LAB_PROCESSES = 2
"""For scripts, exact answers and charts. Fights have a process for each core."""
MECHANIC_BODY = 192 * 1024
"""Bytes in a request that holds a mechanic's file, or the designer's form."""
FIELD = 1000
"""Characters in a field of the designer's form."""
FIELDS = 1500
DESIGNS = 4
"""Forms and charts of the designer that are being worked out at once, on the whole server."""

Line = Annotated[str, Meta(max_length=LINE)]
MoveLine = Annotated[str, Meta(max_length=LONGEST_WHOLE)]
Short = Annotated[str, Meta(max_length=200)]
Names = Annotated[tuple[Short, ...], Meta(max_length=HEROES)]
