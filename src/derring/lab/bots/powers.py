"""Bots for `powers`."""

from collections.abc import Iterator

from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots.rounds import RoundBots
from derring.play.characters.character import character, is_hero
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.fights.clock import fight
from derring.play.powers.power import powers
from derring.rules.powers.characters.health import hp
from derring.rules.powers.combat.attacks import Punch
from derring.rules.powers.combat.strikes import CRITICAL
from derring.rules.powers.uses.declarations import Plan, UseEffect, plans
from derring.superhero.blows import Blow
from derring.superhero.builds import build, plain_blow
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import rules_for
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.modifiers.multiattack import Multiattack
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.runs import effect_labels

AREA_RANKS = 3
"""How many more ranks an Area effect seems worth against a mob."""
WIDEST_SWING = 7
"""The most that the dice can favour one side of an opposed check, a natural's bonus included."""


def _plans(s: State, who: str) -> list[Plan]:
    return [plan for held in powers(s, who) for plan in plans(s, who, held)]


def _use(s: State, who: str, plan: Plan, target: str = "") -> UseEffect:
    effects = build(s, who, plan.held.name).effects
    label = "" if len(plan.group) == len(effects) else effect_labels(effects)[plan.group[0]]
    return UseEffect(plan.held.name, target, effect=label, who=who)


def _blows(s: State, who: str, plan: Plan) -> list[Blow]:
    """The effects of a use that can put someone down."""
    gained = plan.rank - plan.effects[0].rank
    return [
        Blow(each, each.rank + gained + muscle(s, who, each))
        for each in plan.effects
        if rules_for(each).purpose == "harm" and each.range != "personal"
    ]


class PowersBots(RoundBots):
    def get_ready(self, who: str) -> None:
        if self.policy(who) == "plain":
            return
        s = self.s
        families = [each.family for each in powers(s, who)]
        for plan in _plans(s, who):
            # One of a set of alternates would only be switched off again by the attack.
            idle = plan.is_switch and not plan.held.active and families.count(plan.held.family) == 1
            guards = any(rules_for(each).purpose == "guard" for each in plan.effects)
            if idle and guards and self.play(_use(s, who, plan)):
                self.answer()

    def attacks(self, who: str, target: str) -> Iterator[Move]:
        s = self.s
        ways: list[tuple[int, Move]] = []
        for plan in _plans(s, who):
            if plan.action not in ("standard", "full", "move", "free"):
                continue
            if self.policy(who) == "sensible" and rules_for(plan.effects[0]).purpose == "heal":
                yield from (_use(s, who, plan, friend) for friend in self._fallen_friends(who))
            if blows := [
                each for each in _blows(s, who, plan) if not rules_for(each.effect).wasted_on(s, target)
            ]:
                wide = bool(plan.times(Area)) and character(s, target).count > 1
                worth = max(each.rank for each in blows) + len(blows) - 1 + (AREA_RANKS if wide else 0)
                ways.append((worth, _use(s, who, plan, target)))
        ways.append((trait(s, who, "strength"), Punch(target, who=who)))
        yield from (move for _, move in sorted(ways, key=lambda way: -way[0]))

    def _fallen_friends(self, who: str) -> list[str]:
        s, now = self.s, fight(self.s)
        side = [each for each in (now.order if now else ()) if is_hero(s, each) == is_hero(s, who)]
        here = [each for each in side if not character(s, each).absent]
        return [each for each in here if hp(s, each) < 0 and not has(s, each, "dead")]

    def can_harm(self, who: str, target: str) -> bool:
        s, strength = self.s, trait(self.s, who, "strength")
        punch = Blow(plain_blow(strength), strength)
        for blow in (punch, *(each for plan in _plans(s, who) for each in _blows(s, who, plan))):
            if (rank := past_impervious(s, target, blow)) is not None:
                best = rank + WIDEST_SWING + CRITICAL(s) + Multiattack.most_hits(s)
                if passive_defense(blow.effect) != "toughness" or best >= trait(s, target, "toughness"):
                    return True
        return False
