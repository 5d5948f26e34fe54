"""A smash is Strength against an item's Toughness, whose degrees of failure add up (PP-10)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.cast import split_one
from derring.play.characters.character import mention, name, subject
from derring.play.powers.power import rank_now
from derring.superhero.blows import Cause, Landed
from derring.superhero.builds import Effect, rank_of
from derring.superhero.game import GAME
from derring.superhero.items import DESTROYED, HARM, creation, item, set_item
from derring.superhero.maneuvers import ContestRules, item_of, toughness_of
from derring.superhero.moments import OBJECT_HARMED
from derring.superhero.sides import Side


def item_toughness(s: State, who: str, cause: Cause) -> Side:
    """Unless the line gives it, the Toughness is the power's rank. Its owner's state does not count."""
    held, toughness = item_of(s, who, cause.blow.effect), toughness_of(cause.blow.effect)
    if held and toughness is None:
        made = creation(s, who, held)
        toughness = rank_of(s, who, held.name, made) if made else rank_now(s, who, held)
    return Side(who, "save", "the item's Toughness", (Term("Toughness", toughness or 0),))


class Smash(ContestRules):
    name = "Smash"
    goal = "to harm it"
    takes_item = True

    def aimed(self, s: State, who: str, target: str, effect: Effect, armed: bool) -> Effect:
        held = item_of(s, target, effect)
        return replace(effect, range="perception") if held and creation(s, target, held) else effect

    def forbid(self, s: State, who: str, target: str, effect: Effect) -> Iterator[Reason]:
        if not (held := item_of(s, target, effect)):
            if toughness_of(effect) is None:
                yield Reason("PP-10", "Name the item to smash, or give its Toughness.", firm=True)
        elif creation(s, target, held) and not held.active:
            yield Reason("PP-10", f"{subject(s, target, 'has')} no object from {held.name} just now.")
        elif item(s, target, held).harm == DESTROYED:
            yield Reason("PP-10", f"The item {held.name} is already destroyed.", firm=True)

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin <= 0:
            d.say(f"{possessive(name(d, who))} item stands up to {possessive(mention(d, cause.by))} smash.")
            return Landed(who, False)
        who, degrees = split_one(d, who), GAME(d).degrees(d, margin)
        if held := item_of(d, who, cause.blow.effect):
            was = item(d, who, held)
            harm = min(was.harm + degrees, DESTROYED)
            d.say(f"{possessive(name(d, who))} item {held.name} is {HARM[harm]}.")
            OBJECT_HARMED(d, who, held.name, cause.by, cause.blow.rank)
            set_item(d, who, held, replace(was, harm=harm))
        else:
            d.say(f"{possessive(name(d, who))} item is {HARM[min(degrees, DESTROYED)]}: the GM keeps track.")
        return Landed(who, True)
