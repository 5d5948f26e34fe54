"""Bots for `phase-turns`, under either clock: how they spend phases, and answer an attack."""

from collections.abc import Iterator
from operator import attrgetter

from derring.core.state import EMPTY, State
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena
from derring.lab.bots.bot import MOST_STEPS
from derring.lab.bots.phase_attacks import SKILL_LEVELS, Attackers, is_slight
from derring.lab.bots.phase_figures import Figures, best_defense, dodge
from derring.lab.bots.phase_moves import ANSWERED, UNANSWERED, Rests, Rolls, rest_or_defend
from derring.lab.bots.repertoire import Option
from derring.lab.bots.switches import help_from, switches
from derring.lab.bots.turns import first_turn
from derring.play.characters.character import Character, sees
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Conditions, can_act, has, is_down
from derring.play.fights.clock import acting
from derring.rules.phase_turns.characters.powers import Powers, powers
from derring.rules.phase_turns.characters.vitals import Lost, full, too_deeply_out
from derring.rules.phase_turns.combat.arms import Arm, Arms
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.classes import classes_in
from derring.rules.phase_turns.combat.damage import Hit
from derring.rules.phase_turns.combat.effects.entangle import Entangle
from derring.rules.phase_turns.combat.escapes import Escape
from derring.rules.phase_turns.combat.haymakers import DELAY, HAYMAKER
from derring.rules.phase_turns.combat.holds import grips_on
from derring.rules.phase_turns.combat.maneuvers import ESCAPE, PLAIN, Maneuver
from derring.rules.phase_turns.combat.martial_arts import martials
from derring.rules.phase_turns.combat.states import Stand
from derring.rules.phase_turns.combat.to_hit import can_be_blocked, can_be_dodged
from derring.rules.phase_turns.combat.values import dcv
from derring.rules.phase_turns.cycle.actions import Unstun
from derring.rules.phase_turns.cycle.defenses import GUARDS, Abort, Defend, Guard, can_pay, defense_price
from derring.rules.phase_turns.cycle.phases import Phases, defending, phases
from derring.rules.phase_turns.cycle.prices import ATTACK_ENDS, PRICES, action_price

HURT = 3
"""A bot is hurt at one part in so many of its full STUN."""
BARRAGE = 3
"""An abort lasts for all of the attacker's turn, which is worth a phase if that has so many attacks."""
MOST_ESCAPES = 3
"""After so many tries in a row that gain nothing, a bot fights on from where it is held."""
_ID, _ORDER = attrgetter("id"), attrgetter("order")


