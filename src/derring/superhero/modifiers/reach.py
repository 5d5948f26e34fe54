"""Each Reach adds the length of close range to a close effect."""

from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.homes import TableNumber
from derring.superhero.modifiers import ModifierRules


class Reach(ModifierRules):
    name = "Reach"
    feet = TableNumber("reach")


def reach_of(s: State, effect: Effect) -> int:
    return Reach.feet(s) * (1 + Reach.on(effect))
