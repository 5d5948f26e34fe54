"""Skills (HC-25)."""

import pytest
from helpers.phase_table import table
from playing import play

from derring.errors import Stopped


@pytest.mark.parametrize(
    ("skill", "total", "result"),
    [
        ("+2 base=dexterity", 15, "success"),
        ("+2 base=dex", 16, "failure"),
        ("+0 base=8", 8, "success"),
        ("+0 base=8", 9, "failure"),
        ("+9 base=dex", 18, "failure"),
        ("-9 base=8", 3, "success"),
    ],
)
def test_a_skill_rolls_under_its_base_and_figure(skill, total, result):
    lines = f"add-roll Ash Stealth {skill}\nAsh roll Stealth [={total}]\nexpect Ash.roll.result = {result}"
    play(lines, table(ash="dex=18"))


def test_a_base_is_the_characteristics_roll_as_it_stands():
    play(
        """
        add-roll Ash Stealth skill +0 base=dex
        add-roll Ash Stealth skill +1 base=dex
        add-switchable Ash Quick dex=10 on
        Ash roll Stealth [=14]
        expect Ash.roll.vs = 14
        refuse SH-2 add-roll Ash Luck 2d6 base=dex
        refuse SH-2 add-roll Ash DEX +1 base=dex
        """,
        table(),
    )


def test_everyone_has_perception_and_may_have_their_own():
    play(
        """
        Ash roll perception [=12]
        expect Ash.roll.vs = 12
        add-roll Ash Perception skill +2 base=int
        Ash roll perception [=12]
        expect Ash.roll.vs = 14
        """,
        table(ash="int=15"),
    )


@pytest.mark.parametrize(("game", "says"), [("phase-turns", "perception"), ("supers", "at or under")])
def test_a_base_that_means_nothing_is_refused(game, says):
    with pytest.raises(Stopped, match=says):
        play(f"game {game}\nhero Ash\nadd-roll Ash Luck +1 base=perception")
