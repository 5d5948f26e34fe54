"""A thrown spend's odds come without drafts, so they are held to the engine's own branches."""

from fractions import Fraction

import pytest
from playing import play

from derring.core.state import GM
from derring.play.rolls.spends import Spend, ThrownSpend
from derring.script.lines import read_line

TABLES = {
    "supers": ["improve"],
    "supers +hero-dice": ["improve", "hero-die"],
    "hero-dice": ["hero-die", "hero-die free"],
    "powers": ["improve"],
}
FACES = {"powers": ["- - -", "0 0 0", "+ + 0", "+ + +"]}


def shares(outcomes):
    whole = sum(each.ways for each in outcomes)
    return [(Fraction(each.ways, whole), each.roll, each.won) for each in outcomes]


@pytest.mark.parametrize("sort", ["ability", "attack", "power"])
@pytest.mark.parametrize("game", TABLES)
def test_they_are_the_outcomes_of_the_real_handler(game, sort):
    host = play(f"game {game}\nhero Ash\nsession")
    won = set()
    for faces in FACES.get(game, [1, 10, 11, 19, 20]):
        for vs in ("", "vs 3", "vs 18"):
            host.play(f"Ash roll {sort} +1 {vs} [{faces}]")
            for line in TABLES[game]:
                spend = read_line(host.state, f"Ash {line}", GM).move
                assert isinstance(spend, ThrownSpend)
                assert shares(spend.weigh(host.state)) == shares(Spend.weigh(spend, host.state))
                won |= {each.won for each in spend.weigh(host.state)}
    assert won == {True, False}
