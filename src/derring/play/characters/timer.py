"""When a modifier or a condition ends by itself (SH-7)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from derring.core.args import Choice, Number
from derring.core.text import counted
from derring.errors import Reason

TURN_START, TURN_END, FIGHT, SESSION = ENDS = ("turn-start", "turn-end", "fight", "session")

_WORDING = (
    ("", "cleared"),
    (TURN_START, "their next turn starts"),
    (TURN_END, "their next turn ends"),
    (FIGHT, "the fight ends"),
    (SESSION, "the session ends"),
)

Until = Annotated[str, Choice("Until", ENDS, keyed=True, wording=_WORDING)]
Rounds = Annotated[int | None, Number("Or for how many rounds", 1, keyed=True)]


class Timer(Struct, frozen=True, gc=False):
    until: str
    turns: int = 0
    """How many of the character's turns have yet to start, where it counts them."""

    @property
    def counts_turns(self) -> bool:
        return self.until in (TURN_START, TURN_END)

    def __str__(self) -> str:
        if not self.counts_turns:
            return f"until the {self.until} ends"
        if self.turns > 1:
            return f"for {counted(self.turns, 'round')}"
        if self.until == TURN_START:
            return "until next turn"
        return "through next turn" if self.turns else "through this turn"


def timer_for(until: str, rounds: int | None) -> Timer | None:
    if until in (FIGHT, SESSION):
        return Timer(until)
    return Timer(until or TURN_START, rounds or 1) if until or rounds else None


def forbid_timer(until: str, rounds: int | None) -> Iterator[Reason]:
    if rounds and until in (FIGHT, SESSION):
        yield Reason("SH-7", f"It lasts for some rounds or until the {until} ends, not both.", firm=True)
