"""What extra effort buys, EE-3 to EE-7, EE-9 and EE-11."""

import pytest
from playing import offer, offers, play, seat_of


def table(fight="Ash Brute"):
    return play(f"""
        game supers
        hero Ash str=14 will=3 fortitude=7
        npc Brute
        power Ash Blast rank=10
        power Ash Flight rank=4 duration=sustained
        power Ash Hide rank=4 duration=permanent
        session
        {f"fight {fight}" if fight else ""}
    """)


@pytest.mark.parametrize("kind", ["", "ability", "skill", "power"])
def test_ee_3_a_check_gains_two(kind):
    host = table()
    script = f"""
        Ash roll {kind} +5 vs 20 effort [13]
        expect Ash.roll.total = 20
        expect Ash.roll.natural = 13
        expect Ash.roll.result = success
    """
    play(script, host)


def test_ee_3_attacks_and_saves_gain_nothing():
    host = table()
    script = """
        refuse EE-3 Ash roll attack +0 effort
        refuse EE-3 Ash roll save +0 effort
        refuse EE-3 Ash attack Brute effort
        hit Ash 3
        refuse EE-3 Ash resist effort
        expect Ash.fatigue-owed = 0
    """
    play(script, host)


def test_ee_3_a_recovery_check_is_an_ability_check_and_a_dying_save_is_not():
    host = table("")
    script = """
        inflict Ash bruised
        Ash recovery-check bruised effort [8]
        close
        expect Ash.bruised.count = 0
        inflict Ash dying
        refuse EE-3 Ash recovery-check dying effort
    """
    play(script, host)


def test_ee_3_effort_is_declared_with_the_roll():
    host = table()
    script = """
        Ash roll +0 vs 10 [8]
        refuse EE-3 Ash effort check
    """
    play(script, host)


def test_ee_3_a_ruling_allows_it_until_the_roll_is_announced():
    host = table()
    script = """
        ruling effort-after-roll yes
        Ash roll attack +0 vs 10 [8]
        refuse EE-3 Ash effort check
        Ash roll +0 vs 10 [8]
        announce
        refuse EE-3 Ash effort check
        close
        refuse T-2 Ash effort check
        Ash roll +0 vs 10 [8]
    """
    play(script, host)
    assert offer(host, "effort check", seat_of(host, "Ash")).odds.exact == "1"
    script = """
        Ash effort check
        expect Ash.roll.result = success
        refuse EE-2 Ash effort check
    """
    play(script, host)


def test_ee_3_impossible_faces_cost_nothing():
    host = table()
    script = """
        refuse T-4 Ash roll +0 effort [21]
        expect Ash.fatigue-owed = 0
    """
    play(script, host)


def test_ee_4_strength_is_five_higher_for_carrying_only_for_a_round():
    host = table()
    script = """
        Ash effort carry
        expect Ash.lift-str = 19
        expect Ash.heavy-load = 350
        expect Ash.str = 14
        expect Ash.damage-bonus = 2
        next
        expect Ash.lift-str = 19
        next
        Ash cancel-fatigue
        expect Ash.lift-str = 14
    """
    play(script, host)


def test_ee_5_speed_doubles_for_a_round():
    host = table()
    script = """
        Ash effort move
        next
        expect Ash.speed = 60
        next
        expect Ash.speed = 30
    """
    play(script, host)


def test_ee_5_an_exhausted_character_doubles_a_halved_speed():
    host = table()
    script = """
        inflict Ash exhausted
        Ash effort move
        expect Ash.speed = 30
    """
    play(script, host)


def test_ee_6_one_power_gains_two_ranks_for_a_round():
    host = table()
    script = """
        Ash effort power Blast
        expect Ash.Blast.rank = 12
        expect Ash.Flight.rank = 4
        Ash use Blast at Brute
        expect Ash.use.rank = 12
        next
        expect Ash.Blast.rank = 12
        next
        expect Ash.Blast.rank = 10
    """
    play(script, host)


def test_ee_6_the_ranks_reach_a_use_that_is_already_declared():
    host = table()
    script = """
        Ash use Blast at Brute
        Ash effort power Blast
        expect Ash.use.rank = 12
    """
    play(script, host)


def test_ee_6_a_power_switched_on_while_pushed_falls_back_to_its_own_rank():
    host = table()
    script = """
        Ash effort power Flight
        Ash use Flight
        resolve
        expect Ash.Flight.rank = 6
        next
        next
        expect Ash.Flight.rank = 4
    """
    play(script, host)


def test_ee_6_and_ee_7_leave_a_permanent_power_alone():
    host = table()
    script = """
        refuse EE-6 Ash effort power Hide
        refuse EE-7 Ash effort stunt Hide "Subtle"
    """
    play(script, host)
    assert not offers(host, "Hide +2", seat_of(host, "Ash"))


