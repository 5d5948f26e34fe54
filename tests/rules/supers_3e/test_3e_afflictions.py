"""Affliction, Weaken and Nullify (ME-7, ME-8, ME-10)."""

import pytest
from playing import log, offer, play, refusal, seat_of

ROUND = "next\nnext\n"
CURSE = "effect=Affliction defense=will conditions=dazed,stunned,paralyzed"


def table(power=CURSE, ash="", more=""):
    """Hex's power is resisted against 15, and Ash adds nothing."""
    return play(
        f"game supers-3e\nhero Ash {ash}\nnpc Hex\npower Hex It rank=5 range=perception {power}\n"
        f"{more}\nsession\nfight Hex Ash"
    )


def hit(face):
    return f"Hex use It at Ash\nresolve\nAsh resist [{face}]\nclose\n"


def is_(*names, no=()):
    said = [(each, "yes") for each in names] + [(each, "no") for each in no]
    return "".join(f"expect Ash.is.{each} = {answer}\n" for each, answer in said)


def shake(called, face):
    return f"Ash shake-off {called} [{face}]\nclose\n"


@pytest.mark.parametrize(
    ("face", "called"), [(15, ""), (14, "dazed"), (10, "dazed"), (9, "stunned"), (4, "paralyzed")]
)
def test_me7_each_degree_has_its_condition(face, called):
    play(hit(face) + is_(*filter(None, [called]), no={"dazed", "paralyzed"} - {called}), table())


def test_me7_a_higher_degree_replaces_a_lower_and_never_the_reverse():
    again = ROUND + shake("dazed", 1)
    play(hit(14) + again + hit(9) + is_("stunned", no=["dazed"]), host := table())
    play(ROUND + shake("stunned", 1) + hit(14) + is_("stunned", no=["dazed"]), host)


def test_me7_cumulative_adds_degrees():
    play(
        hit(14) + ROUND + shake("dazed", 1) + hit(9) + is_("paralyzed"),
        table(f"{CURSE} modifiers=Cumulative"),
    )


def test_me7_the_check_falls_due_as_the_victims_turn_ends():
    host = play(hit(14) + "next", table())
    assert "ME-7" in str(refusal(host, "Ash shake-off dazed [15]", seat_of(host, "Ash")).rules)
    play("next", host)
    assert offer(host, "Shake off dazed", seat_of(host, "Ash"))
    play(shake("dazed", 14) + is_("dazed") + ROUND + shake("dazed", 15) + is_(no=["dazed"]), host)


def test_me7_a_natural_20_is_a_degree_better_at_shaking_off():
    play(hit(19) + ROUND + shake("dazed", 20) + is_(no=["dazed"]), table(ash="will=-8"))


def test_me7_the_third_degree_has_no_check_and_lasts_ten_turns():
    host = play(hit(1), table())
    play("refuse ME-7 Ash shake-off paralyzed [20]\n" + ROUND * 9 + is_("paralyzed"), host)
    play(ROUND + is_(no=["paralyzed", "stunned", "dazed"]), host)


def test_me7_the_third_degree_outlasts_the_fight_but_not_a_minute():
    play(hit(1) + "end-fight\n" + is_("paralyzed") + "time 1 minutes\n" + is_(no=["paralyzed"]), table())


def test_me7_time_makes_the_checks():
    play(hit(14) + "end-fight\ntime 1 hours\n" + is_(no=["dazed"]), table())


def test_me7_progressive_worsens_until_no_check_is_left():
    host = play(hit(14) + ROUND + shake("dazed", 1), table(f"{CURSE} modifiers=Progressive", "will=0"))
    play("next\n" + is_("stunned") + "next\n" + shake("stunned", 1) + "next\n" + is_("paralyzed"), host)
    play("refuse ME-7 Ash shake-off paralyzed [20]", host)


def test_me7_what_progresses_while_time_passes_runs_out_too():
    host = table(f"{CURSE} modifiers=Progressive")
    play(hit(14) + "end-fight\nset Ash.will -20\ntime 1 minutes\n" + is_("paralyzed"), host)
    play("time 1 minutes\n" + is_(no=["paralyzed"]), host)


def test_me7_instant_recovery_ends_with_its_users_round():
    host = table(f'{CURSE} modifiers="Instant Recovery"')
    play(hit(14) + "next\n" + is_("dazed") + "next\n" + is_(no=["dazed"]), host)


def test_me7_concentration_needs_no_second_attack_check():
    host = table(more=f"power Hex Grip rank=5 {CURSE} modifiers=Concentration")
    play("Hex use Grip at Ash\nHex attack Ash with Grip [15]\nclose\nAsh resist [15]\nclose\n" + ROUND, host)
    play("Hex use Grip at Ash\nresolve\nAsh resist [14]\nclose\n" + is_("dazed"), host)