class PhaseBots(Attackers):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._attacked: set[str] = set()
        """On the Speed Chart, the guarded whose next phase goes on a Dodge."""
        self._last: dict[str, tuple[Arm, Maneuver]] = {}
        """Each character's latest attack, which the table saw."""
        self._escapes: dict[str, int] = {}
        s = arena.state
        self._half_to_spare = self.cycling and ATTACK_ENDS(s) == "yes" and PRICES["attack"](s) == 1
        self.opening = first_turn
        self._routine = rest_or_defend if self.hurries else None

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
        if self.own:
            self.buy_relief(who)
            self.buys_action(who)
        ready, mine = False, None
        for _ in range(MOST_STEPS):
            s = self.s
            if self.arena.winner or not (left := s.of(Phases, who).left):
                return
            if not (hampered := s.get(Conditions, who)):
                self._escapes.pop(who, 0)
            if hampered and is_down(s, who):
                acted = full(s, who).rec > 0 and self._recover(who)
            elif hampered and has(s, who, "stunned"):
                acted, ready = self.play(Unstun(who=who)), False
            elif not ready:
                acted, ready, mine = True, True, self._get_ready(who)
            else:
                mine, moves = mine or self.figures(who), self.arena.moves
                acted = self._act(who, mine, left, bool(hampered))
                # A lone action leaves its maker's figures as they were. An answer or a spend may not.
                if self.own or self.arena.moves != moves + 1:
                    mine = None
            if not acted:
                return

    def _recover(self, who: str) -> bool:
        return not too_deeply_out(self.s, who) and self.play(Rests(who=who), "recoveries", self._routine)

    def _get_ready(self, who: str) -> Figures:
        """What is free before acting: a defense, skill levels and powers. Gives the figures after those."""
        mine = self.figures(who)
        policy, main = mine.policy, mine.reckoner.main
        if policy in SPENDERS and self.foes(who):
            if policy == "sensible" and main and self.has_end(who, mine, main) and self._defense_is_free(who):
                self._defend(who, self._guard_to_raise(who, mine))
            if mine.owned and not phases(self.s, who).acted:
                self.assign_levels(who, mine, self.target(who))
        if self.s.get(Powers, who):
            for move in list(switches(self.s, who, main.attack.name if main else "")):
                self.arena.play(move)
            self.arena.note_use(
                who, *(e.name for e in powers(self.s, who).items if e.on and help_from(e) > 0)
            )
        return self.figures(who) if self.own or mine.owned or self.s.get(Powers, who) else mine

    def _defense_is_free(self, who: str) -> bool:
        """Its surcharge comes out of the half that an attack would lose (PT-3, PT-4)."""
        return self._half_to_spare and not defending(self.s, who) and not defense_price(self.s, who).halves

    def _guard_to_raise(self, who: str, mine: Figures) -> Guard:
        s, foes = self.s, self.foes(who)
        close = all(last and can_be_blocked(last[0]) for last in map(self._last.get, map(_ID, foes)))
        if not close and not GUARDS(s, who):
            return dodge(s)
        ranked = self.ranked(who, mine, self.target(who))
        attacks = mine.speed * sum([each.count for each in foes])
        return best_defense(s, who, attacks, close, dcv(s, who) + (ranked[0].made.dcv if ranked else 0))

    def _defend(self, who: str, chosen: Guard) -> bool:
        if who == acting(self.s) or can_pay(self.s, who):
            made = self.play(Defend(chosen.defense, who=who), f"{chosen.works_as}s", self._routine)
        else:
            made = self.play(Abort(chosen.defense, who=who), "aborts", self._routine)
        if made:
            self.arena.note_use(who, chosen.defense)
        return made

    def _act(self, who: str, mine: Figures, left: int, hampered: bool) -> bool:
        if mine.policy == "guarded" and self._dodges(who):
            return True
        if hampered and (self._escape(who) or (has(self.s, who, "prone") and self.play(Stand(who=who)))):
            return True
        if not (target := self.target(who)):
            return False
        if left == 2 and mine.policy == "sensible" and self._holds(target):
            return False
        for option in self.ranked(who, mine, target):
            if not self.has_end(who, mine, option):
                return mine.policy == "sensible" and self._recover(who)
            if self._attack(who, mine, target, option):
                self._attacked.add(who)
                return True
            if phases(self.s, who).left < 2 and phases(self.s, who).doubled:
                break
        return False

    def _attack(self, who: str, mine: Figures, target: str, option: Option) -> bool:
        """Where no bot would cut in or raise a defense, it is rolled in the move that declares it."""
        s, attack = self.s, option.attack
        crowded = s.all(Blow) or self._holders(who)
        answered = crowded or attack.aid or self._attacks_to_duck(target, who, attack)
        if not self.declare(who, mine, target, option, ANSWERED if answered else UNANSWERED):
            return False
        if self.s.all(Blow):
            self.answer()
        elif not answered:
            self._last[who] = attack, option.made
            self.learn(who, target, attack, s.get(Hit, target))
        return True

    def _dodges(self, who: str) -> bool:
        """On the chart a Dodge takes a whole phase, so half a turn of it is every other phase."""
        if phases(self.s, who).defending or not (self.cycling or who in self._attacked):
            return False
        self._attacked.discard(who)
        return self._defend(who, dodge(self.s))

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
            options = self.figures(who).reckoner.options
            blows = (e for e in options if e.attack.does_body and e.made.kind == PLAIN)
            moves += [Escape(each.attack.name, each.called, who=who) for each in blows]
            moves.sort(key=lambda each: -classes_in(each.attack(s)))
        if made := next((each for each in moves if self.play(each, "escapes")), None):
            self.arena.note_use(who, made.maneuver)
            gives = self.s.get(Entangle, who) != s.get(Entangle, who)
            self._escapes[who] = 0 if gives else self._escapes.get(who, 0) + 1
        return made is not None

    def _holds(self, target: str) -> bool:
        """Keep the last phase for a Haymaker's opening, or on the chart until a Dodge is down."""
        s = self.s
        if not can_act(s, target):
            return False
        if not self.cycling:
            theirs = phases(s, target)
            return self.guard_seen[theirs.defending] > 0 and not theirs.debt and not theirs.repaid
        last = self._last.get(target)
        wild = last is not None and last[1].kind == HAYMAKER and DELAY(s) == "opening"
        return wild and not self.looks_hurt(target)

    def answer(self) -> None:
        while not self.arena.winner and (blows := (s := self.s).all(Blow)):
            blow = max(blows, key=_ORDER)
            if blow.coming:
                self._last[blow.who] = blow.attack, blow.maneuver
                if len(blows) == 1 and self._interrupt(blow):
                    continue
                self._duck(blow)
            if self.s is s or blow == self.s.get(Blow, blow.id):
                before = self.s.get(Hit, blow.target)
                if not self.arena.play(Rolls(blow, who=blow.roller(self.s))):
                    return
                self.learn(blow.who, blow.target, blow.attack, before)

    def _holders(self, against: str) -> list[str]:
        """The foes who have phases in hand."""
        held = self.s.shelves.get(Phases, EMPTY)
        return [each.id for each in self.foes(against) if each.id in held and held[each.id].left]

    def _interrupt(self, blow: Blow) -> bool:
        """Strike first, from held phases."""
        s = self.s
        for who in self._holders(blow.who):
            if who == acting(s) or self.policy(who) != "sensible":
                continue
            if not can_act(s, who) or blow.who not in map(_ID, self.foes(who)):
                continue
            if action_price(s, who, "attack").halves > phases(s, who).left:
                continue
            mine = self.figures(who)
            ranked = self.ranked(who, mine, blow.who, blow.maneuver.kind == HAYMAKER)
            best = next((each for each in ranked if self.has_end(who, mine, each)), None)
            if best and self.declare(who, mine, blow.who, best, None, "interruptions"):
                return True
        return False

    def _attacks_to_duck(self, who: str, by: str, attack: Arm) -> int:
        """How many a defense would meet, if it is worth one. Borrowing two turns running leaves none."""
        s = self.s
        held = s.of(Phases, who)
        if held.debt or held.repaid or held.defending or self.policy(who) != "sensible":
            return 0
        if who == acting(s) or not can_be_dodged(attack) or not can_act(s, who):
            return 0
        mine = self.figures(who)
        attacks = mine.speed if self.cycling else 1
        if attacks >= BARRAGE and not is_slight(s.of(Character, by)):
            return attacks
        return attacks if HURT * (mine.full.stun - s.of(Lost, who).stun) <= mine.full.stun else 0

    def _duck(self, blow: Blow) -> None:
        s, who = self.s, blow.target
        attacks = self._attacks_to_duck(who, blow.who, blow.attack) * blow.coming
        if attacks and sees(s, self.seat(who), blow.who):
            self._defend(who, best_defense(s, who, attacks, can_be_blocked(blow.attack), dcv(s, who)))
