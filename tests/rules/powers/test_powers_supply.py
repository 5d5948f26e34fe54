"""Summon Minion, Variable and Phantom Ranks (PP-16)."""

import pytest
from playing import play, seat_of

from derring.errors import Refused
from derring.play.hooks import DESIGNS

HOWL = 'power Ash Howl effect="Summon Minion" rank=3 summons=Wolf'
SHAPE = """
power Ash Shape effect=Variable rank=2
power Ash Claws rank=4 from=Shape
power Ash Wings effect=Flight rank=3 from=Shape
power Ash Shell effect=Protection rank=5 from=Shape
"""
PHANTOM = """
power Ash Wings effect=Flight rank=3 descriptors=magic
power Ash Anchor effect="Phantom Ranks" rank=4 against=Wings
power Brute Void effect=Nullify rank=5 range=perception against=magic descriptors=magic
Ash use Anchor
resolve
"""


def table(text):
    return play(f"game powers\nhero Ash\nnpc Brute\nnpc Wolf minion\nsession\n{text}")


def test_a_minion_is_here_only_while_its_power_is_on():
    here = "Ash use Howl\nresolve\nexpect Wolf.absent = no\n"
    gone = "expect Wolf.absent = yes\nexpect Wolf.is.dazed = no\n"
    table(f"{HOWL}\n{gone}{here}Ash stop Howl\n{gone}{here}inflict Ash asleep\ntime 1 minute\n{gone}")


@pytest.mark.parametrize(("modifiers", "dazed"), [("", "yes"), ("Active", "no"), ("Heroic", "no")])
def test_a_minion_is_dazed_unless_active_or_heroic(modifiers, dazed):
    table(f'{HOWL} modifiers="{modifiers}"\nAsh use Howl\nresolve\nexpect Wolf.is.dazed = {dazed}')


@pytest.mark.parametrize(("order", "turns"), [("Ash Brute", "Brute Ash Brute"), ("Brute Ash", "Brute Ash")])
def test_a_minion_acts_last_from_the_next_round(order, turns):
    host = table(f"{HOWL}\nfight {order}\n{'' if order[0] == 'A' else 'next'}\nAsh use Howl")
    play("".join(f"next\nexpect turn = {who}\n" for who in [*turns.split(), "Wolf"]), host)


def test_a_player_cannot_take_an_npc_out_of_play():
    host = table("")
    with pytest.raises(Refused, match="The GM says which NPC"):
        host.play(HOWL, seat_of(host, "Ash"))


def test_a_variable_pays_for_its_powers_and_each_use_grants_afresh():
    table(
        f"""{SHAPE}
        expect Ash.points = 14
        refuse PP-16 Ash use Shape grant=Wings,Shell
        refuse PP-16 Ash use Shape grant=Shape
        Ash use Shape grant=Claws,Wings
        resolve
        Ash use Wings
        resolve
        expect Ash.toughness = 0
        Ash use Shape grant=Shell
        expect Ash.Wings.active = yes
        resolve
        expect Ash.Wings.active = no
        expect Ash.toughness = 5
        refuse PP-16 Ash use Claws at Brute
        refuse PP-16 Ash check Claws
        Ash stop Shape
        expect Ash.toughness = 0
        refuse PP-16 power Ash Tail rank=1 from=Claws
        """
    )


def test_the_builder_gets_back_what_was_saved_under_its_present_name():
    host = table(f"{SHAPE}{HOWL}\npower Ash Form was=Shape effect=Variable rank=2\nrename Wolf Fang")
    settings = {each.name: each.effects[0].settings for each in DESIGNS(host.state, "ash")}
    assert (settings["Claws"], settings["Howl"]) == ({"from": "Form"}, {"summons": "Fang"})


@pytest.mark.parametrize(("first", "on"), [("", "yes"), ("Ash stop Anchor", "no")])
def test_phantom_ranks_count_against_nullify(first, on):
    nullify = "Brute use Void at Ash\nBrute clash [000] [000]\nclose"
    table(f"{PHANTOM}Ash use Wings\nresolve\n{first}\n{nullify}\nexpect Ash.Wings.active = {on}")


def test_phantom_ranks_count_against_a_counter_and_for_no_other_check():
    table(
        f"""{PHANTOM}
        Ash check Wings [000]
        expect Ash.roll.total = 3
        Brute ready Void
        Ash use Wings
        Brute counter with Void [000] [000]
        expect Ash.roll.total = 7
        """
    )


def test_wearing_a_power_down_must_get_through_its_phantom_ranks():
    counter = "Brute counter Ash.Wings with Void [000]\nexpect Brute.roll.result = failure\nclose"
    table(f"{PHANTOM}Ash use Wings\nresolve\n{counter}\nexpect Ash.Wings.rank = 2")


@pytest.mark.parametrize("line", ["drop-power Ash Shape", "power Ash Shell effect=Protection rank=5"])
def test_a_power_that_comes_from_no_variable_any_more_is_an_ordinary_one(line):
    host = table(f"{SHAPE}{line}\nexpect Ash.toughness = 5")
    assert next(each for each in DESIGNS(host.state, "ash") if each.name == "Shell").effects[0].settings == {}
