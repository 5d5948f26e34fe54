"""Bots for `supers`: its maneuvers, and what its points and extra effort buy."""

from collections.abc import Iterator

from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.d20 import kind_of, stops
from derring.lab.bots.prospects import can_fell, ways
from derring.lab.bots.spends import has_any
from derring.lab.bots.tactics import Tactic, has_feat
from derring.lab.bots.teams import TeamBots
from derring.play.characters.character import listed
from derring.play.characters.traits import trait
from derring.play.conditions.condition import conditions, count_of, has
from derring.play.powers.power import Power, powers
from derring.rules.hero_points.recovery import PushOn
from derring.rules.supers.combat.attacks import CRITICAL, MakeAttack, MobAttack
from derring.rules.supers.combat.damage import PENALTY, SAVE_BASE
from derring.rules.supers.effects.concentration import Concentrate
from derring.rules.supers.maneuvers.escapes import BREAK, SLIP, GetFree
from derring.rules.supers.maneuvers.lines import FEINTS, TryFeint, TryGrab, TryTrip
from derring.superhero.effects.mind_control import CONTROLLED
from derring.superhero.effects.telekinesis import Telekinesis
from derring.superhero.feats.grappling_finesse import GrapplingFinesse
from derring.superhero.feats.improved_pin import ImprovedPin
from derring.superhero.feats.improved_trip import ImprovedTrip
from derring.superhero.feats.inspire import MOST_ALLIES, Spur
from derring.superhero.feats.instant_up import InstantUp
from derring.superhero.feats.sneak_attack import SneakAttack
from derring.superhero.holds import holding, holds_on
from derring.superhero.maneuvers import best_check, bonus
from derring.superhero.maneuvers.stand import GetUp
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.uses import UseAt

GRAPPLERS_FEATS = (ImprovedPin.name, GrapplingFinesse.name)


def _escapes(s: State, who: str) -> list[GetFree]:
    """The likelier way out of a Snare comes first. A hold has only the one."""
    if holds_on(s, who):
        return [GetFree(who=who)]
    both = [(GetFree(break_=True, who=who), BREAK(s)), (GetFree(who=who), SLIP(s))]
    needs = [(base - bonus(side), move) for move, base in both if (side := move.own_side(s))]
    return [move for _, move in sorted(needs, key=lambda each: each[0])]


def _set_ups(s: State, who: str, target: str, helped: bool) -> Iterator[Tactic]:
    """Maneuvers that leave a foe open. A turn is given to a hold or a trip only where a friend gains."""
    if has_feat(s, who, SneakAttack.name):
        skills = [each for each, feat in FEINTS.items() if not feat or has_feat(s, who, feat)]
        best = max(skills, key=lambda each: bonus(best_check(s, who, [each.lower()])))
        yield Tactic(TryFeint(target, skill=best, who=who), (FEINTS[best],))
    if not helped or holding(s, who):
        return
    for held in powers(s, who):
        if (kind := kind_of(s, held)) and kind.home == Telekinesis.name:
            if not held.active:
                yield Tactic(UseAt(held.name, who=who))
            yield Tactic(TryGrab(target, held.name, who=who), GRAPPLERS_FEATS)
    if has_feat(s, who, *GRAPPLERS_FEATS):
        yield Tactic(TryGrab(target, who=who), GRAPPLERS_FEATS)
    if has_feat(s, who, ImprovedTrip.name) and not has(s, target, "prone"):
        yield Tactic(TryTrip(target, who=who), (ImprovedTrip.name,))


class SupersBots(TeamBots):
    swing, volley, use = MakeAttack, MobAttack, UseAt
    disabling = (CONTROLLED, "paralyzed", "helpless", "nauseated", "blinded")
    idling = ("stunned", "dazed", "fascinated", "panicked")
    rousable = "unconscious"

    def get_ready(self, who: str) -> None:
        super().get_ready(who)
        if not conditions(s := self.s, who):
            return
        if has(s, who, "disabled") and self.policy(who) in SPENDERS and has_any(s, who):
            self.play(PushOn(who=who))
        # Someone who is only pinned or entangled can still fight.
        if has(s, who, "bound") or any(self.first_time(who, "escape", each.id) for each in holds_on(s, who)):
            any(self.attempt(Tactic(each)) for each in _escapes(s, who))
        if has(self.s, who, "prone"):
            self.attempt(Tactic(GetUp(who=who), (InstantUp.name,)))

    def concentration(self, who: str, held: Power) -> Move:
        return Concentrate(held.name, who=who)

    def inspiration(self, who: str, helpers: list[str]) -> Spur:
        return Spur(tuple(helpers[: max(MOST_ALLIES(self.s)(self.s, who), 0)]), who=who)

    def set_ups(self, who: str, target: str, helped: bool) -> Iterator[Tactic]:
        for each in _set_ups(self.s, who, target, helped):
            # Switching a power on takes no turn.
            if isinstance(each.move, UseAt):
                self.attempt(each)
            else:
                yield each

    def can_harm(self, who: str, target: str) -> bool:
        s = self.s
        # Feats, and powers that are more than plain damage, have too many ways to change the sum.
        if listed(s, who, "feats").items or len(known := ways(s, who)) <= len(powers(s, who)):
            return True
        worst_save = 1 + trait(s, target, "toughness") - PENALTY(s) * count_of(s, target, "bruised")
        for way in known:
            if way.effect.modifiers or way.effect.defense != "toughness" or not can_fell(s, way.blows[0]):
                return True
            best = Shot(who, target, way.blows, way.power, critical=CRITICAL(s))
            if worst_save < SAVE_BASE(s) + way.blows[0].rank + CRITICAL(s) and not stops(s, best):
                return True
        return False
