"""How much the server takes. docs/http.md states each figure."""

from typing import Annotated

from msgspec import Meta

from derring.script.words import LONGEST_LINE

BODY = 64 * 1024
"""Bytes in a request's body, or in one message to a socket."""
LINE = LONGEST_LINE
HEROES = 200
"""In the request that makes a table, and in a socket's focus."""
EFFECTS = 50
"""In a power that the builder prices."""
WAITING_MOVES = 500
"""For each seat."""
SOCKETS = 50
"""For each seat."""
CONNECTIONS = 4000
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
Short = Annotated[str, Meta(max_length=200)]
Names = Annotated[tuple[Short, ...], Meta(max_length=HEROES)]
