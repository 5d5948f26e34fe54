"""The prices of a use (PP-19)."""

from fractions import Fraction

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.engine import branches
from derring.core.state import GM
from derring.play.characters.character import named
from derring.play.facts import answer
from derring.rules.powers.uses.declarations import UseEffect


def fight(build, then="", sheet=""):
    cast = f"game powers\nhero Ash {sheet}\nnpc Brute toughness=30\npower Ash It rank=4 {build}"
    return play(f"{cast}\nsession\nfight Ash Brute\n{then}")


def tags(host):
    return [tag.text for each in host.view(GM).characters for tag in each.tags]


def test_a_shot_is_spent_even_if_the_use_is_cancelled_and_comes_back_by_reloading():
    host = fight(
        "modifiers=Ammunition shots=2", "refuse PP-19 Ash reload It\nAsh use It at Brute\ncancel Ash"
    )
    assert "It: 1 of 2 shots" in tags(host)
    play("next\nnext\nAsh use It at Brute\nnext\nnext\nrefuse PP-19 Ash use It at Brute", host)
    assert offer(host, "Reload It").place == "quick"
    play("Ash reload It\nexpect Ash.It.shots = 2\nrefuse T-1 Ash act standard", host)
    assert not offers(host, "Reload It")


def test_undo_gives_a_shot_back_and_the_gm_can_set_them():
    fight("modifiers=Ammunition shots=2", "Ash use It at Brute\nundo\nexpect Ash.It.shots = 2")
    fight("modifiers=Ammunition shots=2", "set Ash.It.shots 0\nrefuse PP-19 Ash use It at Brute")


@pytest.mark.parametrize("flaw", ["Ammunition", "Check Required"])
def test_without_its_key_it_is_a_story_flaw(flaw):
    fight(f'modifiers="{flaw}"', "Ash use It at Brute\nexpect Ash.It.notice = yes")


def test_fades_takes_its_rank_after_the_use_until_nothing_is_left():
    host = fight("range=perception modifiers=Fades", "Ash use It at Brute\nexpect Ash.It.rank = 4")
    play("Ash clash [000] [000]\nexpect Ash.roll.total = 4\nnext\nexpect Ash.It.rank = 3\nnext", host)
    play("Ash use It at Brute\nnext\nnext\n" * 3 + "refuse PP-19 Ash use It at Brute\nend-fight", host)
    play("time 59 minutes\nexpect Ash.It.rank = 0\ntime 1 minute\nexpect Ash.It.rank = 4", host)


def test_what_stays_on_fades_each_turn_and_ends_at_nothing():
    host = fight("effect=Flight modifiers=Fades", "Ash use It\nresolve\nexpect Ash.It.rank = 4")
    for rank in (3, 2, 1, 0):
        play(f"expect Ash.It.active = yes\nnext\nexpect Ash.It.rank = {rank}\nnext", host)
    play("expect Ash.It.active = no", host)


def test_time_wears_out_what_is_on_before_it_rests():
    host = fight("effect=Flight modifiers=Fades", "Ash use It\nresolve\nend-fight\ntime 10 minutes")
    play("expect Ash.It.active = no\nexpect Ash.It.rank = 0\ntime 1 hour\nexpect Ash.It.rank = 4", host)


def test_tiring_owes_a_step_beside_that_of_extra_effort():
    host = fight("modifiers=Tiring", "Ash use It at Brute\nexpect Ash.fatigue-owed = 1\nAsh effort surge")
    play("next\nexpect Ash.fatigue = none\nnext\nexpect Ash.fatigue = exhausted", host)


def test_distracting_lasts_for_a_round():
    host = fight("modifiers=Distracting", "Ash use It at Brute\nnext\nexpect Ash.is.vulnerable = yes")
    play("next\nexpect Ash.is.vulnerable = no", host)


def test_the_first_use_pays_activation_and_stop_undoes_it():
    host = fight("modifiers=Activation", "Ash use It at Brute\nrefuse T-1 Ash act move\nnext\nnext")
    play("refuse PP-19 Ash prime It\nAsh act move\nAsh use It at Brute\nnext\nnext\nAsh stop It", host)
    play("Ash act move\nrefuse T-1 Ash use It at Brute", host)


