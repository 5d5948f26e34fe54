"""Pricing a draft of a power, given as the lines that would build it."""

from collections.abc import Sequence

from derring.core.state import GM, State
from derring.errors import Unreadable
from derring.play.quotes import BUILDER, Quote
from derring.script.lines import read_line


def quote(s: State, who: str, lines: Sequence[str]) -> Quote:
    """Nothing changes. A line that cannot be read raises `Unreadable`; an illegal build has reasons."""
    if not BUILDER.all(s):
        raise Unreadable(f"Powers have no price in {s.rules.title}.")
    return BUILDER(s).quote(s, who, [move for line in lines if (move := read_line(s, line, GM).move)])
