"""Mind Switch is far easier to resist than its rank. Its result is the GM's to tell."""

from collections.abc import Iterator

from derring.core.panels import Term
from derring.core.state import State
from derring.superhero.effects import EffectRules
from derring.superhero.homes import TableNumber


class MindSwitch(EffectRules):
    name = "Mind Switch"
    only_shown = True
    bonus = TableNumber("mind-switch-bonus")

    def defense_terms(self, s: State) -> Iterator[Term]:
        yield Term(f"against {self.name}", self.bonus(s))
