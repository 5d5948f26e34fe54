"""Extra effort (ME-14) and hero points (ME-15)."""

import pytest
from playing import offer, offers, play, refusal, seat_of

from derring.table.views.forms import fill
from derring.table.views.picks import pick_list


def table(feats="", more="", order="Ash Brute"):
    return play(f"""
        game supers-3e
        hero Ash fighting=5 strength=3 will=4 feats="{feats}"
        npc Brute parry=8 stamina=10
        power Ash Bolt effect=Damage rank=8 range=ranged
        power Ash Armor effect=Protection rank=4
        {more}
        session
        {f"fight {order}" if order else ""}
    """)


@pytest.mark.parametrize(
    ("line", "fact", "during", "after"),
    [("power Bolt", "Bolt.rank", 9, 8), ("carry", "strength", 4, 3), ("move", "speed", 1, -1)],
)
def test_effort_gives_one_rank_for_a_round_and_then_fatigue(line, fact, during, after):
    play(
        f"""
        Ash effort {line}
        expect Ash.{fact} = {during}
        next
        next
        expect Ash.{fact} = {after}
        expect Ash.fatigue = fatigued
        """,
        table(),
    )


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("Ash attack Brute effort [10]", 17),
        ("hit Ash 1\nAsh resist effort [10]", 16),
        ("Ash roll will effort [10]", 16),
    ],
)
def test_the_bonus_joins_any_check(lines, total):
    play(f"{lines}\nexpect Ash.roll.total = {total}", table())


def test_effort_is_once_a_round_in_ones_own_turn_and_never_on_a_permanent_power():
    play(
        """
        refuse EE-6 Ash effort power Armor
        Ash effort surge
        refuse ME-14 Ash effort carry
        refuse EE-1 Brute effort carry
        """,
        table(),
    )


def test_the_last_step_incapacitates_and_a_point_takes_it_back():
    play(
        """
        set Ash.fatigue exhausted
        Ash effort carry
        next
        next
        expect Ash.fatigue = incapacitated
        Ash cancel-fatigue
        expect Ash.is.incapacitated = no
        expect Ash.fatigue = exhausted
        """,
        table(),
    )


def test_willpower_is_an_extra_resistance_check():
    curse = "power Brute Curse effect=Affliction rank=5 range=perception defense=will conditions=hindered"
    play(
        """
        Brute use Curse at Ash
        resolve
        Ash resist [10]
        next
        expect Ash.is.hindered = yes
        Ash effort willpower hindered [11]
        expect Ash.roll.vs = 15
        close
        expect Ash.is.hindered = no
        """,
        table(more=curse, order="Brute Ash"),
    )


def test_a_power_has_one_stunt_at_a_time():
    play(
        """
        Ash effort stunt Bolt "Glare"
        next
        next
        Ash effort stunt Bolt "Heat"
        expect Ash.Bolt.stunts = 1
        """,
        table(),
    )


STUNT = "Ash effort stunt Bolt Flash effect=Affliction range=ranged defense=will conditions=dazed,stunned"


@pytest.mark.parametrize("ending", ["end-fight", "Ash drop-stunt Bolt", "deny Ash"])
def test_a_stunt_with_an_effect_is_a_power_while_it_lasts(ending):
    host = play(
        f"""
        refuse ME-14 {STUNT} rank=9
        expect Ash.points = 40
        {STUNT}
        Ash use Flash at Brute
        Ash attack Brute with Flash [15]
        close
        Brute resist [15]
        close
        expect Brute.is.dazed = yes
        expect Ash.Bolt.stunts = 1
        {ending}
        expect Ash.points = 40
        """,
        table(),
    )
    assert not offers(host, "Use Flash")


def test_a_stunt_cannot_take_the_place_of_a_power():
    assert "name" in str(refusal(table(), "Ash effort stunt Bolt Armor effect=Damage"))


