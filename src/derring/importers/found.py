"""What a file holds, whatever its format."""

from typing import Literal

from msgspec import Struct

from derring.core.assembly import MODULES
from derring.core.rules import Rules
from derring.errors import Unreadable

Side = Literal["", "hero", "npc"]


class Extra(Struct, frozen=True):
    """A power, an attack or the like: the GM's line `verb NAME rest` gives it to the character."""

    verb: str
    called: str
    rest: str
    """The line after the character's name."""
    heading: str = ""
    text: str = ""
    """These two are how a preview lists one of a sheet's `entries`."""
    unchecked: bool = False
    """It is as a person typed it, and is left out with a warning if it cannot be read."""


class Piece(Struct, frozen=True):
    """A stretch of pasted text, and what it was read as."""

    start: int
    end: int
    """`Found.text[start:end]`. Pieces come in the order of the text, and do not overlap."""
    read_as: str
    """In words, such as "Skill: Stealth 8". For one that was not understood, what became of it."""
    understood: bool = True
    warning: str = ""
    """What `Found.warnings` says of it, such as that a printed figure is not the computed one."""


class Sheet(Struct, frozen=True):
    name: str
    traits: dict[str, int | str] = {}
    """By the keys that the `hero` line takes. Only those that the file gives."""
    extras: tuple[Extra, ...] = ()
    side: Side = ""
    """Empty where the file does not say."""
    count: int = 1
    marks: tuple[str, ...] = ()
    """Of `hidden`, `minion` and `important`."""
    stated: tuple[str, ...] = ()
    """Those of `count` and the marks that the file answers, if only with no. An update keeps the others."""
    entries: tuple[Extra, ...] = ()
    """Rolls of one's own, counters, complications and notes."""
    pieces: tuple[Piece, ...] = ()
    """For one who was pasted as text: the parts of their stat block."""
    marked: tuple[str, ...] = ()
    """Those of `Found.warnings` that the pieces show too."""
    worked_out: tuple[str, ...] = ()
    """Traits that the table is to work out. An update takes off a figure that was typed for one."""
    powers_on: tuple[str, ...] | None = None
    """The powers that the printed figures count, where the reader has worked that out."""


class Found(Struct, frozen=True):
    format: str
    """In words, such as "HERO Designer, 6th edition"."""
    characters: tuple[Sheet, ...]
    warnings: tuple[str, ...] = ()
    """All that was not understood, or not used."""
    guessed_encoding: str = ""
    text: str = ""
    """The stat blocks as they were pasted. Empty for any other format."""


def need_game(rules: Rules, module: str, game: str, name: str, what: str) -> None:
    if module not in MODULES.of(rules):
        raise Unreadable(
            f"{name}: {what} is for a table of the game {game}, and this one plays {rules.name}."
        )
