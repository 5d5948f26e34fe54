"""Each Penetrating gets one rank past Impervious."""

from derring.superhero.blows import Blow
from derring.superhero.modifiers import ModifierRules


class Penetrating(ModifierRules):
    name = "Penetrating"


def ranks_through(blow: Blow) -> int:
    return min(Penetrating.on(blow.effect), blow.rank)