def test_me7_a_snare_has_two_degrees_of_two_conditions_and_one_check_ends_both():
    host = play(hit(14) + is_("hindered", "vulnerable"), table("effect=Snare"))
    play(ROUND + shake("hindered", 1) + hit(1) + is_("defenseless", "immobile", no=["incapacitated"]), host)
    play(ROUND + shake("immobile", 15) + is_(no=["defenseless", "immobile", "hindered"]), host)


@pytest.mark.parametrize(
    ("power", "ash", "more", "total"),
    [
        ("effect=Snare", "strength=3 stamina=9", "", 13),
        ("effect=Snare", 'strength=3 skills="Sleight of Hand 4"', "", 14),
        ("effect=Snare", "strength=3", "power Ash Bolt effect=Damage rank=6", 16),
        ("effect=Snare overcome=will", "strength=3 will=2", "", 12),
        ("effect=Affliction defense=dodge conditions=vulnerable", "fortitude=7", "", 17),
        ("effect=Affliction defense=will conditions=vulnerable", "fortitude=7 will=1", "", 11),
    ],
)
def test_me7_what_overcomes_it(power, ash, more, total):
    rolled = f"Ash shake-off vulnerable [10]\nexpect Ash.roll.total = {total}\nexpect Ash.roll.vs = 15"
    play(hit(10) + ROUND + rolled, table(power, ash, more))


@pytest.mark.parametrize(
    ("words", "names"),
    [("", ["vision-impaired"]), ("against=hearing,sight", ["vision-impaired", "hearing-impaired"])],
)
def test_me7_a_dazzle_dulls_only_its_senses(words, names):
    play(hit(14) + is_(*names, no=["impaired"]), table(f"effect=Dazzle {words}"))


def test_me7_one_who_cannot_see_attacks_as_into_total_concealment():
    play(hit(1) + "next\nAsh attack Hex [10]\nexpect Ash.roll.total = 5", table("effect=Dazzle"))


def test_me7_sleep_passes_through_fatigue_and_leaves_none():
    host = play(
        hit(9) + "expect Ash.fatigue = exhausted\n" + ROUND + shake("exhausted", 1), table("effect=Sleep")
    )
    play(
        hit(1)
        + is_("asleep")
        + "end-fight\ntime 1 minutes\nexpect Ash.fatigue = none\n"
        + is_(no=["asleep"]),
        host,
    )


def test_me8_points_add_up_to_the_rank_and_one_returns_each_turn():
    host = table("effect=Weaken against=parry", "parry=8")
    play(hit(12) + "expect Ash.parry = 5\n" + ROUND + "expect Ash.parry = 6\n", host)
    play(hit(1) + "expect Ash.parry = 3\nend-fight\ntime 1 minutes\nexpect Ash.parry = 8", host)


@pytest.mark.parametrize(("face", "left"), [(14, 4), (13, 3), (12, 3), (1, 2)])
def test_me8_an_ability_drops_for_each_full_two(face, left):
    play(hit(face) + f"expect Ash.agility = {left}", table("effect=Weaken against=agility", "agility=4"))


def test_me8_broad_takes_from_all_only_if_simultaneous():
    broad = 'effect=Weaken against=abilities modifiers="Broad{}"'
    play(hit(1) + "expect Ash.presence = -2\nexpect Ash.agility = -2", table(broad.format(", Simultaneous")))
    host = play(hit(1) + "expect Ash.presence = 0", table(broad.format("")))
    assert "Ash loses 5 points of one trait, which the GM applies." in log(host)


FIRE = """
power Ash Cloak effect=Protection rank=4 descriptors=fire
power Ash Wings effect=Flight rank=2 descriptors=fire duration=continuous
set Ash.Wings.active yes
"""


def nullify(own, theirs, total):
    rolls = f"Hex contest [{own}]\nclose\nAsh resist [{theirs}]\nexpect Ash.roll.total = {total}\nclose\n"
    return "Hex use It at Ash\n" + rolls


def active(cloak, wings):
    return f"expect Ash.Cloak.active = {cloak}\nexpect Ash.Wings.active = {wings}"


@pytest.mark.parametrize(
    ("words", "ash", "rolls", "left"),
    [
        ("", "", (10, 10, 14), ("no", "yes")),
        ("", "", (10, 11, 15), ("no", "yes")),
        ("", "will=5", (10, 10, 15), ("yes", "yes")),
        ("", "will=7", (10, 7, 14), ("no", "yes")),
        ("modifiers=Simultaneous", "", (10, 10, 14), ("no", "no")),
    ],
)
def test_me10_nullify_meets_the_higher_of_will_and_rank(words, ash, rolls, left):
    play(nullify(*rolls) + active(*left), table(f"effect=Nullify descriptors=fire {words}", ash, FIRE))
