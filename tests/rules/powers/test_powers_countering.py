from fractions import Fraction

import pytest
from playing import log, offer, offers, play, seat_of

from derring.core.engine import branches
from derring.core.state import GM
from derring.play.fights.turns import close_all
from derring.play.powers.uses import Use
from derring.script.lines import read_line

DUEL = """
    game powers
    hero Tide
    hero Lux
    npc Cinder
    power Tide Wave rank=8 range=ranged descriptors=water
    power Lux Rain rank=8 range=ranged descriptors=water
    power Cinder Blast rank=10 range=ranged descriptors=fire
    session
"""
GLOOM = """
    game powers
    hero Lux
    npc Shade
    power Lux Glow effect=Environment rank=3 descriptors=light
    power Shade Gloom effect=Environment rank=8 descriptors=darkness
    session
    Shade use Gloom
    resolve
"""


def duel(more):
    return play(more, play(DUEL))


def gloom(more):
    return play(more, play(GLOOM))


def test_cn_1_nullify_counters_its_own_descriptors_but_nothing_innate():
    duel("""
        power Tide Quench effect=Nullify rank=8 descriptors=fire
        power Cinder Breath rank=5 modifiers=Innate descriptors=fire
        Cinder use Breath at Tide
        refuse CN-1 Tide counter with Quench instant
        cancel Cinder
        Cinder use Blast at Tide
        Tide counter with Quench instant [+ + 0] [0 0 0]
        close
        expect Cinder.use.result = cancelled
    """)


def test_cn_1_the_gm_opposes_two_descriptors_in_one_tap():
    host = duel("""
        power Tide Gust rank=8 descriptors=air
        Tide ready Gust
        Cinder use Blast at Tide
        refuse CN-1 Tide counter with Gust
    """)
    host.play(offer(host, "air and fire oppose").line)
    assert not offer(host, "Counter with Gust", seat_of(host, "Tide")).reasons


def test_cn_2_a_full_action_effect_takes_a_full_action_to_ready():
    duel("""
        power Tide Flood rank=8 action=full descriptors=water
        fight Tide Cinder
        Tide ready Flood
        refuse T-1 Tide act move
    """)


def test_cn_4_a_slow_effect_counters_nothing_in_a_fight_but_an_ongoing_effect_outside_one():
    gloom("""
        power Lux Rite effect=Environment rank=8 action=slow descriptors=light
        fight Lux Shade
        refuse CN-4 Lux counter Shade.Gloom with Rite
        end-fight
        refuse CN-4 Lux ready Rite
        Lux counter Shade.Gloom with Rite [0 0 0]
        close
        expect Shade.Gloom.active = no
    """)


@pytest.mark.parametrize(
    ("faces", "result", "rank"),
    [
        ("[+ + 0] [0 0 0]", "cancelled", 0),
        ("[+ 0 0] [0 0 0]", "declared", 1),
        ("[- - -] [+ + +]", "declared", 8),
    ],
)
def test_cn_5_the_difference_is_the_new_rank_and_a_tie_cancels(faces, result, rank):
    duel(f"""
        Cinder use Blast at Tide
        Tide counter with Wave instant {faces}
        expect Cinder.use.rank = 10
        close
        expect Cinder.use.result = {result}
        expect Cinder.use.rank = {rank}
    """)


def test_cn_5_a_second_counter_meets_the_rank_that_the_first_left():
    duel("""
        Cinder use Blast at Tide
        Tide counter with Wave instant [- 0 0] [+ 0 0]
        Lux counter with Rain instant [- - -] [+ 0 0]
        expect Cinder.roll.total = 5
        close
        expect Cinder.use.result = cancelled
    """)


def test_cn_5_a_lasting_power_comes_on_at_the_rank_that_is_left():
    duel("""
        power Cinder Blaze effect=Environment rank=10 descriptors=fire
        Cinder use Blaze
        Tide counter with Wave instant [0 0 0] [+ 0 0]
        resolve
        expect Cinder.Blaze.active = yes
        expect Cinder.Blaze.rank = 3
    """)


