"""Bots for `powers`."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots import SPENDERS, maneuvers
from derring.lab.bots.arena import Arena
from derring.lab.bots.built import all_plans, blows_in, built_choices, part_of
from derring.lab.bots.exchanges import Exchange, next_strike
from derring.lab.bots.rounds import REELING, RoundBots
from derring.lab.bots.spends import may_spend
from derring.lab.bots.tactics import Tactic
from derring.play.characters.character import Character, character, is_hero
from derring.play.characters.traits import trait
from derring.play.conditions.condition import conditions, has
from derring.play.fights.clock import fight
from derring.play.fights.volleys import MOST_MEMBERS, is_mob
from derring.play.powers.power import powers
from derring.play.powers.uses import Use
from derring.rules.powers.characters.health import Health, hp
from derring.rules.powers.combat.attacks import Punch
from derring.rules.powers.combat.mobs import MobAttack
from derring.rules.powers.combat.steps import CRITICAL, MOST_HITS
from derring.rules.powers.uses.declarations import UseEffect
from derring.superhero.blows import Blow
from derring.superhero.builds import plain_blow
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import rules_for
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.sides import Side
from derring.superhero.uses.plans import Plan

AREA_RANKS = 3
"""How many more ranks an Area effect seems worth against a mob."""
FRESH_RANKS = 3
"""How many more an effect that gives a condition seems worth against someone who has none."""
WIDEST_SWING = 7
"""The most that the dice can favour one side of an opposed check, a natural's bonus included."""


def _blows(s: State, who: str, plan: Plan) -> tuple[Blow, ...]:
    """The effects of a use that can put someone down."""
    harmful = (each for each in blows_in(s, who, plan) if rules_for(each.effect).purpose == "harm")
    return tuple(each for each in harmful if each.effect.range != "personal")


def _afflicts(blows: list[Blow]) -> bool:
    return any(rules_for(each.effect).has_own("wasted_on") for each in blows)


class _Way(NamedTuple):
    """One use of a power that a bot may make."""

    plan: Plan
    part: str
    blows: tuple[Blow, ...]
    heals: bool

    def at(self, who: str, target: str = "") -> UseEffect:
        return UseEffect(self.plan.held.name, target, effect=self.part, who=who)


class _Kit(NamedTuple):
    ways: tuple[_Way, ...]
    """Those that fit into a turn."""
    guards: tuple[_Way, ...]
    """Those that are worth switching on."""
    heals: bool


@remembered
def _kit(s: State, who: str) -> _Kit:
    every = [
        _Way(plan, part_of(s, who, plan), _blows(s, who, plan), rules_for(plan.effects[0]).purpose == "heal")
        for plan in all_plans(s, who)
    ]
    families = [each.family for each in powers(s, who)]

    def is_idle_guard(plan: Plan) -> bool:
        # One of a set of alternates would only be switched off again by the attack.
        idle = plan.is_switch and not plan.held.active and families.count(plan.held.family) == 1
        return idle and any(rules_for(each).purpose == "guard" for each in plan.effects)

    return _Kit(
        tuple(each for each in every if each.plan.action in ("standard", "full", "move", "free")),
        tuple(each for each in every if is_idle_guard(each.plan)),
        any(each.heals for each in every),
    )


class PowersBots(RoundBots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._set_up: set[tuple[str, str]] = set()
        """Who has given a turn to a maneuver, and against whom."""
        self._hurries = not arena.state.rules.mix.mechanics
        """A table's own mechanics may act on any roll, so with those every roll is made in full."""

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
        for way in _kit(self.s, who).guards:
            if self.play(way.at(who)):
                self.answer()

    def strike(self, who: str, target: str) -> bool:
        if self.policy(who) not in SPENDERS or is_mob(self.s, who):
            return self._attack_once(who, target)
        hero = is_hero(self.s, who)
        friends = any(each.hero == hero and each.id != who for each in self.arena.standing)
        # A set-up that has failed is not tried again, and a friend who is down comes first.
        if (who, target) not in self._set_up and not (_kit(self.s, who).heals and self._fallen_friends(who)):
            for tactic in maneuvers.set_ups(self.s, who, target, friends):
                if self.attempt(tactic):
                    self._set_up.add((who, target))
                    return True
        if made := self._attack_once(who, target):
            for tactic in maneuvers.follow_ups(self.s, who, target):
                self.attempt(tactic)
        return made

    def _attack_once(self, who: str, target: str) -> bool:
        return any(self.attempt(Tactic(move)) for move in self.attacks(who, target))

    def _traded(self, move: Move, target: str, rank: int, reach: str) -> Iterator[Move]:
        """The attack with a trade, as large as is allowed, and then with none."""
        s, who, policy = self.s, move.who, self.policy(move.who)
        if policy in SPENDERS and reach in ("close", "ranged"):
            bold = policy == "reckless" or has(s, target, *REELING)
            if found := maneuvers.trade(s, who, target, rank, reach == "ranged", bold):
                rules, most = found
                yield from (replace(move, **{rules.field: amount}) for amount in range(most, 0, -1))
        yield move

    def attacks(self, who: str, target: str) -> Iterator[Move]:
        """The best first."""
        s, policy = self.s, self.policy(who)
        ways: list[tuple[int, Move, int, str]] = []
        for way in _kit(s, who).ways:
            if way.heals and policy == "sensible":
                yield from (way.at(who, friend) for friend in self._fallen_friends(who))
            if blows := [each for each in way.blows if not rules_for(each.effect).wasted_on(s, target)]:
                wide = character(s, target).count > 1 and way.plan.times(Area)
                rank = max([each.rank for each in blows])
                worth = rank + len(blows) - 1 + (AREA_RANKS if wide else 0)
                if policy in SPENDERS and not conditions(s, target) and _afflicts(blows):
                    worth += FRESH_RANKS
                ways.append((worth, way.at(who, target), rank, blows[0].effect.range))
        strength = trait(s, who, "strength")
        ways.append((strength, Punch(target, who=who), strength, "close"))
        for _, move, rank, reach in sorted(ways, key=lambda way: -way[0]):
            yield from self._all_together(move, target)
            yield from self._traded(move, target, rank, reach)

    def _all_together(self, move: Move, target: str) -> Iterator[Move]:
        """The same attack by every member of a mob, spread over its foes."""
        s, who = self.s, move.who
        weapon = move.power if isinstance(move, UseEffect) else ""
        if is_mob(s, who) and weapon in MobAttack.weapons(s, who):
            others = (each.id for each in self.foes(who) if each.id != target)
            yield MobAttack((target, *others), weapon, min(character(s, who).count, MOST_MEMBERS), who=who)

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
        for blow in (punch, *(each for plan in all_plans(s, who) for each in _blows(s, who, plan))):
            if (rank := past_impervious(s, target, blow)) is not None:
                best = rank + WIDEST_SWING + CRITICAL(s) + MOST_HITS(s)
                if passive_defense(blow.effect) != "toughness" or best >= trait(s, target, "toughness"):
                    return True
        return False
