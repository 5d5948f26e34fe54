"""Pricing a draft of a power, given as the lines that would build it."""

from collections.abc import Sequence

from derring.core.state import GM, State
from derring.errors import Unreadable
from derring.play.hooks import BUILDER
from derring.play.powers.quotes import Builder, Quote
from derring.script.lines import read_line


def builder(s: State) -> Builder:
    if not BUILDER.all(s):
        raise Unreadable(f"Powers have no price in {s.rules.title}.")
    return BUILDER(s)


def quote(s: State, who: str, lines: Sequence[str]) -> Quote:
    """Nothing changes. A line that cannot be read raises `Unreadable`; an illegal build has reasons."""
    return builder(s).quote(s, who, [move for line in lines if (move := read_line(s, line, GM).move)])
