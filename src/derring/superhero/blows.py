"""An effect on its way to a target."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from derring.core.state import State
from derring.play.characters.character import character
from derring.superhero.builds import Effect

Agree = Callable[[str], str]
"""Makes a verb agree with whomever the sentence is about."""


class Blow(Struct, frozen=True, cache_hash=True):
    """One effect on its way to a target."""

    effect: Effect
    rank: int
    power: str = ""
    """The power that it comes from, if that is another, linked to the one in use."""
    added: int = 0
    """The part of its rank that is not the power's own, such as its user's Strength."""
    feinted: str = ""
    """Whom it finds off guard, by a feint that it has used up."""


class Cause(Struct, frozen=True, gc=False):
    """A blow, and whose it is."""

    by: str
    blow: Blow
    descriptors: tuple[str, ...]
    title: str
    """Such as `Ash's Blast`."""
    area: bool = False
    extra_hits: int = 0
    """What Multiattack has earned."""
    power: str = ""
    lethal: bool = False
    critical: int = 0
    """What a critical hit adds, in a game where that is to the difficulty."""


class Landed(NamedTuple):
    """Whom a blow fell on, who may be one split from a mob, and whether it took hold."""

    who: str
    took: bool


def ranks_lost(s: State, who: str, blow: Blow, margin: int) -> int | None:
    """The margin, up to the blow's rank. A minion takes the whole."""
    if margin <= 0:
        return None
    return blow.rank if character(s, who).minion else min(margin, blow.rank)
