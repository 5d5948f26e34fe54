"""Damage (ME-6), Area (ME-11) and dying (ME-13)."""

from fractions import Fraction

import pytest
from playing import log, offer, play

from derring.superhero.saves.due import Resist

HARM = ("dazed", "staggered", "incapacitated", "dying", "dead")


def table(more="", feats=""):
    return play(f"""
        game supers-3e
        hero Ash fighting=20 feats="{feats}"
        npc Brute fighting=20 dexterity=20
        power Brute Nova effect=Damage rank=9 modifiers=Area
        {more}
        session
        fight Brute Ash
    """)


def harm(host):
    return host.fact("Ash.bruised.count"), " ".join(
        each for each in HARM if host.fact(f"Ash.is.{each}") == "yes"
    )


@pytest.mark.parametrize(
    ("before", "face", "bruises", "left"),
    [
        ("", 19, 0, ""),
        ("", 18, 1, ""),
        ("", 14, 1, ""),
        ("", 13, 1, "dazed"),
        ("", 9, 1, "dazed"),
        ("", 8, 1, "dazed staggered"),
        ("", 4, 1, "dazed staggered"),
        ("", 3, 0, "incapacitated"),
        ("staggered", 9, 1, "dazed staggered"),
        ("staggered", 8, 1, "dazed staggered incapacitated"),
        ("bruised count=5", 18, 6, "dazed"),
        ("incapacitated", 19, 0, "incapacitated"),
        ("incapacitated", 18, 1, "incapacitated dying"),
    ],
)
def test_each_degree_of_damage(before, face, bruises, left):
    host = play(f"hit Ash 4\nAsh resist [{face}]\nclose", table(before and f"inflict Ash {before}"))
    assert harm(host) == (bruises, left)


def test_any_failure_kills_the_dying():
    host = play("inflict Ash dying\nhit Ash 4\nAsh resist [18]\nclose", table())
    play("expect Ash.is.dead = yes\nexpect Ash.is.dying = no", host)


@pytest.mark.parametrize(("rank", "bruises", "left"), [(10, 0, ""), (11, 1, ""), (16, 1, "dazed")])
def test_a_natural_twenty_resists_one_degree_better(rank, bruises, left):
    assert harm(play(f"hit Ash {rank}\nAsh resist [20]\nclose", table())) == (bruises, left)


@pytest.mark.parametrize(("rank", "faces"), [(0, 6), (5, 1), (10, 1), (11, 0)])
def test_the_odds_of_resisting(rank, faces):
    assert Resist(who="ash").odds(play(f"hit Ash {rank}", table()).state).chance == Fraction(faces, 20)


def test_the_odds_count_a_bruise_that_is_about_to_land():
    host = play("hit Ash 0\nhit Ash 0\nAsh resist [14]", table())
    assert Resist(who="ash").odds(host.state).chance == Fraction(5, 20)


def test_a_daze_lasts_until_the_targets_next_turn_ends():
    host = play("next\nhit Ash 4\nAsh resist [13]\nnext\nnext\nexpect Ash.is.dazed = yes", table())
    play("next\nexpect Ash.is.dazed = no", host)


@pytest.mark.parametrize(
    ("built", "face", "vs"),
    [
        ("rank=5", 20, None),
        ("rank=5 modifiers=Multiattack", 19, None),
        ("rank=6", 10, 21),
        ('rank=4 modifiers="Penetrating 2"', 10, 17),
        ('rank=4 modifiers="Penetrating 2"', 20, 22),
        ("rank=4 modifiers=Penetrating", 10, 19),
        ('rank=6 modifiers="Penetrating 2"', 10, 21),
    ],
)
def test_impervious_and_penetrating(built, face, vs):
    host = table("power Ash Plate effect=Protection rank=9 modifiers=Impervious")
    play(f"power Brute Gun effect=Damage range=ranged {built}", host)
    play(f"Brute strike with Gun at Ash [{face}]\nclose\nexpect Ash.saves-due = {int(bool(vs))}", host)
    if vs:
        play(f"Ash resist [10]\nexpect Ash.roll.vs = {vs}", host)


