"""Bots for `plain`. They fight as those of `hero-dice` do, on any dice, and spend `hp` to take damage."""

from collections.abc import Iterator

from derring.core.state import State
from derring.core.text import listing
from derring.errors import Unreadable
from derring.lab.bots.arena import fighters
from derring.lab.bots.hero_dice import AC, HeroDiceBots
from derring.play.characters.character import Character, character
from derring.play.characters.counters import HP, SpendCounter, counter
from derring.play.characters.roster import Split
from derring.play.hooks import CHECK


class PlainBots(HeroDiceBots):
    @classmethod
    def check(cls, s: State) -> None:
        super().check(s)
        lacking = [each.name for each in fighters(s) if not counter(s, each.id, AC)]
        if lacking and (CHECK(s).under or not CHECK(s).is_d20):
            raise Unreadable(f'Bots need a difficulty. Give {listing(lacking)} a counter called "{AC}".')

    @classmethod
    def assumes(cls, s: State) -> Iterator[str]:
        yield from super().assumes(s)
        if CHECK(s).under:
            yield f'Checks roll under, so an attack must come at or under "{AC}", and a lower one is safer.'

    def wound(self, target: str, amount: int) -> None:
        if amount and character(self.s, target).count > 1:
            before = {each.id for each in self.s.all(Character)}
            self.arena.play(Split(target))
            target = next((each.id for each in self.s.all(Character) if each.id not in before), target)
        if (hp := counter(self.s, target, HP)) and (lost := min(amount, hp.left)):
            self.arena.play(SpendCounter(hp.name, lost, who=target))
