"""Counting the cubes that come out of an effort bag, exactly or by sampling."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import comb, lcm, prod
from random import Random
from typing import NamedTuple

from derring.core.state import State
from derring.dice.work import MOST_DIGITS
from derring.rules.effort_bag.bag import COLOURS, EACH_SESSION, SET_ASIDE
from derring.rules.effort_bag.hangups import VETO
from derring.rules.effort_bag.pulls import GREEN_ADDS, PULLED

MOST_STEPS = 1_500_000  # a step is one pull from one of the bags that there might be
GREEN, BLUE, RED = map(COLOURS.index, ("green", "blue", "red"))

Cubes = tuple[int, ...]
"""How many of each of `COLOURS`."""
NO_CUBES: Cubes = (0,) * len(COLOURS)


def _plus(one: Cubes, other: Cubes) -> Cubes:
    return tuple(map(int.__add__, one, other))


def session_brings(table: State, accepts: int, vetoes: int) -> Cubes:
    aside = [colour for colour in COLOURS for _ in range(SET_ASIDE[colour](table))]
    cubes = Counter(aside[:accepts]) + Counter(yellow=EACH_SESSION(table), red=vetoes * VETO(table))
    return tuple(cubes[colour] for colour in COLOURS)


class Run(NamedTuple):
    """So many sessions, in each of which the bag gains some cubes and is then pulled from."""

    start: Cubes
    gains: Cubes
    sessions: int
    pulls: int
    green_adds: Cubes
    spent: bool

    @classmethod
    def at(cls, table: State, start: Cubes, gains: Cubes, sessions: int, pulls: int) -> "Run":
        adds = tuple(GREEN_ADDS[colour](table) if colour in GREEN_ADDS else 0 for colour in COLOURS)
        return cls(start, gains, sessions, pulls, adds, PULLED(table) == "spent")

    def made(self) -> Iterator[int]:
        """The pulls of each session. Luck plays no part: a bag is empty only when every cube, with all
        that its greens bring, has been pulled."""
        given, made = self.start, 0
        for _ in range(self.sessions):
            given = _plus(given, self.gains)
            left = sum(given) + given[GREEN] * sum(self.green_adds) - made
            now = min(self.pulls, left) if self.spent or not any(given) else self.pulls
            made += now
            yield now

    def changes(self) -> list[Cubes]:
        """What pulling each colour does to the bag."""
        changes = [
            tuple(-1 if self.spent and each == colour else 0 for each in COLOURS) for colour in COLOURS
        ]
        changes[GREEN] = _plus(changes[GREEN], self.green_adds)
        return changes

    def is_too_large(self) -> bool:
        """A forecast from sizes alone, which never falls short of the work."""
        given, made, steps, bits, growth = self.start, 0, 0, 0, sum(self.green_adds)
        for pulls in self.made():
            given = _plus(given, self.gains)
            ever = _plus(given, tuple(given[GREEN] * count for count in self.green_adds))
            for _ in range(pulls):
                if self.spent:
                    greens = min(given[GREEN], made)
                    counts = sorted(min(count, made) + 1 for count in ever)
                    bags = min(prod(counts[:-1]), comb(made + 3, 3))
                else:
                    greens = made if given[GREEN] else 0
                    bags = comb(made + 2, 2) if greens else made + 1
                least = sum(given) - made if self.spent else sum(given)
                sizes = (least + count * growth for count in range(greens + 1))
                bits += lcm(*(size for size in sizes if size > 0)).bit_length()
                steps, made = steps + bags, made + 1
                if steps > MOST_STEPS or bits * 0.302 > MOST_DIGITS:
                    return True
        return False

    def exact(self, colour: int) -> list[dict[int, Fraction]]:
        """After each session, the chance of each number of cubes of this colour pulled so far."""
        # A bag carries its tally as a fifth count. Its ways are whole numbers, out of `every`.
        changes = [(*change, int(each == colour)) for each, change in enumerate(self.changes())]
        bags, every, after = {(*self.start, 0): 1}, 1, []
        for pulls in self.made():
            bags = {_plus(bag, (*self.gains, 0)): ways for bag, ways in bags.items()}
            for _ in range(pulls):
                common = lcm(*{sum(bag[:4]) for bag in bags})
                following: defaultdict[Cubes, int] = defaultdict(int)
                for bag, ways in bags.items():
                    y, g, b, r, tally = bag
                    share = ways * (common // (y + g + b + r))
                    for held, (dy, dg, db, dr, more) in zip((y, g, b, r), changes, strict=True):
                        if held:
                            following[y + dy, g + dg, b + db, r + dr, tally + more] += share * held
                bags, every = following, every * common
            tallies: Counter[int] = Counter()
            for bag, ways in bags.items():
                tallies[bag[-1]] += ways
            after.append({count: Fraction(tallies[count], every) for count in sorted(tallies)})
        return after

    def samples(self, seed: int) -> Iterator[list[tuple[int, int]]]:
        """Without end, one run's blues and reds so far, after each session."""
        random, changes, made = Random(seed), self.changes(), list(self.made())
        while True:
            bag, pulled, after = self.start, list(NO_CUBES), []
            for pulls in made:
                bag = _plus(bag, self.gains)
                for _ in range(pulls):
                    cube, colour = random.randrange(sum(bag)), 0
                    while (cube := cube - bag[colour]) >= 0:
                        colour += 1
                    bag = _plus(bag, changes[colour])
                    pulled[colour] += 1
                after.append((pulled[BLUE], pulled[RED]))
            yield after
