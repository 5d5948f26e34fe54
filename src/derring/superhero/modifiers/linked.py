"""Linked effects are used as one."""

from collections.abc import Sequence

from derring.superhero.builds import Effect, Group, having
from derring.superhero.modifiers import ModifierRules


class Linked(ModifierRules):
    name = "Linked"


def groups(effects: tuple[Effect, ...]) -> list[Group]:
    """Linked effects make one group. One that is Linked alone goes with its neighbour."""
    linked = [at for at, each in enumerate(effects) if Linked.on(each)]
    if len(linked) == 1 and len(effects) > 1:
        linked = [linked[0] - 1, linked[0]] if linked[0] else [0, 1]
    alone = [(at,) for at in range(len(effects)) if at not in linked]
    return sorted([*alone, tuple(linked)] if linked else alone)


def with_first(effects: Sequence[Effect]) -> list[Effect]:
    """The first effect, and those that are linked to it."""
    first = effects[0]
    return [each for each in effects if each is first or (Linked.on(first) and Linked.on(each))]


def joined(effects: list[Effect], new: Effect) -> list[Effect]:
    """These effects and one more. The first that is Linked is linked to the one before it."""
    if effects and Linked.on(new) and not any(map(Linked.on, effects)):
        return [*effects[:-1], having(effects[-1], Linked.name), new]
    return [*effects, new]
