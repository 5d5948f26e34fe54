"""Holds, contests and escapes (HC-9, HC-12)."""

from fractions import Fraction
from itertools import product

import pytest
from helpers.phase_table import fight
from playing import log, offer, offers, play, seat_of

from derring.dice.hero import body_of

GRAB = "Ash attack Guard maneuver=grab\nAsh to-hit [=5]"


def held(**setup):
    """Ash holds the guard, whose turn it is."""
    return play(f"{GRAB}\nnext", fight("Ash Guard Bex", **setup))


def test_a_hold_halves_both_and_hampers_attacks_on_the_grabber_alone():
    play(
        """
        expect Guard.dcv = 3
        expect Ash.dcv = 3
        expect Guard.ocv = 3
        Guard attack Ash
        Guard to-hit [=9]
        expect Guard.roll.result = failure
        Guard attack Bex
        Guard to-hit [=11]
        expect Guard.roll.result = success
        """,
        held(ash="dcv=8", guard="dcv=5"),
    )


@pytest.mark.parametrize(
    "line", ["Ash release", "inflict Ash stunned", "set Ash.stun 0", "remove Ash", "clear Guard grabbed"]
)
def test_what_ends_a_hold(line):
    host = play(f"{line}\nexpect Guard.is.grabbed = no\nexpect Guard.dcv = 3", held())
    assert not offers(host, "Let go") and not offers(host, "escape")


def test_letting_go_is_free_and_needs_a_hold():
    play(
        "Ash release\nexpect Ash.phases = 3\nexpect Ash.dcv = 6\nrefuse HC-12 Ash release", held(ash="dcv=8")
    )


def test_the_grabber_is_free_when_the_held_one_is_removed():
    play("remove Guard\nexpect Ash.dcv = 6", held(ash="dcv=8"))


def test_a_stunned_grabber_may_hold_on():
    play("inflict Ash stunned\nexpect Guard.is.grabbed = yes", held(ruling="stunned-grabber no"))


@pytest.mark.parametrize(("ruling", "still"), [("", "yes"), ("contest-tie acting", "no")])
def test_a_tie(ruling, still):
    play(f"Guard escape [6 1] [3 3]\nexpect Guard.is.grabbed = {still}", held(ruling=ruling))


def test_an_escape_is_priced_as_an_attack_and_counts_the_half_die():
    play(
        """
        Guard escape [3 3] [4] [3 3]
        expect Guard.is.grabbed = no
        expect Guard.phases = 3
        expect Guard.end = 19
        refuse HC-12 Guard escape
        """,
        held(guard="str=13"),
    )


def test_martial_dice_and_a_push_add_to_a_contest():
    play(
        """
        martial Ash Lock dc=2 as=grab
        martial Guard Slip dcv=2 dc=1 as=escape
        martial Guard Kick dc=4
        Ash attack Guard maneuver=Lock
        Ash to-hit [=5]
        next
        refuse HC-15 Guard escape maneuver=Kick
        refuse HC-16 Guard escape push=11
        Guard escape maneuver=Slip push=10 [3 3 3 3 3] [3 3 3 3]
        expect Guard.is.grabbed = no
        expect Guard.end = 9
        expect Guard.dcv = 5
        """,
        fight("Ash Guard Bex"),
    )


def test_two_holds_take_two_escapes():
    play(
        f"""
        {GRAB}
        next
        Bex attack Guard maneuver=grab
        Bex to-hit [=5]
        next
        Guard escape [6 6] [1 1]
        expect Guard.is.grabbed = yes
        Guard escape [6 6] [1 1]
        expect Guard.is.grabbed = no
        """,
        fight(),
    )


def test_a_hold_that_the_gm_typed_is_the_gms_to_end():
    host = play("inflict Ash grabbed\nrefuse HC-12 Ash escape", fight())
    assert not offers(host, "escape")


