"""In phase turns "speed" is SPD, whichever add-ons are on."""

import pytest
from playing import play

from derring.core.draft import Draft
from derring.play.characters.character import character
from derring.play.characters.traits import trait


@pytest.mark.parametrize("game", ["phase-turns", "phase-turns +extra-effort"])
def test_speed_is_spd(game):
    play(f"""
        game {game}
        hero Ash speed=5
        expect Ash.spd = 5
        set Ash.speed 6
        expect Ash.speed = 6
        expect Ash.spd = 6
        ruling speed-limit 6
        refuse PT-1 set Ash.speed 7
        refuse PT-1 hero Bex speed=7
    """)


@pytest.mark.parametrize("traits", ["speed=5 movement=40", "spd=5 speed=40", "speed=40 spd=5"])
def test_extra_effort_multiplies_movement_and_not_spd(traits):
    play(f"""
        game phase-turns +extra-effort
        hero Ash {traits}
        Ash effort move
        expect Ash.movement = 80
        expect Ash.spd = 5
    """)


def test_feet_that_were_saved_as_speed_are_still_feet():
    table = Draft(play("game phase-turns +extra-effort\nhero Ash").state)
    table.change(character(table, "ash"), traits={"speed": 40})
    assert (trait(table, "ash", "movement"), trait(table, "ash", "spd")) == (40, 2)
