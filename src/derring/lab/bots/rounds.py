"""What `supers` and `powers` bots share: a standard action a turn, open rolls, points and counters."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from derring.advice.helps import remedies
from derring.core.move import Move
from derring.core.pending import waiting
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena, How
from derring.lab.bots.bot import MOST_STEPS, Bots
from derring.lab.bots.spends import has_any, leaves_some, spends
from derring.lab.bots.tactics import Tactic
from derring.lab.bots.turns import first_turn
from derring.play.characters.character import is_hero, sees
from derring.play.characters.lastings import holders_of, lasting
from derring.play.conditions import fatigue
from derring.play.conditions.condition import can_act, conditions, has, in_effect
from derring.play.fights.initiative import Initiative
from derring.play.gm.moves import Resolve
from derring.play.powers.power import Power, Powers, find_power, powers, rank_now
from derring.play.powers.uses import Use
from derring.play.rolls.moves import Close
from derring.play.rolls.roll import Roll, open_roll
from derring.rules.countering.declared import READY, Counter, Ready
from derring.rules.countering.opposites import counters
from derring.superhero.trades import trade_homes

REELING = ("stunned", "staggered", "battered", "disabled")
_TRADES = trade_homes()
_ID = attrgetter("id")
_readied = holders_of(READY)


@lru_cache(maxsize=1024)
def _has_a_reaction(held: Powers) -> bool:
    return any(each.action == "reaction" for each in held.items)


class RoundBots(Bots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._readied: set[str] = set()
        """The guarded who gave their last turn to a counter."""
        self.opening = first_turn

    def blows(self, who: str) -> int:
        """How many attacks one action gives."""
        return 1

    def get_ready(self, who: str) -> None:
        """What a bot does before it attacks."""

    def has_own_will(self, who: str) -> bool:
        return True

    def play(self, move: Move, tally: str = "", how: How | None = None) -> bool:
        if made := super().play(move, tally, how):
            for each in _TRADES:
                if getattr(move, each.field, None):
                    self.arena.note_use(move.who, each.name)
        return made

    def attempt(self, tactic: Tactic) -> bool:
        """Make its move if that is allowed, and see it through."""
        if made := not self.arena.winner and self.play(tactic.move):
            self.arena.note_use(tactic.move.who, *tactic.feats)
            self.answer()
        return made

    def strike(self, who: str, target: str) -> bool:
        """Make the best attack that is allowed, if any is, and see it through."""
        raise NotImplementedError

    def land(self, use: Use) -> bool:
        return self.arena.play(Resolve(use.who, use.kind))

    def take_turn(self, who: str) -> None:
        self.answer()
        policy = self.policy(who)
        if in_effect(self.s, who) and not self.arena.winner:
            if policy in SPENDERS:
                self.shake_off(who)
            if not can_act(self.s, who) or not self.has_own_will(who):
                return
        if self.arena.winner:
            return
        self.get_ready(who)
        if policy == "guarded" and self._readies(who):
            return
        self._attack(who)
        if not self.arena.winner and self.pushes(who) and self.surge(who):
            self._attack(who)
        if self.own and self.buys_action(who):
            self._attack(who)

    def shake_off(self, who: str) -> None:
        if has(self.s, who, "stunned"):
            self._buy_off(who, "stunned")
        if (step := fatigue.step(self.s, who)) >= self.too_tired(who):
            self._buy_off(who, fatigue.ladder(self.s)[step])
        if self.own:
            self.buy_relief(who)

    def too_tired(self, who: str) -> int:
        """The step of fatigue that is worth paying to be rid of."""
        return 1 if self.policy(who) == "reckless" else 2

    def _buy_off(self, who: str, condition: str) -> None:
        for remedy in (
            remedies(self.s, condition, is_hero(self.s, who) or not self.own) if has_any(self.s, who) else ()
        ):
            if self.play(replace(remedy, who=who)):
                return

    def pushes(self, who: str) -> bool:
        """Fatigue lasts, so the sensible make one effort, to finish the last foe in sight."""
        foes, policy = self.foes(who), self.policy(who)
        if policy == "sensible" and len(foes) == 1 and foes[0].count == 1:
            return not fatigue.step(self.s, who) and has(self.s, foes[0].id, *REELING)
        return policy == "reckless" and bool(foes)

    def _attack(self, who: str) -> None:
        for _ in range(self.blows(who)):
            if self.arena.winner or not (target := self.target(who)):
                return
            self.step_out(who)
            if not self.strike(who, target):
                return

    def _opposing(self, who: str, use: Use) -> list[Power]:
        """The bot's powers that could counter a use, whose descriptors the table is told. Strongest first."""
        s, theirs = self.s, find_power(self.s, use.who, use.power)
        found = [each for each in powers(s, who) if theirs and counters(s, who, each, theirs.descriptors)]
        return sorted(found, key=lambda each: -rank_now(s, who, each))

    def _readies(self, who: str) -> bool:
        """Readying takes the turn's attack, so it is every other turn, against a power that has been seen."""
        if who in self._readied:
            self._readied.remove(who)
            return False
        seen = (use for foe in self.foes(who) if (use := self.s.get(Use, foe.id)))
        fit = (each for use in seen for each in self._opposing(who, use) if each.action != "reaction")
        if readied := any(self.play(Ready(each.name, who=who), "readied counters") for each in fit):
            self._readied.add(who)
        return readied

    def answer(self) -> None:
        for _ in range(MOST_STEPS):
            if not self.s.open or self.arena.winner or not self.step():
                return

    def step(self) -> bool:
        if not (things := waiting(self.s)):
            return False
        if rolls := [each for each in things if isinstance(each, Roll) and each.sort != "initiative"]:
            for roll in rolls:
                if roll.parent and self.policy(roll.who) in SPENDERS:
                    self.spend(roll.who)
            return self.arena.play(Close())
        due = [each for each in things if each.at_next == "resolves" and not isinstance(each, Initiative)]
        for use in reversed(due):
            if isinstance(use, Use):
                return self._counters(use) or self.land(use)
        return bool(due) and self.arena.play(Resolve(due[0].who, due[0].kind))

    def spend(self, who: str) -> None:
        """Spend while it seems worth it, but each kind only once on a roll."""
        tried: list[Move] = []
        while self.arena.has_any(who) and (roll := open_roll(self.s, who)):
            for move in spends(self.s, roll, self.policy(who), self.arena.standing):
                if move not in tried:
                    break
            else:
                return
            tried.append(move)
            self.play(replace(move))

    def _counters(self, use: Use) -> bool:
        s, aimed = self.s, (use.target, *use.others)
        able = {*aimed, *map(_ID, filter(_has_a_reaction, s.all(Powers)))}
        able.update(map(_ID, _readied(s)))
        for who in filter(able.__contains__, map(_ID, self.arena.standing)):
            if not (fit := self._opposing(who, use)) or is_hero(s, who) == is_hero(s, use.who):
                continue
            if who in use.tried or (policy := self.policy(who)) == "plain":
                continue
            if not sees(s, self.seat(who), use.who) or not self.has_own_will(who):
                continue
            free = [each for each in fit if each.action == "reaction" or lasting(s, who, READY, each.key)]
            moves = [Counter(each.name, use.who, who=who) for each in free]
            if policy in SPENDERS and who in aimed and has_any(s, who):
                urgent = policy == "reckless" or conditions(s, who)
                instant = (Counter(each.name, use.who, instant=True, who=who) for each in fit)
                moves += [move for move in instant if urgent or leaves_some(s, move)]
            if any(self.play(move, "counters") for move in moves):
                self.step_out(who)
                return True
        return False
