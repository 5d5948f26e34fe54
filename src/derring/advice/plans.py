"""The best way to spend a pool over a run of checks: an exact dynamic programme, from the last check back."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from derring.advice.helps import Help
from derring.advice.trials import Trial, Ways

WON, LOST = -1, -2
"""Where a roll ends: in success, or in a failure on which nothing more can be spent."""


class Failure(NamedTuple):
    """A failed roll that can take a spend."""

    natural: int
    miss: int
    """0 or less if the natural result fails it by itself."""
    spent: int
    """The fewest spends that lead here."""
    ways: Ways


class Prospect(NamedTuple):
    """One check. Its ways lead to WON, LOST or a place in `failures`."""

    first: Ways
    failures: tuple[Failure, ...]
    stake: int = 1

    @property
    def size(self) -> int:
        return len(self.first) + sum(len(each.ways) for each in self.failures)


def prospect(trial: Trial, help: Help, vs: int, points: int) -> Prospect:
    """A roll against a difficulty, followed for up to `points` spends."""
    places: dict[int, int] = {}
    found: list[tuple[int, int]] = []

    def merged(ways: Ways, spent: int) -> Ways:
        merging: Ways = {}
        for standing, chance in ways.items():
            if standing not in places:
                if trial.succeeds(standing, vs):
                    places[standing] = WON
                elif spent < points and trial.after(standing, help):
                    places[standing] = len(found)
                    found.append((standing, spent))
                else:
                    places[standing] = LOST
            merging[places[standing]] = merging.get(places[standing], 0) + chance
        return merging

    first, failures = merged(trial.first, 0), []
    for standing, spent in found:  # It grows as it is walked.
        roll = trial.roll(standing, vs)
        ways = merged(trial.after(standing, help), spent + 1)
        failures.append(Failure(roll.natural, -roll.margin, spent, ways))
    return Prospect(first, tuple(failures))


Stage = Sequence[Prospect]
"""What a check may turn out to be, each as likely as the next. The hero knows which before rolling."""


class Plan(NamedTuple):
    successes: list[Fraction]
    """Expected over the whole run, by the points held at its start."""
    stakes: list[Fraction]
    spends: list[list[list[frozenset[int]]]]
    """By stage, prospect and points held: the failures to spend on. Where it is all one, the hero saves."""


def _denominator(spreads: Sequence[Ways]) -> int:
    return lcm(*{chance.denominator for ways in spreads for chance in ways.values()})


def _weighed(ways: Ways, whole: int) -> list[tuple[int, int]]:
    return [(place, chance.numerator * whole // chance.denominator) for place, chance in ways.items()]


def plan(stages: Sequence[Stage], points: int, kept: Sequence[Fraction] = ()) -> Plan:
    """Win the most stakes on average, and of the ways to do that, the most checks.

    `kept` has the stakes that are won afterwards, by the points left over. By default there are none.
    """
    every = [each for stage in stages for each in stage]
    rolled = _denominator([each.first for each in every])
    thrown = _denominator([failure.ways for each in every for failure in each.failures])
    # Counted in parts of 1/scale, every expectation is whole, so each division below is exact.
    scale = prod(rolled * len(stage) for stage in stages) * thrown**points
    scale *= lcm(*[each.denominator for each in kept])
    # One number carries both: stakes in multiples of `high`, and successes beneath.
    high = (len(stages) + 1) * scale
    later = [int(each * scale) * high for each in kept] or [0] * (points + 1)
    spends: list[list[list[frozenset[int]]]] = []
    for stage in reversed(stages):
        now = [0] * (points + 1)
        spends.append([])
        for each in stage:
            prize = (each.stake * high + 1) * scale
            first = _weighed(each.first, rolled)
            onward = [_weighed(failure.ways, thrown) for failure in each.failures]
            values: list[int] = []
            chosen = []
            for held, saved in enumerate(later):
                spent = [sum([n * values[to] for to, n in ways]) // thrown if held else 0 for ways in onward]
                chosen.append(frozenset([place for place, value in enumerate(spent) if value > saved]))
                values = [*[max(value, saved) for value in spent], saved, saved + prize]  # …, LOST, WON
                now[held] += sum([n * values[to] for to, n in first])
            spends[-1].append(chosen)
        later = [value // (rolled * len(stage)) for value in now]
    return Plan(
        [Fraction(value % high, scale) for value in later],
        [Fraction(value // high, scale) for value in later],
        spends[::-1],
    )
