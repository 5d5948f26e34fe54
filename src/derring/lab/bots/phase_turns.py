"""Bots for `phase-turns`, under either clock: how they spend phases, and answer an attack."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots.arena import Arena
from derring.lab.bots.bot import MOST_STEPS
from derring.lab.bots.estimates import EVEN, blocked, chance
from derring.lab.bots.phase_attacks import SKILL_LEVELS, Attackers, is_slight
from derring.lab.bots.switches import help_from, switches
from derring.play.characters.character import character, sees
from derring.play.characters.traits import stored, trait
from derring.play.conditions.condition import has, is_down, unable
from derring.play.fights.clock import acting
from derring.rules.phase_turns.characters.powers import Powers, powers
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import vital
from derring.rules.phase_turns.combat.arms import Arms
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.classes import classes_in
from derring.rules.phase_turns.combat.damage import Hit
from derring.rules.phase_turns.combat.effects.entangle import Entangle
from derring.rules.phase_turns.combat.escapes import Escape
from derring.rules.phase_turns.combat.haymakers import DELAY, HAYMAKER
from derring.rules.phase_turns.combat.holds import grips_on
from derring.rules.phase_turns.combat.maneuvers import ESCAPE, PLAIN
from derring.rules.phase_turns.combat.martial_arts import martials
from derring.rules.phase_turns.combat.recoveries import Recover
from derring.rules.phase_turns.combat.states import Stand
from derring.rules.phase_turns.combat.threats import FURTHER
from derring.rules.phase_turns.combat.to_hit import can_be_blocked, can_be_dodged
from derring.rules.phase_turns.combat.values import DCV
from derring.rules.phase_turns.cycle.actions import Unstun
from derring.rules.phase_turns.cycle.defenses import GUARDS, Abort, Defend, Guard, can_pay, defense_price
from derring.rules.phase_turns.cycle.phases import phases, speed
from derring.rules.phase_turns.cycle.prices import ATTACK_ENDS, PRICES

HURT = 3
"""A bot is hurt at one part in so many of its full STUN."""
BARRAGE = 3
"""An abort lasts for all of the attacker's turn, which is worth a phase if that has so many attacks."""
MOST_ESCAPES = 3
"""After so many tries in a row that gain nothing, a bot fights on from where it is held."""


class Rolls(Move):
    """The roll that is due, and then the damage of any hit, since no bot answers between the two."""

    verb = "resolve"
    blow: Blow

    def apply(self, d: Draft) -> None:
        self.blow.take_step(d)
        if self.blow.coming and (now := d.get(Blow, self.blow.id)) and not now.coming:
            now.take_step(d)


