"""Extra effort and victory points in the powers game."""

import pytest
from playing import play

TABLE = """
    game powers
    hero Ash
    npc Thug
    power Ash Bolt rank=9 range=ranged
    session
"""


def at_table(more):
    return play(more, play(TABLE))


def test_pc_8_effort_has_the_usual_timing_and_ends_in_sleep():
    at_table("""
        fight Thug Ash
        refuse EE-1 Ash effort surge
        next
        Ash effort surge
        refuse PC-8 Ash effort retry
        end-fight
        expect Ash.fatigue = fatigued
        Ash effort retry
        next
        Ash effort retry
        next
        expect Ash.fatigue = asleep
        refuse T-3 Ash act move
    """)


def test_pc_8_effort_adds_one_to_a_skill_or_defense_check_only():
    at_table("""
        refuse PC-8 Ash roll power +2 effort
        refuse PC-8 Ash roll attack +2 effort
        Ash roll skill +2 effort [0 0 0]
        expect Ash.roll.total = 3
        Ash roll save +2 effort [0 0 0]
        expect Ash.roll.total = 3
    """)


@pytest.mark.parametrize(
    ("benefit", "fact", "base"),
    [("power Bolt", "Bolt.rank", 9), ("carry", "strength", 0), ("move", "speed", 0)],
)
def test_pc_8_effort_adds_one_rank_for_a_round(benefit, fact, base):
    at_table(f"""
        ruling effort-fatigue 0
        Ash effort {benefit}
        expect Ash.{fact} = {base + 1}
        next
        expect Ash.{fact} = {base}
    """)


def test_pc_8_power_level_still_caps_the_result():
    at_table("""
        set Ash.power-level 9
        refuse PC-8 Ash effort power Bolt
        refuse PC-8 Ash roll save +9 effort
    """)


def test_pc_8_a_stunt_costs_at_most_ten_more_than_its_power_and_lasts_the_scene():
    at_table("""
        refuse PC-8 Ash effort stunt Bolt "Storm" cost=29
        Ash effort stunt Bolt "Storm" cost=28
        next
        expect Ash.Bolt.stunts = 1
        end-fight
        expect Ash.Bolt.stunts = 0
    """)


def test_pc_8_effort_buys_an_extra_defense_check():
    at_table("""
        set Ash.will 8
        set Ash.fortitude 8
        inflict Ash controlled rank=4
        Ash effort willpower controlled [+ 0 0]
        close
        expect Ash.is.controlled = no
        expect Ash.fatigue = fatigued
    """)


def test_pc_9_each_hero_starts_with_two_points_by_session_or_by_adventure():
    at_table("""
        expect Ash.victory-points = 2
        award Ash victory-points 2
        ruling points-reset adventure
        session
        expect Ash.victory-points = 4
        adventure
        expect Ash.victory-points = 2
    """)


def test_pc_9_a_reroll_keeps_the_better_with_no_limit_but_the_pool():
    at_table("""
        Ash roll power +0 vs 2 [- 0 0]
        expect Ash.odds.improve = 4/27
        Ash improve [- - 0]
        expect Ash.roll.total = -1
        Ash improve [+ + 0]
        expect Ash.roll.total = 2
        refuse PC-9 Ash improve
    """)


def test_pc_9_an_advantage_lasts_until_the_end_of_the_next_turn():
    at_table("""
        fight Ash Thug
        Ash feat "Defensive Roll"
        next
        next
        expect Ash.feat.defensive-roll = 1
        next
        expect Ash.feat.defensive-roll = 0
    """)


@pytest.mark.parametrize("line", ["inspiration", 'edit "a rope hangs here"', 'negate "claustrophobia"'])
def test_pc_9_a_point_buys_a_hint_an_edit_or_freedom_from_a_complication(line):
    at_table(f"""
        Ash {line}
        Ash {line}
        expect Ash.victory-points = 0
    """)


@pytest.mark.parametrize(
    ("condition", "word", "fatigue"),
    [
        ("dazed", "dazed", "none"),
        ("stunned", "stunned", "none"),
        ("fatigued", "fatigue", "none"),
        ("exhausted", "fatigue", "fatigued"),
        ("asleep", "fatigue", "exhausted"),
        ("asleep", "asleep", "exhausted"),
    ],
)
def test_pc_9_a_point_buys_recovery(condition, word, fatigue):
    at_table(f"""
        inflict Ash {condition}
        Ash recover {word}
        expect Ash.is.{condition} = no
        expect Ash.fatigue = {fatigue}
        expect Ash.victory-points = 1
    """)
