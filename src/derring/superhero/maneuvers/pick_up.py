"""Picking up a dropped item (PP-10)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.fights.clock import action, place_in_turn
from derring.play.powers.power import PowerName, power, powers
from derring.superhero.effects import EffectRules
from derring.superhero.items import PICK_UP, Items, item, set_item
from derring.superhero.maneuvers import ManeuverMove

section = Section()


class PickUp(EffectRules):
    name = "Pick Up"


@section.move
class Retrieve(ManeuverMove):
    """Pick up an item that you have dropped, as a move action."""

    verb, rule = PICK_UP, "PP-10"
    places = "turn more"
    power: Annotated[str, PowerName("Item")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for held in powers(s, who) if s.get(Items, who) else ():
            if item(s, who, held).state == "dropped" and not held.alternate_of:
                move = cls(held.name, who=who)
                yield Offer(move, f"Pick up {held.name}", place_in_turn(s, move))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not item(s, self.who, power(s, self.who, self.power)).dropped:
            yield Reason(self.rule, f"The item {self.power} has not been dropped.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "move", self.rule)

    def apply(self, d: Draft) -> None:
        held = power(d, self.who, self.power)
        d.say(f"{subject(d, self.who, 'picks')} up {held.name}.")
        set_item(d, self.who, held, replace(item(d, self.who, held), dropped=False))
