"""A mob's attacks in one move, in each game that has attacks (PR-7)."""

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.state import GM
from derring.errors import Unreadable
from derring.web.rendering.screens import panels

ARMS = {
    "supers": "power Goons Pistol effect=Blast rank=3 range=ranged descriptors=fire",
    "powers": "power Goons Pistol effect=Damage rank=3 range=ranged descriptors=fire",
    "phase-turns": "",
    "hero-dice": "add-roll Goons Pistol attack +3",
}
HIGH = {"supers": "[15]", "powers": "[+ + 0]", "phase-turns": "[3 3 4]", "hero-dice": "[15]"}
every_game = pytest.mark.parametrize("game", ARMS)


def fight(game, goons="minion count=8", more=""):
    cast = f"hero Ash\nhero Bex\nnpc Goons {goons}\n{ARMS[game]}\n{more}"
    return play(f"game {game}\n{cast}\nsession\nfight Goons Ash Bex")


def said(host, line):
    before = len(log(host))
    host.play(line)
    return log(host)[before:]


def cards(host):
    return [each.card.title for each in host.view(GM).waiting]


@every_game
def test_the_first_large_button_makes_eight_attacks_with_one_line(game):
    host = fight(game)
    button = next(each for each in host.view(GM).offers if each.place == "main")
    assert (button.verb, button.ask, len(button.throws)) == ("attack-all", False, 8)
    [line] = said(host, f"{button.line} {' '.join([HIGH[game]] * 8)}")
    assert line.startswith("Goons make 8 attacks with ")
    assert line.count(HIGH[game]) == 8
    assert [each.count(HIGH[game]) for each in host.view(GM).last_throw.lines] == [4, 4]
    assert HIGH[game] not in repr(host.view(seat_of(host, "Ash")))


@every_game
def test_a_hidden_mobs_line_is_the_gms(game):
    host = fight(game, "count=8 hidden")
    host.play("Goons attack-all Ash Bex")
    seen = repr(host.view(seat_of(host, "Ash")))
    assert "Goons" not in seen
    assert "8 attacks" not in seen


@every_game
def test_what_makes_no_sense_is_refused(game):
    host = fight(game)
    for line in ("Ash attack-all Goons", "Goons attack-all Goons", "Goons attack-all Ash count=9"):
        assert "PR-7" in [each.rule for each in refusal(host, line).reasons]
    with pytest.raises(Unreadable, match="Laser"):
        host.play("Goons attack-all Ash with Laser")
    assert "at most 100" in str(refusal(fight(game, "count=500"), "Goons attack-all Ash"))


@pytest.mark.parametrize("game", ["supers", "powers"])
def test_it_takes_the_mobs_one_action(game):
    host = fight(game)
    host.play("Goons attack-all Ash Bex with Pistol")
    assert "no standard action" in str(refusal(host, "Goons attack-all Ash Bex with Pistol"))


def test_a_target_who_is_named_twice_gets_two_shares_and_the_button_repeats_the_targets():
    host = fight("hero-dice", "count=3")
    [line] = said(host, "Goons attack-all Ash Bex Ash vs 12 [9] [8] [20]")
    assert line.endswith("1 of 2 hits Ash ([9] 12 hit, [8] 11); 1 hits Bex ([20] 23 hit).")
    host.play("Goons attack-all Bex")
    assert offer(host, "attack-all").line == "Goons attack-all Bex with Pistol"


def test_in_supers_each_hit_waits_for_its_save_and_a_dodge_still_counts():
    host = fight("supers", "count=3", "set Ash.defense-bonus 6")
    vs = host.fact("Ash.defense")
    play(f"Goons attack-all Ash [{vs}] [{vs + 3}] [20]\nexpect Ash.saves-due = 3", host)
    assert said(host, "Ash dodge")[-1] == "That turns aside 1 hit."
    play("expect Ash.saves-due = 2\nset Ash.hero-points 1\nAsh resist [2]\nAsh improve [20]", host)


