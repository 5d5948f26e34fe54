"""Where a move must drop something that waits, it says so beforehand and in the log (T-13)."""

from collections.abc import Sequence

from derring.core.draft import Draft
from derring.core.pending import Pending, children, find
from derring.core.state import DISPLAY, GM, State
from derring.core.text import listing, private


def _cards(s: State, waiting: Sequence[Pending]) -> dict[str, bool]:
    """The title of each, or of what stands for it on screen, and whether the players see it."""
    found = {}
    for each in waiting:
        if card := each.card(s, GM):
            found[card.title] = each.card(s, DISPLAY) is not None
        else:
            found |= _cards(s, children(s, each))
    return found


def would_drop(s: State, waiting: Sequence[Pending]) -> str:
    """The warning for the GM's button."""
    titles = [f"“{title}”" for title in _cards(s, waiting)]
    return f"This breaks off {listing(titles)}." if titles else ""


def drop(d: Draft, waiting: Sequence[Pending], leaver: str = "") -> None:
    for title, public in _cards(d, waiting).items():
        line = f"Broken off: {title}."
        d.say(line if public else private(line))
    for each in waiting:
        if now := find(d, each.key):
            now.go_on_without(d, leaver)
