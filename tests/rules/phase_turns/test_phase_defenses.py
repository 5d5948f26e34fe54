"""PT-4, PT-9 and PT-10: raising a defense, aborting to one, and changing it."""

from helpers.phase_table import fight
from playing import play, refusal


def test_pt4_a_defense_raised_before_acting_is_free_and_doubles_each_action():
    host = fight(ash="spd=6")
    script = """
        Ash defend block
        expect Ash.phases = 6
        Ash act zero
        Ash act half
        expect Ash.phases = 5
        Ash act full
        expect Ash.phases = 3
        Ash act attack
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt4_a_defense_lasts_until_the_next_own_turn_starts():
    host = fight()
    script = """
        Ash defend dodge
        next
        next
        expect Ash.defense = dodge
        next
        expect Ash.defense = none
        Ash act half
        expect Ash.phases = 3.5
    """
    play(script, host)


def test_pt4_a_late_defense_costs_what_it_would_have_added():
    host = fight(ash="spd=8")
    script = """
        Ash act half
        Ash act full
        Ash act attack
        Ash defend dodge
        expect Ash.phases = 4
    """
    play(script, host)


def test_pt4_a_zero_phase_action_adds_no_back_pay():
    host = fight()
    script = """
        Ash act zero
        Ash defend dodge
        expect Ash.phases = 4
    """
    play(script, host)


def test_pt4_back_pay_goes_back_only_to_the_latest_own_turn():
    host = fight(order="Ash")
    script = """
        Ash act full
        next
        Ash defend dodge
        expect Ash.phases = 4
    """
    play(script, host)


def test_pt4_back_pay_that_cannot_be_paid_is_refused():
    host = fight(ash="spd=3")
    script = """
        Ash act full
        Ash act full
        refuse PT-4 Ash defend dodge
    """
    play(script, host)


def test_pt4_in_anothers_turn_add_a_half_although_nobody_has_acted():
    host = fight()
    script = """
        next
        Ash defend dodge
        expect Ash.phases = 3.5
    """
    play(script, host)


def test_pt4_that_half_is_instead_of_the_interruptions():
    host = fight()
    script = """
        Ash act full
        next
        Bex act half
        Ash defend dodge
        expect Ash.phases = 1.5
    """
    play(script, host)


def test_pt4_held_actions_count_towards_back_pay_without_their_penalty():
    host = fight(ash="spd=6")
    script = """
        next
        Bex act half
        Ash act full
        resume
        next
        Ash defend dodge
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt4_by_ruling_a_late_defense_is_a_flat_half():
    host = fight(ash="spd=6", ruling="late-defense half-phase")
    script = """
        Ash act full
        Ash act full
        Ash defend dodge
        expect Ash.phases = 3.5
        next
        Bex defend dodge
        expect Bex.phases = 4
    """
    play(script, host)


