"""Attack checks (ME-3), minions (ME-5), maneuvers (ME-20), and the attack form."""

from fractions import Fraction

import pytest
from playing import log, offer, play, refusal, seat_of

from derring.core.move import MAIN
from derring.core.state import GM
from derring.script.lines import read_line


def table(more="", feats="", order="Ash Brute"):
    return play(f"""
        game supers-3e
        hero Ash fighting=6 dexterity=4 strength=4 dodge=6 feats="{feats}"
        npc Brute parry=4 dodge=2 stamina=20
        npc Thug minion fighting=2 strength=2 stamina=2
        npc Goon minion
        power Ash Bolt effect=Damage rank=8 range=ranged
        power Ash Guns effect=Damage rank=5 range=ranged modifiers=Multiattack
        power Ash Glare effect=Damage rank=5 range=perception
        {more}
        session
        {f"fight {order}" if order else ""}
    """)


def difficulty(host, lines, target="Brute"):
    """Of the resistance check that these lines call for. None after a miss."""
    play(f"{lines}\nclose", host)
    if not int(host.fact(f"{target}.saves-due")):
        return None
    return int(play(f"{target} resist [19]", host).fact(f"{target}.roll.vs"))


def cited(host, line):
    return {each.rule for each in refusal(host, line).reasons}


def large(host, seat):
    return next(each for each in host.view(seat).offers if each.place == MAIN)


@pytest.mark.parametrize(
    ("more", "line", "expected"),
    [
        ("", "Ash attack Brute [7]", None),
        ("", "Ash attack Brute [8]", 19),
        ("", "Ash use Bolt at Brute\nAsh attack Brute with Bolt [7]", None),
        ("", "Ash use Bolt at Brute\nAsh attack Brute with Bolt [8]", 23),
        ("", "Ash attack Brute bonus=30 [1]", None),
        ("", "Ash attack Brute bonus=-7 [20]", 19),
        ("", "Ash attack Brute bonus=-6 [20]", 24),
        ("", "Ash attack Brute [19]", 19),
        ("", "Ash attack Brute damage=9 [10]", 24),
        ("inflict Brute defenseless", "Ash attack Brute [4]", 24),
        ("inflict Brute defenseless", "Ash attack Brute [3]", None),
        ("inflict Brute defenseless", "Ash attack Brute routine", 19),
    ],
)
def test_an_attack_check_and_its_critical(more, line, expected):
    assert difficulty(table(more), line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ash attack Brute [18]", 24),
        ("Ash attack Brute [17]", 19),
        ("Ash attack Brute bonus=-6 [19]", None),
        ("Ash use Bolt at Brute\nAsh attack Brute with Bolt [19]", 23),
    ],
)
def test_improved_critical_adds_faces_to_one_attack_but_not_to_the_sure_hit(line, expected):
    assert difficulty(table(feats="Improved Critical (Unarmed) 2"), line) == expected


@pytest.mark.parametrize(("face", "expected"), [(12, 20), (13, 22), (17, 22), (18, 25), (20, 30)])
def test_multiattack_adds_by_the_degrees_of_the_hit(face, expected):
    assert difficulty(table(), f"Ash use Guns at Brute\nAsh attack Brute with Guns [{face}]") == expected


def test_multiattack_at_several_has_a_check_for_each_and_adds_nothing():
    host = table()
    play("Ash strike with Guns at Brute Thug distance=200 [19]\nexpect Ash.roll.total = 19", host)
    assert offer(host, "Roll to hit").line == "Ash attack Thug with Guns"
    play("Ash attack Thug with Guns [10]\nexpect Ash.roll.total = 10\nclose\nBrute resist [10]", host)
    assert (host.fact("Brute.roll.vs"), host.fact("Thug.saves-due")) == (20, 1)
    assert "ME-3" in cited(host, "Ash attack Thug with Guns")


def test_the_checks_that_are_left_lapse_with_the_turn():
    host = play("Ash strike with Guns at Brute Thug [2]\nnext", table())
    assert not [each for each in host.view(GM).offers if each.label == "Roll to hit"]


def test_split_brings_each_target_its_share():
    host = table("power Ash Fork effect=Damage rank=6 range=ranged modifiers=Split")
    play("Ash use Fork at Brute Thug ranks=4,2\nAsh attack Thug with Fork [10]", host)
    assert difficulty(host, "Ash attack Brute with Fork [10]") == 19
    play("Thug resist [10]\nexpect Thug.roll.vs = 17", host)


def test_routine_takes_ten_against_a_minion_and_throws_nothing():
    host = table(order="")
    assert "ME-3" in cited(host, "Ash attack Brute routine")
    assert "ME-3" in cited(host, "Thug attack Goon routine")
    play("Ash attack Thug routine\nexpect Ash.roll.total = 16\nclose\nexpect Thug.saves-due = 1", host)


def test_a_minion_scores_a_critical_only_on_a_minion():
    assert difficulty(table(order=""), "Thug attack Ash [20]", "Ash") == 17
    assert difficulty(table("inflict Ash defenseless", order=""), "Thug attack Ash [15]", "Ash") == 17
    play("Thug attack Goon [20]\nclose\nexpect Goon.is.incapacitated = yes", table(order=""))


def test_a_minion_takes_the_worst_degree_and_has_no_check_after_a_critical():
    play("hit Thug 0\nThug resist [12]\nclose\nexpect Thug.is.incapacitated = yes", table())
    play("hit Thug 0\nThug resist [13]\nclose\nexpect Thug.is.incapacitated = no", table())
    host = play("Ash attack Thug [20]\nclose\nexpect Thug.saves-due = 0", table())
    play("expect Thug.is.incapacitated = yes\nexpect Thug.is.dying = no", host)


