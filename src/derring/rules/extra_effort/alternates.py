"""A stunt that is an Alternate Effect. Given an effect, it is built as a power for the while (ME-14)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Label, Number
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Offer, Pick
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.lastings import lastings
from derring.play.citations import also_under
from derring.play.hooks import IMPROVISED
from derring.play.powers.moves import in_the_middle
from derring.play.powers.power import STUNT, Power, find_power, power
from derring.rules.extra_effort.benefits import improvable
from derring.rules.extra_effort.stunts import Improvised, Stunt
from derring.superhero.drafts import EFFECT_WORDS
from derring.superhero.moves import BuildPower, DropPower

section = Section()

_BUILT_FROM = ("effect", "range", "defense", "conditions", "against", "modifiers")


@section.move
class AlternateStunt(Stunt):
    """Give a power one Alternate Effect until the encounter ends. Given an effect, it is built, and used by
    its name. Otherwise the GM applies it. The GM may deny it."""

    places = "more"
    feat: Annotated[str, Label("What the stunt is called")]
    effect: Annotated[str, EFFECT_WORDS["effect"]] = ""
    rank: Annotated[int | None, Number("Rank, if not the power's", 1, keyed=True)] = None
    range: Annotated[str, EFFECT_WORDS["range"]] = ""
    defense: Annotated[str, EFFECT_WORDS["defense"]] = ""
    conditions: Annotated[tuple[str, ...], EFFECT_WORDS["conditions"]] = ()
    against: Annotated[tuple[str, ...], EFFECT_WORDS["against"]] = ()
    modifiers: Annotated[str, EFFECT_WORDS["modifiers"]] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for first in improvable(s, who)[:1]:
            yield Offer(
                cls(first, "", who=who),
                "Power stunt",
                asks=("power", "feat", "effect"),
                advanced=("rank", *_BUILT_FROM[1:]),
                note="With no effect, the GM applies it.",
            )

    @classmethod
    def picks(cls, s: State, who: str) -> Iterator[Pick]:
        return iter(())

    def is_alternate(self, label: str) -> bool:
        return True

    def _line(self, s: State) -> BuildPower:
        held = power(s, self.who, self.power)
        words = {each: getattr(self, each) for each in _BUILT_FROM}
        return BuildPower(self.who, self.feat, self.rank or held.rank, alternate_of=held.name, **words)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if not self.effect:
            if self.rank or any(getattr(self, each) for each in _BUILT_FROM):
                yield Reason(self.rule, "Name the stunt's effect, for it to be built.", firm=True)
        elif not self.feat or find_power(s, self.who, self.feat):
            yield Reason(self.rule, "The stunt needs a name that none of the powers has.", firm=True)
        else:
            yield from also_under(self.rule, self._line(s).forbid(s))

    def apply(self, d: Draft) -> None:
        super().apply(d)
        if self.effect:
            d.put(Improvised(self.who, (*d.of(Improvised, self.who).names, self.feat)))
            self._line(d).apply(d)


@section.answers(IMPROVISED)
def _paid_in_effort(s: State, who: str, held: Power) -> Iterator[bool]:
    yield held.key in map(fold, s.of(Improvised, who).names)


@section.on(MOVE_ENDS, given=Improvised)
def _gone_with_the_stunt(d: Draft) -> None:
    for built in d.all(Improvised):
        who = built.id
        stunts = {fold(each.text) for each in lastings(d, who) if each.name == STUNT}
        over = [each for each in built.names if fold(each) not in stunts]
        if not over or any(in_the_middle(d, who)):
            continue
        for each in over:
            if find_power(d, who, each):
                DropPower(who, each).apply(d)
        if left := tuple(each for each in built.names if each not in over):
            d.change(built, names=left)
        else:
            d.drop(Improvised, who)
