"""PT-11 to PT-13 and HC-7: being stunned, changes of Speed, the order, and the Speed Chart."""

import pytest
from helpers.phase_table import fight, table
from playing import play


def test_pt11_being_stunned_drops_the_defense_and_its_double_prices():
    host = fight()
    script = """
        Ash defend dodge
        inflict Ash stunned
        expect Ash.defense = none
        Ash unstun
        expect Ash.phases = 3
        Ash act half
        expect Ash.phases = 2.5
    """
    play(script, host)


def test_pt11_being_stunned_drops_an_aborted_defense_and_the_one_under_it():
    host = fight(ash="spd=1")
    script = """
        Ash defend dodge
        Ash act half
        next
        Ash abort block
        inflict Ash stunned
        expect Ash.defense = none
        next
        expect Ash.defense = none
    """
    play(script, host)


def test_pt11_the_stunned_do_nothing_else():
    host = fight()
    script = """
        inflict Ash stunned
        refuse PT-11 Ash act zero
        refuse PT-11 Ash attack Guard
        refuse PT-11 Ash defend dodge
        refuse PT-11 Ash recover
        refuse PT-11 Ash forgo 1
        inflict Bex stunned
        refuse PT-11 Bex abort dodge
    """
    play(script, host)


def test_pt11_recovering_between_turns_costs_one():
    host = fight()
    script = """
        next
        inflict Ash stunned
        Ash unstun
        expect Ash.phases = 3
        expect Ash.is.stunned = no
    """
    play(script, host)


def test_pt11_recovering_as_an_interruption_costs_a_half_more_once():
    host = fight()
    script = """
        next
        Bex act half
        inflict Ash stunned
        Ash unstun
        expect Ash.phases = 2.5
        Ash act half
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt11_recovering_cannot_be_borrowed():
    host = fight()
    script = """
        inflict Bex stunned
        refuse PT-11 Bex unstun
        next
        expect Bex.is.stunned = yes
        expect Bex.phases = 4
        Bex unstun
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt11_the_stunned_still_have_their_free_recovery():
    host = fight()
    script = """
        set Bex.stun 5
        inflict Bex stunned
        next
        expect Bex.stun = 9
    """
    play(script, host)


def test_pt11_only_the_stunned_recover_from_it():
    host = fight()
    script = """
        refuse PT-11 Ash unstun
    """
    play(script, host)


def test_pt12_a_change_of_speed_changes_the_phases_by_the_difference():
    host = fight()
    script = """
        Ash act half
        set Ash.spd 6
        expect Ash.phases = 5.5
        set Ash.spd 3
        expect Ash.phases = 2.5
    """
    play(script, host)


def test_pt12_a_fall_stops_at_none_and_makes_no_debt():
    host = fight()
    script = """
        Ash act full
        Ash act full
        Ash act full
        set Ash.spd 1
        expect Ash.phases = 0
        expect Ash.debt = 0
    """
    play(script, host)


def test_pt12_a_rise_first_makes_up_for_the_loss_that_was_not_taken():
    host = fight()
    script = """
        Ash act full
        Ash act full
        Ash act full
        next
        set Ash.spd 1
        set Ash.spd 2
        expect Ash.phases = 0
        set Ash.spd 4
        expect Ash.phases = 1
    """
    play(script, host)


