"""How an attack is made: its trades and maneuvers, and the words of a line that ask for them."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import repeat
from typing import Annotated, Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import astuple

from derring.core.args import Choice, Flag, Number, Speaker, Word
from derring.core.hooks import Part
from derring.core.move import Move
from derring.core.state import State
from derring.play.characters.character import named


class Style(Struct, frozen=True, cache_hash=True):
    power_attack: int = 0
    accurate_attack: int = 0
    all_out_attack: int = 0
    defensive_attack: int = 0
    charge: bool = False
    slam: bool = False
    finishing: bool = False
    team: bool = False
    team_last: bool = False
    stance: str = ""
    routine: bool = False
    """No die is thrown, and one of the attack's terms stands in for it."""


PLAIN = Style()


class Shift(NamedTuple):
    """What a style adds to the attack, and for a round to its maker's defenses."""

    attack: int
    defenses: int = 0


class Styles(Struct, frozen=True):
    """A game's figures for them."""

    without_feat: Callable[[State], int]
    """How much can be traded by one who lacks the trade's feat."""
    charge: Callable[[State], Shift]
    lowered: tuple[str, ...]
    raised: tuple[str, ...]
    """The traits that a loss of defenses comes off, and those that a gain adds to."""
    paid_from: tuple[str, ...]
    """The traits that must be able to bear such a loss."""
    rooted: tuple[str, ...]
    """The conditions in which nobody charges."""
    stances: Mapping[str, Callable[[State], Shift]] = field(default_factory=dict)
    full_charge: bool = True
    """A charge makes a full action of its attack."""


STYLES: Part[Styles] = Part()


def style_of(move: Move) -> Style:
    """That of a move, from such of a style's fields as it has."""
    return _style(*map(getattr, repeat(move), Style.__struct_fields__, repeat(None)))


@lru_cache(maxsize=256, typed=True)
def _style(*given: Any) -> Style:
    """A field that the move lacks, or leaves blank, is as in a plain attack."""
    return Style(*(each or usual for each, usual in zip(given, astuple(PLAIN), strict=True)))


class StyleFlag(Flag, frozen=True):
    """It gives way to a further target who has its name."""

    def fits(self, word: Word, speaker: Speaker) -> bool:
        found, so_far = named(speaker.state, word.text, speaker.seat), speaker.so_far
        if not found or "power" not in so_far:
            return True
        return found.id in (so_far.get("target"), *so_far.get("others", ()))


PowerTrade = Annotated[int | None, Number("Power attack: +rank, −attack", 0, keyed=True)]
AccurateTrade = Annotated[int | None, Number("Accurate attack: +attack, −rank", 0, keyed=True)]
AllOutTrade = Annotated[int | None, Number("All-out attack: +attack, −defenses", 0, keyed=True)]
DefensiveTrade = Annotated[int | None, Number("Defensive attack: +defenses, −attack", 0, keyed=True)]
Charge = Annotated[bool, StyleFlag("Charge")]
Stance = Annotated[str, Choice("Stance, for a round", lambda s: STYLES(s).stances, keyed=True)]
Routine = Annotated[bool, Flag("Routine: no die is thrown")]
Slam = Annotated[bool, StyleFlag("Slam, and risk the impact")]
Finishing = Annotated[bool, StyleFlag("Finishing attack")]
Team = Annotated[bool, StyleFlag("Hold the hit for a team attack")]
TeamLast = Annotated[bool, StyleFlag("Complete the team attack")]
