"""HC-1 to HC-3 and HC-5: attacks, damage and defenses, in both editions."""

from helpers.phase_table import fight, table
from playing import play


def test_hc1_an_attack_hits_at_or_under_eleven_plus_ocv_less_dcv():
    host = fight(ash="ocv=7", guard="dcv=5")
    script = """
        Ash attack Guard
        Ash to-hit [=13]
        expect Ash.roll.result = success
        Ash roll-damage [3 3]
        Ash attack Guard
        Ash to-hit [=14]
        expect Ash.roll.result = failure
    """
    play(script, host)


def test_hc1_three_always_hits():
    host = fight(guard="dcv=20")
    script = """
        Ash attack Guard
        Ash to-hit [1 1 1]
        expect Ash.roll.result = success
    """
    play(script, host)


def test_hc1_eighteen_always_misses():
    host = fight(ash="ocv=20")
    script = """
        Ash attack Guard
        Ash to-hit [6 6 6]
        expect Ash.roll.result = failure
        next
        expect Guard.stun = 20
    """
    play(script, host)


def test_hc1_a_check_rolls_under_and_a_bonus_raises_its_target():
    host = table()
    script = """
        Ash roll skill +0 vs 11 [=11]
        expect Ash.roll.result = success
        Ash roll skill +0 vs 11 [=12]
        expect Ash.roll.result = failure
        Ash roll +2 vs 11 [=13]
        expect Ash.roll.result = success
        expect Ash.roll.total = 13
        Ash roll -2 vs 11 [=10]
        expect Ash.roll.result = failure
    """
    play(script, host)


def test_hc2_normal_damage_counts_stun_and_body():
    host = fight(guard="pd=0 body=10 con=20")
    script = """
        arm Ash Punch 5d6
        Ash attack Guard with Punch
        Ash to-hit [=3]
        Ash roll-damage [1 2 5 6 5]
        expect Guard.stun = 1
        expect Guard.body = 5
    """
    play(script, host)


def test_hc2_all_defense_of_the_right_kind_counts_against_both():
    host = fight(guard="pd=1 rpd=2 ed=9 red=9 body=10")
    script = """
        arm Ash Punch 2d6
        Ash attack Guard with Punch
        Ash to-hit [=3]
        Ash roll-damage [6 6]
        expect Guard.hit.stun = 9
        expect Guard.hit.body = 1
    """
    play(script, host)


def test_hc2_defense_heals_nobody():
    host = fight(guard="pd=0 ed=20 body=10")
    script = """
        arm Ash Ray 2d6 energy
        Ash attack Guard with Ray
        Ash to-hit [=3]
        Ash roll-damage [6 6]
        expect Guard.stun = 20
        expect Guard.body = 10
    """
    play(script, host)


def test_hc3_only_resistant_defense_stops_killing_body_and_all_stops_its_stun():
    host = fight(guard="pd=4 rpd=2 stun=40")
    script = """
        arm Ash Claw 2d6+1 killing
        Ash attack Guard with Claw
        Ash to-hit [=3]
        Ash roll-damage [3 4] [3]
        expect Guard.hit.body = 6
        expect Guard.hit.stun = 18
    """
    play(script, host)


def test_hc3_in_the_sixth_edition_plain_defense_counts_against_stun():
    host = fight(guard="pd=4")
    script = """
        arm Ash Claw 1d6 killing
        Ash attack Guard with Claw
        Ash to-hit [=3]
        refuse T-4 Ash roll-damage [5] [7]
        Ash roll-damage [5] [2]
        expect Guard.hit.body = 5
        expect Guard.hit.stun = 6
    """
    play(script, host)


def test_hc3_in_the_fifth_the_multiplier_is_a_die_less_one():
    host = fight(guard="pd=4 rpd=1", ruling="edition 5")
    script = """
        arm Ash Claw 1d6 killing
        Ash attack Guard with Claw
        Ash to-hit [=3]
        Ash roll-damage [4] [6]
        expect Guard.hit.body = 3
        expect Guard.hit.stun = 15
    """
    play(script, host)


def test_hc3_in_the_fifth_it_is_at_least_one_and_plain_defense_alone_stops_nothing():
    host = fight(guard="pd=4", ruling="edition 5")
    script = """
        arm Ash Claw 1d6 killing
        Ash attack Guard with Claw
        Ash to-hit [=3]
        Ash roll-damage [5] [1]
        expect Guard.hit.stun = 5
    """
    play(script, host)