@pytest.mark.parametrize(
    ("feats", "face", "vs"),
    [
        ("", 18, 24),
        ("", 19, 19),
        ("Evasion", 16, 24),
        ("Evasion", 17, 19),
        ("Evasion 2", 13, 24),
        ("Evasion 2", 14, 19),
    ],
)
def test_a_dodge_halves_an_area(feats, face, vs):
    host = play(
        f"Brute use Nova at Ash\nresolve\nAsh resist [{face}]\nexpect Ash.roll.vs = 19", table(feats=feats)
    )
    play(f"close\nAsh resist [10]\nexpect Ash.roll.vs = {vs}", host)


def test_half_an_area_is_at_least_one_rank():
    host = table("power Brute Puff effect=Damage rank=1 modifiers=Area")
    play(
        "Brute use Puff at Ash\nresolve\nAsh resist [19]\nclose\nAsh resist [10]\nexpect Ash.roll.vs = 16",
        host,
    )


def test_a_minion_who_fails_to_dodge_still_resists():
    host = play("Brute use Nova at Thug\nresolve\nThug resist [1]\nclose", table("npc Thug minion"))
    play("expect Thug.is.incapacitated = no\nexpect Thug.saves-due = 1", host)


def test_an_area_on_a_mob_counts_each_natural_twenty():
    host = play("Brute use Nova at Gang\nresolve", table("npc Gang minion count=3"))
    play("Gang resist [19] [1] [1] [19] [20] [19]", host)
    assert "Gang ×3: 2 unharmed and 1 down." in " ".join(log(host))


def test_the_gm_makes_every_npcs_check_in_one_line():
    host = table("npc Thug minion\nnpc Goon minion")
    play("Brute use Nova at Thug Goon Ash\nresolve", host)
    play(f"{offer(host, 'resist-all').line} [1] [1] [1] [1]", host)
    play(
        "expect Thug.is.incapacitated = yes\nexpect Goon.is.incapacitated = yes\nexpect Ash.saves-due = 1",
        host,
    )


@pytest.mark.parametrize(
    ("faces", "left"),
    [
        ((19,), "incapacitated dying"),
        ((20,), "incapacitated"),
        ((4,), "dead"),
        ((14, 15, 14), "incapacitated dying"),
        ((14, 14, 14), "dead"),
        ((9, 10), "dead"),
    ],
)
def test_degrees_of_failure_against_dying_add_up(faces, left):
    host = table()
    play("inflict Ash dying", host)
    play("\nnext\nnext\n".join(f"Ash shake-off dying [{each}]\nclose" for each in faces), host)
    assert harm(host) == (0, left)


def test_the_check_against_dying_is_due_at_once_and_as_each_own_turn_ends():
    host = play("inflict Ash dying", table())
    (seat,) = host.seats()
    host.play("Ash shake-off dying [15]", seat)
    play("close\nnext", host)
    assert not [each for each in host.view(seat).offers if each.verb == "shake-off"]
    assert offer(play("next", host), "shake-off", seat)


def test_diehard_has_no_check_and_is_stable_after_a_turn():
    host = play("inflict Ash dying\nnext\nexpect Ash.is.dying = yes\nnext", table(feats="Diehard"))
    assert harm(host) == (0, "incapacitated")


def test_cover_helps_to_dodge_an_area():
    host = play("Brute use Nova at Ash cover=total\nresolve\nAsh resist [14]", table())
    play("expect Ash.roll.total = 19\nclose\nAsh resist [10]\nexpect Ash.roll.vs = 19", host)


def test_an_improved_ten_is_no_natural_twenty():
    assert harm(play("hit Ash 6\nAsh resist [1]\nAsh improve [10]\nclose", table())) == (1, "")


def test_impervious_toughness_alone():
    host = table('power Ash Hide effect="Impervious Toughness" rank=8')
    play("hit Ash 4\nexpect Ash.saves-due = 0\nhit Ash 5\nexpect Ash.saves-due = 1", host)


def test_defense_alone_says_what_resists_an_effect():
    play(
        """
        expect Brute.Psi.cost = 15
        modify Ash will +7
        Brute use Psi at Ash
        resolve
        Ash resist [10]
        expect Ash.roll.total = 17
        expect Ash.roll.vs = 20
        """,
        table("power Brute Psi effect=Damage rank=5 range=perception defense=will"),
    )
