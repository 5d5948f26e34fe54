"""The alternates within one power, and which of its effects each takes the place of (PW-4)."""

from collections.abc import Iterable, Sequence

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


def are_rivals(s: State, effects: Sequence[Effect], one: Group, other: Group) -> bool:
    """Whether two groups of a power's effects are members of one set."""
    added = [[at for at in group if effects[at].times(ALTERNATE)] for group in (one, other)]
    if one == other or effects[0].times(ALTERNATE) or not any(added):
        return False
    first, second = (
        primary_of(s, effects, a[0]) if a else g for a, g in zip(added, (one, other), strict=True)
    )
    return not set(first).isdisjoint(second)


def is_dynamic(effects: Iterable[Effect]) -> bool:
    return any(each.times(DYNAMIC) for each in effects)
