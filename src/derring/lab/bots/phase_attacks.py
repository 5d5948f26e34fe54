"""How a `phase-turns` bot sizes up a foe, and which attack it then declares."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena
from derring.lab.bots.bot import Bots
from derring.lab.bots.estimates import OUTCLASSED, Levels, Reckoner, Scene, reckoner_of
from derring.lab.bots.repertoire import Option, most_harm
from derring.play.characters.character import Character, character
from derring.play.characters.traits import stored, trait
from derring.play.conditions.condition import conditions, has
from derring.play.fights.clock import acting
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import vital
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.charges import charges
from derring.rules.phase_turns.combat.classes import with_classes
from derring.rules.phase_turns.combat.damage import Hit, past_defenses
from derring.rules.phase_turns.combat.haymakers import DELAY, WindUp
from derring.rules.phase_turns.combat.levels import LEVELS_A_DC, Assign, assigned
from derring.rules.phase_turns.combat.maneuvers import Exposure
from derring.rules.phase_turns.combat.values import DCV
from derring.rules.phase_turns.cycle.phases import phases
from derring.rules.phase_turns.cycle.prices import ATTACK_ENDS

SKILL_LEVELS = "skill levels"
OFF_GUARD = frozenset(("stunned", "prone", "surprised", "blind", "grabbed", "entangled"))
MOST_FOLLOW_UPS = 3


def is_slight(foe: Character) -> bool:
    return foe.count > 1 or foe.minion


class Attackers(Bots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._tried: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._shrugged: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)

    def skilled(self, who: str) -> bool:
        return self.policy(who) in SPENDERS

    def reckoner(self, who: str) -> Reckoner:
        return reckoner_of(self.s, who, self.skilled(who))

    def guard(self, who: str) -> int:
        """What the defense that the table sees adds to DCV. One with a name of its own passes for a Dodge."""
        up = phases(self.s, who).defending
        return 0 if up in ("", "block") else DCV.get(up, DCV["dodge"])(self.s)

    def scene(self, who: str, target: str, opening: bool = False) -> Scene:
        s, foes, skilled = self.s, self.foes(who), self.skilled(who)
        ocv, slight = int(stored(s, who, "ocv")), is_slight(character(s, target))
        states = frozenset(each.name for each in conditions(s, target))
        # The table sees a Haymaker, but not the figures of a martial maneuver.
        wild = (theirs := s.get(Exposure, target)) and theirs.maneuver == "Haymaker"
        dcv = ocv - OUTCLASSED * slight + self.guard(target) + (theirs.dcv if theirs and wild else 0)
        off_guard = not OFF_GUARD.isdisjoint(states)
        friends = sum(each.hero != foes[0].hero and not is_slight(each) for each in self.arena.standing) or 1
        own = s.get(Exposure, who)
        return Scene(
            ocv=ocv // 2 if has(s, who, "blind", "entangled") else ocv,
            omcv=trait(s, who, "omcv"),
            con=int(stored(s, who, "con")),
            dcv=0 if "entangled" in states else (dcv + 1) // 2 if off_guard else dcv,
            off_guard=off_guard,
            states=states & OFF_GUARD,
            slight=slight,
            crowd=sum(each.count for each in foes),
            odds=friends / (sum(not is_slight(each) for each in foes) or 1),
            follow_ups=min(max(phases(s, who).left // 2 - 1, 0) + friends - 1, MOST_FOLLOW_UPS),
            exposed=own.dcv if own else None,
            guard=self.guard(who),
            careful=self.policy(who) == "sensible",
            opening=opening,
            haymakers=self._haymakers(who) if skilled else 0,
            shrugged=tuple(self._shrugged[who, target].items()),
            tried=tuple(self._tried[who, target].items()),
        )

    def _haymakers(self, who: str) -> float:
        s = self.s
        if DELAY(s) == "full-phase":
            return 0.5 if ATTACK_ENDS(s) == "no" or (cycling(s) and phases(s, who).doubled) else 1
        if cycling(s):
            return 1
        return 0 if who != acting(s) or any(each.who == who for each in s.all(WindUp)) else 0.9

    def ranked(self, who: str, target: str, opening: bool = False) -> list[Option]:
        """Those that have a charge left, best first."""
        s, put = self.s, assigned(self.s, who)
        levels = Levels(put.ocv, put.dcv, put.dc // LEVELS_A_DC(s))
        ranked = self.reckoner(who).ranked(self.scene(who, target, opening), levels)
        return [each for _, each in ranked if not each.attack.charges or charges(s, who, each.attack).left]

    def assign_levels(self, who: str, target: str) -> None:
        """Put them all where they do most for the best attack."""
        if not (owned := trait(self.s, who, "levels")):
            return
        classes, odd = divmod(owned, LEVELS_A_DC(self.s))
        reckoner, scene = self.reckoner(who), self.scene(who, target)
        best = max(
            (Levels(ocv=owned), Levels(dcv=owned), Levels(odd, 0, classes)),
            key=lambda levels: max((worth for worth, _ in reckoner.ranked(scene, levels)), default=0),
        )
        move = Assign(best.ocv, best.dcv, owned - best.ocv - best.dcv, who=who)
        if move.levels() == assigned(self.s, who) or self.play(move):
            self.arena.note_use(who, SKILL_LEVELS)

    def has_end(self, who: str, option: Option) -> bool:
        """Someone whom no rest would give the END has nothing to wait for."""
        s, end = self.s, option.attack.end
        if end <= vital(s, who, "end") or self.policy(who) == "reckless":
            return True
        return end > trait(s, who, "full-end") or trait(s, who, "rec") <= 0

    def declare(self, who: str, target: str, option: Option, tally: str = "") -> bool:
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
        self.step_out(who)
        if not self.play(move, tally):
            return False
        if option.called:
            self.arena.note_use(who, option.called)
        if not option.wounds:
            self._tried[who, target][option.called or attack.name] += 1
        return True

    def _to_aid(self, who: str, called: str) -> str:
        s, hero = self.s, character(self.s, who).hero
        friends = [each.id for each in self.arena.standing if each.hero == hero and each.count == 1] or [who]
        if called in ("stun", "body"):
            return min(friends, key=lambda each: vital(s, each, called))
        return max(friends, key=lambda each: trait(s, each, "str")) if called == "str" else who

    def learn(self, who: str, target: str, attack: str) -> None:
        """The table is told whether a hit hurt, though not by how much."""
        hit = self.s.get(Hit, target)
        if hit and hit.by == who and not any(hit.taken):
            known = self._shrugged[who, target]
            known[attack] = max(known.get(attack, 0), hit.rolled.stun)

    def looks_hurt(self, who: str) -> int:
        if has(self.s, who, "entangled"):
            return -1  # A hit would free them.
        hit = self.s.get(Hit, who)
        return super().looks_hurt(who) + bool(hit and any(hit.taken))

    def can_harm(self, who: str, target: str) -> bool:
        s = self.s
        more = trait(s, who, "levels") // LEVELS_A_DC(s)
        for option in self.reckoner(who).options:
            attack = option.attack
            if attack.drain or attack.aid:
                return True
            best = replace(attack, damage=with_classes(attack, more))
            if option.wounds and any(past_defenses(s, target, best, *most_harm(s, best))):
                return True
        return has(s, target, "entangled")
