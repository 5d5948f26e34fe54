"""Recoveries as time passes (SH-11, HC-4, PT-6)."""

import pytest
from playing import log, play, seat_of


def table(text, sheet=""):
    return play(text, play(f"game phase-turns\nhero Ash end=200 stun=200 rec=2 spd=3 {sheet}\nsession"))


def test_a_minute_is_five_turns_of_a_recovery_a_phase_and_a_free_one():
    host = table("set Ash.end 0\nset Ash.stun 190\ntime 1 minute\nexpect Ash.end = 40\nexpect Ash.stun = 200")
    assert log(host)[-1] == "Ash recovers 40 END and 10 STUN."


@pytest.mark.parametrize(
    ("stun", "minutes", "then"),
    [(-31, 60, -31), (-30, 1, -28), (-30, 5, -20), (-20, 1, -10), (-12, 1, 22), (-10, 1, 30), (-21, 2, -9)],
)
def test_recovery_is_slower_the_further_below_zero(stun, minutes, then):
    table(f"set Ash.stun {stun}\ntime {minutes} minutes\nexpect Ash.stun = {then}")


def test_short_stretches_come_to_the_same_as_one_long_one():
    start = "set Ash.end 7\nset Ash.stun -29\n"
    assert table(start + "time 1 minute\n" * 8).state == table(start + "time 8 minutes").state


def test_whoever_comes_round_has_end_equal_to_their_stun():
    table("set Ash.stun -10\ntime 1 minute\nexpect Ash.end = 30\nexpect Ash.is.unconscious = no")


def test_being_stunned_ends_and_costs_a_phase():
    table(
        "inflict Ash stunned\nset Ash.end 0\ntime 1 minute\nexpect Ash.is.stunned = no\nexpect Ash.end = 38"
    )


def test_constant_powers_take_their_end_unless_they_could_not_be_kept_up():
    table("set Ash.end 0\ntime 1 minute\nexpect Ash.end = 25", "constant-end=1")
    host = table("set Ash.end 0\ntime 1 minute\nexpect Ash.end = 40", "constant-end=3")
    assert any("taken to be off" in line for line in log(host))


def test_rec_in_body_heals_in_a_month():
    table("set Ash.body 5\ntime 14 days\nexpect Ash.body = 5\ntime 1 day\nexpect Ash.body = 6")
    table("set Ash.body 5\ntime 365 days\nexpect Ash.body = 10")
    assert "GM to say" in log(table("set Ash.body 0\ntime 365 days\nexpect Ash.body = 0"))[-1]


def test_the_dead_and_those_with_no_rec_recover_nothing():
    table("set Ash.end 0\nset Ash.body -10\ntime 1 day\nexpect Ash.end = 0")
    table("set Ash.end 0\nset Ash.rec 0\ntime 1 day\nexpect Ash.end = 0")


def test_an_npcs_figures_stay_secret():
    host = table("npc Thug\nset Thug.stun -5\ntime 1 hour\nexpect Thug.stun = 20")
    assert log(host, seat_of(host, "Ash"))[-2:] == ["1 hour passes.", "Thug comes round."]
