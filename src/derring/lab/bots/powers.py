"""Bots for `powers`."""

from collections.abc import Iterator

from derring.core.memo import remembered
from derring.core.pending import waiting
from derring.core.state import State
from derring.lab.bots import SPENDERS, maneuvers
from derring.lab.bots.arena import Arena
from derring.lab.bots.built import all_plans, built_choices
from derring.lab.bots.exchanges import Exchange, next_strike
from derring.lab.bots.kits import Attack, best_attacks, harmful_blows, kit
from derring.lab.bots.rounds import RoundBots
from derring.lab.bots.spends import may_spend
from derring.lab.bots.tactics import Tactic
from derring.play.characters.character import Character, character, is_hero
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.fights.clock import fight
from derring.play.fights.volleys import MOST_MEMBERS, is_mob
from derring.play.powers.power import Powers, power
from derring.play.powers.uses import Use
from derring.play.rolls.moves import Close
from derring.rules.countering.opposites import counters
from derring.rules.powers.characters.health import Health, hp
from derring.rules.powers.combat.mobs import MobAttack
from derring.rules.powers.combat.steps import CRITICAL, MOST_HITS
from derring.superhero.blows import Blow
from derring.superhero.builds import plain_blow
from derring.superhero.defenses import passive_defense
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.sides import Side

WIDEST_SWING = 7
"""The most that the dice can favour one side of an opposed check, a natural's bonus included."""


@remembered
def _is_opposed(s: State, who: str, called: str) -> bool:
    """Whether anyone else has a power that could counter this one."""
    theirs = power(s, who, called).descriptors
    others = (sheet for sheet in s.all(Powers) if sheet.id != who)
    return any(counters(s, sheet.id, each, theirs) for sheet in others for each in sheet.items)


class PowersBots(RoundBots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._set_up: set[tuple[str, str]] = set()
        """Who has given a turn to a maneuver, and against whom."""
        self._hurries = self.may_hurry(arena.state)

    @staticmethod
    def may_hurry(s: State) -> bool:
        """A table's own mechanics may act on any roll, so with those every roll is made in full."""
        return not s.rules.mix.mechanics

    @classmethod
    def choices(cls, s: State, who: str) -> Iterator[str]:
        return built_choices(s, who)

    @classmethod
    def assumes(cls, s: State) -> Iterator[str]:
        if any(each.count > 1 for each in s.all(Character)):
            yield (
                f"A mob spreads its members' attacks, {MOST_MEMBERS} at most, over its foes. "
                "A power that takes no plain attack check is used once for the whole mob."
            )

    def step(self) -> bool:
        if not self._hurries or not next_strike(self.s):
            return super().step()
        return self.arena.play(Exchange(stands=self._stands))

    def land(self, use: Use) -> bool:
        if not self._hurries:
            return super().land(use)
        return self.arena.play(Exchange(stands=self._stands, use=use))

    def _stands(self, s: State, side: Side, natural: int, short: int) -> bool:
        return not may_spend(s, side.who, side.sort, natural, short, self.policy(side.who))

    def get_ready(self, who: str) -> None:
        for tactic in maneuvers.recoveries(self.s, who):
            self.attempt(tactic)
        if self.policy(who) == "plain":
            return
        for way in kit(self.s, who).guards:
            if self.play(way.at(who)):
                self.answer()

    def strike(self, who: str, target: str) -> bool:
        if (policy := self.policy(who)) not in SPENDERS or is_mob(self.s, who):
            return self._attack_once(who, target, policy)
        hero = is_hero(self.s, who)
        friends = any(each.hero == hero and each.id != who for each in self.arena.standing)
        # A set-up that has failed is not tried again, and a friend who is down comes first.
        if (who, target) not in self._set_up and not (kit(self.s, who).heals and self._fallen_friends(who)):
            for tactic in maneuvers.set_ups(self.s, who, target, friends):
                if self.attempt(tactic):
                    self._set_up.add((who, target))
                    return True
        if made := self._attack_once(who, target, policy):
            for tactic in maneuvers.follow_ups(self.s, who, target):
                self.attempt(tactic)
        return made

    def _attack_once(self, who: str, target: str, policy: str) -> bool:
        s = self.s
        for way in kit(s, who).heals if policy == "sensible" else ():
            if any(self.attempt(Tactic(way.at(who, each))) for each in self._fallen_friends(who)):
                return True
        for weapon, attacks in best_attacks(s, who, target, policy, self.seat(who)):
            if is_mob(s, who) and self._all_together(who, target, weapon):
                return True
            for attack in attacks:
                if self._make(who, attack):
                    return True
        return False

    def _make(self, who: str, attack: Attack) -> bool:
        if waiting(self.s):
            self.arena.play(Close())  # Nobody spends on initiative.
        if not self._hurries or waiting(s := self.s) or (attack.power and _is_opposed(s, who, attack.power)):
            return self.attempt(Tactic(attack.recipe.move()))
        if made := self.arena.play(Exchange(stands=self._stands, attack=attack.recipe)):
            self.arena.note_use(who, *attack.uses)
            self.answer()
        return made

    def _all_together(self, who: str, target: str, weapon: str) -> bool:
        """The same attack by every member of a mob, spread over its foes."""
        if weapon not in MobAttack.weapons(self.s, who):
            return False
        others = (each.id for each in self.foes(who) if each.id != target)
        count = min(character(self.s, who).count, MOST_MEMBERS)
        return self.attempt(Tactic(MobAttack((target, *others), weapon, count, who=who)))

    def _fallen_friends(self, who: str) -> list[str]:
        s, now = self.s, fight(self.s)
        hurt = [each for each in (now.order if now else ()) if s.get(Health, each)]
        here = [
            each for each in hurt if is_hero(s, each) == is_hero(s, who) and not character(s, each).absent
        ]
        return [each for each in here if hp(s, each) < 0 and not has(s, each, "dead")]

    def can_harm(self, who: str, target: str) -> bool:
        s, strength = self.s, trait(self.s, who, "strength")
        punch = Blow(plain_blow(strength), strength)
        for blow in (punch, *(each for plan in all_plans(s, who) for each in harmful_blows(s, who, plan))):
            if (rank := past_impervious(s, target, blow)) is not None:
                best = rank + WIDEST_SWING + CRITICAL(s) + MOST_HITS(s)
                if passive_defense(blow.effect) != "toughness" or best >= trait(s, target, "toughness"):
                    return True
        return False
