import pytest
from playing import play

from derring.importers.arrivals import Choice, bring
from derring.importers.found import Sheet


@pytest.mark.parametrize(("given", "fortitude"), [({"fortitude": 6}, 6), ({"fortitude": 7}, 7), ({}, 9)])
def test_a_typed_defense_moves_with_its_ability_unless_the_file_gives_it(given, fortitude):
    host = play("game powers\nhero Ash stamina=2 fortitude=6")
    bring(host, [Choice(Sheet("Ash", traits={"stamina": 5, **given}), update=True)], "roster.csv")
    assert host.fact("Ash.fortitude") == fortitude
