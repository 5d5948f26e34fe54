"""What the bots of every game share.

A bot reads its own side's sheets, and of the other side only what the whole table sees. That holds for the
GM's bot too, so that two like sides play alike.
"""

from collections.abc import Iterator
from itertools import compress
from operator import attrgetter
from typing import cast

from msgspec.structs import replace

from derring.advice.bench import own_spends
from derring.advice.helps import Gift, pledges, remedies, surges
from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.engine import judge
from derring.core.move import Move
from derring.core.state import GM, State
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena, How
from derring.lab.bots.spends import leaves_some
from derring.play.characters.character import Character, character, is_hero
from derring.play.characters.roster import Reveal
from derring.play.conditions import fatigue
from derring.play.conditions.condition import conditions, total_count
from derring.play.rolls.advances import ADVANCES
from derring.play.rolls.roll_moves import MakesRoll
from derring.rules.extra_effort.benefits import Surge
from derring.rules.extra_effort.price import STEPS, Owed

MOST_STEPS = 2000
"""Ends a turn in which a house rule has made something free."""
_POWER_FIELDS = ("power", "with_")
_ID = attrgetter("id")


def hurries(s: State) -> bool:
    """A table's own mechanics may act on any roll, so with those every move is made in full."""
    return not s.rules.mix.mechanics


class Bots:
    """Both sides' bots for one game."""

    opening: How | None = None
    """A shortcut for the `next` that starts a fight."""

    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        self.arena = arena
        self._heroes, self._npcs = heroes, npcs
        self.own = own_spends(arena.state.rules)
        """What the table's own mechanics sell. With none, a bot does not look."""
        self.hurries = hurries(arena.state)

    s = cast(State, property(attrgetter("arena.state")))

    def take_turn(self, who: str) -> None:
        raise NotImplementedError

    def answer(self) -> None:
        """See through whatever waits, with each side reacting and spending as it goes."""
        raise NotImplementedError

    def can_harm(self, who: str, target: str) -> bool:
        """False only if no throw could. This is the referee's question, so it may read both sheets."""
        return True

    @classmethod
    def check(cls, s: State) -> None:
        """Raise `Unreadable` if the sheets lack something that a fight needs."""

    @classmethod
    def choices(cls, s: State, who: str) -> Iterator[str]:
        """The powers and feats on a sheet that count in a fight only if a bot calls on them."""
        return iter(())

    @classmethod
    def assumes(cls, s: State) -> Iterator[str]:
        """Sentences on what they make of anything at this table that the rules leave to the GM."""
        return iter(())

    def policy(self, who: str) -> str:
        return self._heroes if self._heroes == self._npcs or is_hero(self.s, who) else self._npcs

    def seat(self, who: str) -> str:
        return self.s.of(Character, who).seat or GM

    def play(self, move: Move, tally: str = "", how: How | None = None) -> bool:
        """Make a character's move from their own seat."""
        move.seat = self.seat(move.who)
        if move.verb in self.own and self._tires(move):
            return False
        if made := (bool(self.own) and self.pledged(move, tally)) or self.arena.play(move, tally, how):
            for field in _POWER_FIELDS:
                if power := getattr(move, field, ""):
                    self.arena.note_use(move.who, power)
        return made

    def can_spare(self, move: Move) -> bool:
        """The sensible keep the last of a pool for a roll that goes badly."""
        policy = self.policy(move.who)
        return policy == "reckless" or (policy in SPENDERS and leaves_some(self.s, move))

    def pledged(self, move: Move, tally: str = "") -> bool:
        """Make a move that rolls with something bought before the dice, if anything can be spared."""
        if not self.own or not isinstance(move, MakesRoll) or not move.kinds:
            return False
        s, who = self.s, move.who
        if self.policy(who) not in SPENDERS or judge(s, move).reasons:
            return False
        for each in pledges(s, move.kind_of_roll(s), is_hero(s, who)):
            if (advance := ADVANCES.named(s).get(each.verb)) and not advance.effect(s).gains_unseen(s):
                continue
            if isinstance(each, Gift):
                friends = (e.id for e in self.arena.standing if e.id != who and e.hero == is_hero(s, who))
                gifts = (each.by(friend, who) for friend in friends)
                if any(self.can_spare(gift) and self.play(gift) for gift in gifts):
                    return self.arena.play(move, tally)
            elif each.verb in self.own and each.verb in MOVES(s).riders.get(move.verb, ()):
                bought = replace(move, riders=(*move.riders, each.verb))
                rider = MOVES(s).with_riders(bought)[-1]
                if self.can_spare(rider) and not self._tires(rider) and self.arena.play(bought, tally):
                    return True
        return False

    def _tires(self, move: Move) -> bool:
        """Whether its price is more fatigue than the bot will bear."""
        d = Draft(self.s)
        for cost in move.price(self.s):
            cost.pay(d)
        before, after = (fatigue.step(s, move.who) + s.of(Owed, move.who).total for s in (self.s, d))
        return after > max(before, fatigue.WORST - 1 if self.policy(move.who) == "reckless" else 1)

    def buys_action(self, who: str) -> bool:
        """One more action, once in a turn."""
        if not self.own or self.arena.winner or not self.foes(who):
            return False
        moves = (replace(each, who=who) for each in surges(self.s, is_hero(self.s, who)))
        return any(self.can_spare(move) and self.play(move) for move in moves)

    def buy_relief(self, who: str) -> None:
        """Pay the table's own mechanics to end any condition that they can."""
        for held in conditions(self.s, who) if self.own else ():
            moves = (replace(each, who=who) for each in remedies(self.s, held.name, is_hero(self.s, who)))
            any(move.verb in self.own and self.can_spare(move) and self.play(move) for move in moves)

    def foes(self, who: str) -> list[Character]:
        return self.arena.in_sight[not self.s.of(Character, who).seat]

    def looks_hurt(self, who: str) -> int:
        return total_count(self.s, who)

    def target(self, who: str) -> str:
        """The foe in sight who looks worst off, so that a side's blows fall together. Empty if none is."""
        foes = self.foes(who)
        if len(foes) < 2:
            return foes[0].id if foes else ""
        looks = [*map(self.looks_hurt, map(_ID, foes))]
        return self.arena.random.choice([*compress(foes, map(max(looks).__eq__, looks))]).id

    def can_tire(self, who: str) -> bool:
        """Whether the table has extra effort, and its fatigue would not be the step that drops the bot."""
        s = self.s
        return (
            MOVES(s).verbs.get(Surge.verb) in MOVES(s).usable
            and fatigue.step(s, who) + s.of(Owed, who).total + STEPS(s) < fatigue.WORST
        )

    def surge(self, who: str) -> bool:
        """Make extra effort for one more action."""
        return self.can_tire(who) and self.play(MOVES(self.s).verbs[Surge.verb](who=who), "extra efforts")

    def step_out(self, who: str) -> None:
        """Attacking gives a hidden NPC away."""
        if character(self.s, who).hidden:
            self.arena.play(Reveal(who))