class PhaseBots(Attackers):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._attacked: set[str] = set()
        """On the Speed Chart, the guarded whose next phase goes on a Dodge."""
        self._last: dict[str, Blow] = {}
        """Each character's latest attack, which the table saw."""
        self._escapes: dict[str, int] = {}

    @classmethod
    def choices(cls, s: State, who: str) -> Iterator[str]:
        yield from (each.name for each in s.of(Arms, who).items)
        yield from (each.name for each in martials(s, who))
        yield from (each.name for each in powers(s, who).items)
        if trait(s, who, "levels"):
            yield SKILL_LEVELS

    def take_turn(self, who: str) -> None:
        self.answer()  # On the Speed Chart, a Haymaker may have come due.
        if self.policy(who) == "reckless" and self.foes(who):
            self.surge(who)
        self.buy_relief(who)
        self.buys_action(who)
        ready = False
        for _ in range(MOST_STEPS):
            if self.arena.winner or not phases(self.s, who).left:
                return
            if is_down(self.s, who):
                acted = trait(self.s, who, "rec") > 0 and self.play(Recover(who=who), "recoveries")
            elif has(self.s, who, "stunned"):
                acted, ready = self.play(Unstun(who=who)), False
            elif not ready:
                self._get_ready(who)
                acted = ready = True
            else:
                acted = self._act(who)
            if not acted:
                return

    def _get_ready(self, who: str) -> None:
        """What is free before acting: a defense, skill levels and powers."""
        target = self.target(who) if self.skilled(who) else ""
        main = self.reckoner(who).main
        fights = target and main and self.has_end(who, main)
        if fights and self.policy(who) == "sensible" and self._defense_is_free(who):
            self._raise_guard(who, target)
        if target and not phases(self.s, who).acted:
            self.assign_levels(who, target)
        if self.s.get(Powers, who):
            for move in list(switches(self.s, who, main.attack.name if main else "")):
                self.arena.play(move)
            self.arena.note_use(
                who, *(e.name for e in powers(self.s, who).items if e.on and help_from(e) > 0)
            )

    def _defense_is_free(self, who: str) -> bool:
        """Its surcharge comes out of the half that an attack would lose (PT-3, PT-4)."""
        s = self.s
        spare = cycling(s) and ATTACK_ENDS(s) == "yes" and PRICES["attack"](s) == 1
        return spare and not phases(s, who).defending and not defense_price(s, who).halves

    def _raise_guard(self, who: str, target: str) -> None:
        foes, exposure = self.foes(who), next((each.made.dcv for each in self.ranked(who, target)), 0)
        close = all((blow := self._last.get(each.id)) and can_be_blocked(blow.attack) for each in foes)
        attacks = speed(self.s, who) * sum(each.count for each in foes)
        self._defend(who, self._best_defense(who, attacks, close, exposure))

    def _best_defense(self, who: str, attacks: int, close: bool, exposure: int = 0) -> Guard:
        """That which lets the fewest of these attacks through. Only `close` ones can be blocked."""
        s = self.s
        theirs = int(stored(s, who, "dcv"))
        edge, needs = trait(s, who, "ocv") - theirs, EVEN + theirs - trait(s, who, "dcv") - exposure

        def hits(each: Guard) -> float:
            stops = blocked(attacks, edge + each.ocv, FURTHER(s)) if close and each.works_as == "block" else 0
            return (attacks - stops) * chance(needs - each.dcv)

        return min((self._dodge(), Guard("block", "block", 0, 0), *GUARDS(s, who)), key=hits)

    def _dodge(self) -> Guard:
        return Guard("dodge", "dodge", 0, DCV["dodge"](self.s))

    def _defend(self, who: str, chosen: Guard) -> bool:
        if who == acting(self.s) or can_pay(self.s, who):
            made = self.play(Defend(chosen.defense, who=who), f"{chosen.works_as}s")
        else:
            made = self.play(Abort(chosen.defense, who=who), "aborts")
        if made:
            self.arena.note_use(who, chosen.defense)
        return made

    def _act(self, who: str) -> bool:
        if self.policy(who) == "guarded" and self._dodges(who):
            return True
        if self._escape(who) or (has(self.s, who, "prone") and self.play(Stand(who=who))):
            return True
        if not (target := self.target(who)) or self._holds(who, target):
            return False
        for option in self.ranked(who, target):
            if not self.has_end(who, option):
                return self.policy(who) == "sensible" and self.play(Recover(who=who), "recoveries")
            if self.declare(who, target, option):
                self._attacked.add(who)
                self.answer()
                return True
            if phases(self.s, who).left < 2 and phases(self.s, who).doubled:
                break
        return False

    def _dodges(self, who: str) -> bool:
        """On the chart a Dodge takes a whole phase, so half a turn of it is every other phase."""
        if phases(self.s, who).defending or not (cycling(self.s) or who in self._attacked):
            return False
        self._attacked.discard(who)
        return self._defend(who, self._dodge())

    def _escape(self, who: str) -> bool:
        s = self.s
        if not has(s, who, "grabbed", "entangled"):
            self._escapes.pop(who, 0)
            return False
        if self._escapes.get(who, 0) >= MOST_ESCAPES:
            return False
        escapes = (each for each in martials(s, who) if each.works_as == ESCAPE)
        trained = max(escapes, key=lambda each: each.dc, default=None)
        moves = [Escape(maneuver=trained.name if trained else "", who=who)]
        if s.get(Entangle, who) and not grips_on(s, who):
            blows = (e for e in self.reckoner(who).options if e.attack.does_body and e.made.kind == PLAIN)
            moves += [Escape(each.attack.name, each.called, who=who) for each in blows]
            moves.sort(key=lambda each: -classes_in(each.attack(s)))
        if made := next((each for each in moves if self.play(each, "escapes")), None):
            self.arena.note_use(who, made.maneuver)
            gives = self.s.get(Entangle, who) != s.get(Entangle, who)
            self._escapes[who] = 0 if gives else self._escapes.get(who, 0) + 1
        return made is not None

    def _holds(self, who: str, target: str) -> bool:
        """Keep the last phase for a Haymaker's opening, or on the chart until a Dodge is down."""
        s = self.s
        if self.policy(who) != "sensible" or phases(s, who).left != 2 or any(unable(s, target)):
            return False
        if not cycling(s):
            return self.guard(target) > 0 and not phases(s, target).debt and not phases(s, target).repaid
        last = self._last.get(target)
        wild = last is not None and last.maneuver.kind == HAYMAKER and DELAY(s) == "opening"
        return wild and not self.looks_hurt(target)

    def answer(self) -> None:
        while not self.arena.winner and (blows := self.s.all(Blow)):
            blow = max(blows, key=lambda each: each.order)
            if blow.coming:
                self._last[blow.who] = blow
                if len(blows) == 1 and self._interrupt(blow):
                    continue
                if self.policy(blow.target) == "sensible":
                    self._duck(blow)
            if blow in self.s.all(Blow):
                before = self.s.get(Hit, blow.target)
                if not self.arena.play(Rolls(blow, who=blow.roller(self.s))):
                    return
                if blow.attack.wounds and self.s.get(Hit, blow.target) is not before:
                    self.learn(blow.who, blow.target, blow.attack.name)

    def _interrupt(self, blow: Blow) -> bool:
        """Strike first, from held phases."""
        s, opening = self.s, blow.maneuver.kind == HAYMAKER
        for who in (each.id for each in self.foes(blow.who)):
            if not phases(s, who).left or who == acting(s) or self.policy(who) != "sensible":
                continue
            if any(unable(s, who)) or blow.who not in (each.id for each in self.foes(who)):
                continue
            best = next((e for e in self.ranked(who, blow.who, opening) if self.has_end(who, e)), None)
            if best and self.declare(who, blow.who, best, "interruptions"):
                return True
        return False

    def _duck(self, blow: Blow) -> None:
        """Never borrow from two turns running, which would leave none to attack in."""
        s, who = self.s, blow.target
        held = phases(s, who)
        if held.defending or held.debt or held.repaid or who == acting(s) or not can_be_dodged(blow.attack):
            return
        attacks = speed(s, who) if cycling(s) else 1
        barrage = attacks >= BARRAGE and not is_slight(character(s, blow.who))
        hurt = HURT * vital(s, who, "stun") <= trait(s, who, "full-stun")
        if not (barrage or hurt) or not sees(s, self.seat(who), blow.who):
            return
        attacks *= blow.coming
        self._defend(who, self._best_defense(who, attacks, can_be_blocked(blow.attack)))
