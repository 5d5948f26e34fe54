"""PT-7 and PT-8: held actions, interruptions and claims."""

import pytest
from helpers.phase_table import fight
from playing import log, offer, offers, play


def test_pt7_before_the_current_character_acts_a_held_action_has_no_penalty():
    host = fight()
    script = """
        next
        Ash act half
        Ash act full
        expect Ash.phases = 2.5
    """
    play(script, host)


def test_pt7_an_interruption_costs_a_half_once_however_many_actions_it_holds():
    host = fight()
    script = """
        next
        Bex act half
        Ash act half
        Ash act full
        expect Ash.phases = 2
        expect turn = Bex
    """
    play(script, host)


def test_pt7_a_zero_phase_action_can_be_interrupted_and_can_interrupt():
    host = fight()
    script = """
        next
        Bex act zero
        Ash act zero
        expect Ash.phases = 3.5
    """
    play(script, host)


def test_pt7_a_declared_attack_can_be_interrupted():
    host = fight()
    script = """
        next
        Bex attack Guard
        Ash act half
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt7_resume_ends_an_interruption():
    host = fight()
    script = """
        next
        Bex act half
        Ash act half
        resume
        expect turn = Bex
        expect Bex.phases = 3.5
        Ash act half
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt7_an_interruption_ends_when_the_interrupted_acts_again():
    host = fight()
    script = """
        next
        Bex act half
        Ash act half
        Bex act half
        expect Bex.phases = 3
        Ash act half
        expect Ash.phases = 2
    """
    play(script, host)


def test_pt7_an_interruption_does_not_outlast_the_turn():
    host = fight()
    script = """
        next
        Bex act half
        Ash act half
        next
        Ash act half
        expect Ash.phases = 2.5
        Guard act half
        Ash act half
        expect Ash.phases = 1.5
    """
    play(script, host)


def test_pt7_each_interrupter_pays_and_the_innermost_ends_first():
    host = fight()
    script = """
        next
        next
        Guard act half
        Ash act half
        Bex act half
        expect Bex.phases = 3
        resume
        Ash act half
        expect Ash.phases = 2.5
    """
    play(script, host)


def test_pt7_a_held_action_between_turns_is_not_the_current_characters():
    host = fight()
    script = """
        next
        next
        Ash act half
        Bex act half
        expect Bex.phases = 3.5
    """
    play(script, host)


def test_pt7_an_inserted_action_is_always_an_interruption():
    host = fight()
    script = """
        next
        Bex act half
        wait Ash
        Ash act half
        expect Ash.phases = 3
        resume
        expect Bex.phases = 3.5
        expect turn = Bex
    """
    play(script, host)


def test_pt7_an_action_that_the_insertion_prevents_is_refunded():
    host = fight()
    script = """
        next
        Bex act full end=4
        wait Ash
        Ash act attack
        inflict Bex stunned
        resume
        expect Bex.phases = 4
        expect Bex.end = 20
        Bex unstun
        Bex defend dodge
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt8_one_claimant_needs_no_choice():
    host = fight()
    script = """
        next
        Bex act half
        Ash claim
        expect chooser = none
        Ash act half
        expect Ash.phases = 3
    """
    play(script, host)


def test_pt8_the_highest_dex_chooses_whoever_claimed_first():
    host = fight(ash="dex=20")
    script = """
        next
        next
        Guard act half
        Bex claim
        Ash claim
        expect chooser = Ash
        refuse PT-8 Bex first Bex
        Ash first Ash
        expect chooser = none
        refuse PT-8 Bex act half
        Ash act half
        resume
        Bex act half
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt8_at_equal_dex_the_gm_chooses():
    host = fight()
    script = """
        next
        next
        Ash claim
        Bex claim
        expect chooser = GM
        refuse PT-8 Ash first Ash
        refuse PT-8 Bex first Ash
        first Bex
        refuse PT-8 Ash act half
        Bex act half
        resume
        Ash act half
        expect Ash.phases = 3.5
    """
    play(script, host)


def test_pt8_no_claimant_does_anything_before_the_choice():
    host = fight(ash="dex=20")
    script = """
        next
        next
        Guard act half
        Ash claim
        Bex claim
        refuse PT-8 Ash act zero
        refuse PT-8 Ash attack Guard
        refuse PT-8 Bex defend dodge
        refuse PT-8 Bex abort dodge
        refuse PT-8 Bex recover
    """
    play(script, host)


def test_pt8_a_free_action_waits_for_the_choice_too():
    script = """
        game phase-turns +effort-bag +extra-effort
        hero Ash spd=4
        hero Bex dex=20
        ability Ash Leap heroic free
        power Ash Wink rank=1 action=free
        fight Ash Bex
        Ash claim
        Bex claim
        refuse PT-8 Ash activate Leap
        refuse PT-8 Ash use Wink
        refuse PT-8 Ash effort surge
        Ash forgo 1
        Bex first Ash
        Ash activate Leap
        expect Ash.activation = triggered
    """
    play(script)


def test_pt8_only_a_claimant_can_be_chosen():
    host = fight(ash="dex=20")
    script = """
        next
        next
        Ash claim
        Bex claim
        refuse PT-8 Ash first Guard
    """
    play(script, host)


