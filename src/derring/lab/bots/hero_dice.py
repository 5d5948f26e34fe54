"""Bots for `hero-dice`, whose sheets are named rolls and counters: one roll with damage a turn."""

from collections.abc import Iterator
from functools import lru_cache

from derring.core.state import State
from derring.core.text import listing
from derring.dice import odds
from derring.errors import Unreadable
from derring.lab.bots.arena import fighters
from derring.lab.bots.rounds import RoundBots
from derring.play.characters.character import character
from derring.play.characters.counters import HP, counter, counters
from derring.play.conditions.condition import is_down
from derring.play.conditions.moves import Inflict
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.moves import Close
from derring.play.rolls.named import NamedRoll, named_rolls
from derring.play.rolls.own import own_rolls
from derring.play.rolls.roll import Roll, result
from derring.play.rolls.throws import LastThrow, ThrowDice
from derring.rules.hero_dice.damage import DealAnyDamage

AC = "ac"
USUAL_AC = 13
"""The game has no defense of its own, so this stands for one where a sheet has no counter called `ac`."""


def _attacks(s: State, who: str) -> list[NamedRoll]:
    return [each for each in named_rolls(s, who).values() if each.sort == "attack" and each.damage]


@lru_cache(maxsize=256)
def _mean(dice: str) -> float:
    return float(odds(dice).mean)


def _likely_damage(s: State, attack: NamedRoll) -> float:
    faces = 21 + attack.figure(s) - USUAL_AC
    return min(max(faces, 1), 19) * _mean(attack.damage)


class HeroDiceBots(RoundBots):
    @classmethod
    def check(cls, s: State) -> None:
        everyone = fighters(s)
        if lacking := [each.name for each in everyone if not counter(s, each.id, HP)]:
            raise Unreadable(f'Bots need hit points. Give {listing(lacking)} a counter called "{HP}".')
        if not any(_attacks(s, each.id) for each in everyone):
            raise Unreadable("Bots need an attack roll that has damage dice, and nobody here has one.")

    @classmethod
    def choices(cls, s: State, who: str) -> Iterator[str]:
        yield from (each.name for each in own_rolls(s, who).values() if each.damage or each.dice)
        yield from (each.name for key, each in counters(s, who).items() if key not in (HP, AC))

    @classmethod
    def assumes(cls, s: State) -> Iterator[str]:
        yield (
            f'Everyone makes one attack a turn, which must reach the target\'s counter "{AC}", and is down '
            f"at 0 {HP}. Nobody heals, and a natural 20 does no more damage."
        )
        if lacking := [each.name for each in fighters(s) if not counter(s, each.id, AC)]:
            yield f'With no "{AC}", an attack on {listing(lacking)} must reach {USUAL_AC}.'

    def blows(self, who: str) -> int:
        return character(self.s, who).count

    def can_harm(self, who: str, target: str) -> bool:
        return bool(_attacks(self.s, who))

    def looks_hurt(self, who: str) -> int:
        """The table is told of all damage."""
        hp = counter(self.s, who, HP)
        return hp.spent if hp else 0

    def answer(self) -> None:
        super().answer()
        for each in self.arena.standing:
            if (hp := counter(self.s, each.id, HP)) and not hp.left and not is_down(self.s, each.id):
                self.arena.play(Inflict(each.id, "unconscious"))

    def wound(self, target: str, amount: int) -> None:
        self.arena.play(DealAnyDamage(target, amount, one=True))

    def strike(self, who: str, target: str) -> bool:
        s, ac = self.s, counter(self.s, target, AC)
        attack = max(_attacks(s, who), key=lambda each: _likely_damage(s, each), default=None)
        if not attack:
            return False
        # The difficulty is the GM's to give.
        roll = MakeRoll(roll=attack.label, vs=ac.left if ac else USUAL_AC, who=who)
        if not (self.pledged(roll) or self.arena.play(roll)):
            return False
        self.arena.note_use(who, attack.label)
        self.spend(who)
        hit = result(self.s, self.s.of(Roll, who)) == "success"
        self.arena.play(Close())
        if hit and self.play(ThrowDice(attack.damage, attack.label, who=who)):
            self.wound(target, max(self.s.of(LastThrow, who).total, 0))
            self.arena.play(Close())
        self.answer()
        return True
