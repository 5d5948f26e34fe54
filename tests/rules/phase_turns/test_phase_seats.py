"""Phase turns from a player's seat: what is offered, at what price, and what is kept from them."""

import msgspec
import pytest
from helpers.phase_table import fight, table
from playing import offer, offers, play, refusal

from derring.core.state import DISPLAY


def price(host, line, seat="ash"):
    [found, *_] = [each for each in host.view(seat).offers if each.line == line]
    return " + ".join(found.price).split(" + ")


def test_the_price_is_itemised_before_the_tap():
    host = play("Ash defend dodge\nnext\nBex act half", fight())
    assert price(host, "Ash act half") == ["½ action", "½ Dodge", "½ interrupting"]
    assert price(host, "Ash act attack") == ["½ attack", "½ Dodge", "½ interrupting", "½ lost"]


def test_a_late_defense_shows_its_back_pay():
    host = play("Ash act full\nnext", fight())
    assert price(host, "Ash defend dodge") == ["1 back pay", "½ out of turn"]


def test_the_end_of_constant_powers_is_part_of_the_price():
    assert price(fight(ash="constant-end=3"), "Ash act full") == ["1 action", "3 END constant"]


def test_a_target_who_cannot_pay_is_offered_the_abort():
    host = play("Ash act half\nnext\nGuard attack Ash", fight("Ash Guard", ash="spd=1"))
    assert not offers(host, "defend", "ash")
    assert price(host, "Ash abort dodge") == ["½ held", "½ borrowed"]
    host.play(offer(host, "abort", "ash").line, "ash")
    assert (host.fact("Ash.defense"), host.fact("Ash.debt")) == ("dodge", 0.5)


def test_a_player_interrupts_and_resumes():
    host = play("next\nGuard act half", fight("Ash Guard"))
    host.play("Ash act half", "ash")
    assert not offers(host, "resume", "bex")
    host.play(offer(host, "resume", "ash").line, "ash")
    assert host.view("ash").waiting == ()


def test_a_player_ends_only_their_own_turn():
    host = fight()
    assert refusal(host, "Bex hold", "bex").rules
    host.play(offer(host, "hold", "ash").line, "ash")
    assert (host.fact("turn"), host.fact("Ash.phases")) == ("Bex", 4)


def test_only_the_chooser_is_offered_the_choice():
    host = play("next\nnext\nAsh claim\nBex claim", fight(bex="dex=20"))
    assert not offers(host, "first", "ash")
    assert {each.line for each in offers(host, "first", "bex")} == {"Bex first Ash", "Bex first Bex"}


@pytest.mark.parametrize(
    "line", ["wait Ash", "first Ash", "recovery Ash", "arm Ash Ray 20d6", "Guard act half", "set Ash.spd 9"]
)
def test_the_gms_lines_are_refused_to_a_player(line):
    assert "T-9" in refusal(fight(), line, "ash").rules


BRAWL = """
    fight by-roll
    Guard initiative [=5]
    Bex initiative [=6]
    Ash initiative [=7]
    Ash defend block
    next
    next
    Guard act half end=1
    Guard forgo 1
    Guard attack Ash
    Ash block [=18]
    Guard to-hit [=3]
    Guard roll-damage [3 3]
    Bex attack Guard
    Guard defend dodge
    Bex to-hit [=3]
    Bex roll-damage [5 5]
    resume
    Guard recover
    next
    next
    next
"""


@pytest.mark.parametrize("seat", ["ash", "bex", DISPLAY])
def test_no_figure_of_an_npcs_reaches_a_player(seat):
    one = table(guard="spd=8 dex=10 ocv=3 dcv=3 pd=2 con=10 rec=4 stun=20 end=20")
    other = table(guard="spd=11 dex=19 ocv=6 dcv=5 pd=5 con=14 rec=2 stun=33 end=41 constant-end=1")
    for line in BRAWL.strip().splitlines():
        seen = [msgspec.json.encode(play(line, host).view(seat)) for host in (one, other)]
        assert seen[0] == seen[1], line


@pytest.mark.parametrize("gone", ["set Thug.stun -5", "set Thug.hidden yes", "remove Thug"])
def test_attack_is_one_tap_at_the_last_target_while_they_are_there(gone):
    host = play("npc Thug\nfight Ash Bex Guard Thug", table())
    assert not offer(host, "Attack Guard", "ash").ask
    play("Ash attack Thug\nAsh to-hit [6 6 6]", host)
    assert offer(host, "Attack Thug", "ash").line.startswith("Ash attack Thug")
    play(gone, host)
    assert not offers(host, "Attack Thug", "ash")
    assert offer(host, "Attack Guard", "ash").place == "main"


def test_a_recovery_names_only_what_came_back():
    host = play("Ash act half end=3", fight())
    assert host.play("Ash recover").log[-1].public == "Ash recovers 3 END."


def test_a_mob_is_spoken_of_in_the_plural():
    host = play("npc Thugs count=3\nfight Ash Thugs", table())
    assert "Thugs' turn." in [each.public for each in host.play("next").log]
    assert host.play("Thugs attack Ash").log[0].public == "Thugs attack Ash."


def test_an_attack_starts_on_someone_who_is_in_the_fight():
    lines = [each.line for each in fight("Guard Bex").view().offers if each.verb == "attack"]
    assert "Guard attack Bex with Strike" in lines


@pytest.mark.parametrize(
    "cut_in, over",
    [
        ("wait Guard", "resume"),
        ("wait Guard", "Guard defend dodge"),
        ("Guard attack Bex", "Guard to-hit [=18]"),
    ],
)
def test_an_attack_waits_on_whoever_has_cut_in_before_it(cut_in, over):
    host = play(f"next\nAsh attack Guard\n{cut_in}", fight("Guard Ash Bex"))

    def hers():
        view = host.view("ash")
        [card] = [each.card for each in view.waiting if (each.kind, each.who) == ("blow", "Ash")]
        return card.waits_on, [each.place for each in view.offers if each.verb == "to-hit"]

    assert hers() == (("Guard",), ["more"])
    host.play(over)
    assert hers() == (("Ash",), ["card"])


def test_an_attacks_form_lists_the_other_side_first():
    [target] = [each for each in offer(fight(), "attack", who="Ash").blanks if each.name == "target"]
    assert list(target.choices) == ["Guard", "Bex"]
