"""A spoiled mechanic is read or gets one of Derring's own errors, and what was read can be played."""

from random import Random

import pytest
from fuzz.spoilers import SEEDS, attempt, look, mangle, mangle_json

from derring.rules.mechanics.reader import from_tables, read_mechanic
from derring.rules.mechanics.writer import as_tables, write_mechanic
from derring.samples.gallery import gallery
from derring.table.host import Host
from derring.table.mechanics import load_mechanic

pytestmark = [pytest.mark.exhaustive, pytest.mark.parametrize("seed", SEEDS)]


def try_out(mechanic, random):
    """Every spend is tried out of a fight, in one, and on the lowest and the highest roll."""
    host = Host.new("plain", lines=["hero Ash", "hero Bo", "npc Gob"], seed=1)
    if attempt(load_mechanic, host, mechanic):
        spends = [f"force Ash {each.name}" for each in mechanic.spends]
        for line in ("session", "fight Ash Bo Gob", "Ash roll attack +1 vs 12 [1]", "Ash roll +1 vs 12 [20]"):
            host.play(line)
            look(host, random)
            for each in spends:
                attempt(host.play, each)


@pytest.mark.parametrize("name", gallery())
def test_spoiled_mechanics(name, seed):
    random, whole, taken = Random(f"{name} {seed}"), gallery()[name], 0
    for _ in range(40):
        text, tables = mangle(write_mechanic(whole), random), mangle_json(as_tables(whole), random)
        print(repr(text), tables)
        for found in filter(None, [attempt(read_mechanic, text, "file"), attempt(from_tables, tables)]):
            taken += 1
            assert read_mechanic(write_mechanic(found), "file") == found
            if found != whole:
                try_out(found, random)
    assert taken
