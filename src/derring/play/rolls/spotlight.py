"""Which throw each seat's screen shows."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.pending import Pending
from derring.core.state import GM, Record, State
from derring.play.characters.character import Character

section = Section()


@section.record
class Spotlight(Record, frozen=True):
    """The latest throw, which stays on screen. The GM's is the public one, unless there is one for `gm`."""

    kind = "spotlight"
    key: str = ""


def spotlight(d: Draft, thrown: Pending) -> None:
    if not d.worded:
        return
    if d.of(Character, thrown.who).hidden:
        d.put(Spotlight("gm", thrown.key))
        return
    light = Spotlight("public", thrown.key)
    if d.all(Spotlight) != [light]:
        d.drop(Spotlight, "gm")
        d.put(light)


def in_spotlight(s: State, seat: str) -> str:
    """The key of the latest throw that this seat is shown."""
    return ((seat == GM and s.get(Spotlight, "gm")) or s.of(Spotlight, "public")).key
