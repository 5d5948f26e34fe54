"""Once a fight, a whole turn takes back a step of damage or of fatigue (ME-19)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Offer
from derring.core.state import State
from derring.core.text import signed
from derring.errors import Reason
from derring.play.characters.character import Character, name, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.characters.traits import Adjust
from derring.play.conditions import fatigue
from derring.play.conditions.condition import in_effect, is_down
from derring.play.fights.clock import acting, action
from derring.play.hooks import ADJUST, FIGHT_STARTS
from derring.superhero.effects import EffectRules
from derring.superhero.game import HEALTH
from derring.superhero.homes import TableNumber
from derring.superhero.maneuvers import FIGURES, ManeuverMove

section = Section()

CAUGHT, WARY = "caught-breath", "catching-breath"


class CatchBreath(EffectRules):
    name = "Catch Breath"
    bonus, times = TableNumber("breath-bonus"), TableNumber("breaths-a-fight")


def _has_one_action(s: State, who: str) -> bool:
    return any(each.one_action for each in in_effect(s, who).values())


def _has_breath(s: State, who: str) -> bool:
    return lasting(s, who, CAUGHT) < CatchBreath.times(s)


@section.move
class Breathe(ManeuverMove):
    """Spend your whole turn to recover one step of damage or of fatigue, and be harder to hit for a round."""

    verb, rule, physical = "catch-breath", "ME-19", False
    places = "more"
    fatigue: Annotated[bool, Flag("From fatigue")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if acting(s) == who and _has_breath(s, who) and not is_down(s, who):
            if HEALTH(s).is_hurt(s, who):
                yield Offer(cls(who=who), "Catch your breath")
            if fatigue.step(s, who):
                yield Offer(cls(True, who=who), "Catch your breath, for fatigue")

    def forbid(self, s: State) -> Iterator[Reason]:
        if not _has_breath(s, self.who):
            yield Reason(
                self.rule, f"{subject(s, self.who, 'has')} already caught their breath in this fight."
            )
        if self.fatigue and not fatigue.step(s, self.who):
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not fatigued.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "standard" if _has_one_action(s, self.who) else "full", self.rule)

    def apply(self, d: Draft) -> None:
        who, bonus = self.who, CatchBreath.bonus(d)
        guard = f"{signed(bonus)} {FIGURES(d).aid.defenses_label}"
        # Recovering from a daze does not give the rest of the turn back.
        for cost in action(d, who, "move") if _has_one_action(d, who) else ():
            cost.pay(d)
        give(d, who, Lasting(CAUGHT, until="encounter"))
        give(d, who, Lasting(WARY, amount=bonus, label=guard))
        d.say(f"{subject(d, who, 'stops')} for breath: {guard} for a round.")
        if self.fatigue:
            d.say(f"{subject(d, who, 'is')} {fatigue.rouse(d, who)}.")
        elif HEALTH(d).is_hurt(d, who):
            d.say(f"{name(d, who)} {HEALTH(d).heal(d, who, 1)}.")


@section.answers(ADJUST)
def _on_guard(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in FIGURES(s).aid.defenses and (bonus := lasting(s, who, WARY)):
        yield Adjust(bonus)


@section.on(FIGHT_STARTS)
def _afresh(d: Draft) -> None:
    for each in d.all(Character):
        take(d, each.id, lambda held: held.name == CAUGHT)