def test_impervious_stops_a_critical_on_a_minion():
    host = table("power Thug Plate effect=Protection rank=8 modifiers=Impervious")
    play("Ash attack Thug [20]\nclose\nexpect Thug.is.incapacitated = no", host)


def test_a_critical_takes_one_off_a_mob():
    host = play("Ash attack Gang [20]\nclose", table("npc Gang minion count=4"))
    assert "One of Gang goes down, leaving 3." in " ".join(log(host))


def test_a_mob_attacks_in_one_line():
    host = table("npc Gang minion count=3 fighting=4 strength=1", order="Gang Ash")
    play("Gang attack-all Ash [20] [12] [11]\nclose\nexpect Ash.saves-due = 2", host)
    play("Ash resist [19]\nexpect Ash.roll.vs = 16", host)


@pytest.mark.parametrize(
    ("style", "total", "vs", "defenses"),
    [
        ("charge", 19, 19, 6),
        ("power-attack=2", 19, 21, 6),
        ("accurate-attack=2", 23, 17, 6),
        ("all-out-attack=2", 23, 19, 4),
        ("defensive-attack=2", 19, 19, 8),
    ],
)
def test_each_maneuver(style, total, vs, defenses):
    host = table()
    assert difficulty(host, f"Ash attack Brute {style} [15]\nexpect Ash.roll.total = {total}") == vs
    play(f"Ash act move\nnext\nexpect Ash.dodge = {defenses}\nexpect Ash.parry = {defenses}", host)
    play("next\nexpect Ash.dodge = 6\nexpect Ash.parry = 6", host)


@pytest.mark.parametrize(
    ("feats", "line"),
    [
        ("", "Ash attack Brute power-attack=3"),
        ("All-out Attack", "Ash attack Brute all-out-attack=6"),
        ("Power Attack", "Ash attack Brute power-attack=5"),
        ("Accurate Attack", "Ash attack Brute accurate-attack=5"),
        ("", "Ash attack Brute bonus=1 defensive-attack=2"),
        ("", "Ash strike with Bolt at Brute charge"),
        ("", "Ash attack Brute with Glare power-attack=1"),
    ],
)
def test_maneuvers_that_are_refused(feats, line):
    assert "ME-20" in cited(table(feats=feats), line)


def test_the_advantage_allows_five():
    play("Ash attack Brute all-out-attack=5 [10]\nexpect Ash.roll.total = 21", table(feats="All-out Attack"))


def test_perception_range_has_no_attack_check():
    assert "ME-4" in cited(play("Ash use Glare at Brute", table()), "Ash attack Brute with Glare")


def test_the_last_attack_is_one_tap_with_its_options():
    host = play("Ash strike with Guns at Brute distance=200 power-attack=1 [2]\nnext\nnext", table())
    again = large(host, seat_of(host, "Ash"))
    assert again.label == "Attack Brute with Guns (Power Attack 1, 200 feet)"
    play(f"{again.line} [10]\nexpect Ash.roll.total = 11", host)


def test_a_routine_attack_is_not_repeated_on_one_who_does_not_allow_it():
    host = play("Ash strike at Thug routine\nclose\nThug resist [1]\nnext\nnext", table())
    assert "routine" not in large(host, GM).line


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("Ash strike at Brute", Fraction(13, 20)),
        ("Ash strike with Bolt at Brute distance=300 cover=total", Fraction(6, 20)),
        ("Ash strike at Brute bonus=30", Fraction(19, 20)),
        ("Ash strike at Brute bonus=-30", Fraction(1, 20)),
        ("Ash strike at Thug routine", Fraction(1)),
        ("Ash strike with Glare at Thug", Fraction(17, 20)),
        ("Ash strike with Glare at Brute", Fraction(0)),
    ],
)
def test_the_odds_of_an_attack(line, chance):
    host = table()
    assert read_line(host.state, line, GM).move.odds(host.state).chance == chance


def test_immunity_to_critical_hits():
    host = table("power Brute Ooze effect=Immunity rank=2 against=critical-hits")
    assert difficulty(host, "Ash attack Brute [20]") == 19


def test_a_punch_meets_concealment():
    host = table("power Brute Fade effect=Concealment rank=4 against=visual\nBrute use Fade\nresolve")
    play("Ash attack Brute [10]\nexpect Ash.roll.total = 11", host)


def test_a_gas_has_no_punch():
    host = table("power Ash Mist effect=Insubstantial rank=2\nAsh use Mist\nresolve")
    assert "PP-13" in cited(host, "Ash attack Brute")


def test_the_card_of_a_hit_says_what_makes_it_harder():
    host = play("Ash strike with Guns at Brute [20]\nclose", table())
    assert all(each in str(host.view(GM)) for each in ("Critical hit +5", "Multiattack +5"))


@pytest.mark.parametrize(
    ("feats", "lines", "total"),
    [
        ("", "Ash attack Brute cover=partial concealment=total", 9),
        ("", "Ash strike at Brute cover=partial", 14),
        ("Precise Attack (Close, Cover)", "Ash attack Brute cover=total concealment=partial", 14),
        ("", "Ash strike with Bolt at Brute cover=partial", 12),
        ("", "Ash use Bolt at Brute cover=total\nAsh attack Brute with Bolt cover=partial", 9),
        ("Precise Attack (Ranged, Cover)", "Ash strike with Bolt at Brute cover=total", 14),
    ],
)
def test_cover_and_concealment_count_once_on_any_attack(feats, lines, total):
    play(f"{lines} [10]\nexpect Ash.roll.total = {total}", table(feats=feats))
