"""What the screens of the 3rd edition offer and say."""

import pytest
from playing import offer, offers, play, seat_of

from derring.core.state import GM
from derring.table.views.forms import fill


def table(more=""):
    return play(f"""
        game supers-3e
        hero Ash fighting=5 strength=3 will=4
        npc Brute parry=8 dodge=2 stamina=4
        {more}
        session
        fight Ash Brute
    """)


def told(host, seat=GM):
    """The lines of the cards that wait."""
    return [line for each in host.view(seat).waiting for line in each.card.lines]


def test_the_buttons_have_this_editions_words():
    host = table()
    labels = {each.label for each in host.view(seat_of(host, "Ash")).offers}
    assert {"Standard action", "Move action", "Extra effort: another action"} <= labels
    assert not labels & {"Full action", "Surge"}
    assert not {"advantage", "disadvantage"} & {each.name for each in offer(host, "Roll").blanks}
    play("Ash roll +1 advantage [3 9]\nexpect Ash.roll.total = 10\nAsh act full", host)


def test_the_large_attack_counts_strength_and_is_damage_among_equals():
    host = table("""
        power Ash Gas effect=Affliction rank=4 conditions=dazed,stunned,asleep
        power Ash Club effect=Damage rank=1 modifiers=Strength-based
    """)
    assert [each.label for each in offers(host, "Attack Brute")] == ["Attack Brute with Club"]


@pytest.mark.parametrize(("face", "words"), [(1, "3 degrees of failure"), (19, "2 degrees of success")])
def test_a_resistance_check_shows_its_degrees(face, words):
    host = play(f"hit Brute 3\nBrute resist [{face}]", table())
    assert words in told(host)
    assert words in told(host, seat_of(host, "Ash"))


def test_the_degrees_do_not_give_a_secret_difficulty_away():
    host = play("hit Ash 3 secret\nAsh resist [1]\nannounce Ash", table())
    assert "4 degrees of failure" in told(host)
    assert not any("degree" in line for line in told(host, seat_of(host, "Ash")))


def test_a_check_to_shake_something_off_says_what_it_is_against():
    host = table("power Ash Gas effect=Affliction rank=4 range=perception conditions=dazed,stunned,asleep")
    play("Ash use Gas at Brute\nresolve\nBrute resist [8]\nnext\nnext", host)
    assert told(host) == ["Fortitude to shake off being dazed, against 14"]
    assert told(host, seat_of(host, "Ash")) == []


def test_a_stunt_costs_no_character_points():
    host = table("power Ash Bolt effect=Damage rank=8 range=ranged")
    play("expect Ash.points = 36\nAsh effort stunt Bolt Jab effect=Damage\nexpect Ash.points = 36", host)


def test_the_gm_is_reminded_of_a_removable_power_only_where_it_counts():
    host = table("""
        power Brute Plate effect=Protection rank=4 modifiers=Removable
        power Brute Shield effect=Protection rank=2 modifiers=Removable
        power Brute Visor effect=Senses rank=2 modifiers=Removable
    """)
    play("Ash attack Brute [15]\nclose Ash", host)
    assert "For the GM: Brute has Plate and Shield: Removable." in told(host)


def test_a_forms_odds_do_not_tell_what_an_open_secret_check_will_bring():
    def odds(rank):
        host = play(f"hit Ash {rank} secret\nAsh resist [10]", table("power Ash Bolt effect=Damage rank=8"))
        seat = seat_of(host, "Ash")
        return fill(host.state, seat, offer(host, "strike", seat), {"effort": "on"}).offer.odds

    assert odds(1) == odds(20)
