"""Improved Initiative adds to initiative for each rank."""

from derring.core.state import State
from derring.superhero.feats import FeatRules
from derring.superhero.homes import TableNumber


class ImprovedInitiative(FeatRules):
    name = "Improved Initiative"
    raises = "initiative"
    bonus = TableNumber("improved-initiative")

    def each_rank(self, s: State) -> int:
        return self.bonus(s)
