"""An Alternate Effect is cheaper than its primary, and only one of their set is on at a time."""

from collections.abc import Iterator

from derring.errors import Reason
from derring.superhero.modifiers import ModifierRules


class AlternateEffect(ModifierRules):
    name = "Alternate Effect"


ALTERNATE = AlternateEffect.name


def too_dear(alternate: str, cost: int, primary: str, limit: int) -> Iterator[Reason]:
    if cost > limit:
        yield Reason(
            "PW-4",
            f"The alternate {alternate} costs {cost} before its discount, "
            f"more than its primary: {primary}, at {limit}.",
        )
