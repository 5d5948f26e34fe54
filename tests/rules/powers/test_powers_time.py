"""What time brings (SH-11, PC-4 to PC-6)."""

import pytest
from playing import log, offer, play, seat_of


def table(text=""):
    return play(text, play("game powers\nhero Ash\nnpc Thug\nsession"))


def struck(build, then=""):
    host = table(f"power Ash It range=perception {build}\nAsh use It at Thug\nAsh clash [000] [000]\nclose")
    return play(then, host)


def test_a_mild_affliction_has_a_check_each_round():
    host = struck("effect=Affliction rank=2", "time 1 minute [000] [+00] [++0]\nexpect Thug.is.dazed = no")
    assert log(host)[-1] == "Thug shakes off being dazed, after 3 checks."
    assert log(host, seat_of(host, "Ash"))[-1] == "Thug shakes off being dazed."


@pytest.mark.parametrize(("condition", "minutes", "checks"), [("paralyzed", 2, 2), ("asleep", 30, 0)])
def test_a_third_degree_has_its_own_interval_and_stretches_add_up(condition, minutes, checks):
    host = table(f"inflict Ash {condition} rank=3")
    assert len(host.play(f"time {minutes} minutes" + " [000]" * checks).throws) == checks
    play(f"time {minutes} minutes [+++]\nexpect Ash.is.{condition} = no", host)


def test_no_dice_are_thrown_for_a_check_that_cannot_succeed():
    host = table("inflict Ash dazed rank=9")
    assert not host.play("time 365 days").throws
    assert log(host)[-1] == "Ash is still dazed."
    play("modify Ash fortitude +3\nmodify Ash rolls +3\ntime 1 minute [+++]\nexpect Ash.is.dazed = no", host)


def test_shaking_off_one_condition_can_bring_another_within_reach():
    table(
        """
        inflict Ash impaired rank=1
        inflict Ash paralyzed rank=3
        time 1 minute [++0] [+++]
        expect Ash.is.paralyzed = no
        """
    )


def test_weaken_returns_round_by_round():
    host = struck("effect=Weaken rank=14 against=will", "time 1 minute\nexpect Thug.will = -4")
    play("time 1 minute\nexpect Thug.will = 0", host)


def test_a_check_is_made_at_the_figure_of_its_own_round():
    host = struck("effect=Weaken rank=3 against=fortitude", "inflict Thug dazed rank=1")
    assert len(host.play("time 1 minute [+00] [+00] [+00]").throws) == 3
    play("expect Thug.is.dazed = no", host)


def test_regeneration_gives_its_rank_each_minute():
    host = table("power Ash Mend effect=Regeneration rank=2\nset Ash.hp 1\ntime 2 minutes\nexpect Ash.hp = 5")
    assert log(host)[-1] == "Ash regains 4 HP."


def test_the_dying_check_each_round_until_stable_or_dead():
    host = table("set Ash.fortitude 4\nset Ash.hp -1")
    assert "may die" in offer(host, "Let time pass").note
    play("time 1 minute [+00] [000] [++0]\nexpect Ash.hp = -2\nexpect Ash.is.incapacitated = yes", host)
    assert log(host)[-1] == "Ash is stable and loses 1 HP, after 3 checks."
    play("undo\ntime 1 day [000] [000]\nexpect Ash.is.dead = yes", host)


def test_regeneration_can_stabilise_between_checks():
    host = table("power Ash Mend effect=Regeneration rank=5\nset Ash.hp -1\ntime 1 minute [000]")
    play("expect Ash.hp = 3\nexpect Ash.is.dying = no", host)


def test_nobody_dies_while_absent():
    host = table("set Ash.hp -2\nabsent Ash\ntime 1 day\nexpect Ash.hp = -2")
    assert "GM's to call" in log(host)[-1]


def test_natural_healing_adds_up():
    table(
        """
        set Ash.hp 2
        inflict Ash bruised count=9
        time 450 minutes
        expect Ash.hp = 2
        expect Ash.bruised.count = 2
        time 30 minutes
        expect Ash.hp = 3
        expect Ash.bruised.count = 1
        ruling healing-hours 1
        time 1 day
        expect Ash.hp = 6
        expect Ash.is.bruised = no
        """
    )


def test_a_new_wound_does_not_inherit_the_time_of_an_old_one():
    table("set Ash.hp 5\ntime 7 hours\nset Ash.hp 6\nset Ash.hp 5\ntime 7 hours\nexpect Ash.hp = 5")


def test_with_no_stamina_nothing_heals():
    table("npc Robot lacks=stamina\nset Robot.hp 2\ntime 9 days\nexpect Robot.hp = 2")


def test_a_sustained_effect_ends_only_for_someone_who_cannot_act():
    host = table("power Ash Fly effect=Flight rank=2\nAsh use Fly\ntime 1 hour\nexpect Ash.Fly.active = yes")
    play("inflict Ash stunned\ntime 1 minute\nexpect Ash.Fly.active = no", host)
