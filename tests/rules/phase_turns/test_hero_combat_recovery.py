"""HC-4 and HC-6: being stunned or knocked out, END, and recoveries."""

from helpers.phase_table import fight
from playing import play


def test_hc6_by_ruling_a_recovery_is_a_half_phase_at_full_dcv():
    host = fight(ash="dcv=6", ruling="recovery-action half,recovery-dcv full")
    script = """
        set Ash.end 5
        Ash recover
        expect Ash.phases = 3.5
        expect Ash.dcv = 6
    """
    play(script, host)


def test_hc6_the_end_of_a_power_is_a_setting():
    host = fight(ruling="points-an-end 5")
    script = """
        arm Ash Ray 8d6 active=40
        Ash attack Guard with Ray
        expect Ash.end = 12
    """
    play(script, host)


def test_hc4_stun_equal_to_con_does_not_stun():
    host = fight(guard="pd=2 con=10")
    script = """
        Ash attack Guard
        Ash to-hit [=3]
        Ash roll-damage [6 6]
        expect Guard.is.stunned = no
        Ash attack Guard
        Ash to-hit [=3]
        Ash roll-damage [3 3]
        expect Guard.is.stunned = no
    """
    play(script, host)


def test_hc4_more_stun_than_con_stuns_and_halves_dcv():
    host = fight(guard="pd=0 con=10 dcv=7")
    script = """
        Guard abort dodge
        Ash attack Guard
        Ash to-hit [=3]
        Ash roll-damage [6 5]
        expect Guard.is.stunned = yes
        expect Guard.defense = none
        expect Guard.dcv = 4
    """
    play(script, host)


def test_hc4_zero_stun_knocks_out():
    host = fight(guard="pd=0 stun=6")
    script = """
        Ash attack Guard
        Ash to-hit [=3]
        Ash roll-damage [3 3]
        expect Guard.is.unconscious = yes
        refuse T-3 Guard abort dodge
    """
    play(script, host)


def test_hc4_down_to_minus_ten_there_is_a_recovery_each_phase():
    host = fight(bex="rec=3")
    script = """
        set Bex.stun -10
        expect Bex.is.unconscious = yes
        next
        expect Bex.stun = -7
        refuse T-3 Bex act half
        Bex recover
        Bex recover
        expect Bex.is.unconscious = yes
        Bex recover
        expect Bex.stun = 2
        expect Bex.is.unconscious = no
        expect Bex.phases = 1
    """
    play(script, host)


def test_hc4_down_to_minus_twenty_there_is_only_the_free_one():
    host = fight(bex="rec=3")
    script = """
        set Bex.stun -20
        next
        expect Bex.stun = -17
        refuse HC-4 Bex recover
    """
    play(script, host)


def test_hc4_down_to_minus_thirty_there_is_one_a_minute():
    host = fight(order="Ash", ash="rec=3")
    script = """
        set Ash.stun -30
        next
        next
        next
        next
        expect Ash.stun = -30
        next
        expect Ash.stun = -27
        next
        expect Ash.stun = -27
    """
    play(script, host)


def test_hc4_below_that_the_gm_says():
    host = fight(order="Ash", ash="rec=3")
    script = """
        set Ash.stun -31
        next
        next
        next
        next
        next
        next
        expect Ash.stun = -31
        recovery Ash
        expect Ash.stun = -28
    """
    play(script, host)


def test_hc4_the_free_recovery_can_wake():
    host = fight()
    script = """
        set Bex.stun -1
        next
        expect Bex.stun = 3
        expect Bex.is.unconscious = no
        Bex act half
    """
    play(script, host)


def test_hc4_death_comes_at_minus_full_body():
    host = fight(guard="body=3 stun=90 con=30")
    script = """
        arm Ash Claw 1d6 killing
        Ash attack Guard with Claw
        Ash to-hit [=3]
        Ash roll-damage [5] [1]
        expect Guard.is.dead = no
        Ash attack Guard with Claw
        Ash to-hit [=3]
        Ash roll-damage [1] [1]
        expect Guard.body = -3
        expect Guard.is.dead = yes
        next
        next
        expect turn = Ash
    """
    play(script, host)


def test_hc6_a_strike_costs_one_end_for_each_ten_str():
    host = fight(ash="str=40")
    script = """
        Ash attack Guard
        expect Ash.end = 16
    """
    play(script, host)


def test_hc6_a_power_costs_one_end_for_each_ten_active_points():
    host = fight()
    script = """
        arm Ash Ray 8d6 energy active=60
        Ash attack Guard with Ray
        expect Ash.end = 14
    """
    play(script, host)


def test_hc6_end_that_one_lacks_does_a_die_of_stun_for_each_two_rounded_up():
    host = fight()
    script = """
        set Ash.end 2
        Ash act half end=5 [4 5]
        expect Ash.end = 0
        expect Ash.stun = 11
    """
    play(script, host)


def test_hc6_constant_powers_can_cost_stun_too():
    host = fight(ash="constant-end=2")
    script = """
        set Ash.end 0
        Ash act half [6]
        expect Ash.stun = 14
    """
    play(script, host)


def test_hc6_a_chosen_recovery_is_a_full_phase_at_half_dcv():
    host = fight(ash="dcv=6")
    script = """
        set Ash.end 5
        set Ash.stun 18
        Ash recover
        expect Ash.end = 9
        expect Ash.stun = 20
        expect Ash.phases = 3
        expect Ash.dcv = 3
    """
    play(script, host)
