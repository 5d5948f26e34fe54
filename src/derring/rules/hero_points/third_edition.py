"""Hero points in the 3rd edition: a roll is improved only once, and Luck can pay for that (ME-15)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag, Label
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import is_hero
from derring.play.characters.lastings import Lasting
from derring.play.characters.traits import Trait
from derring.play.fights.clock import action
from derring.play.hooks import TRAITS
from derring.play.pools.pool import declare_pool
from derring.play.rolls.roll import open_roll
from derring.rules.hero_points.benefits import Improve
from derring.rules.hero_points.heroic_feat import HeroicFeat
from derring.rules.hero_points.pool import HERO_POINTS, POINTS
from derring.superhero.feats.luck import LuckyBreak, luck_left

section = Section()
section.has(TRAITS, Trait("feats", "Advantages", "", ranked=True))

section.has(POINTS, HERO_POINTS)
declare_pool(section, HERO_POINTS)

IMPROVED = "improved"


@section.move
class ImproveOnce(Improve):
    """Roll again and keep the better, before the GM announces the result. With `luck` it costs no point."""

    places = "card"
    luck: Annotated[bool, Flag("With Luck, for no point")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        roll = open_roll(s, who)
        if roll and roll.dice and IMPROVED not in roll.marks and luck_left(s, who):
            yield Offer(cls(luck=True, who=who), "Improve with Luck", roll.key)
        yield from super().offers(s, who, seat)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.luck and self.roller(s) != self.who:
            yield Reason("ME-15", "Luck improves only your own roll.")
        if (roll := open_roll(s, self.roller(s))) and IMPROVED in roll.marks:
            yield Reason("ME-15", "That roll has been improved already.")

    def price(self, s: State) -> Iterator[Cost]:
        if self.luck:
            yield from action(s, self.who, "reaction")
            yield LuckyBreak(self.who)
        else:
            yield from super().price(s)

    def apply(self, d: Draft) -> None:
        super().apply(d)
        roll = self.roll(d)
        d.change(roll, marks=(*roll.marks, IMPROVED))


@section.move
class HeroicAdvantage(HeroicFeat):
    """Have one rank of an advantage until your next turn ends. The GM may deny it."""

    noun = "advantage"
    places = "more"
    feat: Annotated[str, Label("Advantage")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls("", who=who), "Heroic Feat", asks=("feat",), advanced=("ranked",), picks="feat")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.on:
            yield Reason("ME-15", "A Heroic Feat is an advantage, and adds nothing to a power.")

    def lasts(self, s: State) -> Lasting:
        return replace(super().lasts(s), until="next-turn-end")
