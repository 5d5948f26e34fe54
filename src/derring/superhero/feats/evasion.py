"""Evasion adds its rank to a Dodge against an Area."""

from derring.core.panels import Term
from derring.core.state import State
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules


class Evasion(FeatRules):
    name = "Evasion"
    passive = True


def evasion(s: State, who: str) -> Term:
    return Term(Evasion.name, feat_ranks(s, who, Evasion.name))
