"""Ten times the characters cost a view about ten times the work, counted in function calls."""

import cProfile
import pstats

import pytest

from derring.core.draft import Draft
from derring.core.memo import MEMO
from derring.core.state import GM
from derring.play.shelf.copies import put_block
from derring.samples import starters
from derring.table.host import Host


def calls(game, count):
    """While initiative is rolled nobody has the turn, so everyone's attacks and counters are on offer."""
    host, block = Host.new(game, ["Ash"], seed=1), starters(game)[0]
    d = Draft(host.state)
    for _ in range(count):
        put_block(d, block)
    host.history.commit(d, GM, "stage")
    host.play("session")
    host.play("fight")
    MEMO.answers.clear()
    profile = cProfile.Profile()
    profile.runcall(host.view, GM, [block.name])
    return pstats.Stats(profile).total_calls


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", ["powers", "supers-3e"])
def test_a_view_grows_no_faster_than_the_table(game):
    calls(game, 2)  # The first view also pays for imports and tables.
    assert calls(game, 100) < 11 * calls(game, 10)
