"""How a `phase-turns` bot sizes up a foe, and which attack it then declares."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from derring.core.state import EMPTY
from derring.dice.hero import Harm
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena, How
from derring.lab.bots.bot import Bots
from derring.lab.bots.estimates import OUTCLASSED, Levels, Scene
from derring.lab.bots.phase_figures import Figures, figures
from derring.lab.bots.repertoire import Option, most_harm
from derring.play.characters.character import Character, character
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Conditions, has
from derring.play.fights.clock import acting
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import Lost, vital
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.charges import charges
from derring.rules.phase_turns.combat.classes import with_classes
from derring.rules.phase_turns.combat.damage import Hit, cover
from derring.rules.phase_turns.combat.haymakers import DELAY, WindUp
from derring.rules.phase_turns.combat.levels import LEVELS_A_DC, Assign, assigned
from derring.rules.phase_turns.combat.maneuvers import Exposure
from derring.rules.phase_turns.combat.values import DCV
from derring.rules.phase_turns.cycle.phases import Phases
from derring.rules.phase_turns.cycle.prices import ATTACK_ENDS

SKILL_LEVELS = "skill levels"
OFF_GUARD = frozenset(("stunned", "prone", "surprised", "blind", "grabbed", "entangled"))
MOST_FOLLOW_UPS = 3
_ON_GUARD: frozenset[str] = frozenset()
_UNHURT = Harm(0, 0)


def is_slight(foe: Character) -> bool:
    return foe.count > 1 or foe.minion


class Field(Struct, frozen=True):
    """How the two sides stand, as one of them sees it."""

    friends: int
    crowd: int
    odds: float


class Attackers(Bots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._tried: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        self._shrugged: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        self._fields: dict[bool, tuple[list[Character], Field]] = {}
        s = arena.state
        self.cycling = cycling(s)
        adds = {"": 0, "block": 0} | {up: setting(s) for up, setting in DCV.items()}
        self.guard_seen = defaultdict(lambda: adds["dodge"], adds)
        """What each defense seems to add to DCV. One with a name of its own passes for a Dodge."""
        self._full_phase = DELAY(s) == "full-phase"

    def figures(self, who: str) -> Figures:
        return figures(self.s, who, self.policy(who))

    def _field(self, hero: bool) -> Field:
        standing = self.arena.standing
        if (known := self._fields.get(hero)) and known[0] is standing:
            return known[1]
        friends = equals = crowd = 0
        for each in standing:
            if bool(each.seat) == hero:
                friends += not is_slight(each)
            elif not each.hidden:
                equals += not is_slight(each)
                crowd += each.count
        field = Field(friends or 1, crowd, (friends or 1) / (equals or 1))
        self._fields[hero] = standing, field
        return field

    def scene(self, who: str, mine: Figures, target: str, opening: bool = False) -> Scene:
        s, field = self.s, self._field(mine.hero)
        held, theirs = s.of(Phases, who), s.of(Phases, target)
        exposed, hampered = s.shelves.get(Exposure, EMPTY), s.shelves.get(Conditions, EMPTY)
        slight, states = is_slight(s.of(Character, target)), _ON_GUARD
        dcv = mine.ocv - OUTCLASSED * slight + self.guard_seen[theirs.aborted_to or theirs.defense]
        # The table sees a Haymaker, but not the figures of a martial maneuver.
        if target in exposed and exposed[target].maneuver == "Haymaker":
            dcv += exposed[target].dcv
        if target in hampered and (states := OFF_GUARD & {each.name for each in hampered[target].items}):
            dcv = 0 if "entangled" in states else (dcv + 1) // 2
        return Scene(
            ocv=mine.ocv // 2 if who in hampered and has(s, who, "blind", "entangled") else mine.ocv,
            omcv=mine.omcv,
            con=mine.con,
            dcv=dcv,
            states=states,
            slight=slight,
            crowd=field.crowd if mine.reckoner.has_area else 1,
            odds=field.odds,
            follow_ups=min(max(held.left // 2, 1) + field.friends - 2, MOST_FOLLOW_UPS),
            exposed=exposed[who].dcv if who in exposed else None,
            guard=self.guard_seen[held.aborted_to or held.defense],
            careful=mine.policy == "sensible",
            opening=opening,
            haymakers=self._haymakers(held) if mine.policy in SPENDERS else 0,
            shrugged=tuple(self._shrugged[who, target].items()),
            tried=tuple(self._tried[who, target].items()),
        )

    def _haymakers(self, held: Phases) -> float:
        s, who = self.s, held.id
        if self._full_phase:
            return 0.5 if ATTACK_ENDS(s) == "no" or (self.cycling and held.doubled) else 1
        if self.cycling:
            return 1
        return 0 if who != acting(s) or any(each.who == who for each in s.all(WindUp)) else 0.9

    def ranked(self, who: str, mine: Figures, target: str, opening: bool = False) -> Sequence[Option]:
        """Those that have a charge left, best first."""
        ranked = mine.reckoner.ranked(self.scene(who, mine, target, opening), mine.levels).options
        if not mine.reckoner.has_charges:
            return ranked
        return [e for e in ranked if not e.attack.charges or charges(self.s, who, e.attack).left]

    def assign_levels(self, who: str, mine: Figures, target: str) -> None:
        """Put them all where they do most for the best attack."""
        owned, scene = mine.owned, self.scene(who, mine, target)
        classes, odd = divmod(owned, LEVELS_A_DC(self.s))
        best = max(
            (Levels(ocv=owned), Levels(dcv=owned), Levels(odd, 0, classes)),
            key=lambda levels: mine.reckoner.ranked(scene, levels).most,
        )
        move = Assign(best.ocv, best.dcv, owned - best.ocv - best.dcv, who=who)
        if move.levels() == assigned(self.s, who) or self.play(move):
            self.arena.note_use(who, SKILL_LEVELS)

    def has_end(self, who: str, mine: Figures, option: Option) -> bool:
        """Someone whom no rest would give the END has nothing to wait for."""
        end = option.attack.end
        if end <= mine.full.end - self.s.of(Lost, who).end or mine.policy == "reckless":
            return True
        return end > mine.full.end or mine.full.rec <= 0

    def declare(
        self, who: str, mine: Figures, target: str, option: Option, how: How | None, tally: str = ""
    ) -> bool:
        s, attack = self.s, option.attack
        move = Attack(target, with_=attack.name, maneuver=option.called, who=who)
        if attack.aid:
            move.target = self._to_aid(who, attack.aid)
        elif attack.area:
            move.others = tuple(each.id for each in self.foes(who) if each.id != target)
        if attack.autofire > 1:
            loaded = charges(s, who, attack).left if attack.charges else attack.autofire
            paid = vital(s, who, "end") // attack.end if attack.end else loaded
            move.shots = max(min(attack.autofire, loaded, paid), 1)
        if mine.hidden:
            self.step_out(who)
        if not self.play(move, tally, how if self.hurries else None):
            return False
        if option.called:
            self.arena.note_use(who, option.called)
        if not option.wounds:
            tried, called = self._tried[who, target], option.called or attack.name
            tried[called] = tried.get(called, 0) + 1
        return True

    def _to_aid(self, who: str, called: str) -> str:
        s, hero = self.s, character(self.s, who).hero
        friends = [each.id for each in self.arena.standing if each.hero == hero and each.count == 1] or [who]
        if called in ("stun", "body"):
            return min(friends, key=lambda each: vital(s, each, called))
        return max(friends, key=lambda each: trait(s, each, "str")) if called == "str" else who

    def learn(self, who: str, target: str, attack: Arm, before: Hit | None) -> None:
        """The table is told whether a hit hurt, though not by how much."""
        hit = self.s.get(Hit, target)
        if hit and hit is not before and hit.taken == _UNHURT and hit.by == who and attack.wounds:
            known = self._shrugged[who, target]
            known[attack.name] = max(known.get(attack.name, 0), hit.rolled.stun)

    def looks_hurt(self, who: str) -> int:
        s = self.s
        hit = s.shelves.get(Hit, EMPTY).get(who)
        bleeds = 1 if hit and hit.taken != _UNHURT else 0
        if who not in s.shelves.get(Conditions, EMPTY):
            return bleeds
        # A hit would free the entangled.
        return -1 if has(s, who, "entangled") else super().looks_hurt(who) + bleeds

    def can_harm(self, who: str, target: str) -> bool:
        s = self.s
        more = trait(s, who, "levels") // LEVELS_A_DC(s)
        for option in self.figures(who).reckoner.options:
            attack = option.attack
            if attack.drain or attack.aid:
                return True
            best = replace(attack, damage=with_classes(attack, more))
            if option.wounds and any(cover(s, target, best).past(*most_harm(s, best))):
                return True
        return has(s, target, "entangled")
