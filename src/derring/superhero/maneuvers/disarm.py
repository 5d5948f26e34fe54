"""A disarm makes its target drop an item (PP-10)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.cast import split_one
from derring.play.characters.character import subject
from derring.play.conditions.condition import Condition, inflict
from derring.superhero.blows import Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.items import creation, item, set_item
from derring.superhero.maneuvers import FIGURES, ContestRules, item_of


class Disarm(ContestRules):
    name = "Disarm"
    goal = "to disarm"
    bonus_wins_ties = takes_item = True

    def forbid(self, s: State, who: str, target: str, effect: Effect) -> Iterator[Reason]:
        if (held := item_of(s, target, effect)) and (
            item(s, target, held).dropped or creation(s, target, held)
        ):
            yield Reason("PP-10", f"{subject(s, target, 'is')} not holding {held.name}.", firm=True)

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin <= 0:
            d.say(f"{subject(d, who, 'resists')} {cause.title}.")
        elif tag := FIGURES(d).disarmed:
            inflict(d, who := split_one(d, who), Condition(tag))
            d.say(f"{subject(d, who, 'is')} {tag}.")
        elif held := item_of(d, who := split_one(d, who), cause.blow.effect):
            d.say(f"{subject(d, who, 'drops')} {held.name}.")
            set_item(d, who, held, replace(item(d, who, held), dropped=True))
        else:
            d.say(f"{subject(d, who, 'is')} disarmed: what falls is the GM's to tell.")
        return Landed(who, margin > 0)