@pytest.mark.parametrize("setup", ["", "ruling power-criticals yes", "inflict Tide impaired"])
def test_cn_5_the_odds_on_the_button_are_those_of_the_engine(setup):
    host = duel(f"{setup}\nCinder use Blast at Tide")
    chance = expected = Fraction()
    for weight, d in branches(host.state, read_line(host.state, "Tide counter with Wave instant", GM).move):
        close_all(d)
        chance += weight * (d.of(Use, "cinder").result == "cancelled")
        expected += weight * d.of(Use, "cinder").rank
    odds = offer(host, "Tide: Instant counter with Wave").odds
    assert host.fact("Tide.odds.counter.Wave") == Fraction(odds.exact) == chance
    assert f"rank {float(expected):.1f}" in odds.note


def test_a_player_gets_the_odds_and_the_rank_to_expect_for_each_rank_that_an_npc_might_have():
    host = duel("Cinder use Blast at Tide")
    odds = offer(host, "Instant counter with Wave", seat_of(host, "Tide")).odds
    assert (10, "23%") in odds.ladder
    assert "0.8 of 8" in odds.note
    assert not odds.exact


def test_cn_6_reductions_add_up_and_a_poor_result_changes_nothing():
    gloom("""
        Lux counter Shade.Gloom with Glow [0 0 0]
        close
        expect Shade.Gloom.rank = 5
        expect Lux.Glow.active = no
        set Lux.Glow.rank 1
        Lux counter Shade.Gloom with Glow [- - -]
        close
        expect Shade.Gloom.rank = 5
    """)


def test_cn_6_it_takes_the_usual_action_and_cn_3_allows_one_attempt_a_round():
    gloom("""
        fight Lux Shade
        Lux counter Shade.Gloom with Glow [0 0 0]
        refuse T-1 Lux act standard
        Lux effort surge
        refuse CN-3 Lux counter Shade.Gloom with Glow
    """)


def test_cn_6_only_what_is_going_on_can_be_countered():
    gloom("""
        Shade stop Gloom
        refuse CN-6 Lux counter Shade.Gloom with Glow
    """)


def test_cn_6_players_are_not_told_the_rank_of_an_npcs_effect():
    host = gloom("Lux counter Shade.Gloom with Glow [0 0 0]\nclose")
    assert log(host, seat_of(host, "Lux"))[-1] == "Lux wears down Shade's Gloom."
    assert log(host)[-1] == "Lux wears down Shade's Gloom: 8 − 3 leaves rank 5."


def test_cn_7_recreating_is_declared_and_an_ended_effect_needs_a_fresh_use():
    gloom("""
        Lux counter Shade.Gloom with Glow [0 0 0]
        close
        Shade recreate Gloom
        expect Shade.Gloom.rank = 5
        resolve
        expect Shade.Gloom.rank = 8
        Shade stop Gloom
        refuse CN-7 Shade recreate Gloom
    """)


def test_cn_7_a_countered_recreation_leaves_the_effect_as_it_was():
    gloom("""
        set Lux.Glow.rank 5
        Lux counter Shade.Gloom with Glow [- - -]
        close
        Shade recreate Gloom
        Lux counter with Glow instant [+ 0 0] [0 0 0]
        resolve
        expect Shade.Gloom.rank = 6
    """)


def test_cn_7_outside_a_fight_a_reduced_permanent_effect_is_back_at_next():
    gloom("""
        power Shade Murk effect=Protection rank=7 descriptors=darkness
        Lux counter Shade.Murk with Glow [0 0 0]
        close
        expect Shade.Murk.rank = 4
        refuse CN-7 Shade recreate Murk
        next
        expect Shade.Murk.rank = 7
    """)


@pytest.mark.parametrize("cause", ["poison", "disease", "fire"])
def test_cn_8_poison_disease_and_fire_can_be_countered(cause):
    duel(f"""
        power Tide Cure effect=Nullify rank=6 descriptors={cause}
        inflict Lux impaired rank=6 cause={cause}
        Tide counter Lux.impaired with Cure [0 0 0]
        close
        expect Lux.is.impaired = no
    """)


