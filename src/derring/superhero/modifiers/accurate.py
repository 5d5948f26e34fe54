"""Each Accurate adds to the attack check."""

from derring.core.state import State
from derring.superhero.builds import Effect
from derring.superhero.homes import TableNumber
from derring.superhero.modifiers import ModifierRules


class Accurate(ModifierRules):
    name = "Accurate"
    step = TableNumber("accurate-bonus")

    def attack_bonus(self, s: State, effect: Effect) -> int:
        return self.step(s) * self.on(effect)
