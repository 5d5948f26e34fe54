"""Where a move must drop something that waits, it says so beforehand and in the log (T-13)."""

from collections.abc import Sequence

from derring.core.draft import Draft
from derring.core.pending import Pending, find
from derring.core.state import DISPLAY, GM, State
from derring.core.text import listing, private


def would_drop(s: State, waiting: Sequence[Pending]) -> str:
    """The warning for the GM's button."""
    titles = dict.fromkeys(f"“{card.title}”" for each in waiting if (card := each.card(s, GM)))
    return f"This breaks off {listing(titles)}." if titles else ""


def drop(d: Draft, waiting: Sequence[Pending], leaver: str = "") -> None:
    for each in waiting:
        if card := each.card(d, GM):
            line = f"Broken off: {card.title}."
            d.say(line if each.card(d, DISPLAY) else private(line))
    for each in waiting:
        if now := find(d, each.key):
            now.go_on_without(d, leaver)
