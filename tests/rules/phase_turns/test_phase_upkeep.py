"""PT-5 and PT-6: forgoing, and the END of constant powers."""

from helpers.phase_table import fight
from playing import play


def test_pt5_the_turn_keeps_at_least_two():
    host = fight(ash="spd=5")
    script = """
        refuse PT-5 Ash forgo 4
        Ash forgo 2
        Ash forgo 1
        refuse PT-5 Ash forgo 1
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt5_phases_already_spent_count_towards_the_two():
    host = fight(ash="spd=5")
    script = """
        Ash act full
        refuse PT-5 Ash forgo 4
        Ash act full
        Ash forgo 3
        expect Ash.phases = 0
    """
    play(script, host)


def test_pt5_the_half_that_an_attack_loses_counts_as_spent():
    host = fight()
    script = """
        Ash act attack
        Ash act attack
        Ash forgo 2
        expect Ash.phases = 0
    """
    play(script, host)


def test_pt5_nobody_forgoes_more_than_they_hold():
    host = fight(ash="spd=5")
    script = """
        Ash act full
        Ash act full
        Ash act full
        refuse PT-5 Ash forgo 3
    """
    play(script, host)


def test_pt5_at_speed_one_the_turn_keeps_one():
    host = fight(ash="spd=1")
    script = """
        refuse PT-5 Ash forgo 1
    """
    play(script, host)


def test_pt5_halves_can_be_forgone():
    host = fight()
    script = """
        Ash forgo 0.5
        expect Ash.phases = 3.5
    """
    play(script, host)


def test_pt5_forgoing_is_not_acting():
    host = fight()
    script = """
        next
        Bex forgo 1
        Ash act half
        expect Ash.phases = 3.5
        Bex defend dodge
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt5_forgone_phases_are_not_kept():
    host = fight(order="Ash", ash="spd=6", ruling="held-phases keep")
    script = """
        Ash forgo 3
        next
        expect Ash.phases = 7
    """
    play(script, host)


def test_pt6_end_is_paid_as_each_phase_is_begun():
    host = fight(ash="constant-end=3")
    script = """
        expect Ash.end = 20
        Ash act zero
        expect Ash.end = 20
        Ash act half
        expect Ash.end = 17
        Ash act half
        expect Ash.end = 17
        Ash act half
        Ash act full
        expect Ash.end = 11
    """
    play(script, host)


def test_pt6_surcharges_and_held_actions_begin_phases_too():
    host = fight(ash="spd=6 constant-end=2")
    script = """
        Ash defend dodge
        Ash act full
        expect Ash.end = 16
        next
        Bex act half
        Ash act half
        expect Ash.end = 12
    """
    play(script, host)


def test_pt6_the_phase_after_an_attack_is_a_new_one():
    host = fight(ash="constant-end=2")
    script = """
        Ash act attack
        Ash act half
        expect Ash.end = 16
    """
    play(script, host)


def test_pt6_the_minimum_is_made_up_before_the_recovery():
    host = fight(order="Ash", ash="constant-end=3 rec=10")
    script = """
        Ash defend dodge
        next
        expect Ash.end = 20
    """
    play(script, host)


def test_pt6_only_what_is_missing_from_the_minimum_is_made_up():
    host = fight(order="Ash", ash="constant-end=3 rec=0")
    script = """
        Ash act half
        next
        expect Ash.end = 14
        Ash act full
        Ash act half
        next
        expect Ash.end = 8
    """
    play(script, host)


def test_pt6_at_speed_one_the_minimum_is_one_phase():
    host = fight(order="Ash", ash="spd=1 constant-end=3 rec=0")
    script = """
        next
        expect Ash.end = 17
    """
    play(script, host)


def test_pt6_nothing_is_missing_at_the_first_turn():
    host = fight(bex="constant-end=3 rec=0")
    script = """
        next
        expect Bex.end = 20
    """
    play(script, host)


def test_pt6_forgone_phases_cost_nothing():
    host = fight(order="Ash", ash="spd=6 constant-end=3 rec=0")
    script = """
        Ash forgo 4
        expect Ash.end = 20
        next
        expect Ash.end = 14
    """
    play(script, host)
