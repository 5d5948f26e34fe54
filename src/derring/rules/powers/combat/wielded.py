"""A grab, trip, disarm or smash that is made with a power, as a use of it (PP-10)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Odds
from derring.core.pending import opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.hooks import USE_RESOLVES
from derring.play.powers.power import power
from derring.play.powers.uses import Use
from derring.rules.powers.combat.attacks import Clash
from derring.rules.powers.combat.strikes import strikes
from derring.rules.powers.uses.declarations import UseEffect
from derring.superhero.builds import Effect
from derring.superhero.defenses import hostile
from derring.superhero.effects import rules_for
from derring.superhero.maneuvers import ContestRules
from derring.superhero.modifiers.attack import Attack
from derring.superhero.runs import keep_runs, runs
from derring.superhero.uses.aims import Aim
from derring.superhero.uses.plans import Plan

section = Section()


class Wielded(UseEffect, kw_only=True):
    """It has no line. The maneuver takes the place of the power's effects, and keeps its modifiers."""

    maneuver: Effect

    def plan(self, s: State) -> Plan:
        """It can be done while the power is on."""
        return super().plan(s)._replace(going=())

    def _effect(self, s: State) -> tuple[ContestRules, Effect]:
        rules, plan = rules_for(self.maneuver), self.plan(s)
        assert isinstance(rules, ContestRules)
        lead = min(plan.effects, key=lambda each: not hostile(each))
        effect = replace(
            lead,
            name=self.maneuver.name,
            type=self.maneuver.type,
            defense="",
            against=self.maneuver.against,
            conditions=(),
            modifiers=tuple(each for each in lead.modifiers if each.name != Attack.name),
        )
        return rules, rules.aimed(s, self.who, self.target, effect, armed=True)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        rules, effect = self._effect(s)
        if self.plan(s).personal:
            yield Reason("PP-10", f"The power {self.power} reaches nobody else.", firm=True)
        elif not any(map(hostile, self.plan(s).effects)):
            yield Reason("PP-10", f"{self.power} neither attacks nor moves anything.")
        yield from rules.forbid(s, self.who, self.target, effect)

    def _take_over(self, d: Draft) -> None:
        aim, effect = d.of(Aim, self.who), self._effect(d)[1]
        d.change(aim, effects=(effect,), above=aim.above + aim.effects[0].rank - effect.rank)

    def odds(self, s: State) -> Odds | None:
        """Those of its first step, unless a throw of its own comes before that."""
        if self.throws(s):
            return None
        self.apply(trial := Draft(s))
        return Clash(who=self.who, seat=self.seat).odds(trial)

    def apply(self, d: Draft) -> None:
        super().apply(d)
        self._take_over(d)
        if opened(d, Use, self.who):
            d.say(f"{subject(d, self.who, 'means')} to {self.maneuver.name.lower()} with it.")


@section.on(USE_RESOLVES)
def _still_one_use(d: Draft, use: Use) -> None:
    """A power that was on already is not on twice, and stays on whatever comes of the maneuver."""
    aim, held = d.of(Aim, use.who), power(d, use.who, use.power)
    if aim.effects and rules_for(aim.effects[0]).is_maneuver:
        going = runs(d, use.who, held)
        if earlier := [each for each in going if each.group == aim.group][:-1]:
            going.remove(earlier[0])
            keep_runs(d, use.who, held.key, going)
            for each in strikes(d):
                if each.carries(d, use):
                    d.change(each, took=True)
