"""What an attack on a d20 is likely to do, judged from the attacker's sheet and what the whole table sees.

Worth is measured in foes put down. The figures here are a bot's opinions, and no rule.
"""

from typing import NamedTuple

from msgspec.structs import replace

from derring.core.memo import remembered
from derring.core.state import State
from derring.core.text import slug
from derring.play.characters.character import character
from derring.play.conditions.condition import in_effect, kind_of
from derring.play.powers.power import Power, find_power, powers, rank_now
from derring.rules.countering.opposites import counters
from derring.superhero.blows import Blow
from derring.superhero.builds import DEFAULT_EFFECT, Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.courses import CUMULATIVE
from derring.superhero.defenses import hostile
from derring.superhero.effects import effect_homes, rules_for
from derring.superhero.effects.affliction import steps_of
from derring.superhero.effects.mind_control import CONTROLLED, MindControl
from derring.superhero.effects.nullify import Nullify, nullifies
from derring.superhero.modifiers.area import Area
from derring.superhero.saves.attacks import own_terms
from derring.superhero.saves.hooks import ATTACKS, SAVES
from derring.superhero.saves.shots import Shot, plain_damage
from derring.superhero.saves.uses import blows_of, first_effect, needs_attack_roll
from derring.superhero.upkeep import KEPT_UP

OPEN = ("helpless", "stunned", "pinned", "blinded", "exposed", "vulnerable", "defenseless")
"""The conditions that show a foe to have no dodge bonus."""
UNWILLED = (CONTROLLED, "compelled", "transformed")
"""Those that leave someone's actions to the GM. A bot who has one does nothing."""
PREY = ("helpless", "defenseless", *UNWILLED)
"""Those of someone who is out of action until freed."""
UNFELT = ("hindered", "immobile", "deaf", "disarmed", "unaware")
DULLED = ("-impaired", "-disabled", "-unaware")
"""These conditions, and those with these endings, do nothing without a map or a GM."""
WOUNDS = (0.1, 0.35, 0.55, 1.0)
"""The worth of each degree of damage."""
HINDERED, IDLE, HELPLESS = 0.15, 0.4, 0.7
"""The worth of a foe who is merely worse off, who loses a turn, and who is out of action until freed."""
MINION = 0.3
"""What one minion counts for."""
DEGREE = 5
"""By how much more a save fails for each degree."""
WEAKER_SAVES = 2
"""How far a foe's other saves are taken to lag behind Toughness."""


class Way(NamedTuple):
    """One way to attack: with a power, or with none, unarmed."""

    power: str
    blows: tuple[Blow, ...]
    bonus: int | None
    """None if it needs no attack roll."""
    part: str = ""
    """The effect to call on, of a power that has several uses."""
    fells: bool = True
    """Whether it can put someone down."""
    area: bool = False
    makes_an_opening: bool = False
    """Some of it is worth something only if a friend can follow it up."""

    @property
    def effect(self) -> Effect:
        return self.blows[0].effect

    def traded(self, attack: int, rank: int) -> "Way":
        """With so much more on its attack roll, and on the rank of its first blow."""
        first, *rest = self.blows
        blows = (replace(first, rank=first.rank + rank), *rest)
        return self._replace(blows=blows, bonus=(self.bonus or 0) + attack)


class Look(NamedTuple):
    """What the whole table sees of a foe."""

    id: str
    minion: bool
    members: int
    states: frozenset[str]
    """Its conditions, other than those that are only counted, such as bruises."""

    def has(self, *called: str) -> bool:
        return not self.states.isdisjoint(called)


def look(s: State, who: str) -> Look:
    one = character(s, who)
    return Look(
        who,
        one.minion,
        one.count,
        frozenset(name for name, kind in in_effect(s, who).items() if not kind.counts),
    )


def is_attack(s: State, who: str, held: Power) -> bool:
    """Free text is damage, unless it names an effect that is something else or is unknown."""
    if held.range == "personal" or held.action not in ("standard", "full"):
        return False
    known = CATALOG(s).effects
    if slug(held.effect) in known:
        return hostile(first_effect(s, who, held.name))
    word = slug(held.effect or held.name)
    if word in known:
        harms = known[word].type == "attack"
    else:
        home = next((each for called, each in effect_homes().items() if slug(called) == word), None)
        harms = home.purpose == "harm" if home else not held.effect
    return harms and held.duration == "instant"


def way_with(s: State, who: str, called: str) -> Way:
    held = find_power(s, who, called) if called else None
    if held:
        blows = blows_of(s, who, called, rank_now(s, who, held))
    else:
        blows = plain_damage(ATTACKS(s).unarmed(s, who))
    return way_of(s, who, called, blows)


