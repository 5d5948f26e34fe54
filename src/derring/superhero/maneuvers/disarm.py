"""A disarm is Strength against Strength, and makes its target drop an item (PP-10)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.roster import split_one
from derring.superhero.blows import Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.feats.improved_disarm import ImprovedDisarm, disarms_well
from derring.superhero.items import creation, item, set_item
from derring.superhero.maneuvers import FIGURES, ContestRules, best_check, item_of
from derring.superhero.sides import Side


class Disarm(ContestRules):
    name = "Disarm"
    goal = "to disarm"
    bonus_wins_ties = takes_item = True

    def forbid(self, s: State, who: str, target: str, effect: Effect) -> Iterator[Reason]:
        if (held := item_of(s, target, effect)) and (
            item(s, target, held).dropped or creation(s, target, held)
        ):
            yield Reason("PP-10", f"{subject(s, target, 'is')} not holding {held.name}.", firm=True)

    def attack_terms(self, s: State, who: str, effect: Effect) -> Iterable[Term]:
        yield Term("disarm", FIGURES(s).ranged_disarm if effect.range == "ranged" else FIGURES(s).disarm)
        if disarms_well(s, who):
            yield Term(ImprovedDisarm.name, FIGURES(s).improved_attack)

    def opposition(self, s: State, who: str, cause: Cause) -> Side:
        return best_check(s, who, ["strength"])

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin <= 0:
            d.say(f"{subject(d, who, 'resists')} {cause.title}.")
        elif held := item_of(d, who := split_one(d, who), cause.blow.effect):
            d.say(f"{subject(d, who, 'drops')} {held.name}.")
            set_item(d, who, held, replace(item(d, who, held), dropped=True))
        else:
            d.say(f"{subject(d, who, 'is')} disarmed: what falls is the GM's to tell.")
        return Landed(who, margin > 0)
