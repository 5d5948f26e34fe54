"""The `powers` bots' shortcut gives the fights that `resolve` and `close` give."""

import pytest

from derring.lab.bots.powers import PowersBots
from derring.lab.bots.rounds import RoundBots
from derring.lab.bout import play_out
from derring.lab.lineup import lined_up, rows_of
from derring.table.host import Host


@pytest.mark.parametrize(
    ("encounter", "policy", "fights"),
    [
        ("Smash and grab", "sensible", 1),
        *(
            pytest.param(encounter, policy, 4, marks=pytest.mark.exhaustive)
            for encounter in ("Cold storage", "Eye of the storm")
            for policy in ("sensible", "reckless")
        ),
    ],
)
def test_a_fight_goes_the_same_way_with_every_roll_made_in_full(monkeypatch, encounter, policy, fights):
    empty = Host.new("powers").state
    table = lined_up(empty, rows_of(empty, encounter), True, 0)
    hurried = [play_out(table, seed, policy, policy) for seed in range(fights)]
    monkeypatch.setattr(PowersBots, "step", RoundBots.step)
    monkeypatch.setattr(PowersBots, "land", RoundBots.land)
    for seed, quick in enumerate(hurried):
        full = play_out(table, seed, policy, policy)
        assert quick.moves < full.moves
        assert quick._replace(moves=0) == full._replace(moves=0)