def way_of(s: State, who: str, called: str, blows: tuple[Blow, ...], part: str = "") -> Way:
    first, bonus = blows[0].effect, None
    if needs_attack_roll(first):
        bonus = sum(each.amount for each in own_terms(s, Shot(who, who, blows, called)))
    fells = any(can_fell(s, each) for each in blows)
    opens = any(each.effect.home in (MindControl.name, Nullify.name) for each in blows)
    return Way(called, blows, bonus, part, fells, bool(Area.on(first)), opens)


@remembered
def ways(s: State, who: str) -> tuple[Way, ...]:
    armed = (each.name for each in powers(s, who) if is_attack(s, who, each))
    return tuple(way_with(s, who, each) for each in ("", *armed))


def level(known: tuple[Way, ...]) -> int:
    """The Defense bonus and Toughness of a foe who would be a fair match for the best of these."""
    ranks = [(each.blows[0].rank, each.bonus) for each in known]
    return max(rank if bonus is None else (rank + bonus) // 2 for rank, bonus in ranks)


def _reaches(bonus: int, difficulty: int) -> float:
    return min(max((21 + bonus - difficulty) / 20, 0), 1)


def _plight(s: State, called: str) -> float:
    if not called or called in UNFELT or called.endswith(DULLED):
        return 0
    kind = kind_of(s, called)
    if kind.stops == "everything":
        return 1
    if any(each in PREY for each in (called, *kind.implies)):
        return HELPLESS
    return IDLE if kind.stops or kind.allows or "stunned" in kind.implies else HINDERED


@remembered
def stages(s: State, effect: Effect) -> tuple[str, ...]:
    """The worst condition of each degree. An empty degree has an empty name."""
    if effect.conditions:
        return tuple(max(step, key=lambda each: _plight(s, each), default="") for step in steps_of(s, effect))
    return tuple(each[0] for each in CATALOG(s).effect_kind(effect.name).conditions)


def can_fell(s: State, blow: Blow) -> bool:
    """Whether it can put someone down, and does not merely hold them up."""
    return blow.effect.home == DEFAULT_EFFECT or any(_plight(s, each) == 1 for each in stages(s, blow.effect))


def _seen_to_nullify(s: State, who: str, way: Way, target: str) -> bool:
    own = find_power(s, who, way.power)
    seen = (each for each in powers(s, target) if each.active and each.duration in KEPT_UP)
    return own is not None and any(
        nullifies((*own.descriptors, *way.effect.against), each.counts_as)
        or counters(s, who, own, each.descriptors)
        for each in seen
    )


def _gains(s: State, who: str, way: Way, effect: Effect, foe: Look, helped: bool) -> list[float]:
    """What each degree of failure would be worth."""
    if effect.home == DEFAULT_EFFECT:
        return [1] if foe.has("staggered") else list(WOUNDS)
    if steps := stages(s, effect):
        worths = [_plight(s, each) for each in steps]
        reached = max((at for at, each in enumerate(steps, 1) if foe.has(each)), default=0)
        now = HELPLESS if foe.has(*PREY) else worths[reached - 1] if reached else 0
        stacks = CATALOG(s).effect_kind(effect.name).stacks or effect.times(CUMULATIVE)
        least = min(reached, len(steps) - 1) if stacks else 0
        return [max(worths[max(at, least)] - now, 0) for at in range(len(steps))]
    # These two only make an opening for a friend.
    if effect.home == MindControl.name:
        return [HELPLESS if helped and not foe.has(*PREY) else 0]
    if effect.home == Nullify.name:
        return [HELPLESS if helped and _seen_to_nullify(s, who, way, foe.id) else 0]
    return [0 if rules_for(effect).wasted_on(s, foe.id) else each for each in (HINDERED, IDLE)]


@remembered
def worth(s: State, who: str, way: Way, foe: Look, match: int, helped: bool) -> float:
    """Against a foe of the level `match`, or half that for a minion. `helped`: a friend can follow it up."""
    total = 0.0
    match //= 2 if foe.minion else 1
    for blow in way.blows:
        gains = _gains(s, who, way, blow.effect, foe, helped)
        gains = [gains[-1] * MINION] if foe.minion else gains
        save = match if blow.effect.defense == "toughness" else match - WEAKER_SAVES
        # Half of those in an Area duck half of it.
        for rank in (ranks := (blow.rank, blow.rank // 2) if way.area else (blow.rank,)):
            difficulty = SAVES(s).base(s, blow) + rank
            for at, gain in enumerate(gains):
                fails = 1 - _reaches(save, difficulty - DEGREE * at)
                total += fails * (gain - (gains[at - 1] if at else 0)) / len(ranks)
    if way.bonus is None:
        return total * (foe.members if way.area else 1)
    defense = 10 + (match // 2 if foe.has(*OPEN) else match)
    return total * min(max(_reaches(way.bonus, defense), 0.05), 0.95)
