"""The mixes as test cases: a few that hold every pair for `make test`, and the rest for `make test-all`."""

from itertools import combinations

import pytest
from wandering import MIXES

from derring.games import add_ons_for


def pairs(mix):
    """Each two of the mix's choices: its game, and whether each add-on that the game allows is on."""
    game, *chosen = mix.split(" +")
    switches = [(each.name, each.name in chosen) for each in add_ons_for(game)]
    return {game, *combinations([game, *switches], 2)}


def pairwise(mixes):
    """Mixes enough that each game meets each add-on on and off, and so does each other add-on."""
    chosen, missing = [], set().union(*map(pairs, mixes))
    while missing:
        chosen.append(max(mixes, key=lambda mix: len(pairs(mix) & missing)))
        missing -= pairs(chosen[-1])
    return chosen


def cases(values, quick):
    """The values as parameters, of which all but the quick ones are exhaustive."""
    return [pytest.param(each, marks=() if each in quick else pytest.mark.exhaustive) for each in values]


MIX_CASES = cases(MIXES, pairwise(MIXES))
