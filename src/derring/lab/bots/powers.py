"""Bots for `powers`."""

from collections.abc import Iterator
from functools import partial

from derring.core.move import Move
from derring.core.pending import Pending
from derring.core.state import State
from derring.lab.bots import maneuvers
from derring.lab.bots.arena import Arena, How
from derring.lab.bots.built import all_plans, built_choices
from derring.lab.bots.exchanges import Exchange, next_strike
from derring.lab.bots.kits import Attack, Attacks, harmful_blows, has_chores, kit, opposed_powers, options
from derring.lab.bots.recipes import move_of
from derring.lab.bots.rounds import RoundBots
from derring.lab.bots.spends import may_spend
from derring.lab.bots.tactics import Tactic
from derring.play.characters.character import Character, character, is_hero
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.fights.clock import fight
from derring.play.fights.volleys import MOST_MEMBERS
from derring.play.gm.moves import Resolve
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


class PowersBots(RoundBots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._set_up: set[tuple[str, str]] = set()
        """Who has given a turn to a maneuver, and against whom."""
        self._has_chores = has_chores(arena.state)
        self._opposed = opposed_powers(arena.state)
        self._exchange = Exchange(self._stands)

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
        if self.hurries and (strike := next_strike(self.s)):
            return self.land(strike)
        return super().step()

    def land(self, use: Pending) -> bool:
        how = self._exchange.resolve if self.hurries else None
        return self.arena.play(Resolve(use.who, use.kind), "", how)

    def _stands(self, s: State, side: Side, natural: int, short: int) -> bool:
        who = side.who
        return not (
            self.arena.has_any(who) and may_spend(s, who, side.sort, natural, short, self.policy(who))
        )

    def get_ready(self, who: str) -> None:
        for tactic in maneuvers.recoveries(self.s, who):
            self.attempt(tactic)
        if not self._has_chores:
            return
        for tactic in maneuvers.reloads(self.s, who):
            self.attempt(tactic)
        for way in kit(self.s, who).guards:
            if self.policy(who) != "plain" and self.play(way.at(who)):
                self.answer()

    def strike(self, who: str, target: str) -> bool:
        policy = self.policy(who)
        attacks, heals, cunning = options(self.s, who, target, policy)
        # A friend who is down comes first.
        fallen = self._fallen_friends(who) if heals else []
        if cunning and not fallen and self._sets_up(who, target):
            return True
        for way in heals if policy == "sensible" else ():
            if any(self.attempt(Tactic(way.at(who, each))) for each in fallen):
                return True
        if (made := self._attack_once(who, target, attacks)) and cunning:
            for tactic in maneuvers.follow_ups(self.s, who, target):
                self.attempt(tactic)
        return made

    def _sets_up(self, who: str, target: str) -> bool:
        """A turn is given up only where a friend gains by it, and what has failed is not tried again."""
        hero = is_hero(self.s, who)
        friends = any(each.hero == hero and each.id != who for each in self.arena.standing)
        if not friends or (who, target) in self._set_up:
            return False
        if made := any(map(self.attempt, maneuvers.set_ups(self.s, who, target))):
            self._set_up.add((who, target))
        return made

    def _attack_once(self, who: str, target: str, best: Attacks) -> bool:
        sheet = self.s.of(Character, who)
        for weapon, attacks in best:
            if sheet.count > 1 and self._all_together(sheet, target, weapon):
                return True
            for attack in attacks:
                if self._alone(who, attack):
                    return True
        return False

    def _see_through(self, move: Move, how: How | None, *uses: str) -> bool:
        if made := self.arena.play(move, "", how) if how else self.play(move):
            self.arena.note_use(move.who, *uses)
            self.answer()
        return made

    def _alone(self, who: str, attack: Attack) -> bool:
        quick = self.hurries and not self.s.open and attack.power not in self._opposed
        how = partial(self._exchange.attack, attack.recipe) if quick else None
        return self._see_through(move_of(attack.recipe), how, *attack.uses)

    def _all_together(self, mob: Character, target: str, weapon: str) -> bool:
        """The same attack by every member, spread over the mob's foes."""
        targets = (target, *[each.id for each in self.foes(mob.id) if each.id != target])
        move = MobAttack(targets, weapon, min(mob.count, MOST_MEMBERS), who=mob.id)
        how = self._exchange.volley if self.hurries and not self.s.open else None
        return self._see_through(move, how, *filter(None, [weapon]))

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
