"""EE-7: denying a stunt takes back its fatigue, or the point that bought that off."""

import pytest
from playing import play


def stunt(script, game="supers"):
    """Ash's stunt has just brought its fatigue."""
    start = f"""
        game {game}
        hero Ash
        npc Brute
        power Ash Blast rank=8
        session
        set Ash.{"hero" if game == "supers" else "victory"}-points 1
        fight Ash Brute
        Ash effort stunt Blast "Ricochet"
        next
        next
        expect Ash.fatigue = fatigued
    """
    return play(script, play(start))


@pytest.mark.parametrize("line", ["cancel-fatigue", "recover fatigue"])
def test_the_point_and_the_rounds_use_of_it_come_back(line):
    stunt(f"""
        Ash {line}
        deny Ash
        expect Ash.hero-points = 1
        expect Ash.fatigue = none
        inflict Ash fatigued
        Ash {line}
    """)


def test_a_victory_point_comes_back_too():
    stunt("Ash recover fatigue\ndeny Ash\nexpect Ash.victory-points = 1", "powers")


def test_a_later_efforts_fatigue_stays():
    stunt("""
        Ash cancel-fatigue
        Ash effort surge
        next
        next
        deny Ash
        expect Ash.hero-points = 1
        expect Ash.fatigue = fatigued
    """)


def test_a_later_efforts_fatigue_is_still_owed():
    stunt("Ash effort surge\ndeny Ash\nexpect Ash.fatigue = none\nexpect Ash.fatigue-owed = 1")


def test_a_point_that_went_on_other_fatigue_stays_spent():
    stunt("""
        inflict Ash exhausted
        Ash cancel-fatigue
        deny Ash
        expect Ash.hero-points = 0
        expect Ash.fatigue = none
    """)


@pytest.mark.parametrize("line", ["cancel-fatigue", "recover fatigue", "feat Evasion", "inspiration"])
def test_no_point_comes_back_for_what_was_forced_without_one(line):
    stunt(f"""
        set Ash.hero-points 0
        force Ash {line}
        deny Ash
        expect Ash.hero-points = 0
    """)


def test_a_paid_purchase_is_refunded_beside_an_unpaid_one():
    stunt("""
        Ash feat Evasion
        force Ash inspiration
        deny Ash
        expect Ash.hero-points = 0
        deny Ash
        expect Ash.hero-points = 1
    """)
