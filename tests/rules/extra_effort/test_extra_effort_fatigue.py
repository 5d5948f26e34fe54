"""When effort is made and what it costs, EE-1, EE-2, EE-8 and EE-10."""

import pytest
from playing import log, offer, play, refusal, seat_of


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


def test_ee_1_effort_is_free_at_any_point_of_the_turn():
    host = table()
    script = """
        Ash act full
        Ash effort carry
        next
        next
        Ash effort move
        Ash act full
        expect Ash.speed = 60
    """
    play(script, host)


@pytest.mark.parametrize(
    "line",
    [
        "effort carry",
        "effort move",
        "effort surge",
        "effort power Blast",
        'effort stunt Blast "Homing"',
        "roll skill +0 effort",
        "effort willpower blinded",
    ],
)
def test_ee_1_no_benefit_is_bought_in_anothers_turn(line):
    host = table("Brute Ash")
    script = f"""
        inflict Ash blinded rank=4
        refuse EE-1 Ash {line}
    """
    play(script, host)


def test_ee_1_outside_a_fight_any_time_will_do():
    host = table("")
    script = """
        Ash effort carry
        Brute effort move
        expect Ash.lift-str = 19
        expect Brute.speed = 60
    """
    play(script, host)


def test_ee_1_a_stunned_character_has_no_free_action():
    host = table()
    script = """
        inflict Ash stunned
        refuse T-3 Ash effort surge
        refuse T-3 Ash roll +0 effort
    """
    play(script, host)


def test_ee_2_one_benefit_a_round():
    host = table()
    script = """
        Ash effort carry
        refuse EE-2 Ash effort carry
        refuse EE-2 Ash effort move
        refuse EE-2 Ash roll +0 effort
        next
        refuse EE-2 Ash effort move
        next
        Ash effort move
    """
    play(script, host)


def test_ee_2_outside_a_fight_a_closed_roll_starts_a_new_round():
    host = table("")
    script = """
        Ash effort carry
        refuse EE-2 Ash roll +0 effort
        Ash roll +0 [5]
        Ash roll +0 effort [5]
        expect Ash.roll.total = 7
        expect Ash.fatigue = fatigued
    """
    play(script, host)


def test_ee_2_the_players_offer_says_why_it_is_shut():
    host = table()
    play("Ash effort carry", host)
    assert [why.rule for why in offer(host, "Surge", seat_of(host, "Ash")).reasons] == ["EE-2"]


@pytest.mark.parametrize(("die", "still"), [(15, "no"), (14, "yes")])
def test_ee_8_the_save_is_against_ten_plus_the_rank_and_lands_at_closing(die, still):
    host = table()
    script = f"""
        inflict Ash controlled rank=8
        Ash effort willpower controlled [{die}]
        expect Ash.is.controlled = yes
        close
        expect Ash.is.controlled = {still}
    """
    play(script, host)


@pytest.mark.parametrize("save", ["fortitude", "Fort"])
def test_ee_8_the_save_is_the_one_that_the_effect_allows(save):
    host = table()
    script = f"""
        inflict Ash nauseated rank=8 save={save}
        Ash effort willpower nauseated [11]
        expect Ash.roll.total = 18
    """
    play(script, host)


def test_ee_8_there_must_be_a_lasting_effect():
    host = table()
    script = """
        refuse EE-8 Ash effort willpower controlled
        inflict Ash bruised
        refuse EE-8 Ash effort willpower bruised
    """
    play(script, host)


def test_ee_8_fatigue_waits_for_freedom_and_is_then_one_landing():
    host = table()
    script = """
        inflict Ash controlled rank=8
        Ash effort willpower controlled [1]
        next
        next
        Ash effort willpower controlled [1]
        next
        next
        expect Ash.fatigue = none
        expect Ash.fatigue-owed = 2
        clear Ash controlled
        expect Ash.fatigue = exhausted
        expect Ash.fatigue-owed = 0
        award Ash hero-points
        Ash cancel-fatigue
        expect Ash.fatigue = fatigued
        refuse HP-10 Ash cancel-fatigue
    """
    play(script, host)


def test_ee_8_fatigue_that_is_not_yet_due_keeps_its_time_after_a_success():
    host = table()
    script = """
        inflict Ash controlled rank=8
        Ash effort willpower controlled [20]
        close
        expect Ash.fatigue = none
        next
        next
        expect Ash.fatigue = fatigued
    """
    play(script, host)


def test_ee_8_the_fatigue_of_other_efforts_does_not_wait():
    host = table()
    script = """
        Ash effort surge
        inflict Ash controlled rank=8
        next
        next
        expect Ash.fatigue = fatigued
    """
    play(script, host)


def test_ee_8_a_secret_rank_stays_from_the_player():
    host = table()
    play("inflict Ash controlled rank=37 secret", host)
    seat = seat_of(host, "Ash")
    host.play(offer(host, "Willpower", seat).line + " [9]", seat)
    assert "47" in log(host)[-1]
    assert not any(word in repr(host.view(seat)) for word in ("47 ", "rank 37", "failure"))


def test_ee_10_each_effort_costs_a_step_when_the_next_round_starts():
    host = table()
    for before, after in [("none", "fatigued"), ("fatigued", "exhausted"), ("exhausted", "unconscious")]:
        play(
            f"Ash effort surge\nnext\nexpect Ash.fatigue = {before}\nnext\nexpect Ash.fatigue = {after}", host
        )
    assert "T-3" in [each.rule for each in refusal(host, "Ash effort surge").reasons]


def test_ee_10_the_offer_warns_of_the_last_step_only():
    host = table()
    seat = seat_of(host, "Ash")
    assert offer(host, "Surge", seat).price == ("fatigued next round",)
    play("inflict Ash exhausted", host)
    assert "last step" in offer(host, "Surge", seat).price[0]


def test_ee_10_the_top_of_the_round_can_be_the_edge():
    host = table("Brute Ash")
    script = """
        ruling round-edge top-of-round
        next
        Ash effort move
        next
        expect Ash.fatigue = fatigued
        expect Ash.speed = 30
    """
    play(script, host)


def test_ee_10_the_start_and_the_end_of_a_fight_end_the_round():
    host = table("")
    script = """
        Ash effort carry
        fight Brute Ash
        expect Ash.fatigue = fatigued
        next
        Ash effort carry
        end-fight
        expect Ash.fatigue = exhausted
    """
    play(script, host)


def test_ee_10_undo_takes_the_debt_back():
    host = table()
    script = """
        Ash effort surge
        undo
        expect Ash.fatigue-owed = 0
        next
        next
        expect Ash.fatigue = none
    """
    play(script, host)


def test_ee_8_throwing_off_imposed_fatigue_leaves_that_of_effort():
    play(
        """
        game supers
        hero Ash
        session
        Ash effort carry
        next
        inflict Ash fatigued rank=1
        Ash effort willpower fatigued [19]
        close
        expect Ash.fatigue = exhausted
        """
    )
