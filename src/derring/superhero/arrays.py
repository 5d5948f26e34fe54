"""The alternates within one power, and which of its effects each takes the place of (PW-4)."""

from collections.abc import Sequence

from derring.core.state import State
from derring.superhero.builds import Effect, Group
from derring.superhero.catalog import CATALOG
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.modifiers.linked import groups

DYNAMIC = "Dynamic"


def primary_of(s: State, effects: Sequence[Effect], at: int) -> Group:
    """The effects that an added alternate replaces: all the rest, or in an array the nearest before it."""
    plain = tuple(n for n, each in enumerate(effects) if not n or not each.times(ALTERNATE))
    if CATALOG(s).modifier_kind(effects[at].name, ALTERNATE).kind != "array":
        return plain
    nearest = max(n for n in plain if n < at)
    return next(tuple(n for n in group if n in plain) for group in groups(tuple(effects)) if nearest in group)


def is_dynamic(effects: Sequence[Effect]) -> bool:
    return any(each.times(DYNAMIC) for each in effects)
