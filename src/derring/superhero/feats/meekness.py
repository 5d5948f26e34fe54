"""Meekness puts a lower number in place of an open roll's total, and of its dice."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer, because
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.fights.last_rolls import is_placed
from derring.play.hooks import CHECK
from derring.play.rolls.roll import HALVED, NO_DIE, Roll, change_roll, now_stands, open_roll
from derring.superhero.boosts import feat_ranks
from derring.superhero.feats import FeatRules
from derring.superhero.purchases import needs_feat

section = Section()


class Meekness(FeatRules):
    name = "Meekness"


@section.move
class Meek(Move):
    """Lower the total of your open roll, to no less than 0. It then has no natural result."""

    verb, rule, group = "meek", "PP-4", "Rolls"
    places = "more"
    total: Annotated[int, Number("New total", signed=True)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and feat_ranks(s, who, Meekness.name):
            move = cls(roll.total - 1, who=who)
            if not any(move.forbid(s)):
                yield Offer(move, "Lower the total", asks=("total",))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from needs_feat(s, self.who, Meekness.name)
        if not (roll := open_roll(s, self.who)):
            yield from because("T-2 PP-4", f"{subject(s, self.who, 'has')} no open roll.", firm=True)
            return
        if roll.called in ("fortitude", "toughness"):
            yield Reason(self.rule, "Meekness is not for Fortitude or Toughness.")
        if is_placed(s, roll):
            yield Reason(self.rule, "That initiative has its place in the order already.", firm=True)
        dice = CHECK(s).dice
        if roll.dice and NO_DIE not in roll.marks and roll.natural == dice.low * dice.number:
            yield Reason(self.rule, "The worst natural result stands as it fell.")
        if not 0 <= self.total < roll.total:
            yield Reason(self.rule, f"The new total must be below {roll.total}, and at least 0.", firm=True)

    def stamp(self, s: State) -> str:
        return s.of(Roll, self.who).stamp()

    def apply(self, d: Draft) -> None:
        roll = d.of(Roll, self.who)
        marks = tuple(each for each in roll.marks if each != HALVED)
        terms = (Term(Meekness.name, self.total),)
        roll = change_roll(d, roll, natural=0, lift=0, floor=None, dice=(), terms=terms, marks=marks)
        d.say(f"{subject(d, self.who, 'holds')} back: {now_stands(d, roll)}")
