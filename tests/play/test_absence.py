"""T-13: putting aside loses nothing."""

import pytest
from playing import log, offer, play

BAG = 'game supers +effort-bag\nhero Ash skills="climb 2"\nhero Bex\nnpc Cliff\nsession\n'
OVEREXERTED = """
cubes Ash yellow 2
Ash challenge Cliff using=climb against=20 [1] [9]
Ash bid effort [yellow]
Ash bid effort "tears a nail" [yellow]
"""
AWAY = [("absent Ash", "present Ash"), ("add-on effort-bag off", "add-on effort-bag on")]


@pytest.mark.parametrize(("away", "back"), AWAY)
def test_an_epiphany_waits(away, back):
    host = play(f"{BAG}cubes Ash blue 1\nAsh pull [blue]\n{away}\nsession\n{back}")
    play("epiphany Ash climb\nexpect Ash.skill.climb = 3\nrefuse EB-11 epiphany Ash climb", host)


@pytest.mark.parametrize(("away", "back"), AWAY)
def test_a_running_challenge_keeps_its_consequence(away, back):
    play(f"{BAG}{OVEREXERTED}{away}\n{back}\nsettle\nexpect Ash.consequence = strain")


def test_removing_the_other_side_settles_the_challenge():
    play(f"{BAG}{OVEREXERTED}remove Cliff\nexpect Ash.consequence = strain")


def test_what_a_removed_hero_was_owed_does_not_come_back_with_the_add_on():
    host = play(f"{BAG}cubes Ash blue 1\nAsh pull [blue]\nadd-on effort-bag off\nremove Ash\nhero Ash")
    assert play("add-on effort-bag on", host).view().waiting == ()


def test_a_benefit_is_out_of_sight_while_its_add_on_is_off_and_can_be_denied_afterwards():
    host = play("game hero-dice +extra-effort\nhero Ash\npower Ash Blast rank=5\nsession")
    play("Ash effort stunt Blast Ricochet\nadd-on extra-effort off", host)
    assert "Ricochet" not in str(host.view().characters[0].tags)
    play("add-on extra-effort on\nexpect Ash.Blast.stunts = 1\ndeny Ash\nexpect Ash.Blast.stunts = 0", host)


def test_a_benefit_runs_out_while_its_add_on_is_off():
    host = play("game hero-dice +extra-effort\nhero Ash\npower Ash Blast rank=5\nsession")
    play("Ash effort power Blast\nadd-on extra-effort off\nexpect Ash.Blast.rank = 5", host)
    play("next\nadd-on extra-effort on\nexpect Ash.Blast.rank = 5", host)


@pytest.mark.parametrize("label", ["Mark absent", "Remove"])
def test_what_must_be_dropped_is_named_beforehand_and_in_the_log(label):
    host = play("game supers\nhero Ash\nsession\nhit Ash 5")
    button = offer(host, label, who="Ash")
    assert button.note == "This breaks off “Ash is hit”."
    host.play(button.line)
    assert log(host)[-1] == "Broken off: Ash is hit."


def test_a_lent_hero_takes_back_what_did_not_fit_too():
    play(
        """
        game hero-dice
        hero Bex
        hero Cor
        session
        award Cor hero-dice 3
        seat Bex with Cor
        seat Bex
        expect Bex.hero-dice = 5
        expect Cor.hero-dice = 8
        expect party.hero-dice = 4
        """
    )


def test_a_lent_hero_takes_back_only_what_is_unspent():
    play(
        """
        game hero-dice
        hero Bex
        hero Cor
        session
        seat Bex with Cor
        set Cor.hero-dice 2
        award Cor hero-dice 4
        seat Bex
        expect Bex.hero-dice = 2
        expect Cor.hero-dice = 4
        """
    )


def test_when_the_host_asks_for_their_own_seat_the_guest_goes_home():
    host = play("game effort-bag\nhero Ash\nhero Bex\nsession\ncubes Ash red 2\nseat Bex with Ash\nseat Ash")
    assert host.seats() == {"ash": ["Ash"], "bex": ["Bex"]}
    play("expect Ash.bag.red = 2\nexpect Bex.bag.red = 0\nexpect Bex.bag.yellow = 1", host)


def test_a_hero_who_is_lent_twice_brings_the_same_home():
    host = play("game effort-bag\nhero Ash\nhero Bex\nhero Cor\nsession\ncubes Bex red 1")
    play("seat Bex with Ash\nseat Bex with Cor\nexpect Ash.bag.red = 0\nexpect Cor.bag.red = 1", host)
    play("seat Bex\nexpect Bex.bag.red = 1\nexpect Cor.bag.yellow = 1", host)


def test_a_hero_who_returns_in_a_later_session_is_dealt_once():
    host = play("game supers +hero-dice\nhero Bex\nhero Cor\nsession\nseat Bex with Cor\nsession")
    for _ in range(2):
        play("seat Bex\nexpect party.hero-dice = 4", host)
        assert [
            host.fact(f"{who}.{pool}") for who in ("Bex", "Cor") for pool in ("hero-dice", "hero-points")
        ] == [5, 1, 5, 1]
        host.play("seat Bex with Cor")


@pytest.mark.parametrize(
    ("between", "dice"),
    [
        ("rest long", 5),
        ("rest short", 5),
        ("award Dee hero-dice 2", 7),
        ("rest long\nset Dee.hero-dice 1", 1),
    ],
)
def test_a_welcome_gives_what_rests_have_not(between, dice):
    host = play(f"game hero-dice\nhero Ash\nsession\nhero Dee\n{between}\nwelcome Dee")
    assert (host.fact("Dee.hero-dice"), host.fact("party.hero-dice")) == (dice, 4)


@pytest.mark.parametrize(
    "lines",
    [
        "seat Bex with Ash\nseat Ash with Cor\nseat Ash",
        "seat Bex with Ash\nseat Ash with Cor\nseat Bex\nseat Ash",
        "seat Bex with Ash\nseat Cor with Ash\nseat Ash",
        "seat Bex with Cor\nseat Ash with Cor\nseat Cor with Ash\nseat Cor",
    ],
)
def test_heroes_who_are_lent_in_a_chain_come_home_to_their_own_phones(lines):
    host = play(f"game effort-bag\nhero Ash\nhero Bex\nhero Cor\nsession\ncubes Bex red 1\n{lines}")
    assert host.seats() == {"ash": ["Ash"], "bex": ["Bex"], "cor": ["Cor"]}
    assert [host.fact(f"{who}.bag.red") for who in ("Ash", "Bex", "Cor")] == [0, 1, 0]


def test_a_guest_whose_host_is_removed_can_go_home():
    host = play(f"{BAG}seat Bex with Ash\nremove Ash")
    host.play(offer(host, "Give a seat of their own").line)
    assert host.seats() == {"bex": ["Bex"]}
