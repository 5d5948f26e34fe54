"""Bots for `supers-3e`: its built powers, its actions, and Luck."""

from collections.abc import Iterator

from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import fighters
from derring.lab.bots.arsenal import built_ways, idle_guards
from derring.lab.bots.built import built_choices, grabbers, part_of
from derring.lab.bots.d20 import stops
from derring.lab.bots.prospects import UNWILLED, Way, stages
from derring.lab.bots.spends import is_serious, shortfall
from derring.lab.bots.tactics import Tactic, has_feat
from derring.lab.bots.teams import TeamBots
from derring.play.characters.character import character
from derring.play.conditions.condition import conditions, has, in_effect, is_down
from derring.play.powers.power import Power
from derring.play.powers.uses import Use
from derring.play.rolls.roll import Roll, open_roll
from derring.rules.hero_points.third_edition import ImproveOnce
from derring.rules.supers_3e.action_lines import GetFree, TryGrab, TryTrip
from derring.rules.supers_3e.attacks import MakeAttack, MobAttack
from derring.superhero.blows import Blow
from derring.superhero.feats.fast_grab import FastGrab, has_opening
from derring.superhero.feats.improved_grab import ImprovedGrab
from derring.superhero.feats.improved_hold import ImprovedHold
from derring.superhero.feats.improved_trip import ImprovedTrip
from derring.superhero.feats.inspire import Rouse
from derring.superhero.feats.instant_up import InstantUp
from derring.superhero.feats.luck import luck_left
from derring.superhero.feats.power_attack import PowerAttack
from derring.superhero.feats.takedown import Takedown
from derring.superhero.feats.teamwork import Teamwork
from derring.superhero.holds import holding, holds_on
from derring.superhero.maneuvers.aid import GiveAid
from derring.superhero.maneuvers.stand import GetUp
from derring.superhero.saves.declarations import UseBuilt
from derring.superhero.saves.shots import Shot
from derring.superhero.upkeep import Concentrate

LOW_DIE = 10
"""The highest die that is worth Luck."""
GRAPPLERS_FEATS = (ImprovedGrab.name, ImprovedHold.name)


class Supers3eBots(TeamBots):
    swing, volley, use = MakeAttack, MobAttack, UseBuilt
    takedown = Takedown.name
    disabling = (*UNWILLED, "paralyzed", "stunned", "defenseless")
    idling = ("stunned",)
    rousable = "incapacitated"

    @classmethod
    def choices(cls, s: State, who: str) -> Iterator[str]:
        return built_choices(s, who)

    @classmethod
    def assumes(cls, s: State) -> Iterator[str]:
        for who in (each.id for each in fighters(s)):
            given = {
                step for way in built_ways(s, who) for blow in way.blows for step in stages(s, blow.effect)
            }
            if has(s, who, *UNWILLED) or not given.isdisjoint(UNWILLED):
                yield (
                    "Someone who is compelled, controlled or transformed loses their turns and reactions, "
                    "and does not change sides."
                )
                return

    def ways(self, who: str) -> tuple[Way, ...]:
        return built_ways(self.s, who)

    def aimed(self, who: str, way: Way, targets: tuple[str, ...]) -> Move:
        return UseBuilt(way.power, targets[0], others=targets[1:], effect=way.part, who=who)

    def concentration(self, who: str, held: Power) -> Move:
        return Concentrate(held.name, who=who)

    def inspiration(self, who: str, helpers: list[str]) -> Rouse:
        return Rouse(tuple(helpers), who=who)

    def get_ready(self, who: str) -> None:
        for plan in idle_guards(self.s, who):
            self.attempt(Tactic(UseBuilt(plan.held.name, effect=part_of(self.s, who, plan), who=who)))
        if not conditions(s := self.s, who):
            return
        # The dazed would give up their attack for a move action.
        spare = not any(each.one_action for each in in_effect(s, who).values())
        if holds_on(s, who) and (spare or has(s, who, "bound")):
            self.attempt(Tactic(GetFree(who=who)))
        if has(s, who, "prone") and (spare or has_feat(s, who, InstantUp.name)):
            self.attempt(Tactic(GetUp(who=who), (InstantUp.name,)))

    def target(self, who: str) -> str:
        if (chosen := super().target(who)) and self.is_proof(who, chosen):
            return next((each.id for each in self.foes(who) if not self.is_proof(who, each.id)), chosen)
        return chosen

    def tactics(self, who: str, target: str) -> Iterator[Tactic]:
        """One who can hurt nobody aids a friend who may."""
        yield from super().tactics(who, target)
        if self.policy(who) in SPENDERS and self.is_proof(who, target):
            able = (each for each in self.helpers(who) if not self.is_proof(each, target))
            yield from (Tactic(GiveAid(each, who=who), (Teamwork.name,)) for each in able)

    def strike(self, who: str, target: str) -> bool:
        """A grab leaves its holder vulnerable, so it takes Improved Grab or a friend to be worth it."""
        made, s = super().strike(who, target), self.s
        if self.policy(who) not in SPENDERS or not has_opening(s, who, target) or holding(s, who):
            return made
        worth_it = not character(s, target).minion and not is_down(s, target)
        if worth_it and (has_feat(s, who, ImprovedGrab.name) or self.helpers(who)):
            self.attempt(Tactic(TryGrab(target, who=who), (FastGrab.name, *GRAPPLERS_FEATS)))
        return made

    def set_ups(self, who: str, target: str, helped: bool) -> Iterator[Tactic]:
        s = self.s
        if not helped or holding(s, who):
            return
        for held in grabbers(s, who):
            grab = TryGrab(target, held.name, who=who)
            yield Tactic(grab if held.active else UseBuilt(held.name, target, who=who), GRAPPLERS_FEATS)
        if has_feat(s, who, ImprovedHold.name) and not has_feat(s, who, FastGrab.name):
            yield Tactic(TryGrab(target, who=who), GRAPPLERS_FEATS)
        if has_feat(s, who, ImprovedTrip.name) and not has(s, target, "prone"):
            yield Tactic(TryTrip(target, who=who), (ImprovedTrip.name,))

    def land(self, use: Use) -> bool:
        grabs = use.target and any(each.name == use.power for each in grabbers(self.s, use.who))
        return bool(grabs and self.play(TryGrab(use.target, use.power, who=use.who))) or super().land(use)

    def spend(self, who: str) -> None:
        """Luck comes before any pool."""
        if (roll := open_roll(self.s, who)) and self._is_worth_luck(roll):
            self.play(ImproveOnce(luck=True, who=who), "uses of Luck")
        super().spend(who)

    def stands(self, s: State, roll: Roll, blow: Blow | None) -> bool:
        return not luck_left(s, roll.who) and super().stands(s, roll, blow)

    def _is_worth_luck(self, roll: Roll) -> bool:
        """The sensible do not give it to avoid a mere bruise."""
        s, policy = self.s, self.policy(roll.who)
        if policy not in SPENDERS or (policy != "reckless" and roll.natural > LOW_DIE):
            return False
        if not luck_left(s, roll.who) or not (short := shortfall(s, roll, ())):
            return False
        return policy == "reckless" or roll.sort != "save" or is_serious(s, roll, short)

    def can_harm(self, who: str, target: str) -> bool:
        s = self.s
        for way in built_ways(s, who):
            best = way if way.bonus is None else way.traded(0, PowerAttack().most(s, who))
            if not stops(s, Shot(who, target, best.blows, way.power)):
                return True
        return False
