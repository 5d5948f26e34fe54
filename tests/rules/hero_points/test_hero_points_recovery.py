"""Hero points against fatigue, damage and death, HP-10 to HP-15."""

import pytest
from playing import offer, offers, play, refusal, seat_of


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


def test_hp_10_one_step_is_taken_back_for_good():
    host = table()
    script = """
        Ash effort surge
        refuse HP-10 Ash cancel-fatigue
        next
        next
        next
    """
    play(script, host)
    assert offer(host, "Cancel Fatigue", seat_of(host, "Ash")).place == "main"
    script = """
        Ash cancel-fatigue
        next
        next
        next
        expect Ash.fatigue = none
    """
    play(script, host)


def test_hp_10_fatigue_from_any_source_will_do():
    host = table()
    script = """
        inflict Ash exhausted
        Ash cancel-fatigue
        expect Ash.fatigue = fatigued
    """
    play(script, host)


def test_hp_10_a_point_awarded_meanwhile_wakes_a_hero_whom_it_knocked_out():
    host = table()
    script = """
        inflict Ash exhausted
        Ash effort surge
        set Ash.hero-points 0
        end-fight
        expect Ash.is.unconscious = yes
        refuse HP-2 Ash cancel-fatigue
        award Ash hero-points
        Ash cancel-fatigue
        expect Ash.is.unconscious = no
        expect Ash.fatigue = exhausted
    """
    play(script, host)


@pytest.mark.parametrize("line", ["Ash act move", "Ash roll +0", "Ash dodge", "next"])
def test_hp_10_the_offer_lapses_at_another_move_or_at_next(line):
    host = table()
    script = f"""
        inflict Ash fatigued
        {line}
        refuse HP-10 Ash cancel-fatigue
    """
    play(script, host)
    assert not offers(host, "Cancel Fatigue", seat_of(host, "Ash"))


def test_hp_10_the_offer_outlasts_others_moves_and_refused_ones():
    host = table()
    script = """
        inflict Ash fatigued
        Bex dodge
        refuse HP-7 Ash feat Luck
        Ash cancel-fatigue
        expect Ash.fatigue = none
    """
    play(script, host)


def test_hp_10_the_dead_cancel_nothing():
    host = table()
    script = """
        inflict Ash exhausted
        Ash effort surge
        end-fight
        inflict Ash dead
        refuse T-3 Ash cancel-fatigue
    """
    play(script, host)


@pytest.mark.parametrize(
    ("condition", "what", "fact"),
    [
        ("stunned", "stunned", "is.stunned = no"),
        ("fatigued", "fatigue", "fatigue = none"),
        ("exhausted", "fatigue", "fatigue = fatigued"),
    ],
)
def test_hp_11_a_point_shakes_it_off_at_once(condition, what, fact):
    host = table("Brute Ash")
    script = f"""
        refuse HP-11 Ash recover {what}
        inflict Ash {condition}
        Ash recover {what}
        expect Ash.{fact}
    """
    play(script, host)


def test_hp_11_the_last_step_of_fatigue_cannot_be_shaken_off():
    host = table()
    script = """
        set Ash.fatigue unconscious
        refuse T-3 Ash recover fatigue
    """
    play(script, host)


def test_hp_12_the_extra_check_is_a_full_action_in_the_heros_turn():
    host = table()
    script = """
        inflict Ash bruised count=2
        inflict Bex bruised
        refuse T-1 Bex recover damage bruised
        refuse HP-12 Ash recover damage injured
        Ash recover damage bruised [10]
        refuse T-1 Ash act move
        expect Ash.bruised.count = 2
        close
        expect Ash.bruised.count = 1
    """
    play(script, host)


def test_hp_12_it_has_no_bonus_and_leaves_the_usual_checks_as_they_were():
    host = table("")
    script = """
        inflict Ash bruised
        Ash recovery-check bruised [2]
        Ash recover damage bruised [9]
        expect Ash.roll.total = 9
        Ash recovery-check bruised [2]
        expect Ash.roll.total = 3
    """
    play(script, host)


