"""What a `phase-turns` bot expects of each attack and defense, in STUN.

A foe's figures are secret, so it reckons on a fair match: one whose DCV is the bot's OCV, whose OCV is the
bot's DCV, and who hits as hard. These are rules of thumb, and the engine decides what really happens.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from operator import itemgetter
from statistics import NormalDist

from msgspec import Struct

from derring.dice import weights
from derring.lab.bots.repertoire import TRIP, Option
from derring.rules.phase_turns.combat.haymakers import HAYMAKER

EVEN = 11
"""What equals need to hit one another."""
STOPPED = 0.55
"""The part of the bot's usual STUN that a fair match's defense stops."""
OUTCLASSED = 3
"""How much less DCV a minion or one of a mob is taken to have."""
AN_END = 0.3
TIRES = 0.7
"""What is left of an effect's worth after each try on one target, since it puts nobody down."""
A_POINT = {
    "stun": 1,
    "ocv": 1,
    "spd": 1,
    "str": 0.9,
    "dcv": 0.8,
    "pd": 0.6,
    "ed": 0.6,
    "body": 0.5,
    "con": 0.3,
}
"""The worth of a point of Drain or Aid. The other traits hardly count in a fight."""
MOST_SCENES = 2048
_AT_OR_UNDER = [sum(weights(3, 6)[: needed - 2]) / 216 for needed in range(3, 18)]
_NORMAL = NormalDist()
_WORTH = itemgetter(0)


class Scene(Struct, frozen=True, gc=False):
    """All that a choice depends on, so that one which was made before can be remembered."""

    ocv: int
    omcv: int
    con: int
    dcv: int
    """The target's, as guessed from what the table sees."""
    states: frozenset[str]
    """Those that have halved that DCV already."""
    slight: bool
    """The target is a minion or one of a mob."""
    crowd: int
    """How many foes an area would catch."""
    odds: float
    """The bot's side, for each foe who is not slight."""
    follow_ups: int
    """The attacks that the bot's side may make before the target's turn."""
    exposed: int | None
    """The DCV of the bot's maneuvers so far in this turn."""
    guard: int
    """What its defense adds to DCV."""
    careful: bool
    opening: bool
    """The target is in the middle of a Haymaker."""
    haymakers: float
    """The part of a Haymaker's worth that its delay or price leaves."""
    shrugged: tuple[tuple[str, int], ...]
    """For each attack, the most STUN that this target has taken from it unhurt."""
    tried: tuple[tuple[str, int], ...]


class Levels(Struct, frozen=True, gc=False):
    ocv: int = 0
    dcv: int = 0
    classes: int = 0


class Ranking(Struct, frozen=True):
    options: Sequence[Option]
    """Those that are worth anything, best first."""
    most: float


@lru_cache(maxsize=256)
def chance(needed: int) -> float:
    return _AT_OR_UNDER[min(max(needed, 3), 17) - 3]


@lru_cache(maxsize=1024)
def _hits(needed: int, autofire: int) -> float:
    return sum(chance(needed - 2 * shot) for shot in range(min(autofire, 5) or 1))


@lru_cache(maxsize=4096)
def _past(mean: float, spread: float, defense: float) -> tuple[float, float]:
    """The STUN to expect past a defense, and the chance of any. It is a guess, so it is a broad one."""
    spread += 2
    z = (mean - defense) / spread
    return (mean - defense) * _NORMAL.cdf(z) + spread * _NORMAL.pdf(z), _NORMAL.cdf(z)


def blocked(attacks: int, edge: int, further: int) -> float:
    """How many of these a Block is likely to stop, with so much more OCV than the attacker."""
    holds, stopped = 1.0, 0.0
    for each in range(attacks):
        holds *= chance(EVEN + edge - further * each)
        stopped += holds
    return stopped


