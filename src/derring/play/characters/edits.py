"""Lines that write a sheet, as against what has happened to its character, and who may send them (SH-10).

A move that derives from `SheetLine` is open to a hero's own player. No other line of the GM's is.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, ClassVar, NamedTuple

from derring.core.args import Word
from derring.core.draft import Draft
from derring.core.engine import FORBID, MOVE_BEGINS, only_for
from derring.core.module import Section
from derring.core.move import Move, because
from derring.core.pending import opened
from derring.core.state import DISPLAY, GM, State
from derring.core.text import possessive
from derring.errors import NotYours, Reason
from derring.play.characters.character import Name, must_be_named, name, named, plays
from derring.play.fights.clock import FIGHT, in_fight
from derring.play.fights.initiative import Initiative

section = Section()

PLAYERS_EDIT = section.ruling(
    "players-edit", "SH-10", "When can players change their own sheets?", "between-fights", "always", "never"
)


class SheetLine(Move):
    by, group = "gm", "Sheet"
    heading: ClassVar[str] = ""
    """The editor's section for what this move adds or, if it is `late`, takes off."""

    @classmethod
    def name_in(cls, word: Word) -> str:
        """The name that the line's first argument holds."""
        return word.text

    def whose(self, s: State) -> str:
        raise NotImplementedError

    def open_to_players(self, s: State) -> bool:
        """False where this line's arguments reach for something that is the GM's."""
        return True

    def as_written(self, s: State, called: str) -> "SheetLine | None":
        """The move that would give this item as the sheet has it, where a form can change one."""
        return None


class SheetEdit(SheetLine):
    target: Annotated[str, Name("Whose sheet")]

    def whose(self, s: State) -> str:
        return self.target


class SheetList(NamedTuple):
    """Things that a roster keeps in a column, under the heading of the move that adds one."""

    move: type[SheetEdit]
    written: Callable[[State, str], Iterable[SheetLine]]
    """The moves that would give this character's again."""


def _not_yours(message: str) -> NotYours:
    return NotYours(because("T-9 SH-10", message, firm=True))


def must_have_leave(s: State, seat: str) -> None:
    if seat == DISPLAY:
        raise NotYours("The shared display only watches.")
    if seat != GM and PLAYERS_EDIT(s) == "never":
        raise _not_yours("At this table only the GM changes sheets.")


def must_own(s: State, seat: str, called: str) -> str:
    """The character's id. A player gets one answer to any name but their own, even one that nobody has."""
    if seat == GM:
        return must_be_named(s, called).id
    must_have_leave(s, seat)
    found = named(s, called, seat)
    if not found or not plays(s, seat, found.id):
        raise _not_yours("You can change only your own hero's sheet. Name your hero first.")
    return found.id


def check_start(s: State, seat: str, move: type[Move], words: Sequence[Word]) -> None:
    """For a player's line that starts with no name. It comes before any argument is read, as the errors
    of reading tell what a sheet holds."""
    if not issubclass(move, SheetLine):
        raise NotYours("A line that starts with no name is the GM's alone.")
    must_own(s, seat, next((move.name_in(word) for word in words if not word.key), ""))


def check_reach(s: State, move: Move) -> None:
    if isinstance(move, SheetLine) and not move.by_gm and not move.open_to_players(s):
        raise _not_yours("Pools, conditions, current figures and secrets are the GM's to change.")


def not_now(s: State, seat: str) -> list[Reason]:
    if seat != GM and PLAYERS_EDIT(s) == "between-fights" and (in_fight(s) or opened(s, Initiative, FIGHT)):
        return because("SH-10 T-9", "In a fight only the GM changes sheets.", firm=True)
    return []


def may_edit(s: State, seat: str) -> bool:
    return seat == GM or (PLAYERS_EDIT(s) != "never" and not not_now(s, seat))


@section.answers(FORBID)
@only_for(SheetLine)
def _between_fights(s: State, move: SheetLine) -> Sequence[Reason]:
    return not_now(s, move.seat)


@section.on(MOVE_BEGINS)
@only_for(SheetLine)
def _say_who(d: Draft, move: SheetLine) -> None:
    if not move.by_gm:
        d.say(f"{possessive(name(d, move.whose(d)))} player changes the sheet.")
