"""The advantages that no action has (ME-21)."""

import pytest
from playing import log, play

from derring.core.panels import Figure
from derring.play.characters.lists import read_list
from derring.play.hooks import FEATS, SHEET
from derring.superhero.treatments import feat_treatment


def table(feats="", more="", order="Ash Bex Brute"):
    return play(f"""
        game supers-3e
        hero Ash fighting=6 strength=4 presence=1 skills="Stealth 3" feats="{feats}"
        hero Bex
        npc Brute parry=4
        power Ash Bolt effect=Damage rank=8 range=ranged
        {more}
        session
        {f"fight {order}" if order else ""}
    """)


def test_every_advantage_is_listed_with_a_gist_and_a_treatment():
    s = table().state
    assert len(FEATS.all(s)) == 74
    assert all(each.gist and feat_treatment(s, each.name) for each in FEATS.all(s))


def test_the_gm_is_reminded_of_one_that_is_not_worked_out():
    assert any("Move-by Action" in line for line in log(table("Move-by Action")))


@pytest.mark.parametrize(("feats", "total"), [("Attractive", 13), ("Attractive 2", 16)])
def test_attractive(feats, total):
    play(f"Ash roll persuasion attractive [10]\nexpect Ash.roll.total = {total}", table(feats))


def test_routine_takes_ten_and_in_a_fight_needs_skill_mastery():
    play("Ash roll athletics routine\nexpect Ash.roll.total = 14", table(order=""))
    host = table("Skill Mastery (Stealth)")
    play(
        "refuse ME-21 Ash roll athletics routine\nAsh roll stealth routine\nexpect Ash.roll.total = 13", host
    )


def test_ultimate_effort_takes_a_twenty_that_is_not_natural():
    lines = "Ash roll will vs 21 ultimate\nexpect Ash.roll.total = 20\nexpect Ash.roll.result = failure"
    play(lines, table("Ultimate Effort (Will)"))


def test_beginners_luck():
    play("Ash beginners-luck Technology\nexpect Ash.bonus.technology = 5", table("Beginner's Luck"))


def test_jack_of_all_trades():
    play("refuse SH-1 Bex roll technology\nAsh roll technology [9]", table("Jack-of-all-trades"))


@pytest.mark.parametrize(("ranks", "bonus"), [(2, 2), (7, 5)])
def test_inspire_is_a_standard_action_for_all_allies_once_a_fight(ranks, bonus):
    play(
        f"""
        award Ash hero-points 1
        Ash inspire
        Ash act move
        expect Bex.bonus.will = {bonus}
        expect Ash.bonus.will = 0
        next
        next
        next
        expect Bex.bonus.will = 0
        refuse ME-21 Ash inspire
        """,
        table(f"Inspire {ranks}"),
    )


def test_leadership_ends_only_a_daze_a_stun_or_being_fatigued():
    host = table("Leadership", "inflict Bex dazed\ninflict Bex impaired")
    play("refuse ME-21 Ash lead Bex impaired\nAsh lead Bex dazed\nexpect Bex.is.dazed = no", host)


def test_seize_initiative_goes_first_outright():
    play("Ash seize-initiative\nexpect turn = Ash", table("Seize Initiative", order="Brute Bex Ash"))


def test_extraordinary_effort_costs_two_steps():
    lines = "Ash effort carry\nAsh effort carry\nexpect Ash.strength = 6\nnext\nnext\nnext"
    play(f"{lines}\nexpect Ash.fatigue = exhausted", table("Extraordinary Effort"))


def test_takedown_repeats_the_attack_on_minions_until_it_misses():
    play(
        """
        Ash attack Thug [10]
        close
        Thug resist [2]
        close
        refuse T-1 Ash attack Brute [10]
        refuse T-1 Ash use Bolt at Goon
        Ash attack Goon [2]
        close
        refuse T-1 Ash attack Goon [10]
        """,
        table("Takedown", "npc Thug minion\nnpc Goon minion"),
    )


@pytest.mark.parametrize(
    ("feats", "total"),
    [("Precise Attack (Ranged, Cover)", 8), ("Precise Attack (Close; Cover)", 3), ("Precise Attack 4", 10)],
)
def test_precise_attack(feats, total):
    lines = "Ash use Bolt at Brute cover=total concealment=partial\nAsh attack Brute with Bolt [10]"
    play(f"{lines}\nexpect Ash.roll.total = {total}", table(feats))


def test_a_comma_inside_brackets_ends_no_advantage():
    assert [each.ranks for each in read_list("Precise Attack (Close, Cover), Luck 2").items] == [1, 2]


def test_fearless():
    dread = "power Brute Dread effect=Damage rank=5 range=perception descriptors=fear"
    play("Brute use Dread at Ash\nresolve\nexpect Ash.saves-due = 0", table("Fearless", dread, "Brute Ash"))


def test_prone_fighting():
    host = table("Prone Fighting", "inflict Ash prone", "Ash Brute")
    play("Ash attack Brute [2]\nexpect Ash.roll.total = 8", host)
    play(
        "next\nBrute attack Ash [2]\nexpect Brute.roll.total = 2",
        host,
    )


def test_instant_up():
    play("Ash stand\nAsh act full\nexpect Ash.is.prone = no", table("Instant Up", "inflict Ash prone"))


def test_uncanny_dodge():
    play(
        "inflict Ash surprised\nexpect Ash.parry = 6\ninflict Ash restrained\nexpect Ash.parry = 3",
        table("Uncanny Dodge"),
    )


def test_followers_are_built_on_points_for_each_rank():
    s = table("Minion 2, Sidekick 7").state
    shown = {each.label: each.value for each in SHEET(s, "ash") if isinstance(each, Figure)}
    assert (shown["Minion"], shown["Sidekick"]) == ("30 points", "35 points")