def test_a_standard_activation_leaves_no_action_for_the_use():
    host = fight('modifiers="Activation 2"', "refuse T-1 Ash use It at Brute\nAsh prime It")
    assert "It primed" in tags(host)
    play("refuse T-1 Ash act standard\nnext\nnext\nAsh use It at Brute", host)


@pytest.mark.parametrize(
    ("dice", "result"),
    [("[+]", "declared"), ("[-]", "cancelled"), ("[0] [-]", "cancelled"), ("[0] [0] [+]", "declared")],
)
def test_unreliable_is_one_die(dice, result):
    fight("modifiers=Unreliable", f"Ash use It at Brute {dice}\nexpect Ash.use.result = {result}")


@pytest.mark.parametrize(("times", "chance"), [(1, Fraction(1, 2)), (2, Fraction(1, 4))])
def test_unreliable_works_half_the_time_for_each_taking(times, chance):
    host = fight(f'modifiers="Unreliable {times}"')
    ash, brute = (named(host.state, each).id for each in ("Ash", "Brute"))
    ways = branches(host.state, UseEffect("It", brute, who=ash))
    assert sum(p for p, d in ways if answer(d, "Ash.use.result") == "declared") == chance


def test_unreliable_is_a_step_in_each_later_turn():
    host = fight("effect=Flight modifiers=Unreliable", "Ash use It [+]\nnext\nnext\nAsh clash [+]")
    assert not offers(host, "Roll for It")
    play("expect Ash.It.active = yes\nnext\nnext\nresolve [-]\nexpect Ash.It.active = no", host)


CHECKED = 'range=perception modifiers="Check Required 2" check=Acrobatics'


@pytest.mark.parametrize(("dice", "rank"), [("[000]", 2), ("[-00]", 1), ("[+++]", 4)])
def test_the_margin_of_the_check_caps_the_rank(dice, rank):
    then = f"Ash use It at Brute {dice}\nAsh clash [000] [000]\nexpect Ash.roll.total = {rank}"
    fight(CHECKED, then, "agility=4")


def test_a_margin_of_nothing_cancels_the_use():
    then = "Ash use It at Brute [--0]\nclose\nexpect Ash.use.result = cancelled\nrefuse T-1 Ash act standard"
    fight(CHECKED, then, "agility=4")


def test_the_die_comes_before_the_check_which_a_failure_does_not_need():
    build = 'modifiers="Check Required 2, Unreliable" check=Acrobatics'
    fight(build, "Ash use It at Brute [-] [+++]\nexpect Ash.use.result = cancelled")
    fight(build, "Ash use It at Brute [+] [+00]\nclose\nexpect Ash.use.rank = 3", "agility=4")


def test_a_check_that_cannot_be_made_is_refused():
    host = fight('modifiers="Check Required" check=Technology')
    assert "without ranks" in str(refusal(host, "Ash use It at Brute"))


def test_players_do_not_learn_an_npcs_ranks():
    host = fight("", "power Brute Ray rank=5 modifiers=Fades\nnext\nBrute use Ray at Ash\ncancel Brute")
    assert any("fades" in line for line in log(host))
    assert not any("fades" in line for line in log(host, seat_of(host, "Ash")))


def test_a_player_throws_for_their_own_unreliable_power():
    host = fight("effect=Flight modifiers=Unreliable", "Ash use It [+]\nnext\nnext")
    seat = seat_of(host, "Ash")
    host.play(offer(host, "Roll for It", seat).line + " [-]", seat)
    play("expect Ash.It.active = no\nAsh act standard", host)


def test_a_point_can_save_a_required_check_before_it_closes():
    then = "set Ash.victory-points 1\nAsh use It at Brute [--0]\nAsh improve [+00]\nclose"
    fight(CHECKED, f"{then}\nexpect Ash.use.rank = 3", "agility=4")


def test_a_required_check_that_fails_as_the_attack_goes_on_stops_it():
    then = "Ash use It at Brute [--0]\nAsh clash [000] [000]\nexpect Ash.use.result = cancelled"
    fight(CHECKED, then, "agility=4")


def test_a_maneuver_with_a_power_pays_its_prices():
    host = fight('effect="Move Object" modifiers="Ammunition, Unreliable" shots=2')
    play("Ash trip Brute with It [-]\nexpect Ash.It.shots = 1", host)
    assert log(host)[-1] == "Ash's power It fails to work."
