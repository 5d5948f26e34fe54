"""The d20 add-ons on each other's games."""

import pytest
from playing import offers, play, seat_of

MIXES = ["supers +hero-dice", "hero-dice +hero-points +extra-effort"]


def table(mix=MIXES[1]):
    return play(f"game {mix}\nhero Ash will=2\nnpc Brute\nsession\nfight Ash Brute")


@pytest.mark.parametrize("mix", MIXES)
def test_effort_and_a_point_and_a_die_stack_on_one_roll(mix):
    host = table(mix)
    script = """
        Ash roll skill +1 vs 25 effort [3]
        Ash hero-die [4]
        expect Ash.odds.improve = 3/10
        Ash improve [8]
        expect Ash.roll.total = 25
        expect Ash.roll.natural = 18
        expect Ash.hero-dice = 4
        expect Ash.hero-points = 0
        expect Ash.fatigue-owed = 1
    """
    play(script, host)


@pytest.mark.parametrize("mix", MIXES)
def test_after_the_announcement_a_die_is_in_time_and_a_point_is_not(mix):
    host = table(mix)
    script = """
        Ash roll +0 vs 12 [9]
        announce
        refuse HP-5 Ash improve
        Ash hero-die [3]
        expect Ash.roll.result = success
    """
    play(script, host)


@pytest.mark.parametrize("mix", MIXES)
def test_a_die_helps_a_willpower_save(mix):
    host = table(mix)
    script = """
        inflict Ash controlled rank=5
        Ash effort willpower controlled [10]
        Ash hero-die [3]
        close
        expect Ash.is.controlled = no
    """
    play(script, host)


@pytest.mark.parametrize("mix", MIXES)
def test_a_point_cancels_the_fatigue_of_effort(mix):
    host = table(mix)
    script = """
        Ash effort surge
        next
        next
        Ash cancel-fatigue
        expect Ash.fatigue = none
    """
    play(script, host)


def test_a_die_rescues_an_attacks_natural_one():
    host = table(MIXES[0])
    script = """
        Ash attack Brute bonus=+8 [1]
        expect Ash.roll.result = failure
        Ash hero-die [1]
        expect Ash.roll.result = success
    """
    play(script, host)


def test_a_heroic_save_shrugs_off_any_hit():
    host = table(MIXES[0])
    script = """
        hit Ash 30
        Ash resist [2]
        Ash heroic-save
        close
        expect Ash.is.unconscious = no
    """
    play(script, host)


def test_supers_gains_no_critical_failure_with_the_dice():
    host = table(MIXES[0])
    script = """
        Ash roll skill +10 vs 10 [1]
        expect Ash.roll.result = success
    """
    play(script, host)


def test_a_point_rescues_a_critical_failure():
    host = table()
    script = """
        Ash roll +10 vs 10 [1]
        expect Ash.roll.result = failure
        Ash improve [1]
        expect Ash.roll.result = success
    """
    play(script, host)


def test_fatigue_with_no_figures_is_tracked_and_only_its_last_step_stops():
    host = table()
    script = """
        inflict Ash exhausted
        expect Ash.speed = 30
        expect Ash.str = 10
        Ash effort surge
        next
        next
        refuse T-3 Ash act move
    """
    play(script, host)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("dodge", "HP-8"),
        ("keep-dodge", "HP-8"),
        ("push-on", "HP-13"),
        ("recover damage bruised", "HP-12"),
        ("recover finish", "HP-12"),
    ],
)
def test_what_the_game_lacks_is_neither_offered_nor_sold(line, rule):
    host = table()
    play(f"refuse {rule} Ash {line}", host)
    assert not offers(host, line.removesuffix(" bruised"), seat_of(host, "Ash"))


def test_effort_on_a_power_is_offered_only_to_those_who_have_one():
    host = table()
    seat = seat_of(host, "Ash")
    assert not offers(host, "effort power", seat)
    play("power Ash Blast rank=3", host)
    assert offers(host, "effort power", seat)


@pytest.mark.parametrize("mix", MIXES)
def test_willpower_uses_the_effects_own_save_in_either_game(mix):
    host = table(mix)
    script = """
        set Ash.reflex 6
        inflict Ash snared rank=5 save=reflex
        Ash effort willpower snared [9]
        close
        expect Ash.is.snared = no
    """
    play(script, host)


def test_a_sheet_with_the_traits_of_hero_points_can_be_brought_to_any_d20_game():
    play("game hero-dice +hero-points\nhero Ash con=14 defense-bonus=4 dodge-focus=1\nexpect Ash.con = 14")
