"""Victory points: the same pool and lines, with what the powers game lets them buy (PC-9)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Label, Speaker, Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import is_hero, name, subject
from derring.play.characters.complications import known_complications
from derring.play.characters.feats import FEAT
from derring.play.characters.lastings import Lasting
from derring.play.characters.lists import read_list
from derring.play.characters.traits import Trait
from derring.play.conditions import fatigue
from derring.play.conditions.condition import clear, condition, conditions, kind_of
from derring.play.hooks import FEATS, TRAITS
from derring.play.pools.pool import PoolKind, declare_pool
from derring.rules.hero_points.heroic_feat import HeroicFeat
from derring.rules.hero_points.pool import POINTS, Bought
from derring.rules.hero_points.recovery import RecoverFatigue, bought_off

section = Section()

POOL = PoolKind(
    "victory-points",
    "victory point",
    "victory points",
    "chips",
    rule="HP-2",
    award_rule="HP-2",
    reasons=("a complication", "heroism", "roleplay"),
)
section.has(POINTS, POOL)
declare_pool(section, POOL)
section.has(TRAITS, Trait("feats", "Advantages", "", ranked=True))


class _Listed(Label, frozen=True):
    """A form picks from the game's list. A line may name any other."""

    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in FEATS.all(speaker.state)]


@section.move
class Advantage(HeroicFeat):
    """Have one rank of an advantage until the end of your next turn. The GM may deny it."""

    noun = "advantage"
    places = "more"
    feat: Annotated[str, _Listed("Advantage")]
    subject: Annotated[str, Label("The skill or defense that it is for, if any", keyed=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls("", who=who), "Gain an advantage", asks=("feat", "subject"))

    def forbid(self, s: State) -> Iterator[Reason]:
        return iter(())

    def lasts(self, s: State) -> Lasting:
        label = f"{self.feat} ({self.subject})" if self.subject else self.feat
        return Lasting(FEAT, next(iter(read_list(label).by_key()), ""), until="next-turn-end", label=label)


@section.move
class RecoverOrWake(RecoverFatigue):
    """Take back one step of fatigue, at once. Asleep becomes exhausted."""

    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and condition(s, who, "asleep"):
            yield Offer(cls(who=who), "Wake up", QUICK)
        else:
            yield from super().offers(s, who, seat)

    def even_when_down(self, s: State) -> bool:
        stops = {each.name for each in conditions(s, self.who) if kind_of(s, each.name).stops == "everything"}
        return stops == {"asleep"}

    def forbid(self, s: State) -> Iterator[Reason]:
        if not condition(s, self.who, "asleep"):
            yield from super().forbid(s)

    def apply(self, d: Draft) -> None:
        if not condition(d, self.who, "asleep"):
            super().apply(d)
            return
        worn_out = fatigue.step(d, self.who) == fatigue.WORST
        d.say(f"{name(d, self.who)} spends a victory point to wake, and is exhausted.")
        clear(d, self.who, "asleep")
        fatigue.set_step(d, self.who, 2)
        if worn_out:
            bought_off(d, self.who, RecoverFatigue.verb)


@section.move
class RecoverAsleep(RecoverOrWake):
    """Wake at once, exhausted."""

    verb = "recover asleep"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        return iter(())

    def forbid(self, s: State) -> Iterator[Reason]:
        if not condition(s, self.who, "asleep"):
            yield Reason("PC-9", f"{subject(s, self.who, 'is')} not asleep.", firm=True)


@section.move
class Negate(Bought):
    """Keep one of your complications from getting in the way, this once."""

    verb, rule, benefit = "negate", "PC-9", "Negate a Complication"
    places = "more"
    complication: Annotated[str, Text("The complication", known_complications)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls(who=who), "Negate a complication", asks=("complication",))

    def apply(self, d: Draft) -> None:
        which = f": {self.complication}" if self.complication else ""
        d.say(f"{name(d, self.who)} spends a victory point to negate a complication{which}.")
