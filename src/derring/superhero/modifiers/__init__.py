"""One file for each modifier that the table works out, under its name. Each overrides what differs."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache

from derring.core.state import State
from derring.errors import Reason
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules, rules_for
from derring.superhero.homes import Home, find_homes

BY_RANK = "rank"
"""Is keyed under the name of a modifier that covers all of its effect's ranks, however those change."""


class ModifierRules(Home):
    left_to_gm = False
    """Its file only helps to build it, so the GM is reminded of it as if it had none."""
    action = ""
    """The action that it gives its effect, unless the line names another."""
    descriptor = ""
    """One that it adds to its power."""
    sensory = False
    """The senses that its effect names are descriptors of it."""
    lends = False
    """Its effect works for whomever it is used on."""
    spares_user = False
    only_user = False
    result: EffectRules | None = None
    """What failing to resist does, for an effect with no result of its own."""

    @classmethod
    def on(cls, effect: Effect) -> int:
        """How many times an effect has it."""
        return effect.times(cls.name) if effect.modifiers else 0

    @classmethod
    def ranks(cls, effect: Effect, rank: int) -> int:
        """How many ranks of it an effect has while it is at this rank."""
        return cls.on(effect) + (rank - effect.rank if (cls.name, BY_RANK) in effect.keyed else 0)

    def works_on(self, effect: Effect) -> bool:
        """Whether the table works it out on this effect. If not, the GM is reminded of it."""
        return not self.left_to_gm

    def faults(self, effect: Effect) -> Iterable[Reason]:
        return ()

    def attack_bonus(self, s: State, effect: Effect) -> int:
        return 0

    def range_factor(self, effect: Effect) -> Fraction:
        """What it multiplies a ranged effect's distances by."""
        return Fraction(1)


class UseRules(ModifierRules):
    """A modifier that acts as its effect is used, which a permanent effect never is."""

    def works_on(self, effect: Effect) -> bool:
        return effect.duration != "permanent"


@cache
def modifier_homes() -> dict[str, ModifierRules]:
    return find_homes(__name__, ModifierRules)


@lru_cache(maxsize=1024)
def modifiers_on(effect: Effect) -> tuple[ModifierRules, ...]:
    """The rules of those that it has, in order of name."""
    taken = {each.home for each in effect.modifiers if each.times} - set(rules_for(effect).modifiers)
    return tuple(modifier_homes()[name] for name in sorted(taken & modifier_homes().keys()))


def is_lent(effect: Effect) -> bool:
    return any(each.lends for each in modifiers_on(effect))


def spares_user(effect: Effect) -> bool:
    return any(each.spares_user for each in modifiers_on(effect))