def test_cn_8_a_condition_with_no_rank_is_physical():
    duel("""
        inflict Lux immobile descriptors=fire
        refuse CN-8 Tide counter Lux.immobile with Wave
    """)


def test_cn_9_a_point_counters_any_power_unless_the_table_rules_otherwise():
    host = duel("Cinder use Blast at Tide")
    assert offers(host, "Instant counter with Rain", seat_of(host, "Lux"))[0].place == "card"
    play(
        """
        ruling instant-counter aimed-at-me
        refuse CN-9 Lux counter with Rain instant
        set Tide.victory-points 0
        refuse PC-9 Tide counter with Wave instant
        """,
        host,
    )


def test_cn_7_recreating_a_movement_effect_is_as_free_as_switching_it_on():
    duel("""
        power Tide Soar effect=Flight rank=5
        Tide use Soar
        resolve
        fight Tide Cinder
        Tide act full
        Tide recreate Soar
        expect Tide.use.result = declared
    """)


def first_round():
    return play("""
        game powers
        hero Tide
        npc Cinder
        power Tide Wave rank=5 range=ranged descriptors=water
        power Cinder Blast rank=8 range=ranged descriptors=fire
        fight Tide Cinder
    """)


def test_a_counter_that_wears_a_power_down_is_not_called_a_failure():
    host = play("Tide ready Wave\nnext\nCinder use Blast at Tide", first_round())
    play("Tide counter with Wave [0 0 0] [0 0 0]\nresolve", host)
    said = " ".join(log(host))
    assert "short of a full success" in said
    assert "failure" not in said


def test_moves_that_the_turn_has_no_room_for_leave_the_row():
    host = first_round()
    labels = ("Ready Wave", "Other attack or maneuver")
    assert [offer(host, each, who="Tide").place for each in labels] == ["quick", "quick"]
    host.play("Tide ready Wave")
    assert [offer(host, each, who="Tide").place for each in labels] == ["more", "more"]


def test_cn_1_nullify_does_not_counter_every_attack_for_being_one():
    duel("""
        power Tide Dispel effect=Nullify rank=8 descriptors=magic
        power Tide Peace effect=Nullify rank=8 descriptors=attack
        Cinder use Blast at Tide
        refuse CN-1 Tide counter with Dispel instant
        Tide counter with Peace instant
    """)


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ('effect="Mind Reading"', "descriptors=mental"),
        ("effect=Affliction descriptors=sight", "effect=Nullify descriptors=visual"),
        ("effect=Illusion against=hearing", "effect=Nullify descriptors=auditory"),
    ],
)
def test_pw_7_a_senses_type_is_a_descriptor_to_counter(theirs, mine):
    duel(f"""
        power Cinder Trick rank=4 {theirs}
        power Tide Answer rank=4 {mine}
        Cinder use Trick at Tide
        Tide counter with Answer instant
    """)


def test_cn_4_a_point_does_not_let_a_slow_effect_counter_a_use_outside_a_fight():
    duel("""
        end-fight
        power Tide Rite effect=Create rank=9 action=slow descriptors=water
        Cinder use Blast at Tide
        refuse CN-4 Tide counter with Rite instant
    """)


def test_cn_6_a_personal_power_counters_nothing_that_is_on_someone_else():
    duel("""
        end-fight
        power Tide Ward effect=Protection rank=5 descriptors=magic
        power Cinder Runes effect=Protection rank=5 descriptors=magic
        inflict Cinder dazed rank=3 descriptors=magic
        inflict Tide hindered rank=3 descriptors=magic
        refuse PW-11 Tide counter Cinder.Runes with Ward
        refuse CN-6 Tide counter Cinder.dazed with Ward
        Tide counter Tide.hindered with Ward
    """)


def test_cn_7_the_round_number_goes_up_as_a_fight_starts():
    duel("""
        end-fight
        power Tide Dispel effect=Nullify rank=6 descriptors=magic
        power Cinder Runes effect=Protection rank=5 descriptors=magic
        Tide counter Cinder.Runes with Dispel [0 0 0]
        close
        expect Cinder.Runes.active = no
        fight Tide Cinder
        expect Cinder.Runes.active = yes
    """)