class Reckoner:
    """A set of options, ranked once for each scene."""

    def __init__(self, options: tuple[Option, ...]) -> None:
        self.options = options
        strikes = [each for each in options if each.wounds and each.made.kind != HAYMAKER]
        self.main = max(strikes or options, key=lambda each: each.stun, default=None)
        self._usual = max(self.main.stun, 3.5) if self.main else 3.5
        self._a_hit = (1 - STOPPED) * self._usual
        self.has_charges = any(each.attack.charges for each in options)
        self.has_area = any(each.attack.area for each in options)
        self._wound = lru_cache(maxsize=MOST_SCENES)(self._wounds)
        self.ranked = lru_cache(maxsize=MOST_SCENES)(self._ranked)

    def _ranked(self, scene: Scene, levels: Levels) -> Ranking:
        found = []
        for each in self.options:
            if (worth := self._worth(each, scene, levels)) > 0:
                found.append((worth - self._risk(each, scene, levels), each))
        most = max(found, key=_WORTH)[0] if found else 0
        found.sort(key=lambda each: AN_END * each[1].attack.end - each[0])
        return Ranking([each for _, each in found], most)

    def _risk(self, option: Option, scene: Scene, levels: Levels) -> float:
        """What the DCV that it leaves will cost, as against none."""
        if not scene.careful:
            return 0
        dcv = option.made.dcv if scene.exposed is None else min(option.made.dcv, scene.exposed)
        needs = EVEN - scene.guard
        return (chance(needs - dcv - levels.dcv) - chance(needs)) * self._a_hit / scene.odds

    def _worth(self, option: Option, scene: Scene, levels: Levels) -> float:
        attack, made = option.attack, option.made
        fresh = TIRES ** dict(scene.tried).get(option.called or attack.name, 0) if scene.tried else 1
        if attack.aid:
            return option.stun * A_POINT.get(attack.aid, 0) * fresh
        if attack.mental:
            edge = min(scene.omcv - 3, 2)
        else:
            edge = scene.ocv + levels.ocv - (3 if attack.area else scene.dcv)
        needed = EVEN + edge + attack.ocv + made.ocv
        worth = self._effect(option, scene) * fresh * chance(needed)
        if option.wounds:
            shrugged = dict(scene.shrugged).get(attack.name, 0) if scene.shrugged else 0
            wound = self._wound(option, levels.classes, shrugged, scene.slight, scene.con, scene.opening)
            worth += _hits(needed, attack.autofire) * wound
        return worth * (scene.crowd if attack.area else 1) * (scene.haymakers if made.kind == HAYMAKER else 1)

    def _wounds(
        self, option: Option, classes: int, shrugged: int, slight: bool, con: int, opening: bool
    ) -> float:
        attack = option.attack
        defense = STOPPED * self._usual / (2 if slight else 1) / (2 if attack.piercing else 1)
        defense = max(defense if attack.does_body else 0, shrugged)
        mean = option.stun + classes * (1.75 if attack.by_half_dice else 3.5)
        through = _past(mean, option.spread, defense)[0]
        if attack.penetrating:
            through = max(through, attack.damage.dice)
        if slight:
            return min(through, self._usual)
        stuns = _past(mean, option.spread, defense + con)[1]
        return through + stuns * self._a_hit * (1 + opening)

    def _effect(self, option: Option, scene: Scene) -> float:
        """What a hit is worth, apart from its STUN."""
        attack, dice = option.attack, option.attack.damage.dice
        if (scene.slight and not attack.area) or (option.wounds and not option.made.falls):
            return 0
        their_attack = chance(EVEN) * self._a_hit * scene.odds
        needs = EVEN + scene.ocv - scene.dcv
        easier = 0 if scene.states else chance(needs + scene.dcv // 2) - chance(needs)
        laid_open = easier * self._a_hit * scene.follow_ups
        if attack.entangle and "entangled" not in scene.states:
            return their_attack * min(0.5 + dice / max(self._usual / 3.5 - dice, 1), 4)
        if attack.flash and "blind" not in scene.states:
            return 0.7 * their_attack * ceil(dice / 3) + laid_open
        if (option.made.falls or option.made.kind == TRIP) and "prone" not in scene.states:
            return laid_open + their_attack * (3 if scene.opening else 0.5)
        return option.stun * A_POINT.get(attack.drain, 0) * scene.odds