def test_in_supers_one_hit_stays_open_for_a_hero_who_can_interpose():
    host = fight("supers", "count=4", "set Bex.feats Interpose")
    host.play("Goons attack-all Ash [2] [15] [16] [3]")
    host.play(offer(host, "interpose", seat_of(host, "Bex")).line, seat_of(host, "Bex"))
    play("close\nexpect Ash.saves-due = 1\nexpect Bex.saves-due = 1", host)


def test_in_supers_attacks_that_are_left_can_be_made_together_or_are_told_of():
    host = fight("supers")
    host.play("Goons attack Ash [2]")
    host.play("Goons attack-all Ash count=2 [2] [2]")
    assert offer(host, "attack-all").label.startswith("5 attacks")
    assert "Goons leave 5 attacks unmade." in said(host, "next")


def test_in_supers_a_single_use_that_is_cancelled_or_never_rolled_leaves_the_others_theirs():
    host = fight("supers")
    play("Goons use Pistol at Ash\ncancel Goons\nGoons use Pistol at Ash", host)
    assert said(host, "next")[1:3] == [
        "No attack was rolled for that use of Goons' Pistol.",
        "Goons leave 6 attacks unmade.",
    ]


@pytest.fixture(params=["supers", "powers"])
def waiting(request):
    """Bex could counter, so the attacks wait."""
    effect = "Blast" if request.param == "supers" else "Damage"
    host = fight(request.param, more=f"power Bex Wave effect={effect} rank=10 range=ranged descriptors=water")
    play("next\nnext\nBex ready Wave\nnext", host)
    assert said(host, "Goons attack-all Ash Bex with Pistol") == [
        "Goons take aim at Ash and Bex, with Pistol."
    ]
    return host


def test_next_makes_the_attacks_that_wait(waiting):
    assert any(each.startswith("Goons make 8 attacks") for each in said(waiting, "next"))


def test_no_more_are_declared_while_they_wait(waiting):
    assert "yet to be rolled" in str(refusal(waiting, "force Goons attack-all Ash with Pistol"))


def test_a_counter_stops_one_member(waiting):
    dice = "[20] [1]" if waiting.state.rules.name.startswith("supers") else "[+ + +] [- - -]"
    waiting.play(f"Bex counter with Wave {dice}")
    lines = said(waiting, offer(waiting, "Roll Goons' attacks").line)
    assert any(each.startswith("Goons make 7 attacks") for each in lines)


def test_attacks_on_one_who_leaves_go_to_the_others(waiting):
    assert any("Broken off" in each for each in said(waiting, "remove Ash"))
    lines = said(waiting, "next")
    assert "A target has left, so Goons turn on the others." in lines
    assert any(each.startswith("Goons make 7 attacks") for each in lines)


def test_attacks_that_can_no_longer_be_made_are_told_of(waiting):
    waiting.play("set Goons.count 5")
    assert "Goons lose 3 attacks that can no longer be made." in said(waiting, "next")


def test_in_powers_each_hero_defends_with_their_own_dice_on_one_card():
    host = fight("powers", "count=4")
    host.play("Goons attack-all Ash Bex [+ + 0] [- - 0] [0 0 0] [0 0 +]")
    assert cards(host) == ["Goons' punch at Ash", "Goons' punch at Bex"]
    ash = seat_of(host, "Ash")
    assert len(offer(host, "clash", ash).throws) == 1
    host.play("Ash clash [+ + +]", ash)
    play("expect Goons.roll.total = 2\nexpect Ash.roll.natural = 3", host)
    assert offer(host, "clash", ash).label == "Defend against Goons' punch"
    host.play("Ash clash [0 0 0]", ash)
    play("expect Goons.roll.total = -2", host)