def test_luck_adds_no_points_but_gives_a_free_second_roll_once_a_round():
    host = table("Luck 2")
    play("expect Ash.hero-points = 1\nAsh roll +0 vs 15 [3]", host)
    assert offer(host, "Improve with Luck", seat_of(host, "Ash"))
    play(
        """
        Ash improve luck [4]
        expect Ash.roll.total = 14
        expect Ash.hero-points = 1
        refuse ME-15 Ash improve [20]
        Ash roll +0 vs 15 [3]
        refuse ME-15 Ash improve luck [4]
        next
        next
        Ash roll +0 vs 15 [3]
        Ash improve luck [4]
        next
        next
        Ash roll +0 vs 15 [3]
        refuse ME-15 Ash improve luck [4]
        session
        expect Ash.luck-left = 2
        """,
        host,
    )


def test_one_benefit_can_be_bought_again_in_a_round_and_edits_need_no_ruling():
    play(
        """
        award Ash hero-points 3
        Ash inspiration
        Ash inspiration
        Ash edit "A rope hangs here"
        deny Ash
        expect Ash.hero-points = 2
        """,
        table(),
    )


def test_a_heroic_feat_lasts_until_the_next_turn_ends():
    play(
        """
        refuse ME-15 Ash feat Luck
        refuse ME-15 Ash feat Accurate on=Bolt
        Ash feat "Close Attack"
        next
        next
        expect Ash.unarmed.attack = 6
        next
        expect Ash.unarmed.attack = 5
        """,
        table(),
    )


@pytest.mark.parametrize("condition", ["dazed", "stunned"])
def test_a_point_ends_a_daze_or_a_stun(condition):
    play(f"inflict Ash {condition}\nAsh recover {condition}\nexpect Ash.is.{condition} = no", table())


def test_the_second_editions_other_purchases_are_not_offered():
    host = table(more="inflict Ash dying")
    assert not {each.verb for each in host.view(seat_of(host, "Ash")).offers} & {
        "dodge",
        "escape-death",
        "push-on",
    }


def test_the_list_for_a_heroic_feat_starts_with_what_answers_the_moment():
    host = play("Ash attack Brute [19]", table())
    found = [each.label for each in pick_list(host.state, seat_of(host, "Ash"), "Ash", "feat")]
    assert found[0] == "Improved Critical (unarmed)"
    assert "Precise Attack (Ranged, Cover)" in found
    assert "Luck" not in found


def test_a_player_builds_a_stunt_through_its_form():
    host = table()
    seat, values = seat_of(host, "Ash"), {"power": "Bolt", "feat": "Wild swing", "effect": "Damage"}
    host.play(fill(host.state, seat, offer(host, "Power stunt", seat), values).offer.line, seat)
    assert host.fact("Ash.Wild swing.rank") == 8


def test_willpower_is_the_one_check_against_a_third_degree():
    curse = "effect=Affliction rank=5 range=perception defense=will conditions=dazed,compelled,controlled"
    host = table(more=f"power Brute Curse {curse}", order="Brute Ash")
    play(
        """
        Brute use Curse at Ash
        resolve
        modify Ash will -1
        Ash resist [1]
        next
        refuse ME-7 Ash shake-off controlled [20]
        Ash effort willpower controlled [12]
        close
        expect Ash.is.controlled = no
        """,
        host,
    )


@pytest.mark.parametrize("line", ["dodge", "push-on", "escape-death", "recover damage bruised"])
def test_the_second_editions_other_spends_are_refused(line):
    play(f"refuse ME-15 Ash {line}", table())


def test_the_odds_of_an_attack_with_effort_do_not_tell_how_an_open_check_went():
    def shown(rank):
        host = play(f"hit Ash {rank} secret\nAsh resist [10]", table())
        seat = seat_of(host, "Ash")
        form = next(each for each in offers(host, "strike", seat) if each.blanks)
        return fill(host.state, seat, form, {"effort": "on"}).offer.odds

    assert shown(0) == shown(20)