@pytest.mark.parametrize("condition", ["staggered", "disabled"])
def test_hp_12_one_action_a_turn_makes_it_two_turns_and_it_is_not_strenuous(condition):
    host = table()
    script = f"""
        inflict Ash {condition}
        refuse HP-12 Ash recover finish
        Ash recover damage {condition}
        expect Ash.hero-points = 8
        refuse HP-12 Ash recover finish
        next
        refuse HP-12 Ash recover finish
        next
        next
        Ash recover finish [10]
        refuse T-1 Ash act move
        close
        expect Ash.is.{condition} = no
        expect Ash.is.dying = no
        expect Ash.hero-points = 8
    """
    play(script, host)


def test_hp_12_a_surge_finishes_it_in_one_turn():
    host = table()
    script = """
        inflict Ash staggered
        Ash recover damage staggered
        Ash effort surge
        Ash recover finish [10]
        close
        expect Ash.is.staggered = no
    """
    play(script, host)


def test_hp_13_pushing_on_lasts_a_round():
    host = table()
    script = """
        refuse HP-13 Ash push-on
        inflict Ash disabled
        Ash push-on
        Ash act standard strenuous
        expect Ash.is.dying = no
        expect Ash.is.disabled = yes
        next
        next
        next
        Ash act standard strenuous
        expect Ash.is.dying = yes
    """
    play(script, host)


@pytest.mark.parametrize(
    ("condition", "die", "left"), [("bruised", 10, 0), ("injured", 10, 0), ("bruised", 9, 3)]
)
def test_hp_14_a_thorough_success_removes_every_count_and_adds_nothing(condition, die, left):
    host = table()
    script = f"""
        inflict Ash {condition} count=3
        Ash recovery-check {condition} thorough [{die}]
        expect Ash.roll.total = {die}
        close
        expect Ash.{condition}.count = {left}
        expect Ash.hero-points = 8
        Ash act full
    """
    play(script, host)


def test_hp_14_it_is_only_for_bruised_or_injured():
    host = table()
    script = """
        inflict Ash staggered
        refuse HP-14 Ash recovery-check staggered thorough
    """
    play(script, host)


def test_hp_14_a_player_waits_for_the_gms_call():
    host = table()
    play("inflict Ash bruised", host)
    seat = seat_of(host, "Ash")
    assert "HP-14" in [each.rule for each in refusal(host, "Ash recovery-check bruised", seat).reasons]
    play("call-recovery Ash bruised", host)
    host.play(offer(host, "recovery-check", seat).line + " [2]", seat)
    refusal(host, "Ash recovery-check bruised", seat)


@pytest.mark.parametrize(("line", "left"), [("Ash escape-death", 8), ("Bex escape-death Ash", 9)])
def test_hp_15_a_dying_hero_or_a_helper_buys_stability(line, left):
    host = table()
    script = f"""
        refuse HP-15 {line}
        inflict Ash dying
        {line}
        expect Ash.is.dying = no
        expect Ash.is.unconscious = yes
        expect Ash.is.disabled = yes
        expect Ash.hero-points = {left}
    """
    play(script, host)


def test_hp_15_it_beats_a_failed_save_that_has_not_closed_but_not_one_that_has():
    host = table()
    script = """
        inflict Ash dying
        inflict Bex dying
        refuse T-3 Ash escape-death Bex
        Ash recovery-check dying [2]
        Bex recovery-check dying [2]
        Ash escape-death
        close
        expect Ash.is.dead = no
        refuse HP-15 Bex escape-death
    """
    play(script, host)


def test_hp_15_it_is_no_protection_from_further_damage():
    host = table()
    script = """
        inflict Ash dying
        Ash escape-death
        hit Ash 5
        Ash resist [2]
        close
        expect Ash.is.dying = yes
    """
    play(script, host)


def test_hp_15_a_hidden_npc_who_is_dying_is_not_offered():
    host = table()
    script = """
        npc Lurker hidden
        inflict Lurker dying
    """
    play(script, host)
    assert "Lurker" not in repr(host.view(seat_of(host, "Ash")))


def test_hp_12_the_check_lapses_with_the_second_turn_but_outlasts_a_fight_that_ends_first():
    host = table()
    script = """
        inflict Ash staggered
        Ash recover damage staggered
        next
        next
        next
        next
        next
        next
        refuse HP-12 Ash recover finish
        Ash recover damage staggered
        end-fight
        Ash recover finish [10]
        close
        expect Ash.is.staggered = no
    """
    play(script, host)
