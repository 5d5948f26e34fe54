"""PT-1 to PT-3: the turn and its prices, with extra effort."""

import re
from pathlib import Path

from helpers.phase_table import fight, table
from playing import play


def test_a_name_alone_is_enough():
    host = table()
    script = """
        hero Cor
        expect Cor.spd = 2
        expect Cor.dex = 10
        expect Cor.rec = 4
        expect Cor.end = 20
        expect Cor.stun = 20
        expect Cor.constant-end = 0
        expect Cor.phases = 0
        expect Cor.debt = 0
        expect Cor.defense = none
        expect chooser = none
    """
    play(script, host)


def test_pt1_speed_has_no_limit_of_twelve():
    host = fight(ash="spd=30")
    script = """
        expect Ash.phases = 30
    """
    play(script, host)


def test_pt1_a_campaign_can_set_a_limit():
    host = fight(ruling="speed-limit 6")
    script = """
        refuse PT-1 hero Blur spd=7
        refuse PT-1 npc Blur spd=7
        refuse PT-1 set Ash.spd 7
        set Ash.spd 6
        expect Ash.phases = 6
        ruling speed-limit none
        set Ash.spd 13
        expect Ash.phases = 13
    """
    play(script, host)


def test_pt1_a_new_limit_caps_the_phases_of_those_above_it():
    host = table(ash="spd=9")
    script = """
        ruling speed-limit 5
        fight Ash Guard
        expect Ash.phases = 5
    """
    play(script, host)


def test_pt2_a_turn_starts_with_a_recovery_up_to_the_full_values():
    host = table(ash="rec=7 end=30 stun=25")
    script = """
        set Ash.end 5
        set Ash.stun 22
        set Bex.end 5
        fight Ash Bex
        expect Ash.end = 12
        expect Ash.stun = 25
        expect Bex.end = 5
        next
        expect Ash.end = 12
        expect Bex.end = 9
        next
        expect Ash.end = 19
    """
    play(script, host)


def test_pt2_held_phases_lapse_as_the_next_turn_starts():
    host = fight(order="Ash Guard")
    script = """
        Ash act half
        next
        expect Ash.phases = 3.5
        next
        expect Ash.phases = 4
    """
    play(script, host)


def test_pt2_by_ruling_held_phases_are_kept_less_the_shortfall_from_two():
    host = fight(order="Ash Guard", ruling="held-phases keep")
    script = """
        Ash act half
        next
        expect Ash.phases = 3.5
        next
        expect Ash.phases = 6
    """
    play(script, host)


def test_pt2_what_is_spent_out_of_turn_counts_against_the_shortfall():
    host = fight(order="Ash Guard", ash="spd=6", ruling="held-phases keep")
    script = """
        Ash act full
        next
        Ash act full
        Ash act full
        next
        expect Ash.phases = 9
    """
    play(script, host)


def test_pt2_at_most_speed_phases_are_kept_after_the_shortfall_is_taken_off():
    host = fight(order="Ash Guard", ash="spd=5", ruling="held-phases keep")
    script = """
        next
        next
        expect Ash.phases = 8
        next
        next
        expect Ash.phases = 10
        next
        next
        expect Ash.phases = 10
    """
    play(script, host)


def test_pt2_at_speed_one_the_shortfall_is_from_one():
    host = fight(order="Ash Guard", ash="spd=1", ruling="held-phases keep")
    script = """
        next
        next
        expect Ash.phases = 1
    """
    play(script, host)


