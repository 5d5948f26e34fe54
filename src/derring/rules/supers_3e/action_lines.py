"""The lines of the actions that are contests, and of escape (ME-19)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Cost, Keypad, Odds, Offer
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Character, is_hero, mention, sees, subject
from derring.play.characters.lastings import lastings
from derring.play.characters.traits import trait
from derring.play.fights.clock import acting, action
from derring.play.fights.targets import likeliest_target
from derring.rules.supers_3e.actions import BETTER_HOLD, ESCAPE_BASE, NIMBLE
from derring.superhero.blows import Blow
from derring.superhero.boosts import feat_ranks, feat_subjects
from derring.superhero.feats.agile_feint import AgileFeint
from derring.superhero.feats.fast_grab import OPENING, lose_opening
from derring.superhero.feats.grabbing_finesse import GrabbingFinesse
from derring.superhero.feats.improved_hold import ImprovedHold, holds_fast
from derring.superhero.feats.startle import Startle
from derring.superhero.feats.taunt import Taunt
from derring.superhero.holds import Hold
from derring.superhero.maneuvers import best_of
from derring.superhero.maneuvers.daze import Daze
from derring.superhero.maneuvers.demoralize import Demoralize
from derring.superhero.maneuvers.disarm import Disarm
from derring.superhero.maneuvers.escape import Escaping, Wriggle
from derring.superhero.maneuvers.feint import Feint
from derring.superhero.maneuvers.grab import Grab
from derring.superhero.maneuvers.trip import Trip
from derring.superhero.saves.hits import reach
from derring.superhero.saves.maneuvers import BySkill, Forceful, Ploy
from derring.superhero.saves.uses import first_effect, needs_attack_roll
from derring.superhero.sides import Side
from derring.superhero.tries import odds_against

section = Section()

MOVE_OBJECT = "Move Object"


class ByStrength(Forceful):
    """Move Object can stand for that."""

    rule = "ME-19"

    def unfit(self, s: State) -> Iterator[Reason]:
        effect = first_effect(s, self.who, self.with_)
        if MOVE_OBJECT not in (effect.name, effect.home):
            yield Reason(
                self.rule,
                f"The power {self.with_} is not Move Object, and cannot {self.verb} anyone.",
                firm=True,
            )


@section.move
class TryGrab(ByStrength):
    """Roll to hit, as a standard action. The target then resists, or is restrained or bound."""

    verb, rules = "grab", Grab()
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in lastings(s, who):
            there = each.name == OPENING and s.get(Character, each.about) and sees(s, seat, each.about)
            if there and (move := cls(each.about, who=who))._is_fast(s):
                yield Offer(move, f"Fast Grab on {mention(s, each.about)}", QUICK)

    def _is_fast(self, s: State) -> bool:
        return not self.with_ and self.rules.is_free(s, self.who, self.target)

    def blows(self, s: State) -> tuple[Blow, ...]:
        blow, *_ = super().blows(s)
        if not self.with_ and feat_ranks(s, self.who, GrabbingFinesse.name):
            blow = replace(blow, rank=max(blow.rank, trait(s, self.who, "dexterity")))
        return (blow,)

    def price(self, s: State) -> Iterable[Cost]:
        return action(s, self.who, "free") if self._is_fast(s) else super().price(s)

    def rolls_now(self, s: State) -> bool:
        return not self._is_fast(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        return () if self._is_fast(s) else super().throws(s)

    def odds(self, s: State) -> Odds | None:
        return None if self._is_fast(s) else super().odds(s)

    def apply(self, d: Draft) -> None:
        if not self._is_fast(d):
            super().apply(d)
            return
        lose_opening(d, self.who)
        d.say(f"{subject(d, self.who, 'follows')} the hit with a grab at {mention(d, self.target)}.")
        reach(d, replace(self.shot(d), secret=not is_hero(d, self.who)))


@section.move
class TryTrip(ByStrength):
    """Roll to hit, as a standard action. Then `contest`, on Athletics or Acrobatics, to floor someone."""

    verb, rules = "trip", Trip()


@section.move
class TryDisarm(ByStrength):
    """Roll to hit, as a standard action. Then `contest`, Strength or a power's rank against Strength."""

    verb, rules = "disarm", Disarm()

    def unfit(self, s: State) -> Iterator[Reason]:
        if not needs_attack_roll(first_effect(s, self.who, self.with_)):
            yield from super().unfit(s)


@section.move
class GetFree(Escaping):
    """Escape from a hold, as a move action, with Athletics or Acrobatics."""

    def check(self, s: State, hold: Hold) -> Side:
        grip = Term(ImprovedHold.name, -BETTER_HOLD(s) if holds_fast(s, hold.id) else 0)
        return best_of(s, self.who, NIMBLE, [grip])

    def _difficulty(self, s: State, hold: Hold) -> int:
        return ESCAPE_BASE(s) + (hold.rank if hold.power else trait(s, hold.id, "strength"))

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "move", self.rule)

    def odds(self, s: State) -> Odds | None:
        if not (hold := self.hold(s)):
            return None
        vs = self._difficulty(s, hold) if self.by_gm or is_hero(s, hold.id) else None
        return odds_against(s, self.check(s, hold), vs, "to escape")

    def apply(self, d: Draft) -> None:
        if hold := self.hold(d):
            Wriggle("", hold.id, who=self.who).throw(
                d, self.check(d, hold), self._difficulty(d, hold), not is_hero(d, hold.id)
            )


FEINTS = {"Deception": "", "Acrobatics": AgileFeint.name, "Intimidation": Startle.name}
THREATS = {"Intimidation": "", "Deception": Taunt.name}
DAZES = {"Deception": "", "Intimidation": ""}


@section.move
class TryFeint(BySkill):
    """Roll Deception, as a standard action, to leave someone vulnerable to your next attack."""

    verb, rules, skills = "feint", Feint(), FEINTS
    skill: Annotated[str, Ploy("With", after="with", skills=tuple(FEINTS.items()))] = ""


@section.move
class TryDemoralize(BySkill):
    """Roll Intimidation, as a standard action, to impair someone until your next turn ends."""

    verb, rules, skills = "demoralize", Demoralize(), THREATS
    skill: Annotated[str, Ploy("With", after="with", skills=tuple(THREATS.items()))] = ""


def _dazes_with(s: State, who: str) -> list[str]:
    """A sheet that names no skill for Daze leaves the choice open."""
    named = feat_subjects(s, who, Daze.name)
    return [each for each in DAZES if each.lower() in named or feat_ranks(s, who, Daze.name)]


@section.move
class TryDaze(BySkill):
    """With Daze, roll its skill, as a standard action, to daze someone until your next turn ends."""

    verb, rules, skills = "daze", Daze(), DAZES
    places = "more"
    skill: Annotated[str, Ploy("With", after="with", skills=tuple(DAZES.items()))] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for skill in _dazes_with(s, who) if acting(s) in ("", who) else ():
            if target := likeliest_target(s, who, seat):
                yield Offer(cls(target, skill, who=who), f"Daze with {skill}", asks=("target",))

    def about(self, s: State) -> tuple[str, ...]:
        return (self.skill or next(iter(_dazes_with(s, self.who) or DAZES)),)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if (skill := self.about(s)[0]) not in _dazes_with(s, self.who):
            yield Reason("ME-21", f"{subject(s, self.who, 'lacks')} Daze ({skill}).")
