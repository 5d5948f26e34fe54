"""Bots for `supers-3e`: its built powers, its actions, and Luck."""

from collections.abc import Iterator

from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import fighters
from derring.lab.bots.built import built_choices, built_ways, idle_guards, use_words
from derring.lab.bots.prospects import UNWILLED, Way, stages
from derring.lab.bots.spends import is_serious, shortfall
from derring.lab.bots.tactics import Tactic, has_feat
from derring.lab.bots.teams import TeamBots
from derring.play.conditions.condition import conditions, has, in_effect
from derring.play.powers.power import Power
from derring.play.rolls.roll import open_roll
from derring.rules.hero_points.third_edition import ImproveOnce
from derring.rules.supers_3e.action_lines import GetFree, TryGrab, TryTrip
from derring.rules.supers_3e.attacks import MakeAttack
from derring.superhero.feats.improved_hold import ImprovedHold
from derring.superhero.feats.improved_trip import ImprovedTrip
from derring.superhero.feats.inspire import Rouse
from derring.superhero.feats.instant_up import InstantUp
from derring.superhero.feats.luck import Luck, luck_left
from derring.superhero.feats.takedown import Takedown
from derring.superhero.holds import holding, holds_on
from derring.superhero.maneuvers.stand import GetUp
from derring.superhero.saves.declarations import UseBuilt
from derring.superhero.upkeep import Concentrate

LOW_DIE = 10


class Supers3eBots(TeamBots):
    swing, use = MakeAttack, UseBuilt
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

    def ways(self, who: str) -> list[Way]:
        return built_ways(self.s, who)

    def aimed(self, who: str, way: Way, targets: tuple[str, ...]) -> Move:
        return UseBuilt(way.power, targets[0], others=targets[1:], effect=way.part, who=who)

    def concentration(self, who: str, held: Power) -> Move:
        return Concentrate(held.name, who=who)

    def inspiration(self, who: str, helpers: list[str]) -> Rouse:
        return Rouse(tuple(helpers), who=who)

    def get_ready(self, who: str) -> None:
        for plan in idle_guards(self.s, who):
            self.attempt(Tactic(UseBuilt(plan.held.name, effect=use_words(self.s, who, plan), who=who)))
        if not conditions(s := self.s, who):
            return
        # The dazed would give up their attack for a move action.
        spare = not any(each.one_action for each in in_effect(s, who).values())
        if holds_on(s, who) and (spare or has(s, who, "bound")):
            self.attempt(Tactic(GetFree(who=who)))
        if has(s, who, "prone") and (spare or has_feat(s, who, InstantUp.name)):
            self.attempt(Tactic(GetUp(who=who), (InstantUp.name,)))

    def set_ups(self, who: str, target: str, helped: bool) -> Iterator[Tactic]:
        s = self.s
        if not helped or holding(s, who):
            return
        if has_feat(s, who, ImprovedHold.name):
            yield Tactic(TryGrab(target, who=who), (ImprovedHold.name,))
        if has_feat(s, who, ImprovedTrip.name) and not has(s, target, "prone"):
            yield Tactic(TryTrip(target, who=who), (ImprovedTrip.name,))

    def spend(self, who: str) -> None:
        """Luck comes before any pool. The sensible do not give it to avoid a mere bruise."""
        s, policy = self.s, self.policy(who)
        roll = open_roll(s, who)
        if roll and policy in SPENDERS and luck_left(s, who) and (short := shortfall(s, roll, ())):
            matters = roll.natural <= LOW_DIE and (roll.sort != "save" or is_serious(s, roll, short))
            if (matters or policy == "reckless") and self.play(
                ImproveOnce(luck=True, who=who), "uses of Luck"
            ):
                self.arena.note_use(who, Luck.name)
        super().spend(who)
