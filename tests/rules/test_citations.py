"""Where one rule points to another, a refusal cites both."""

import pytest
from playing import play, refusal

TABLE = """
    game {}
    hero Ash
    npc Ogre
    power Ash Blast rank=5 action=full descriptors=fire
    session
    fight Ash Ogre
"""


@pytest.mark.parametrize(
    ("game", "before", "line", "rules"),
    [
        ("supers", "Ash act standard", "Ash attack Ogre", "T-1 DC-2"),
        ("supers", "next", "Ash ready Blast", "T-1 CN-2"),
        ("supers", "inflict Ash bruised\nAsh act move", "Ash recover damage bruised", "T-1 HP-12"),
        ("supers", "award Ash hero-points\nAsh dodge", "Ash dodge", "HP-3 T-7"),
        ("supers", "", "deny Ash", "T-6 EE-7 HP-7 HP-16"),
        ("hero-dice", "", "deny Ash", "T-6"),
        (
            "supers",
            "Ash dodge\npower Ogre Wave rank=5 descriptors=water\nnext\nOgre use Wave at Ash",
            "Ash counter with Blast instant",
            "HP-2 CN-9 HP-9",
        ),
        ("powers", "Ash act move", "Ash use Blast at Ogre", "T-1 PW-10"),
        ("hero-dice", "set gm.hero-dice 0\nOgre roll", "Ogre hero-die", "HD-1 HD-14"),
        ("phase-turns", "", "Ogre act half", "PT-2 PT-3"),
        ("effort-bag", "", "set Ash.bag.red -1", "T-6"),
    ],
)
def test_a_refusal_cites_each_rule(game, before, line, rules):
    host = play(before, play(TABLE.format(game)))
    assert {each.rule for each in refusal(host, line).reasons} == set(rules.split())