def test_a_grab_holds_one_of_a_mob():
    host = play(GRAB, fight(guard="count=3"))
    play('expect Guard.is.grabbed = no\nexpect "Guard 1".is.grabbed = yes', host)


def test_the_odds_of_an_escape_are_exact_and_keep_an_npcs_strength_secret():
    throws = list(product(range(1, 7), repeat=4))
    wins = sum(body_of(a) + body_of(b) > body_of(c) + body_of(e) for a, b, c, e in throws)
    assert offer(held(), "escape").odds.exact == str(Fraction(wins, len(throws)))
    host = play("Guard attack Ash maneuver=grab\nGuard to-hit [=5]\nnext", fight("Guard Ash Bex"))
    odds = offer(host, "escape", seat_of(host, "Ash")).odds
    assert not odds.exact and odds.ladder


def test_a_hidden_grabber_is_not_named():
    host = fight("Guard Ash Bex")
    play("hide Guard\nGuard attack Ash maneuver=grab\nGuard to-hit [=5]\nnext", host)
    seat = seat_of(host, "Ash")
    assert "Guard" not in repr(offer(host, "escape", seat))
    host.play("Ash escape", seat)
    assert not any("Guard" in line for line in log(host, seat)[-4:])


def test_a_disarm_that_loses_its_contest_does_nothing():
    play(
        "Ash attack Guard maneuver=disarm\nAsh to-hit [=5]\nAsh roll-damage [3 3] [3 3]\n"
        "expect Guard.is.disarmed = no",
        fight(),
    )


def test_a_shove_goes_by_strength():
    play(
        "Ash attack Guard maneuver=shove push=5\nAsh to-hit [=5]\nexpect Guard.hit.metres = 5",
        fight(ash="str=24"),
    )


def test_an_entangle_is_attacked_with_any_attack_that_does_body():
    play(
        """
        arm Guard Web 2d6 entangle
        arm Ash Claws 1d6 killing end=2
        arm Ash Glare 4d6 flash
        Guard attack Ash with Web
        Guard to-hit [=5]
        Guard roll-damage [6 6]
        next
        refuse HC-21 Ash escape with Glare
        refuse HC-12 Ash escape maneuver=grab
        Ash escape [6 3]
        expect Ash.entangle = 3
        Ash escape with Claws [5]
        expect Ash.is.entangled = no
        expect Ash.end = 17
        """,
        fight("Guard Ash Bex"),
    )


def test_an_escape_from_an_entangle_has_its_odds_and_spends_charges():
    host = play("arm Ash Gun 1d6 killing charges=2\nset Ash.entangle 4", fight())
    assert offer(host, "escape").odds.exact == "1/36"
    play("Ash escape with Gun [1]\nexpect Ash.Gun = 1\nexpect Ash.end = 20\nexpect Ash.entangle = 3", host)


def test_a_hold_is_escaped_before_an_entangle_unless_an_attack_is_named():
    play(
        """
        set Guard.entangle 4
        Guard escape with Strike [3 3]
        expect Guard.entangle = 2
        Guard escape [6 6] [1 1]
        expect Guard.is.grabbed = no
        expect Guard.entangle = 2
        """,
        held(),
    )


@pytest.mark.parametrize("guard, held_one", [("", "Guard"), ("count=3", "Guard 1")])
def test_the_attack_after_a_grab_is_a_squeeze_of_whoever_is_held(guard, held_one):
    host = play(GRAB, fight(guard=guard))
    squeeze = offer(host, "attack", seat_of(host, "Ash"))
    assert (squeeze.label, squeeze.ask) == (f"Squeeze {held_one}", False)
    play(f"{squeeze.line}\nAsh to-hit [=5]", host)
    assert f"Ash keeps hold of {held_one}." in log(host)
    assert offers(host, "Roll damage")


def test_a_grab_that_missed_is_offered_again():
    host = play("Ash attack Guard maneuver=grab\nAsh to-hit [=18]", fight())
    assert offer(host, "attack", seat_of(host, "Ash")).label == "Grab Guard"
