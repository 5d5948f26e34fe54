"""One fight in progress: its state, its dice and its tally."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import repeat
from operator import attrgetter
from random import Random
from typing import Any

from derring.advice.bench import own_spends
from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply
from derring.core.move import Move
from derring.core.state import EMPTY, State
from derring.errors import Refused
from derring.lab.bots.spends import has_any
from derring.play.characters.character import Character
from derring.play.characters.lists import item_key
from derring.play.conditions.condition import Conditions, is_down
from derring.play.fights.clock import fight
from derring.play.hooks import POOLS
from derring.play.pools.pool import Pool, PoolKind, holder_name

How = Callable[[State, Any, Chance], Draft]
"""A shortcut that stands in for the engine's `apply`."""
BOUGHT = ""
"""In `Arena.used`, it stands for a row beside the verb of a spend that anyone bought."""
_NAME = attrgetter("name")


def fighters(s: State) -> list[Character]:
    """Those in the running fight's order, or everyone present if there is no fight."""
    now = fight(s)
    return [each for each in s.all(Character) if not each.absent and (not now or each.id in now.order)]


def pool_row(s: State, pool: PoolKind, holder: str) -> str:
    """What a tally calls one holder's pool."""
    return f"{holder_name(s, holder)}: {pool.many}"


@lru_cache(maxsize=4096)
def _row_among(rows: frozenset[str], called: str) -> str:
    while called and called not in rows:
        called = called.rpartition(" ")[0]
    return called


class Arena:
    def __init__(self, state: State, random: Random) -> None:
        self.state = state
        self.random = random
        self.moves = 0
        self.spent: Counter[str] = Counter()
        self.fallen: set[str] = set()
        self.used: set[tuple[str, str]] = set()
        """Each row with the key of a power or a feat that it has called on."""
        self._noted: set[tuple[str, tuple[str, ...]]] = set()
        self.standing: list[Character] = []
        self.in_sight: dict[bool, list[Character]] = {}
        """Of those, the heroes under True and the NPCs under False, leaving out the hidden."""
        self.winner = ""
        self._rows = frozenset(map(_NAME, state.all(Character)))
        self._down = {each.id for each in state.all(Conditions) if is_down(state, each.id)}
        self._own = own_spends(state.rules)
        self._has_any: dict[str, bool] = {}
        self._take_stock()

    def play(self, move: Move, tally: str = "", how: How | None = None) -> bool:
        """Make a move if the rules allow it. What it takes from a pool is counted, and so is `tally`."""
        before, chance = self.state, Chance(self.random)
        try:
            d = how(before, move, chance) if how else apply(before, move, chance, worded=False)
        except Refused:
            return False
        self.state = d.done()
        self.moves += 1
        if tally:
            self.spent[f"{self.row(move.who)}: {tally}"] += 1
        for verb in self._own.keys() & {move.verb, *move.riders} if self._own else ():
            self.spent[f"{self.row(move.who)} buys {self._own[verb]}"] += 1
            self.used.add((BOUGHT, verb))
        was, now = before.shelves, self.state.shelves
        if was.get(Pool) is not now.get(Pool):
            self._has_any.clear()
            if move.who:
                self._count_pools(before)
        toppled = was.get(Conditions) is not now.get(Conditions) and self._rise_or_fall(before)
        if toppled or was[Character] is not now[Character]:
            self._take_stock()
        return True

    def has_any(self, who: str) -> bool:
        if who not in self._has_any:
            self._has_any[who] = has_any(self.state, who)
        return self._has_any[who]

    def note_use(self, who: str, *names: str) -> None:
        if (who, names) not in self._noted:
            self._noted.add((who, names))
            self.used.update(zip(repeat(self.row(who)), map(item_key, names), strict=False))

    def row(self, who: str) -> str:
        """A character's name, or that of the mob from which they were split during this fight."""
        return _row_among(self._rows, self.state.of(Character, who).name)

    def _count_pools(self, before: State) -> None:
        for pool in self.state.all(Pool):
            if (taken := before.of(Pool, pool.id).amount - pool.amount) > 0:
                kind, _, holder = pool.id.partition("/")
                self.spent[pool_row(before, POOLS.named(before)[kind], holder)] += taken

    def _rise_or_fall(self, before: State) -> bool:
        """Whether the last move has brought anyone down, or up again."""
        was, now = before.shelves.get(Conditions, EMPTY), self.state.shelves.get(Conditions, EMPTY)
        changed = False
        for who in was.keys() | now.keys():
            if was.get(who) is not now.get(who) and is_down(self.state, who) != (who in self._down):
                self._down ^= {who}
                changed = True
        return changed

    def _take_stock(self) -> None:
        down, up, sides = [], [], set()
        self.standing, self.in_sight = [], {True: [], False: []}
        for each in fighters(self.state):
            if each.id in self._down:
                down.append(each.name)
                continue
            up.append(each.name)
            sides.add(hero := bool(each.seat))
            self.standing.append(each)
            if not each.hidden:
                self.in_sight[hero].append(each)
        if fallen := set(map(_row_among, repeat(self._rows), down)) - self.fallen:
            self.fallen |= fallen.difference(map(_row_among, repeat(self._rows), up))
        self.winner = (
            "" if len(sides) == 2 else "draws" if not sides else "heroes" if True in sides else "npcs"
        )
