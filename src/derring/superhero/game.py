"""What a game hands to the shared rules. Its dice are `CHECK`, and its figures `CATALOG` and `PRICES`."""

from collections.abc import Callable

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.state import State
from derring.superhero.blows import Agree, Cause


class Game(Struct, frozen=True):
    abilities: tuple[str, ...]
    degrees: Callable[[State, int], int]
    """How many degrees a margin makes."""
    damage: Callable[[State, str, int], int | None]
    """How much harm Damage does a character at this margin. None if it does nothing."""
    wound: Callable[[Draft, str, Cause, int, Agree], str]
    """Does them that much harm, and says so in words that follow their name."""


class Health(Struct, frozen=True):
    is_hurt: Callable[[State, str], bool]
    heal: Callable[[Draft, str, int], str]
    """Heals them by a check's margin, and says so in words that follow their name."""
    regenerate: Callable[[Draft, str, int], str]
    """Gives them a round of so many ranks of Regeneration. It says nothing if nothing comes back."""
    difficulty: Callable[[State], int]
    """Of a Healing check."""
    beyond: Callable[[State, str, Cause], str] = lambda s, who, cause: ""
    """Why this Healing can do nothing for them, if so, in words that start with a verb."""


class Points(Struct, frozen=True):
    """Of a game that prices its characters."""

    at_best: Callable[[State, str, str], int]
    """A character's trait with every power on."""
    warnings: Callable[[State, str], list[str]]
    """Where a sheet goes beyond its power level."""
    budget: Callable[[State, str], str]
    """How many of a character's points are spent, in words."""


GAME: Part[Game] = Part()
HEALTH: Part[Health] = Part()
POINTS: Part[Points] = Part()
