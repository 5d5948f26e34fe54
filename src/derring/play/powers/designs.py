"""A character's powers as the choices that built them, so that a builder can open one again."""

from msgspec import Struct


class EffectDesign(Struct, frozen=True):
    name: str
    rank: int
    settings: dict[str, str]
    """Each `key=value` of its line that is not the default."""
    modifiers: dict[str, int]


class Design(Struct, frozen=True):
    name: str
    descriptors: tuple[str, ...]
    alternate_of: str
    equipment: bool
    effects: tuple[EffectDesign, ...]
