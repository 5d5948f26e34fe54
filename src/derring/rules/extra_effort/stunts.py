"""Power stunts: extra effort gives a power one feat, or an alternate power."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer, Pick
from derring.core.state import Record, State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.character import figure, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.hooks import BENEFITS, DENIED, DENIED_UNDER, POWER_FEATS, POWER_STOPS
from derring.play.pools.grants import deniable
from derring.play.powers.power import STUNT, PowerName, power, powers
from derring.rules.extra_effort.benefits import OnPower, improvable
from derring.rules.extra_effort.denials import note_fatigue, take_back

section = Section()


@section.record
class Improvised(Record, frozen=True):
    """The names of a character's powers that are only stunts."""

    kind = "stunt-powers"
    personal = True
    names: tuple[str, ...] = ()


@section.move
class Stunt(OnPower):
    """Give a power one feat, or an alternate power, until the encounter ends. The GM may deny it."""

    verb, rule = "effort stunt", "EE-7"
    places = "more"
    feat: Annotated[str, Text("The stunt")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for first in improvable(s, who)[:1]:
            yield Offer(cls(first, "", who=who), "Power stunt", asks=("power", "feat"), picks="feat")

    @classmethod
    def picks(cls, s: State, who: str) -> Iterator[Pick]:
        for called in improvable(s, who):
            for each in POWER_FEATS(s, who, power(s, who, called)):
                move = cls(called, each.name, who=who)
                yield Pick(move, f"{each.name} on {called}", each.note, each.needs_leave, each.gist)

    def is_alternate(self, label: str) -> bool:
        """A power has one such stunt at a time."""
        return "alternate" in fold(label)

    def apply(self, d: Draft) -> None:
        key, stunt = fold(self.power), f"{self.power}: {self.feat}"
        if self.is_alternate(self.feat):
            take(
                d,
                self.who,
                lambda each: (each.name, each.about) == (STUNT, key) and self.is_alternate(each.label),
            )
        give(d, self.who, Lasting(STUNT, key, until="encounter", label=stunt, text=self.feat))
        d.say(f"{subject(d, self.who, 'pulls')} a stunt{figure(d, self.who, f' with {stunt}')}.")
        what = "stunt" + figure(d, self.who, f" ({stunt})")
        note_fatigue(d, self.who)
        deniable(d, self, what, "It must be something that the power could take by the usual rules.")


@section.move
class DropStunt(Move):
    """Let a power's stunts go."""

    verb, rule, group, late = "drop-stunt", "EE-7", "Extra effort", True
    places = "more"
    power: Annotated[str, PowerName("Power")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who):
            if lasting(s, who, STUNT, each.key):
                yield Offer(cls(each.name, who=who), f"Drop the stunt on {each.name}")

    def forbid(self, s: State) -> Iterator[Reason]:
        if not lasting(s, self.who, STUNT, fold(self.power)):
            yield Reason("EE-7", f"The power {self.power} has no stunt.", firm=True)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'lets')} a stunt go{figure(d, self.who, f' on {self.power}')}.")
        take(d, self.who, lambda each: (each.name, each.about) == (STUNT, fold(self.power)))


@section.on(POWER_STOPS)
def _let_go(d: Draft, who: str, key: str) -> None:
    """One that is a power of its own stays, since using it is what stops its source."""
    built = d.of(Improvised, who).names
    take(d, who, lambda each: (each.name, each.about) == (STUNT, key) and each.text not in built)


@section.on(DENIED)
def _denied(d: Draft, who: str, verb: str) -> None:
    if verb == Stunt.verb:
        take_back(d, who)


@section.fact("NAME.POWER.stunts")
def _stunts(s: State, who: str, word: str) -> int:
    return lasting(s, who, STUNT, power(s, who, word).key)


section.has(BENEFITS, STUNT)
section.has(DENIED_UNDER, "EE-7")