def test_pt8_the_current_character_can_claim_the_moment_too():
    host = fight(bex="dex=20")
    script = """
        next
        Ash claim
        Bex claim
        expect chooser = Bex
        refuse PT-8 Bex act half
        Bex first Bex
        refuse PT-8 Ash act half
        Bex act half
        resume
        Ash act half
    """
    play(script, host)


def test_pt8_of_three_claimants_the_rest_are_chosen_between_again():
    host = fight(ash="dex=20", bex="dex=15")
    script = """
        npc Sniper
        next
        next
        next
        Sniper act half
        Guard claim
        Bex claim
        Ash claim
        Ash first Ash
        Ash act half
        resume
        expect chooser = Bex
        Bex first Guard
        Guard act half
        resume
        Bex act half
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt8_a_withdrawn_or_removed_claimant_holds_nobody_up():
    host = fight()
    script = """
        next
        next
        Ash claim
        Bex claim
        Ash withdraw
        expect chooser = none
        Ash claim
        remove Ash
        expect chooser = none
        Bex act half
    """
    play(script, host)


def test_pt8_a_defense_uses_up_the_claim_of_the_one_chosen():
    host = fight(ash="dex=20")
    script = """
        next
        next
        Guard act half
        Ash claim
        Bex claim
        Ash first Ash
        Ash defend dodge
        resume
        Bex act half
        expect Bex.phases = 3
    """
    play(script, host)


def test_pt8_an_attacker_who_has_claimed_rolls_only_when_chosen():
    host = fight(bex="dex=20")
    script = """
        next
        Bex attack Ash
        Ash claim
        Bex claim
        refuse PT-8 Bex to-hit
        Bex first Bex
        Bex to-hit [=18]
        Ash act half
    """
    play(script, host)


def test_pt8_a_claimant_who_is_knocked_out_holds_nobody_up():
    host = fight(ash="dex=20")
    script = """
        next
        next
        Ash claim
        Bex claim
        Ash first Ash
        set Ash.stun 0
        Bex act half
        expect Bex.phases = 3.5
    """
    play(script, host)


def test_pt8_one_who_leaves_takes_only_their_own_claim():
    host = fight(ash="dex=20")
    script = """
        Ash claim
        Bex claim
        Guard claim
        remove Bex
        expect chooser = Ash
        refuse PT-8 Ash act half
    """
    play(script, host)


def test_pt8_claims_do_not_outlast_the_turn():
    host = fight()
    script = """
        next
        next
        Ash claim
        Bex claim
        next
        expect chooser = none
        Ash act half
    """
    play(script, host)


def shouted(script, roll="[=10]"):
    """The guard, who needs 11, has hit Ash, who holds 4 phases and shouts too late."""
    start = f"next\nnext\nGuard attack Ash\nGuard to-hit {roll}\nwait Ash"
    return play(script, play(start, fight()))


def test_pt7_a_dodge_put_before_a_hit_can_make_it_a_miss():
    host = shouted("")
    assert "card" in [each.place for each in offers(host, "Dodge", "ash")]
    script = """
        Ash defend dodge
        expect Guard.roll.natural = 10
        expect Guard.roll.result = failure
        resume
        refuse HC-2 Guard roll-damage
    """
    play(script, host)


def test_pt7_a_roll_that_beats_the_late_dodge_still_hits():
    shouted("Ash defend dodge\nGuard roll-damage [6 6]\nexpect Ash.hit.stun = 10", "[=8]")


def test_pt7_an_abort_put_before_a_hit_counts_too():
    shouted("set Ash.phases 0\nAsh abort dodge\nrefuse HC-2 Guard roll-damage")


def test_pt7_a_block_put_before_a_hit_is_rolled():
    shouted("Ash defend block\nrefuse HC-2 Guard roll-damage\nAsh block [=9]\nrefuse HC-2 Guard roll-damage")


def test_pt7_after_a_late_block_fails_the_roll_to_hit_stands():
    shouted("Ash defend block\nAsh block [=17]\nGuard roll-damage [6 6]\nexpect Ash.hit.stun = 10")


def test_pt7_a_late_dodge_is_judged_against_each_of_a_mobs_hits():
    host = play("set Guard.count 3\nnext\nnext\nGuard attack Ash\nGuard to-hit [=7] [=10] [=15]", fight())
    play("wait Ash\nAsh defend dodge", host)
    assert "Guard lands 1 hit on Ash." in log(host)


def test_pt7_without_wait_a_dodge_is_too_late_for_a_hit():
    play(
        "next\nnext\nGuard attack Ash\nGuard to-hit [=10]\nAsh defend dodge\nGuard roll-damage [6 6]", fight()
    )


def test_pt7_wait_is_offered_for_a_target_who_can_only_abort():
    host = play("set Ash.phases 0\nnext\nnext\nGuard attack Ash\nGuard to-hit [=10]", fight())
    assert offer(host, "Wait!").blanks[-1].value == "Ash"


@pytest.mark.parametrize("line", ["GM first Bex", "cancel Bex"])
def test_pt8_the_gm_can_end_the_choice(line):
    script = f"""
        next
        next
        Ash claim
        Bex claim
        expect chooser = GM
        {line}
        expect chooser = none
    """
    play(script, fight())