def test_hc3_by_ruling_plain_defense_counts_in_the_fifth_too():
    host = fight(guard="pd=4", ruling="edition 5,killing-needs-resistant no")
    script = """
        arm Ash Claw 1d6 killing
        Ash attack Guard with Claw
        Ash to-hit [=3]
        Ash roll-damage [5] [3]
        expect Guard.hit.stun = 6
    """
    play(script, host)


def test_hc1_in_the_fifth_combat_values_come_from_dex():
    host = table(ash="dex=20", ruling="edition 5")
    script = """
        expect Ash.ocv = 7
        expect Ash.dcv = 7
        ruling edition 6
        expect Ash.ocv = 3
    """
    play(script, host)


def test_hc2_a_half_die_does_half_its_face_in_stun_and_a_body_on_four_or_more():
    host = fight(guard="pd=0")
    script = """
        arm Ash Kick 1½d6
        Ash attack Guard with Kick
        Ash to-hit [=3]
        Ash roll-damage [2] [5]
        expect Guard.hit.stun = 5
        expect Guard.hit.body = 2
    """
    play(script, host)


def test_hc5_each_defense_adds_its_dcv():
    host = fight(ash="dcv=5")
    script = """
        Ash defend dodge
        expect Ash.dcv = 8
        Ash defend martial-dodge
        expect Ash.dcv = 10
        Ash defend block
        expect Ash.dcv = 5
        Ash defend martial-block
        expect Ash.dcv = 7
        Ash defend none
        expect Ash.dcv = 5
    """
    play(script, host)


def test_hc5_an_abort_after_the_declaration_counts_against_the_attack():
    host = fight(ash="ocv=5", bex="dcv=5")
    script = """
        Ash attack Bex
        Bex abort dodge
        Ash to-hit [=9]
        expect Ash.roll.result = failure
    """
    play(script, host)


def test_hc5_each_further_block_is_at_minus_two_and_a_miss_ends_it():
    host = fight(ash="ocv=6", bex="ocv=4")
    script = """
        Ash defend block
        next
        Bex attack Ash
        Ash block [=13]
        expect Ash.roll.result = success
        Bex attack Ash
        Ash block [=11]
        expect Ash.roll.result = success
        Bex attack Ash
        Ash block [=10]
        expect Ash.roll.result = failure
        expect Ash.defense = none
        Bex to-hit [=3]
        Bex roll-damage [3 3]
    """
    play(script, host)


def test_hc5_a_martial_block_has_two_more_ocv():
    host = fight(ash="ocv=4", bex="ocv=4")
    script = """
        Ash defend martial-block
        next
        Bex attack Ash
        Ash block [=13]
        expect Ash.roll.result = success
    """
    play(script, host)


def test_hc5_the_count_of_blocks_starts_again_with_the_turn():
    host = fight(order="Ash Bex")
    script = """
        Ash defend block
        next
        Bex attack Ash
        Ash block [=11]
        next
        Ash defend block
        next
        Bex attack Ash
        Ash block [=11]
        expect Ash.roll.result = success
    """
    play(script, host)


def test_an_interrupter_who_stuns_the_attacker_stops_the_attack():
    host = fight(ash="str=20", bex="pd=0 con=10 stun=40")
    script = """
        next
        Bex attack Ash
        Ash attack Bex
        Ash to-hit [=3]
        Ash roll-damage [4 4 4 4]
        expect Bex.is.stunned = yes
        next
        expect Ash.stun = 20
    """
    play(script, host)


def test_a_mob_attacks_for_one_price():
    host = fight(order="Guard Ash", guard="count=3")
    script = """
        Guard attack Ash
        expect Guard.phases = 3
        Guard to-hit [=18] [=3] [=18]
        Guard roll-damage [4 4]
        expect Ash.hit.stun = 6
    """
    play(script, host)


def test_the_card_of_a_mob_s_last_roll_tells_of_them_all():
    host = play("Guard attack Ash\nGuard to-hit [=18] [=3] [=18]", fight(order="Guard Ash", guard="count=3"))
    assert host.view().last_throw.title == "Guard: the last of 3 attacks on Ash (1 hit)"


def test_a_member_of_a_mob_who_is_dropped_first_makes_no_attack():
    host = play("""
        game phase-turns
        hero Ash spd=4
        npc Guards minion count=3
        fight Ash Guards
        next
        Guards attack Ash
        Ash attack Guards
        Ash to-hit [1 1 1]
        Ash roll-damage [5 5]
        refuse T-4 Guards to-hit [=18] [=17] [=16]
    """)
    assert host.play("Guards to-hit [=18] [=17]").log[0].public == "Guards roll 18, 17 to hit."