def test_pt2_before_the_first_turn_one_holds_nothing_but_may_abort():
    host = fight()
    script = """
        expect Bex.phases = 0
        refuse PT-3 Bex act half
        Bex abort dodge
        expect Bex.debt = 1
        next
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt2_nothing_is_carried_into_the_next_fight():
    host = fight(ruling="held-phases keep")
    script = """
        Ash defend dodge
        Bex abort dodge
        end-fight
        expect Ash.defense = none
        fight Guard Ash Bex
        expect Ash.phases = 0
        expect Bex.debt = 0
        next
        expect Ash.phases = 4
        next
        expect Bex.phases = 4
    """
    play(script, host)


def test_pt2_one_who_joins_late_holds_nothing_until_their_turn():
    host = fight(order="Ash")
    script = """
        hero Cor spd=3
        expect Cor.phases = 0
        next
        expect turn = Cor
        expect Cor.phases = 3
    """
    play(script, host)


def test_pt2_removing_someone_repeats_no_recovery():
    host = fight()
    script = """
        set Ash.end 1
        Ash act full
        remove Bex
        expect Ash.end = 1
        expect Ash.phases = 3
        remove Ash
        expect Guard.phases = 4
    """
    play(script, host)


def test_pt3_each_kind_of_action_has_its_price():
    host = fight()
    script = """
        Ash act zero
        expect Ash.phases = 4
        Ash act half
        expect Ash.phases = 3.5
        Ash act full
        expect Ash.phases = 2.5
        Ash act attack
        expect Ash.phases = 2
        expect Ash.end = 20
    """
    play(script, host)


def test_pt3_an_action_costs_end_only_where_given():
    host = fight()
    script = """
        Ash act half end=3
        Ash act zero end=1
        expect Ash.end = 16
    """
    play(script, host)


def test_pt3_nobody_takes_what_they_cannot_pay_for():
    host = fight(ash="spd=1")
    script = """
        Ash act half
        refuse PT-3 Ash act full end=3
        Ash act attack
        refuse PT-3 Ash act half
        refuse PT-3 Ash act attack
        Ash act zero
        expect Ash.end = 20
    """
    play(script, host)


def test_pt3_the_surcharges_are_part_of_the_whole_price():
    host = fight(ash="spd=1")
    script = """
        Ash defend dodge
        refuse PT-3 Ash act full
        refuse PT-4 Ash act full
        next
        Bex act half
        refuse PT-3 Ash act half
        refuse PT-4 Ash act half
        refuse PT-7 Ash act half
    """
    play(script, host)


def test_pt3_an_attack_loses_the_odd_half():
    host = fight()
    script = """
        Ash act attack
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt3_a_surcharge_comes_out_of_the_half_that_would_be_lost():
    host = fight()
    script = """
        next
        Bex act half
        Ash act attack
        expect Ash.phases = 3
        Bex defend dodge
        expect Bex.phases = 3
        Bex act attack
        expect Bex.phases = 2
    """
    play(script, host)


def test_pt3_an_attack_with_both_surcharges_loses_the_odd_half_too():
    host = fight()
    script = """
        Ash defend dodge
        next
        Bex act half
        Ash act attack
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt3_by_ruling_an_attack_does_not_end_its_phase():
    host = fight(ruling="attack-ends-phase no")
    script = """
        Ash act attack
        expect Ash.phases = 3.5
        Ash act attack
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt3_a_forced_action_leaves_nothing_below_zero():
    host = fight(ash="spd=1")
    script = """
        Ash act half
        force Ash act full
        expect Ash.phases = 0
        expect Ash.debt = 0
    """
    play(script, host)


def test_pt3_outside_a_fight_nothing_is_counted():
    host = table()
    script = """
        Ash act full end=2
        Ash act attack
        expect Ash.phases = 0
        expect Ash.end = 18
    """
    play(script, host)


def test_ee9_a_surge_is_one_more_phase_and_its_fatigue_lands_next_turn():
    host = fight(game="phase-turns +extra-effort")
    script = """
        Ash act half
        Ash effort surge
        expect Ash.phases = 4.5
        refuse EE-2 Ash effort surge
        next
        refuse EE-1 Ash effort surge
        next
        expect Ash.fatigue = none
        next
        expect Ash.fatigue = fatigued
        expect Ash.phases = 4
    """
    play(script, host)


def test_ee10_the_last_step_of_fatigue_stops_the_character():
    host = fight(order="Ash", game="phase-turns +extra-effort")
    script = """
        Ash effort surge
        next
        Ash effort surge
        next
        Ash effort surge
        next
        expect Ash.fatigue = unconscious
        refuse T-3 Ash act half
    """
    play(script, host)


def test_ee3_effort_raises_the_target_of_a_check():
    host = table(game="phase-turns +extra-effort")
    script = """
        Ash roll skill +0 vs 11 effort [=13]
        expect Ash.roll.total = 13
        expect Ash.roll.result = success
    """
    play(script, host)


MANUAL = Path(__file__).parents[3] / "docs/games/phase-turns.md"


def test_the_manuals_example_runs():
    [script] = re.findall(r"```play\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert play(script).fact("turn") == "Guard"


def test_every_ruling_and_number_is_in_the_manual():
    text = MANUAL.read_text(encoding="utf-8")
    own = [each.key for each in table().rulings() if each.rule.startswith(("PT-", "HC-"))]
    assert own and [key for key in own if f"`{key}`" not in text] == []