def test_pt12_that_loss_is_forgotten_when_the_next_turn_starts():
    host = fight(order="Ash", ash="spd=2")
    script = """
        Ash act full
        Ash act full
        set Ash.spd 1
        next
        expect Ash.phases = 1
        set Ash.spd 3
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt12_before_the_first_turn_there_are_still_no_phases():
    host = fight()
    script = """
        set Bex.spd 6
        expect Bex.phases = 0
        next
        expect Bex.phases = 6
    """
    play(script, host)


def test_pt12_a_debt_greater_than_the_new_speed_leaves_no_phases():
    host = fight()
    script = """
        Bex abort dodge
        Bex abort block
        set Bex.spd 1
        next
        expect Bex.phases = 0
        expect Bex.debt = 1
    """
    play(script, host)


def test_pt12_undo_takes_back_the_change_and_its_phases():
    host = fight()
    script = """
        set Ash.spd 6
        undo
        expect Ash.spd = 4
        expect Ash.phases = 4
    """
    play(script, host)


def test_pt13_the_order_can_be_by_dex():
    host = table(bex="dex=20", guard="dex=15")
    script = """
        fight by-dex
        expect turn = Bex
        next
        expect turn = Guard
        next
        expect turn = Ash
        next
        expect round = 2
    """
    play(script, host)


def test_pt13_the_order_can_be_by_seating():
    host = table(bex="dex=20")
    script = """
        fight by-seating
        expect turn = Ash
        next
        expect turn = Bex
    """
    play(script, host)


def test_pt13_the_fight_starts_with_the_last_roll():
    host = table()
    script = """
        fight by-roll
        Ash initiative [=5]
        Bex initiative [=6]
        expect turn = none
        Guard initiative [=7]
        expect turn = Guard
        expect round = 1
        expect Guard.phases = 4
    """
    play(script, host)


def test_pt13_the_target_is_rounded_to_the_nearest():
    host = table(ash="dex=12", bex="dex=13")
    script = """
        fight by-roll
        Ash initiative [=12]
        Bex initiative [=12]
        Guard initiative [=4]
        expect turn = Bex
        next
        expect turn = Guard
        next
        expect turn = Ash
    """
    play(script, host)


def test_pt13_equal_rolls_go_to_the_higher_dex():
    host = table(bex="dex=11", guard="dex=12")
    script = """
        fight by-roll
        Ash initiative [=9]
        Bex initiative [=9]
        Guard initiative [=9]
        expect turn = Guard
        next
        expect turn = Bex
    """
    play(script, host)


def test_pt13_the_absent_are_not_waited_for():
    host = table()
    script = """
        absent Bex
        fight by-roll
        Ash initiative [=9]
        Guard initiative [=10]
        expect turn = Guard
    """
    play(script, host)


def test_pt13_is_cited_for_a_roll_or_an_order_that_is_refused():
    script = """
        refuse PT-13 Ash initiative
        refuse PT-13 fight Ash Ash
        fight by-roll
        Ash initiative [=9]
        refuse PT-13 Ash initiative [=3]
        refuse T-8 Ash initiative [=3]
        game phase-turns
        refuse PT-13 fight by-dex
    """
    play(script, table())


def test_pt13_impossible_faces_are_refused():
    host = table()
    script = """
        fight by-roll
        refuse T-4 Ash initiative [=19]
        refuse T-4 Ash initiative [7 1 1]
    """
    play(script, host)


def test_hc7_a_fight_opens_on_segment_twelve_with_the_higher_dex_first():
    host = fight(ash="spd=2", bex="spd=3 dex=20", guard="spd=1 dex=30", ruling="clock speed-chart")
    script = """
        expect segment = 12
        expect turn = Bex
        next
        expect turn = Ash
        next
        expect segment = 4
        expect turn = Bex
        next
        expect segment = 6
        next
        expect turn = Guard
    """
    play(script, host)


def test_hc7_everyone_recovers_after_segment_twelve_and_only_then():
    host = fight(ash="spd=2 dex=20", bex="spd=2", guard="spd=1", ruling="clock speed-chart")
    script = """
        set Ash.end 1
        set Guard.stun 1
        next
        expect Ash.end = 1
        next
        expect Ash.end = 5
        expect Guard.stun = 5
        next
        next
        next
        expect segment = 12
        expect Ash.end = 5
        expect Guard.stun = 5
    """
    play(script, host)


def test_hc7_an_abort_takes_the_next_phase():
    host = fight(ash="dex=20", ruling="clock speed-chart")
    script = """
        Bex abort dodge
        next
        expect turn = Bex
        expect Bex.phases = 0
        expect Bex.defense = dodge
    """
    play(script, host)


def test_hc7_the_clock_cannot_change_in_a_fight():
    host = fight()
    script = """
        refuse HC-7 ruling clock speed-chart
        refuse HC-7 house-rules clock=speed-chart
        house-rules clock=phase-cycle
    """
    play(script, host)


def test_hc7_a_segment_gives_one_phase():
    host = fight(ash="dex=20", ruling="clock speed-chart")
    script = """
        expect Ash.phases = 1
        Ash act half
        Ash act attack
        refuse PT-3 Ash act half
    """
    play(script, host)


@pytest.mark.parametrize(
    "segments",
    [
        "7",
        "6 12",
        "4 8 12",
        "3 6 9 12",
        "3 5 8 10 12",
        "2 4 6 8 10 12",
        "2 4 6 7 9 11 12",
        "2 3 5 6 8 9 11 12",
        "2 3 4 6 7 8 10 11 12",
        "2 3 4 5 6 8 9 10 11 12",
        "2 3 4 5 6 7 8 9 10 11 12",
        "1 2 3 4 5 6 7 8 9 10 11 12",
    ],
)
def test_hc7_each_speed_acts_in_its_segments(segments):
    speed = len(segments.split())
    host = fight(order="Ash", ash=f"spd={speed}", ruling="clock speed-chart")
    for segment in segments.split() * 2:
        play(f"next\nexpect segment = {segment}", host)