@pytest.mark.parametrize("fight", ["Ash Brute", ""])
def test_ee_7_a_stunt_lasts_until_the_encounter_ends(fight):
    host = table(fight)
    script = """
        Ash effort stunt Blast "Ricochet"
        next
        next
        Ash effort stunt Blast "Homing"
        expect Ash.Blast.stunts = 2
        end-fight
        expect Ash.Blast.stunts = 0
    """
    play(script, host)


def test_ee_7_a_stunt_can_be_let_go_and_is_still_paid_for():
    host = table()
    script = """
        refuse EE-7 Ash drop-stunt Blast
        Ash effort stunt Blast "Ricochet"
        Ash drop-stunt Blast
        expect Ash.Blast.stunts = 0
        expect Ash.fatigue-owed = 1
    """
    play(script, host)


def test_ee_7_switching_the_power_off_lets_it_go():
    host = table()
    script = """
        Ash use Flight
        resolve
        Ash effort stunt Flight "Subtle"
        Ash stop Flight
        expect Ash.Flight.stunts = 0
    """
    play(script, host)


def test_ee_7_switching_to_an_alternate_lets_it_go():
    host = table()
    script = """
        power Ash Dazzle rank=10 alternate-of=Blast
        Ash effort stunt Blast "Ricochet"
        Ash use Dazzle
        expect Ash.Blast.stunts = 0
    """
    play(script, host)


def test_ee_7_a_second_alternate_power_replaces_the_first():
    host = table()
    script = """
        Ash effort stunt Blast "Alternate Power: Snare"
        next
        next
        Ash effort stunt Blast "Alternate Power: Dazzle"
        expect Ash.Blast.stunts = 1
    """
    play(script, host)


def test_ee_7_denial_takes_the_effort_back():
    host = table()
    script = """
        Ash effort stunt Blast "Wishes"
        deny Ash
        expect Ash.Blast.stunts = 0
        expect Ash.fatigue-owed = 0
        expect Ash.hero-points = 1
        Ash effort surge
    """
    play(script, host)


def test_ee_7_a_late_denial_takes_back_the_fatigue_that_has_landed():
    host = table()
    script = """
        Ash effort stunt Blast "Wishes"
        next
        next
        deny Ash
        expect Ash.fatigue = none
    """
    play(script, host)


@pytest.mark.parametrize(
    ("actions", "refused"),
    [
        ("standard standard move", "move"),
        ("standard standard", "standard"),
        ("standard full", "move"),
        ("full standard", "move"),
        ("move move standard", "move"),
        ("full", "full"),
    ],
)
def test_ee_9_a_surge_gives_one_more_standard_action_and_no_more(actions, refused):
    host = table()
    play("Ash effort surge", host)
    for each in actions.split():
        host.play(f"Ash act {each}")
    play(f"refuse T-1 Ash act {refused}", host)


def test_ee_9_it_changes_no_order_and_is_not_saved_up():
    host = table()
    script = """
        Ash effort surge
        next
        expect turn = Brute
        Brute act standard
        refuse T-1 Brute act standard
        next
        Ash act standard
        refuse T-1 Ash act standard
    """
    play(script, host)


def test_ee_11_power_level_caps_no_benefit():
    host = table()
    script = """
        set Ash.attack-bonus 10
        Ash effort power Blast
        expect Ash.Blast.rank = 12
        expect Ash.over-power-level = no
    """
    play(script, host)


@pytest.mark.parametrize(
    ("setting", "line", "fact"),
    [
        ("effort-bonus 5", "roll +0 effort [1]", "roll.total = 6"),
        ("effort-carry 10", "effort carry", "lift-str = 24"),
        ("effort-move 3", "effort move", "speed = 90"),
        ("effort-ranks 1", "effort power Blast", "Blast.rank = 11"),
        ("effort-fatigue 2", "effort surge", "fatigue-owed = 2"),
    ],
)
def test_the_numbers_are_settings(setting, line, fact):
    host = table()
    script = f"""
        ruling {setting}
        Ash {line}
        expect Ash.{fact}
    """
    play(script, host)


def test_an_npcs_effort_shows_players_no_figures():
    host = table("Brute Ash")
    script = """
        power Brute Quake rank=37
        Brute effort power Quake
    """
    play(script, host)
    assert "Quake" not in repr(host.view(seat_of(host, "Ash")))


def test_denying_a_stunt_whose_fatigue_was_cancelled_leaves_older_fatigue():
    play("""
        game supers
        hero Ash
        power Ash Blast rank=8
        session
        inflict Ash fatigued
        Ash effort stunt Blast "Ricochet"
        next
        Ash cancel-fatigue
        deny Ash
        expect Ash.fatigue = fatigued
    """)
