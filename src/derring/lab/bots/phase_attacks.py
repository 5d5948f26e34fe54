"""How a `phase-turns` bot sizes up a foe, and which attack it then declares."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from derring.dice.hero import Harm
from derring.lab.bots.arena import Arena
from derring.lab.bots.bot import Bots
from derring.lab.bots.estimates import Levels, Scene
from derring.lab.bots.phase_figures import Figures, Stance, is_slight, mark, stance
from derring.lab.bots.phase_moves import Planned
from derring.lab.bots.repertoire import Option, most_harm
from derring.play.characters.character import Character, character
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Conditions, has
from derring.play.fights.clock import acting
from derring.rules.phase_turns.characters.vitals import Lost, vital
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.charges import charges
from derring.rules.phase_turns.combat.classes import with_classes
from derring.rules.phase_turns.combat.damage import Hit, cover
from derring.rules.phase_turns.combat.haymakers import WindUp
from derring.rules.phase_turns.combat.levels import LEVELS_A_DC, Assign, assigned

SKILL_LEVELS = "skill levels"
MOST_FOLLOW_UPS = 3
_UNHURT = Harm(0, 0)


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

    def stance(self, who: str) -> Stance:
        return stance(self.s, who, self.policy(who))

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

    def scene(self, who: str, own: Stance, target: str, opening: bool = False) -> Scene:
        s, mine = self.s, own.figures
        seen, field = mark(s, target), self._field(own.hero)
        dcv = mine.ocv + seen.dcv
        if seen.states:
            dcv = 0 if "entangled" in seen.states else (dcv + 1) // 2
        too_late = own.winds_up and (who != acting(s) or any(each.who == who for each in s.all(WindUp)))
        return Scene(
            ocv=own.ocv,
            omcv=mine.omcv,
            con=mine.con,
            dcv=dcv,
            states=seen.states,
            slight=seen.slight,
            crowd=field.crowd if mine.reckoner.has_area else 1,
            odds=field.odds,
            follow_ups=min(own.phases_after + field.friends - 1, MOST_FOLLOW_UPS),
            exposed=own.exposed,
            guard=own.guard,
            careful=own.policy == "sensible",
            opening=opening,
            haymakers=0 if too_late else own.haymakers,
            shrugged=tuple(self._shrugged[who, target].items()),
            tried=tuple(self._tried[who, target].items()),
        )

    def ranked(self, who: str, own: Stance, target: str, opening: bool = False) -> Sequence[Option]:
        """Those that have a charge left, best first."""
        mine = own.figures
        ranked = mine.reckoner.ranked(self.scene(who, own, target, opening), mine.levels).options
        if not mine.reckoner.has_charges:
            return ranked
        return [e for e in ranked if not e.attack.charges or charges(self.s, who, e.attack).left]

    def assign_levels(self, who: str, target: str) -> None:
        """Put them all where they do most for the best attack."""
        own = self.stance(who)
        owned, scene = own.figures.owned, self.scene(who, own, target)
        classes, odd = divmod(owned, LEVELS_A_DC(self.s))
        best = max(
            (Levels(ocv=owned), Levels(dcv=owned), Levels(odd, 0, classes)),
            key=lambda levels: own.figures.reckoner.ranked(scene, levels).most,
        )
        move = Assign(best.ocv, best.dcv, owned - best.ocv - best.dcv, who=who)
        if move.levels() == assigned(self.s, who) or self.play(move):
            self.arena.note_use(who, SKILL_LEVELS)

    def has_end(self, who: str, mine: Figures, option: Option) -> bool:
        """Someone whom no rest would give the END has nothing to wait for."""
        end = option.attack.end
        if end <= mine.full.end - self.s.of(Lost, who).end or self.policy(who) == "reckless":
            return True
        return end > mine.full.end or mine.full.rec <= 0

    def declare(
        self, who: str, target: str, option: Option, tally: str = "", how: type[Attack] = Planned
    ) -> bool:
        s, attack = self.s, option.attack
        move = (Attack if self.own else how)(target, with_=attack.name, maneuver=option.called, who=who)
        if attack.aid:
            move.target = self._to_aid(who, attack.aid)
        elif attack.area:
            move.others = tuple(each.id for each in self.foes(who) if each.id != target)
        if attack.autofire > 1:
            loaded = charges(s, who, attack).left if attack.charges else attack.autofire
            paid = vital(s, who, "end") // attack.end if attack.end else loaded
            move.shots = max(min(attack.autofire, loaded, paid), 1)
        self.step_out(who)
        if not self.play(move, tally):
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
        hit = s.get(Hit, who)
        bleeds = int(hit is not None and hit.taken != _UNHURT)
        if not s.get(Conditions, who):
            return bleeds
        # A hit would free the entangled.
        return -1 if has(s, who, "entangled") else super().looks_hurt(who) + bleeds

    def can_harm(self, who: str, target: str) -> bool:
        s = self.s
        more = trait(s, who, "levels") // LEVELS_A_DC(s)
        for option in self.stance(who).figures.reckoner.options:
            attack = option.attack
            if attack.drain or attack.aid:
                return True
            best = replace(attack, damage=with_classes(attack, more))
            if option.wounds and any(cover(s, target, best).past(*most_harm(s, best))):
                return True
        return has(s, target, "entangled")
