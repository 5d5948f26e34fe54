"""Attractive adds to Deception or Persuasion, where the player says that looks count."""

from collections.abc import Callable, Iterator

from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.superhero.boosts import feat_ranks
from derring.superhero.checks import CheckRider
from derring.superhero.feats import FeatRules
from derring.superhero.purchases import needs_feat

section = Section()

SKILLS = {"deception", "persuasion"}
CHARM: Part[Callable[[State, int], int]] = Part()
"""What so many ranks of it add."""


class Attractive(FeatRules):
    name = "Attractive"


@section.move
class Charm(CheckRider):
    """Add your Attractive bonus to Deception or Persuasion, with someone who finds you appealing."""

    verb, rule, title = "attractive", "PP-4", "Attractive"

    def offered(self, s: State) -> bool:
        return self.term(s).amount > 0 and self.may_be_for(s, SKILLS)

    def note(self, s: State) -> str:
        return f"+{self.term(s).amount} on Deception or Persuasion"

    def term(self, s: State) -> Term:
        return Term(Attractive.name, CHARM(s)(s, feat_ranks(s, self.who, Attractive.name)))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from needs_feat(s, self.who, Attractive.name)
        if not (figure := self.figure(s)) or figure.key not in SKILLS:
            yield Reason(self.rule, "Attractive is only for Deception and Persuasion.")
