"""The order of turns: by DEX, by seating, or by a roll (PT-13)."""

from collections.abc import Iterable, Iterator

from derring.core.draft import Draft
from derring.core.engine import FORBID, only_for
from derring.core.module import Section
from derring.core.move import MAIN, MORE, Move, Offer
from derring.core.panels import Term
from derring.core.pending import Pending, opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.modifiers import trait_terms
from derring.play.characters.traits import trait
from derring.play.citations import also_under
from derring.play.fights.clock import FIGHT, in_fight
from derring.play.fights.initiative import HighestFirst, Initiative, everyone
from derring.play.fights.moves import RollInitiative, StartFight
from derring.play.hooks import CHECK_TERMS, INITIATIVE
from derring.play.rolls.falls import make_roll
from derring.play.rolls.roll import Roll
from derring.rules.phase_turns.characters.rolls import target
from derring.rules.phase_turns.characters.sheet import cycling

section = Section()


class DexCheck(HighestFirst):
    def roll(self, d: Draft, who: str, modifier: int | None, parent: Pending) -> None:
        own = (
            trait_terms(d, who, "initiative", "modifier")
            if modifier is None
            else [Term("modifier", modifier)]
        )
        terms, vs = [*own, *CHECK_TERMS(d, who, "initiative")], target(d, who, "dex")
        make_roll(d, who, "initiative", terms, label="initiative", parent=parent, vs=vs)

    def standing(self, s: State, roll: Roll) -> tuple[int, ...]:
        return int(roll.margin >= 0), roll.natural, trait(s, roll.who, "dex")


section.has(INITIATIVE, DexCheck())


def _can_start(s: State) -> bool:
    return not in_fight(s) and not opened(s, Initiative, FIGHT)


@section.move
class InThisOrder(StartFight):
    """Start a fight in this order. With no names, everyone makes a DEX check for their place."""

    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _can_start(s) and cycling(s):
            yield Offer(cls(tuple(everyone(s))), "Fight in a set order", MORE, ("order",))


class Starts(Move):
    rule, by, group = "PT-13", "gm", "Turns"

    def order(self, s: State) -> tuple[str, ...]:
        return ()

    def forbid(self, s: State) -> Iterator[Reason]:
        return StartFight(self.order(s)).forbid(s)

    def apply(self, d: Draft) -> None:
        StartFight(self.order(d)).apply(d)


@section.move
class ByDex(Starts):
    """Start a fight with the highest DEX first. Equals go by seating."""

    verb = "fight by-dex"
    places = "main"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _can_start(s):
            yield Offer(cls(), "Fight!", MAIN, note="The highest DEX goes first.")

    def order(self, s: State) -> tuple[str, ...]:
        return tuple(sorted(everyone(s), key=lambda who: -trait(s, who, "dex")))


@section.move
class BySeating(Starts):
    """Start a fight in the order in which the characters were added."""

    verb = "fight by-seating"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _can_start(s) and cycling(s):
            yield Offer(cls(), "Fight by seating")

    def order(self, s: State) -> tuple[str, ...]:
        return tuple(everyone(s))


@section.move
class ByRoll(Starts):
    """Start a fight with a DEX check. Those who succeed go first, and in each group the highest roll."""

    verb = "fight by-roll"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if _can_start(s) and cycling(s):
            yield Offer(cls(), "Fight by roll", MORE)


@section.answers(FORBID)
@only_for(RollInitiative, StartFight, Starts)
def _order_is_pt13(s: State, move: Move) -> Iterable[Reason]:
    return also_under("PT-13", move.forbid(s))