def test_pt4_the_flat_half_replaces_only_the_back_pay():
    host = fight(ruling="late-defense half-phase")
    script = """
        Ash act full
        next
        Ash defend dodge
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt9_a_change_of_an_aborted_defense_lasts_no_longer_than_the_abort():
    host = fight(ash="spd=5")
    script = """
        Ash act full
        Ash act full
        Ash act full
        next
        Ash abort dodge
        Ash defend block
        expect Ash.phases = 0.5
        expect Ash.defense = block
        next
        expect Ash.defense = none
    """
    play(script, host)


def test_pt9_any_held_half_goes_first_and_the_rest_is_debt():
    host = fight(ash="spd=1")
    script = """
        Ash act half
        next
        Ash abort dodge
        expect Ash.phases = 0
        expect Ash.debt = 0.5
        next
        next
        expect Ash.phases = 0.5
        expect Ash.debt = 0
    """
    play(script, host)


def test_pt9_one_who_can_pay_for_the_defense_does_not_abort():
    host = fight()
    script = """
        next
        refuse PT-9 Ash abort dodge
    """
    play(script, host)


def test_pt9_one_who_cannot_pay_the_back_pay_aborts_from_held_phases():
    host = fight(ash="spd=3")
    script = """
        Ash act full
        Ash act full
        next
        refuse PT-4 Ash defend dodge
        Ash abort dodge
        expect Ash.phases = 0
        expect Ash.debt = 0
    """
    play(script, host)


def test_pt9_nobody_aborts_in_their_own_turn():
    host = fight(ash="spd=1")
    script = """
        Ash act full
        refuse PT-9 Ash abort dodge
    """
    play(script, host)


def test_pt9_one_aborts_to_a_defense_and_to_nothing_else():
    host = fight()
    script = """
        refuse PT-9 Bex abort none
        refuse PT-9 Bex abort attack
        refuse PT-9 Bex abort half
        refuse PT-9 Bex abort haymaker
        refuse PT-9 Bex abort move-through
    """
    play(script, host)


def test_pt4_outside_a_fight_the_refusal_names_no_price():
    host = play("game phase-turns\nhero Ash")
    assert str(refusal(host, "Ash defend dodge")) == "There is no fight. (PT-4)"


def test_pt9_debt_cannot_exceed_speed():
    host = fight(bex="spd=2")
    script = """
        Bex abort dodge
        Bex abort block
        expect Bex.debt = 2
        refuse PT-9 Bex abort dodge
        next
        expect Bex.phases = 0
    """
    play(script, host)


def test_pt9_by_ruling_an_abort_costs_a_half():
    host = fight(ruling="abort-cost 0.5")
    script = """
        Bex abort dodge
        expect Bex.debt = 0.5
        next
        expect Bex.phases = 3.5
    """
    play(script, host)


def test_pt9_the_replaced_defense_is_back_when_the_current_turn_ends():
    host = fight(ash="spd=2")
    script = """
        Ash defend dodge
        Ash act full
        next
        refuse PT-10 Ash defend block
        Ash abort block
        expect Ash.defense = block
        expect Ash.debt = 1
        resume
        expect Ash.defense = block
        next
        expect Ash.defense = dodge
    """
    play(script, host)


def test_pt9_an_aborted_defense_doubles_nothing_in_the_next_turn():
    host = fight()
    script = """
        Bex abort dodge
        next
        expect Bex.defense = none
        Bex act half
        expect Bex.phases = 2.5
    """
    play(script, host)


def test_pt10_a_change_costs_a_half_in_ones_own_turn():
    host = fight()
    script = """
        Ash defend dodge
        Ash defend block
        expect Ash.phases = 3.5
        Ash defend none
        expect Ash.phases = 3
        expect Ash.defense = none
    """
    play(script, host)


def test_pt10_a_change_has_no_further_penalty_in_anothers_turn():
    host = fight()
    script = """
        Ash defend dodge
        Ash act half
        next
        Bex act half
        Ash defend block
        expect Ash.phases = 2.5
        Ash defend none
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt10_a_change_is_not_a_free_way_into_an_interruption():
    host = fight()
    script = """
        Ash defend dodge
        next
        Bex act half
        Ash defend block
        Ash act half
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt10_a_change_that_cannot_be_paid_for_is_refused():
    host = fight(ash="spd=2")
    script = """
        Ash defend dodge
        Ash act full
        refuse PT-10 Ash defend block
        refuse PT-10 Ash defend none
    """
    play(script, host)


def test_pt10_dropping_a_defense_leaves_the_double_prices():
    host = fight()
    script = """
        Ash defend dodge
        Ash defend none
        Ash act full
        expect Ash.phases = 1.5
        next
        next
        next
        Ash act full
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt10_a_defense_taken_up_again_after_a_drop_is_a_change():
    host = fight(ash="spd=6")
    script = """
        Ash defend dodge
        Ash act half
        Ash defend none
        Ash defend block
        expect Ash.phases = 4
    """
    play(script, host)
