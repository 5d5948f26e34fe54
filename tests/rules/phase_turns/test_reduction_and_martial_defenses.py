"""Damage Reduction (HC-30), martial defenses and strikes with dice of their own (HC-15), and STR Minimum."""

import pytest
from helpers.phase_table import fight, table
from playing import offers, play, refusal

from derring.dice.hero import Harm
from derring.play.characters.character import named
from derring.rules.phase_turns.combat.arms import arm
from derring.rules.phase_turns.combat.blows import BLOCK, Blow
from derring.rules.phase_turns.combat.damage import cover

ARTS = """
martial Bex Parry ocv=1 dcv=3 as=block
martial Bex "Flying Dodge" dcv=4 as=dodge
"""


def blow(host):
    [found] = host.state.all(Blow)
    return found


@pytest.mark.parametrize(
    ("traits", "words", "taken"),
    [
        ("physical-reduction=25", "", (22, 7)),
        ("physical-reduction=50 resistant-physical-reduction=25", "", (15, 5)),
        ("resistant-physical-reduction=75", "", (7, 2)),
        ("physical-reduction=150", "", (7, 2)),
        ("physical-reduction=50", "energy", (30, 10)),
        ("energy-reduction=50", "energy", (15, 5)),
        ("physical-reduction=50", "killing", (30, 12)),
        ("resistant-physical-reduction=50", "killing", (15, 6)),
        ("resistant-physical-reduction=75", "killing penetrating", (7, 4)),
        ("mental-reduction=50 physical-reduction=75", "mental", (16, 0)),
        ("physical-reduction=75 energy-reduction=50", "nnd=sealed", (16, 0)),
    ],
)
def test_damage_reduction_comes_after_the_defenses(traits, words, taken):
    s = play(f"arm Ash Zap 4d6 {words}", table(guard=traits)).state
    attack = arm(s, named(s, "Ash").id, "Zap")
    assert cover(s, named(s, "Guard").id, attack).past(Harm(32, 12), 4) == Harm(*taken)


def test_a_martial_dodge_has_its_own_dcv_and_takes_the_button():
    host = play(f"{ARTS}Ash attack Bex", fight())
    labels = {each.label.removeprefix("Abort to ") for each in offers(host, "abort", who="Bex")}
    assert labels == {"Flying Dodge", "Parry"}
    play("Bex abort flying-dodge\nexpect Bex.dcv = 7", host)
    assert blow(host).step(host.state) != BLOCK


def test_a_martial_block_rolls_with_its_own_ocv_and_ends_on_a_miss():
    host = play(f"{ARTS}Bex defend Parry\nexpect Bex.dcv = 6\nnext\nAsh attack Bex", fight("Bex Ash Guard"))
    assert blow(host).needed(host.state, BLOCK) == 12
    play("Bex block [6 6 1]\nexpect Bex.defense = none\nexpect Bex.dcv = 3", host)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bex attack Guard maneuver=Parry", "not an attack"),
        ("martial Bex Grab as=block", "name of a defense"),
        ("martial Bex Duck dc=2 as=dodge", "no DCs"),
    ],
)
def test_a_defense_is_no_attack(line, why):
    host = play(ARTS, fight("Bex Ash Guard"))
    assert why in str(refusal(host, line))


@pytest.mark.parametrize(
    ("words", "dice", "needed"),
    [
        ("maneuver=Chop", "1d6+1 killing adds-str", 9),
        ("with Chop", "1d6+1 killing adds-str", 9),
        ("with Strike maneuver=Chop", "1d6+1 killing adds-str", 9),
        ("", "2d6", 11),
    ],
)
def test_a_strike_and_the_attack_of_its_name_are_one_choice(words, dice, needed):
    lines = f"martial Ash Chop ocv=-2\narm Ash Chop ½d6 killing adds-str\nAsh attack Guard {words}"
    host = play(lines, fight())
    assert (str(blow(host).attack), blow(host).needed(host.state)) == (dice, needed)


@pytest.mark.parametrize("words", ["maneuver=Choke", "with Choke"])
def test_a_grab_with_dice_of_its_own_holds_and_hurts(words):
    play(
        f"""
        martial Ash Choke as=grab
        arm Ash Choke 2d6 nnd=immune end=0
        Ash attack Guard {words}
        Ash to-hit [2 2 2]
        Ash roll-damage [3 4]
        expect Guard.hit.stun = 7
        expect Ash.end = 19
        expect Guard.is.grabbed = yes
        """,
        fight(),
    )


@pytest.mark.parametrize(
    ("strength", "words", "dice", "end"),
    [
        (10, "adds-str", "1d6", 19),
        (23, "adds-str", "1½d6", 18),
        (23, "adds-str thinned=1", "1d6+1", 18),
        (23, "", "1d6", 18),
    ],
)
def test_only_str_over_the_minimum_adds_and_str_costs_its_end(strength, words, dice, end):
    lines = f"arm Ash Sword 1d6 killing end=0 str-min=12 {words}\nAsh attack Guard\nexpect Ash.end = {end}"
    assert str(blow(play(lines, fight(ash=f"str={strength}"))).attack.damage) == dice
