"""Resistance adds its rank to any defense against what it names, or against everything."""

from collections.abc import Iterable, Iterator

from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import slug
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules
from derring.superhero.runs import in_force
from derring.superhero.senses import with_types


class Resistance(EffectRules):
    name = "Resistance"
    purpose = "guard"

    def guard_terms(self, s: State, who: str, effect: Effect, descriptors: Iterable[str]) -> Iterator[Term]:
        if not (held := in_force(s, who, self.name)):
            return
        about = with_types([effect.name, *descriptors])
        ranks = (
            rank
            for _, each, rank in held
            if not each.against or not about.isdisjoint(map(slug, each.against))
        )
        yield Term(self.name, sum(ranks))
