"""Bots for `supers`: its maneuvers, and what its points and extra effort buy."""

from collections.abc import Iterable, Iterator

from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena, fighters
from derring.lab.bots.d20 import D20Bots, kind_of, stops
from derring.lab.bots.prospects import OPEN, can_fell, ways
from derring.lab.bots.spends import has_any, leaves_some
from derring.lab.bots.tactics import Tactic, has_feat
from derring.play.characters.character import character, is_hero, listed
from derring.play.characters.traits import trait
from derring.play.conditions import fatigue
from derring.play.conditions.condition import conditions, count_of, has, is_down
from derring.play.powers.power import powers
from derring.rules.extra_effort.willpower import Willpower
from derring.rules.hero_points.recovery import CancelFatigue, PushOn
from derring.rules.supers.combat.attacks import CRITICAL, MakeAttack
from derring.rules.supers.combat.damage import PENALTY, SAVE_BASE
from derring.rules.supers.effects.concentration import Concentrate
from derring.rules.supers.maneuvers.escapes import BREAK, SLIP, GetFree
from derring.rules.supers.maneuvers.lines import FEINTS, TryFeint, TryGrab, TryTrip
from derring.superhero.boosts import feat_ranks
from derring.superhero.effects.mind_control import CONTROLLED
from derring.superhero.effects.telekinesis import Telekinesis
from derring.superhero.feats.grappling_finesse import GrapplingFinesse
from derring.superhero.feats.improved_pin import ImprovedPin
from derring.superhero.feats.improved_trip import ImprovedTrip
from derring.superhero.feats.inspire import MOST_ALLIES, Inspire, Spur
from derring.superhero.feats.instant_up import InstantUp
from derring.superhero.feats.leadership import Lead, Leadership
from derring.superhero.feats.sneak_attack import SneakAttack
from derring.superhero.holds import holding, holds_on
from derring.superhero.maneuvers import best_check, bonus
from derring.superhero.maneuvers.stand import GetUp
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.uses import UseAt

DISABLING = (CONTROLLED, "paralyzed", "helpless", "nauseated", "blinded")
"""What is worth extra effort to shake off."""
IDLING = ("stunned", "dazed", "fascinated", "panicked")
"""What is worth a leader's turn to end."""
WORTH_INSPIRING = 3
"""The least that Inspire must give, summed over the allies."""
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


class SupersBots(D20Bots):
    swing = MakeAttack

    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._done: set[tuple[str, str, str]] = set()

    def _first_time(self, who: str, what: str, other: str = "") -> bool:
        """What wins no fight by itself is tried once, so that fights end."""
        first = (who, what, other) not in self._done
        self._done.add((who, what, other))
        return first

    def shake_off(self, who: str) -> None:
        super().shake_off(who)
        held = next((each for each in conditions(self.s, who) if each.name in DISABLING and each.rank), None)
        if held and self.can_tire(who) and self.play(Willpower(held.name, who=who), "extra efforts"):
            self.answer()

    def after_attack(self, targets: Iterable[str]) -> None:
        for who in targets:
            policy = self.policy(who)
            if (
                policy in SPENDERS
                and fatigue.step(self.s, who) >= self.too_tired(who)
                and has_any(self.s, who)
            ):
                self.play(CancelFatigue(who=who))
                self.answer()

    def get_ready(self, who: str) -> None:
        super().get_ready(who)
        if not conditions(s := self.s, who):
            return
        if has(s, who, "disabled") and self.policy(who) in SPENDERS and has_any(s, who):
            self.play(PushOn(who=who))
        # Someone who is only pinned or entangled can still fight.
        if has(s, who, "bound") or any(self._first_time(who, "escape", each.id) for each in holds_on(s, who)):
            any(self.attempt(Tactic(each)) for each in _escapes(s, who))
        if has(self.s, who, "prone"):
            self.attempt(Tactic(GetUp(who=who), (InstantUp.name,)))

    def tactics(self, who: str, target: str) -> Iterator[Tactic]:
        s = self.s
        if not powers(s, who) and not listed(s, who, "feats").items:
            return
        helpers = self.helpers(who)
        if helpers:
            yield from (Tactic(Concentrate(each.name, who=who)) for each in self.kept_up(who))
        if self.policy(who) not in SPENDERS:
            return
        yield from self._for_friends(who, helpers)
        worth_it = not character(s, target).minion and not has(s, target, *OPEN, CONTROLLED)
        if worth_it and self._first_time(who, "set-up", target):
            for each in _set_ups(s, who, target, bool(helpers)):
                # Switching a power on takes no turn.
                if isinstance(each.move, UseAt):
                    self.attempt(each)
                else:
                    yield each

    def _for_friends(self, who: str, helpers: list[str]) -> Iterator[Tactic]:
        s, hero = self.s, is_hero(self.s, who)
        friends = [
            each.id for each in fighters(s) if each.hero == hero and each.id != who and not each.minion
        ]
        for held in self.healings(who):
            for each in friends:
                rousable = has(s, each, "unconscious") and not has(s, each, "dying", "dead")
                if rousable and self._first_time(who, "heal", each):
                    yield Tactic(UseAt(held.name, each, who=who))
        if has_feat(s, who, Leadership.name):
            idle = ((each, what) for each in friends for what in IDLING if has(s, each, what))
            yield from (
                Tactic(Lead(each, what, who=who), (Leadership.name,))
                for each, what in idle
                if not is_down(s, each)
            )
        if ranks := feat_ranks(s, who, Inspire.name):
            move = Spur(tuple(helpers[: max(MOST_ALLIES(s)(s, who), 0)]), who=who)
            spare = self.policy(who) == "reckless" or leaves_some(s, move)
            if ranks * len(move.others) >= WORTH_INSPIRING and spare and self._first_time(who, "inspire"):
                yield Tactic(move, (Inspire.name,))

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
