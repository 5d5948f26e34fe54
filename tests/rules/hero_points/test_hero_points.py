"""Hero points, HP-1 to HP-3, HP-7 to HP-9 and HP-16."""

import pytest
from playing import log, play, seat_of

from derring.errors import NotYours


def table(fight="Ash Bex Brute"):
    return play(f"""
        game supers
        hero Ash defense-bonus=5 dodge-focus=2 feats="Smash, Attack Focus 2"
        hero Bex feats="Luck 2"
        npc Brute
        session
        set Ash.hero-points 9
        {f"fight {fight}" if fight else ""}
    """)


def test_hp_1_a_session_deals_exactly_one_and_one_for_each_rank_of_luck():
    host = table()
    script = """
        session
        expect Ash.hero-points = 1
        expect Bex.hero-points = 3
        expect Brute.hero-points = 0
    """
    play(script, host)


def test_hp_1_an_absent_hero_gets_nothing_until_welcomed():
    host = table()
    script = """
        absent Bex
        session
        expect Bex.hero-points = 0
        present Bex
        welcome Bex
        expect Bex.hero-points = 3
    """
    play(script, host)


def test_hp_1_an_adventure_resets_nothing_by_default():
    host = table()
    script = """
        adventure
        expect Ash.hero-points = 9
    """
    play(script, host)


def test_hp_1_a_ruling_makes_points_last_the_adventure():
    host = table()
    script = """
        ruling points-reset adventure
        session
        expect Ash.hero-points = 9
        expect Bex.hero-points = 3
        adventure
        expect Ash.hero-points = 1
        session
        expect Ash.hero-points = 1
    """
    play(script, host)


def test_hp_2_the_gm_awards_points_with_a_reason():
    host = table()
    script = """
        award all hero-points 2 "heroism"
        expect Bex.hero-points = 5
        refuse HP-2 award Brute hero-points
    """
    play(script, host)
    assert "heroism" in log(host, seat_of(host, "Ash"))[-1]
    with pytest.raises(NotYours):
        host.play("award Ash hero-points", seat_of(host, "Ash"))


@pytest.mark.parametrize(
    "line",
    [
        "improve [1]",
        "feat Dash ranked",
        "dodge",
        "cancel-fatigue",
        "recover fatigue",
        "push-on",
        "escape-death Bex",
        "inspiration",
    ],
)
def test_hp_2_and_hp_3_each_benefit_costs_a_point_once_a_round(line):
    host = table()
    script = """
        inflict Ash exhausted
        inflict Ash disabled
        inflict Bex dying
        set Ash.hero-points 0
    """
    play(script, host)
    if "improve" in line:
        host.play("Ash roll +0 [1]")
    script = f"""
        refuse HP-2 Ash {line}
        award Ash hero-points 2
        Ash {line}
        expect Ash.hero-points = 1
        refuse HP-3 Ash {line}
    """
    play(script, host)


def test_hp_3_different_benefits_go_together_in_anyones_turn():
    host = table("Brute Ash")
    script = """
        Ash dodge
        Ash feat Evasion
        Ash roll save +0 [2]
        Ash improve [2]
        Ash inspiration
        expect Ash.hero-points = 5
    """
    play(script, host)


def test_hp_3_the_limit_runs_to_the_heros_own_next_turn():
    host = table()
    script = """
        Ash roll +0
        Ash improve
        next
        next
        Ash roll save +0
        refuse HP-3 Ash improve
        next
        Ash roll +0
        Ash improve
    """
    play(script, host)


def test_hp_3_the_kinds_of_recover_are_one_benefit():
    host = table()
    script = """
        inflict Ash stunned
        inflict Ash fatigued
        inflict Ash disabled
        inflict Ash injured
        Ash recover stunned
        refuse HP-3 Ash recover fatigue
        refuse HP-3 Ash push-on
        refuse HP-3 Ash recover damage injured
        refuse HP-3 Ash recovery-check injured thorough
    """
    play(script, host)


def test_hp_3_the_stunned_may_spend_and_the_unconscious_may_not():
    host = table()
    script = """
        inflict Ash stunned
        Ash roll save +0
        Ash improve
        inflict Ash unconscious
        refuse T-3 Ash inspiration
    """
    play(script, host)


def test_hp_7_a_feat_lasts_a_round():
    host = table()
    script = """
        Ash feat Evasion
        next
        next
        expect Ash.feat.Evasion = 1
        next
        expect Ash.feat.Evasion = 0
    """
    play(script, host)


def test_hp_7_a_feat_already_held_must_be_ranked():
    host = table()
    script = """
        refuse HP-7 Ash feat Smash
        Ash feat "Attack Focus" ranked
        expect Ash.feat."Attack Focus" = 3
    """
    play(script, host)


@pytest.mark.parametrize(
    "feat",
    [
        '"Beginner’s Luck"',
        "Inspire",
        "leadership",
        "Luck ranked",
        '"Luck 2"',
        '"Seize Initiative"',
        '"Ultimate Effort"',
        '"Ultimate Effort (Will)"',
        "Charmed type=fortune",
    ],
)
def test_hp_7_no_fortune_feat_is_sold(feat):
    host = table()
    play(f"refuse HP-7 Ash feat {feat}", host)


