"""Defenses, points and power level (PC-10)."""

import pytest
from playing import play

from derring.errors import Unreadable
from derring.play.characters.character import named
from derring.play.hooks import PANEL, SHEET
from derring.superhero.points import warnings


def warned(host):
    return warnings(host.state, named(host.state, "Ash").id)


def test_defenses_follow_abilities_unless_typed():
    play("""
        game powers
        hero Ash agility=2 fighting=3 presence=1 stamina=4 parry=5 skills="close combat (swords) 3"
        expect Ash.dodge = 2
        expect Ash.parry = 5
        expect Ash.will = 1
        expect Ash.fortitude = 4
        expect Ash.toughness = 4
        expect Ash.close-attack = 6
        expect Ash.points = 24
    """)


def test_toughness_is_the_higher_of_stamina_and_protection_plus_defensive_roll():
    play("""
        game powers
        hero Ash stamina=3 feats="Defensive Roll 2"
        power Ash Coat effect=Protection rank=2
        expect Ash.toughness = 5
        power Ash Field effect=Protection rank=6 duration=sustained
        expect Ash.toughness = 5
        Ash use Field
        resolve
        expect Ash.toughness = 8
        Ash stop Field
        expect Ash.toughness = 5
    """)


def test_an_enhanced_ability_carries_its_defenses_while_on():
    play("""
        game powers
        hero Ash stamina=1 fortitude=4
        power Ash Vigor effect="Enhanced Trait" rank=3 against=stamina
        Ash use Vigor
        resolve
        expect Ash.stamina = 4
        expect Ash.fortitude = 7
        expect Ash.toughness = 4
        expect Ash.points = 11
    """)


def test_advantages_and_absent_abilities_have_their_own_prices():
    play("""
        game powers
        hero Ash feats="Sidekick 3, Lucky 2, Evasion"
        expect Ash.points = 17
        hero Bot lacks="stamina, presence" stamina=5
        expect Bot.points = 20
        expect Bot.stamina = 0
        expect Bot.fortitude = 0
    """)


def test_equipment_is_paid_for_through_its_advantage():
    host = play("""
        game powers
        hero Ash feats="Equipment 2"
        power Ash Gun rank=5 range=ranged equipment
        expect Ash.points = 2
    """)
    assert warned(host) == []
    play("power Ash Knife rank=1 equipment", host)
    assert warned(host) == ["Equipment comes to 11, and the advantage pays for 10."]


def test_each_cap_warns_by_itself():
    host = play("game powers\nhero Ash power-level=2 dodge=2 fighting=2 strength=1\npower Ash Jab rank=2")
    who = named(host.state, "Ash").id
    assert warned(host) == []
    play(
        """
        power Ash Jab rank=2 modifiers="Strength-Based, Accurate"
        power Ash Field effect=Protection rank=20 duration=sustained
        """,
        host,
    )
    assert warned(host) == [
        "Toughness is 20, over power level 2.",
        "Jab's rank is 3, over power level 2.",
        "Jab's attack bonus is 4, over power level 2.",
        "31 points are spent, and power level 2 gives 30.",
    ]
    assert "Over power level" in [getattr(each, "text", "") for each in PANEL(host.state, who)]
    assert ("Field: Protection 20", "20") in [
        (f.label, f.value) for f in SHEET(host.state, who) if hasattr(f, "fact")
    ]


def test_alternates_are_not_added_together_against_a_cap():
    host = play("""
        game powers
        hero Ash
        power Ash Blur effect="Enhanced Trait" rank=8 against=dodge
        power Ash Weave effect="Enhanced Trait" rank=8 against=dodge alternate-of=Blur
    """)
    assert warned(host) == []


@pytest.mark.parametrize("line", ["hero Bot lacks=stamna", "set Ash.lacks stamna"])
def test_a_misspelt_absent_ability_is_named(line):
    with pytest.raises(Unreadable, match='"stamina"'):
        play("game powers\nhero Ash").play(line)


def test_pc_10_the_cap_on_attack_counts_accurate_as_the_table_has_set_it():
    script = """
        game powers
        hero Ash close-attack=8
        power Ash Jab rank=1 modifiers=Accurate
    """
    host = play(script)
    assert warnings(host.state, "ash") == []
    host.play("ruling accurate-bonus 3")
    assert warnings(host.state, "ash") == ["Jab's attack bonus is 11, over power level 10."]