def test_in_phase_turns_a_defense_is_in_time_until_the_damage():
    host = fight("phase-turns", "count=3")
    host.play("Goons attack-all Ash [=11] [=5] [=17]")
    assert cards(host) == ["Goons hit Ash 2 times"]
    host.play("Ash abort dodge", seat_of(host, "Ash"))
    assert "Goons hit Ash" in cards(host)


def test_in_phase_turns_a_block_that_is_up_meets_the_hits():
    host = fight("phase-turns", "count=3")
    play(
        "force Ash defend block\nforce Goons attack-all Ash [=11] [=5] [=17]\nAsh block [=3]\nAsh block [=3]",
        host,
    )
    assert not offers(host, "roll-damage")


@pytest.mark.parametrize(
    ("game", "lines", "hurt"),
    [
        ("supers", "hit Goons 0\nGoons resist [14]\nclose", "is.bruised = yes"),
        ("powers", "Ash attack Goons [+ + 0] [0 0 0]\nAsh clash [+ 0 0] [0 0 0]\nclose", "hp = 5"),
        ("phase-turns", "Ash attack Goons\nAsh to-hit [=5]\nAsh roll-damage [3 3]", "stun = 16"),
    ],
)
def test_a_hurt_member_who_is_no_minion_fares_as_anyone_would(game, lines, hurt):
    for count, who in ((1, "Goons"), (8, '"Goons 1"')):
        play(f"game {game}\nhero Ash\nnpc Goons count={count}\nsession\n{lines}\nexpect {who}.{hurt}")


def test_each_member_saves_in_one_move_and_a_secret_difficulty_stays_so():
    host = fight("hero-dice", "count=3", "add-roll Goons Reflex save +2")
    [line] = said(host, "Goons roll-each Reflex vs 12 [9] [10] [20]")
    assert line == "Goons ×3 each roll for Reflex: 2 made it ([9] 11, [10] 12 made, [20] 22 made)."
    host.play("call Goons roll=Reflex vs 20 secret")
    assert "1 made it" in said(host, f"{offer(host, 'roll-each').line} [9] [10] [20]")[0]
    assert log(host, seat_of(host, "Ash"))[-1] == "Goons ×3 each roll for Reflex."
    assert not cards(host)


def test_in_phase_turns_attacks_that_are_lost_with_fallen_members_are_told_of():
    host = fight("phase-turns", "minion count=3")
    play("Goons attack Ash\nforce Bex attack Goons\nBex to-hit [=4]", host)
    assert "Goons lose 1 attack with those who fell." in said(host, "Bex roll-damage [6 6]")


def test_in_phase_turns_a_haymaker_that_the_fights_end_cuts_off_is_told_of():
    host = play(
        "game phase-turns\nruling clock speed-chart\nhero Ash dex=20\nnpc Ogre\nsession\nfight Ash Ogre"
    )
    host.play("Ash attack Ogre maneuver=haymaker")
    assert "Ash's Haymaker never lands." in said(host, "end-fight")


def test_attacks_that_the_table_cannot_judge_give_their_totals():
    host = fight("hero-dice", "count=3")
    host.play("Goons attack-all Ash Bex [9] [8] [17]")
    assert log(host, "ash")[-1] == "Goons make 3 attacks: 12 and 11 against Ash; 20 against Bex."


def test_the_gms_first_card_has_the_damage_that_is_due_and_no_attack_is_large_meanwhile():
    host = fight("phase-turns", "count=2")
    host.play("Goons attack-all Ash Bex [=5] [=5]")
    shown = panels(host.view(GM), focus={"Goons"})
    assert "Roll damage" in shown["waiting"].split("</article>")[0]
    assert "offer main" not in shown["sheet-head"]


def test_a_mobs_bare_rolls_are_for_nothing_in_particular():
    [line] = said(fight("hero-dice", "count=2"), "Goons roll-each [9] [10]")
    assert line == "Goons ×2 each roll: [9] 9, [10] 10."