def test_hp_7_the_prerequisite_must_be_held():
    host = table()
    script = """
        refuse HP-7 Ash feat Cleave requires=Parry
        refuse HP-7 Ash feat Cleave requires="Attack Focus 3"
        Ash feat Cleave requires=smash
        expect Ash.feat.Cleave = 1
    """
    play(script, host)


def test_hp_7_a_power_feat_names_its_power_which_may_be_permanent():
    host = table()
    script = """
        power Ash Hide rank=2 duration=permanent
        refuse HP-7 Ash feat Subtle type=power
        Ash feat Subtle type=power on=Hide
        expect Ash.feat.Subtle = 1
    """
    play(script, host)


def test_hp_7_denial_refunds_the_point_and_the_rounds_use_and_nothing_else():
    host = table()
    script = """
        Ash dodge
        Ash feat Evasion
        deny Ash
        expect Ash.hero-points = 8
        expect Ash.feat.Evasion = 0
        expect Ash.dodge = 8
        refuse T-6 deny Ash
        Ash feat Dash
    """
    play(script, host)


def test_hp_8_the_dodge_bonus_doubles_with_all_that_feats_add_until_the_next_round():
    host = table()
    script = """
        Ash dodge
        expect Ash.dodge = 8
        expect Ash.defense = 21
        Ash feat "Dodge Focus" ranked
        next
        next
        expect Ash.dodge = 10
        expect Ash.defense = 23
        next
        expect Ash.defense = 17
    """
    play(script, host)


@pytest.mark.parametrize("condition", ["flat-footed", "surprised"])
def test_hp_8_a_hero_caught_off_guard_keeps_the_bonus_undoubled_until_their_turn(condition):
    host = table("Brute Ash")
    script = f"""
        refuse HP-8 Ash keep-dodge
        inflict Ash {condition}
        expect Ash.defense = 13
        refuse HP-8 Ash dodge
        Ash keep-dodge
        expect Ash.defense = 17
        refuse HP-3 Ash dodge
        next
        inflict Ash {condition}
        expect Ash.defense = 13
    """
    play(script, host)


@pytest.mark.parametrize("condition", ["stunned", "helpless", "unconscious", "asleep"])
def test_hp_8_the_stunned_and_the_helpless_buy_neither(condition):
    host = table()
    script = f"""
        inflict Ash {condition}
        refuse HP-8 Ash dodge
        inflict Ash surprised
        refuse HP-8 Ash keep-dodge
    """
    play(script, host)


@pytest.mark.parametrize(("announce", "result"), [("", "failure"), ("announce", "success")])
def test_hp_8_a_dodge_counts_against_an_attack_until_it_is_announced(announce, result):
    host = table("Brute Ash")
    script = f"""
        Brute attack Ash [18]
        {announce}
        Ash dodge
        expect Brute.roll.result = {result}
    """
    play(script, host)


def test_hp_9_a_point_counters_with_no_readied_action():
    host = table("Brute Ash")
    script = """
        power Ash Wave rank=8 descriptors=water
        power Brute Flame rank=8 descriptors=fire
        Brute use Flame at Bex
        refuse HP-9 Ash counter with Wave instant
        next
        next
        Brute use Flame at Ash
        Ash counter with Wave instant [11] [10]
        close
        expect Brute.use.result = cancelled
        expect Ash.hero-points = 8
    """
    play(script, host)


def test_hp_16_inspiration_comes_once_a_session_for_each_hero():
    host = table("")
    script = """
        Ash inspiration "Who did it?"
        Bex inspiration
        next
        refuse HP-16 Ash inspiration
        session
        Ash inspiration
    """
    play(script, host)


def test_hp_16_an_edit_needs_the_ruling_and_is_the_same_purchase():
    host = table("")
    script = """
        refuse HP-16 Ash edit "a rope"
        ruling scene-edits yes
        Ash edit "a rope"
    """
    play(script, host)
    assert "cannot change what has happened" in host.view().waiting[0].card.lines[0]
    script = """
        next
        refuse HP-16 Ash inspiration
    """
    play(script, host)


def test_hp_16_denial_refunds_the_point_and_both_uses():
    host = table()
    script = """
        ruling scene-edits yes
        Ash edit "the bomb is a dud"
        deny Ash
        expect Ash.hero-points = 9
        Ash inspiration
        deny Ash
        Ash inspiration
        expect Ash.hero-points = 8
    """
    play(script, host)


def test_the_numbers_are_settings():
    host = table("")
    script = """
        ruling points-start 2
        ruling points-for-luck 3
        ruling points-a-benefit 0
        ruling inspirations 2
        ruling dodge-times 3
        ruling improve-lift 0
        session
        expect Bex.hero-points = 8
        Bex inspiration
        Bex inspiration
        refuse HP-16 Bex inspiration
        Ash dodge
        expect Ash.dodge = 12
        Ash roll +0 [1]
        Ash improve [4]
        expect Ash.roll.total = 4
    """
    play(script, host)
