"""What surprise and Improved Initiative do to initiative (PC-2)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.conditions.condition import has
from derring.play.hooks import CHECK_TERMS, TURN_STARTS
from derring.superhero import initiative

section = Section()

SURPRISE = section.number("surprise-penalty", 10, "PC-2", "What does surprise take from initiative?")
section.number("improved-initiative", 1, "PC-2", "What does a rank of Improved Initiative add?")


@section.move
class Surprise(initiative.Surprise):
    """Catch a character off guard: −{surprise-penalty} initiative, and vulnerable until their own turn."""


@section.answers(CHECK_TERMS, given="surprised")
def _slow_off_the_mark(s: State, who: str, sort: str) -> Iterator[Term]:
    if sort == "initiative" and has(s, who, "surprised"):
        yield Term("surprised", -SURPRISE(s))


@section.on(TURN_STARTS, given="surprised")
def _their_turn(d: Draft, who: str) -> None:
    initiative.wits_return(d, who)
