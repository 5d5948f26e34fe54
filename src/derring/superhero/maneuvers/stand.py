"""Standing up (PP-8)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.conditions.condition import clear, has
from derring.play.fights.clock import action, leading
from derring.superhero.effects import EffectRules
from derring.superhero.feats.instant_up import springs_up
from derring.superhero.maneuvers import ManeuverMove

section = Section()


class Stand(EffectRules):
    name = "Stand"


def stand(d: Draft, who: str) -> None:
    d.say(f"{subject(d, who, 'stands')} up.")
    clear(d, who, "prone")


@section.move
class GetUp(ManeuverMove):
    """Stand up, as a move action."""

    verb, rule = "stand", "PP-8"
    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if has(s, who, "prone"):
            yield leading(s, Offer(cls(who=who), "Stand up", at_once=True))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not has(s, self.who, "prone"):
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not prone.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free" if springs_up(s, self.who) else "move", self.rule)

    def apply(self, d: Draft) -> None:
        stand(d, self.who)
