"""SH-8 with Hero Dice: damage comes off the counter `hp`."""

import pytest
from playing import log, offer, play, refusal

SETUP = """hero Ash
npc Ogre
npc Goblins count=3
session
track Ash HP 30 refill=long-rest
track Ogre hp 59
track Goblins hp 7"""


def table(text="", game="hero-dice"):
    return play(text, play(f"game {game}\n{SETUP}"))


@pytest.mark.parametrize("game", ["hero-dice", "supers +hero-dice"])
@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("damage Ash 12", 30),
        ("damage Ash 12\nclose\nnext", 18),
        ("damage Ash 12\nnext", 18),
        ("damage Ash 12\ndamage Ash 5\nclose", 13),
        ("damage Ash 99\nclose", 0),
        ("damage Ash absolute\nAsh soften\ndamage Ash 12\nclose", 18),
        ("damage Ash\nclose", 30),
        ("damage Ash 12\ncancel Ash\nnext", 30),
        ("damage Ash 12\nclose\nundo", 30),
        ("damage Ash 12\nAsh regain hp 5", 23),
        ("damage Ash 12\nrest long\nnext", 30),
    ],
)
def test_damage_comes_off_as_it_closes(game, lines, left):
    assert table(lines, game).fact("Ash.hp") == left


def test_an_npcs_hit_points_are_the_gms_to_know():
    host = table("damage Ogre 12")
    assert [each.card.lines for each in host.view().waiting] == [("That leaves 47 of 59 hp.",)]
    assert [each.card.lines for each in host.view("ash").waiting] == [()]
    play("close", host)
    assert log(host)[-1] == "Ogre has 47 of 59 hp."
    assert log(host, "ash")[-1] == "Ogre takes 12 damage."


def test_damage_to_a_mob_hurts_each_member_unless_it_is_to_one():
    host = table("damage Goblins 2\ndamage Goblins 4 one\nclose")
    assert [host.fact(each) for each in ("Goblins.hp", '"Goblins 1".hp', "Goblins.count")] == [5, 1, 2]
    assert offer(host, "Take damage", who="Goblins").line == "damage Goblins one"


def test_a_member_does_not_escape_open_damage_by_splitting_off():
    table("damage Goblins 2\nsplit Goblins as Snag\nclose\nexpect Snag.hp = 5\nexpect Goblins.hp = 5")


def test_the_form_starts_as_ordinary_damage_with_the_latest_throw():
    host = table()
    assert offer(host, "Take damage", who="Ogre").line == "damage Ogre"
    play('throw 2d6 [6 6]\nAsh throw 1d8+4 for "Longsword" [3]\nOgre roll save +1 [9]', host)
    button = offer(host, "Take damage", who="Ogre")
    assert (button.line, button.ask) == ("damage Ogre 7", True)
    assert button.note == "7 is from Ash's throw for Longsword."
    assert offer(play("throw 1d6 secret [2]", host), "Take damage", who="Ash").line == "damage Ash 2"


def test_a_rest_still_tells_of_the_pools_and_refuses_an_npc_with_nothing_to_fill():
    host = table("npc Lich\nset Ash.hero-dice 0\nAsh spend hp 4\nrest long")
    assert log(host)[-2:] == ["A long rest: 5 Hero Dice again for Ash.", "Ash is back to HP 30."]
    assert refusal(host, "rest long Lich").rules == ("HD-12",)


@pytest.mark.parametrize("game", ["plain", "plain +hero-dice"])
def test_the_plain_game_takes_damage_off_hit_points_too(game):
    host = play(f"game {game}\nhero Ash\nnpc Drone\ntrack Drone hp 5\nfight Ash Drone\nAsh throw 2d6 [4 5]")
    button = offer(host, "Take damage", who="Drone")
    assert (button.line, button.place) == ("damage Drone 9", "quick")
    assert ("absolute" in [each.name for each in button.blanks]) == ("hero-dice" in game)
    play(f"{button.line}\nclose\nexpect Drone.hp = 0", host)
