"""Area reaches everyone in it with no attack check, and each of them tries to dodge."""

from msgspec.structs import replace

from derring.core.args import Choice
from derring.errors import Unreadable
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect
from derring.superhero.homes import LineKey
from derring.superhero.measures import FARTHEST, FEET, length
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.big_aura import BigAura

_RANKS = {"burst": 0, "cloud": -1, "cone": 0, "cylinder": 0, "line": 1, "perception": 0, "shapeable": 0}
"""The distance rank that each shape starts at."""
_UNMEASURED = {"perception": "an area of all who perceive it", "shapeable": "an area of any shape"}
SHAPES = tuple(_RANKS)
SHAPE = LineKey("shape", Choice("Shape of the Area", SHAPES, keyed=True))


class Area(ModifierRules):
    name = "Area"
    line_keys = (SHAPE,)


def _distance_rank(effect: Effect) -> int:
    return _RANKS[SHAPE(effect) or SHAPES[0]] + Area.on(effect) - 1


def area_feet(effect: Effect) -> int:
    """Its radius or its length (PP-5)."""
    if (rank := _distance_rank(effect)) > FARTHEST:
        raise Unreadable("That Area is too large to give in feet.")
    return int(FEET * 2.0**rank)


def area_in_words(effect: Effect) -> str:
    if not Area.on(effect):
        return ""
    shape, rank = SHAPE(effect) or SHAPES[0], _distance_rank(effect)
    size = length(rank) if rank <= FARTHEST else f"distance rank {rank}"
    return _UNMEASURED.get(shape, f"a {shape} of {size}")


def can_be_dodged(effect: Effect) -> bool:
    return bool(Area.on(effect)) and not BigAura.on(effect) and effect.range != "perception"


def halved(blow: Blow) -> Blow:
    """What is left where a Dodge only halves it."""
    return replace(blow, rank=min(max(blow.rank // 2, 1), blow.rank))
