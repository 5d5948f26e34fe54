"""Afflictions by degrees (PP-17)."""

import pytest
from playing import log, play

from derring.errors import Refused

HIT = "Ash use It at Brute\nAsh clash [000] [{}]\nclose\n"
ONE, TWO = HIT.format("000"), HIT.format("---")
ROUND = "next\nnext\n"


def table(modifiers="", words="", fight=True):
    return play(
        f"""
        game powers
        hero Ash
        npc Brute fortitude=4
        power Ash It effect=Affliction rank=5 range=perception modifiers="{modifiers}" {words}
        session
        {"fight Ash Brute" if fight else ""}
        """
    )


def only(*held):
    known = ("dazed", "stunned", "incapacitated")
    return "".join(f"expect Brute.{each}.count = {int(each in held)}\n" for each in known)


def test_a_higher_degree_replaces_a_lower_and_never_the_reverse():
    host = play(ONE + only("dazed") + TWO + only("stunned") + ONE + only("stunned"), table(fight=False))
    assert "Brute is already stunned, which is worse." in log(host)


def test_two_powers_keep_their_degrees_apart():
    other = "power Ash Other effect=Affliction rank=5 range=perception modifiers=Cumulative\n"
    play(other + TWO + ONE.replace("It", "Other") + only("dazed", "stunned"), table(fight=False))


@pytest.mark.parametrize(
    ("modifiers", "worst"),
    [
        ("", "dazed"),
        ("Cumulative", "incapacitated"),
        ("Cumulative, Limited Degree", "stunned"),
        ("Cumulative, Limited Degree 2", "dazed"),
    ],
)
def test_cumulative_adds_degrees_up_to_the_limit(modifiers, worst):
    play(ONE * 4 + only(worst), table(modifiers, fight=False))


def test_cumulative_goes_on_after_its_power_is_renamed():
    rename = "power Ash Web was=It effect=Affliction rank=5 range=perception modifiers=Cumulative\n"
    play(ONE + rename + ONE.replace("It", "Web") + only("stunned"), table("Cumulative", fight=False))


def test_progressive_worsens_as_the_victims_next_turn_starts():
    fail = "Brute shake-off dazed [000]\nclose\n"
    play(ONE + ROUND + fail + only("dazed") + "next\n" + only("stunned"), table("Progressive"))


@pytest.mark.parametrize(
    ("modifiers", "worst"), [("Progressive", "incapacitated"), ("Progressive, Limited Degree", "stunned")]
)
def test_progressive_worsens_as_time_passes(modifiers, worst):
    host = play(ONE + "set Brute.fortitude 0\ntime 1 minute\n" + only(worst), table(modifiers, fight=False))
    assert f"Brute is now {worst}." in log(host)


@pytest.mark.parametrize(("fortitude", "left"), [(4, ["dazed"]), (7, ["dazed"]), (8, [])])
def test_regressive_loses_only_the_degrees_of_success(fortitude, left):
    check = f"set Brute.fortitude {fortitude}\nBrute shake-off stunned [+00]\nclose\n"
    play(TWO + ROUND + check + only(*left), table("Regressive"))


def test_regressive_eases_as_time_passes():
    host = play(
        TWO + "time 1 minute [+00]" + " [000]" * 9 + "\n" + only("dazed"), table("Regressive", fight=False)
    )
    play("time 1 minute [+00]\n" + only(), host)


@pytest.mark.parametrize("check", ["next\nBrute shake-off hindered [+00]\nclose", "time 1 minute [+00]"])
def test_one_check_ends_both_of_a_degrees_conditions(check):
    host = table("Extra Condition", "conditions=dazed+hindered", fight=False)
    play(f"{ONE}expect Brute.is.hindered = yes\n{check}\nexpect Brute.is.hindered = no\n{only()}", host)


def test_two_conditions_bring_one_check():
    host = play(ONE + ROUND, table("Extra Condition", "conditions=dazed+hindered"))
    assert len(host.play("next").throws) == 1


@pytest.mark.parametrize(
    ("modifiers", "conditions"),
    [("", "dazed+hindered"), ("", "none,stunned"), ("Empty Degree", "dazed,stunned,none")],
)
def test_conditions_must_be_paid_for(modifiers, conditions):
    with pytest.raises(Refused, match=r"Extra Condition|Empty Degree"):
        table().play(f'power Ash B effect=Affliction rank=1 modifiers="{modifiers}" conditions={conditions}')


def test_an_empty_degree_does_nothing():
    play(ONE + only() + TWO + only("stunned"), table("Empty Degree", "conditions=none", fight=False))


def test_instant_recovery_lasts_a_round_with_no_check():
    play(ONE + "next\n" + only("dazed") + "next\n" + only(), table("Instant Recovery"))


def test_unrecoverable_allows_no_check():
    play(
        ONE + "time 1 hour\nrefuse PC-5 Brute shake-off dazed\n" + only("dazed"),
        table("Unrecoverable", fight=False),
    )


def test_concentration_needs_no_second_attack():
    host = play("power Ash It effect=Affliction rank=5 modifiers=Concentration", table())
    play(
        "Ash use It at Brute\nAsh clash [+00] [000]\nAsh clash [000] [+++]\n" + ROUND + ONE + only("dazed"),
        host,
    )


def test_shaking_off_fatigue_leaves_a_characters_own_step():
    host = table(words="conditions=fatigued,exhausted", fight=False)
    shake = "Brute shake-off exhausted [+++]\nclose\nexpect Brute.fatigue = fatigued"
    play("set Brute.fatigue fatigued\n" + ONE + TWO + "expect Brute.fatigue = exhausted\n" + shake, host)
