"""T-12: nobody's tap takes another's chance."""

import pytest
from playing import log, offer, offers, play, refusal

from derring.core.state import GM
from derring.play.characters.character import Character
from derring.play.conditions.condition import has

AREA = """
    game powers
    hero Ash
    hero Bex
    npc Vex
    power Vex Quake effect=Damage rank=3 modifiers=Area
    session
    Vex use Quake at Ash Bex
    resolve
    Ash clash [- - -]
    Bex clash [- - -]
    close
"""
READIED = """
    game powers
    hero Ash ranged-attack=4
    hero Bex
    npc Vex
    power Ash Blast effect=Damage rank=6 range=ranged descriptors=fire
    power Vex Wave effect=Damage rank=4 range=ranged descriptors=water
    session
    fight Vex Ash Bex
    Vex ready Wave
    next
"""
CLAIMED = """
    game phase-turns
    hero Ash spd=4 dex=20 ocv=8
    hero Bex spd=4 dex=15 ocv=8
    npc Viper spd=4 dex=10
    session
    fight Ash Bex Viper
    next
    next
    Viper act half
    Ash claim
    Bex claim
    Ash first Ash
"""


def hit_by_the_area():
    host = play(AREA)
    host.play("Ash clash [0 0 0] [- 0 0]", "ash")
    return host


def test_answering_an_area_leaves_another_heros_roll_open():
    host = hit_by_the_area()
    host.play("Bex clash [+ 0 0] [0 0 0]", "bex")
    assert (host.fact("Ash.roll.open"), host.fact("Ash.hp")) == ("yes", 6)
    host.play("Ash improve [+ + 0]", "ash")
    play("close\nexpect Ash.hp = 5\nexpect Bex.hp = 2", host)


def test_a_hero_with_nothing_to_spend_holds_nobody_up():
    host = play("set Ash.victory-points 0", hit_by_the_area())
    assert not offers(host, "Let it stand", "ash")
    host.play("Bex clash", "bex")
    assert host.fact("Ash.hp") == 2


def test_the_gm_may_close_it():
    play("Bex clash\nexpect Ash.hp = 2", hit_by_the_area())


def test_a_step_that_needs_anothers_roll_closed_waits_until_they_let_it_stand():
    host = play("game powers\nhero Ash\nhero Bex\nsession\nBex roll +0 vs 5 [0 0 0]")
    assert refusal(host, "Ash attack Bex", "ash").rules == ("T-12",)
    assert [each.rule for each in offer(host, "attack", "ash").reasons] == ["T-12"]
    stand = offer(host, "Let it stand", "bex")
    assert (stand.ask, stand.place) == (False, "card")
    host.play(stand.line, "bex", stamp=stand.stamp)
    assert refusal(host, stand.line, "bex").rules == ("T-12",)
    host.play("undo", "bex")
    assert refusal(host, "Ash attack Bex", "ash").rules == ("T-12",)
    host.play(stand.line, "bex")
    host.play("Ash attack Bex", "ash")


def test_a_roll_that_was_let_stand_can_be_answered_again_once_its_rival_improves():
    host = play("game powers\nhero Ash\nhero Bex\nsession\nAsh attack Bex [+ 0 0] [0 0 0]")
    assert refusal(host, "Ash clash", "ash").rules == ("T-12",)
    host.play("Bex let-stand", "bex")
    host.play("Ash improve [+ + 0]", "ash")
    assert refusal(host, "Ash clash", "ash").rules == ("T-12",)


def test_the_party_pool_is_something_to_spend():
    host = play(
        """
        game supers +hero-dice
        hero Ash
        hero Bex
        session
        set Bex.hero-points 0
        set Bex.hero-dice 0
        Bex roll +0 vs 15 [3]
        """
    )
    assert offers(host, "Let it stand", "bex")
    assert not offers(play("set party.hero-dice 0", host), "Let it stand", "bex")


def test_a_player_who_delays_waits_for_anothers_roll_and_leaves_their_call():
    host = play("game powers\nhero Ash\nhero Bex\nhero Cor\nsession\nfight Ash Bex\nBex roll\ncall Cor")
    assert refusal(host, "Ash delay", "ash").rules == ("T-12",)
    host.play("Bex let-stand", "bex")
    host.play("Ash delay", "ash")
    assert [each.kind for each in host.view().waiting] == ["called"]


@pytest.mark.parametrize("game", ["supers", "powers", "hero-dice"])
def test_the_last_initiative_roll_closes_nobody_elses(game):
    host = play(f"game {game}\nhero Ash\nhero Bex\nsession\nfight")
    host.play("Ash initiative", "ash")
    host.play("Bex initiative", "bex")
    assert (host.fact("round"), host.fact("Ash.roll.open")) == (1, "yes")


def blasted(*steps):
    host = play(READIED)
    for line in ("Ash use Blast at Vex", *steps):
        host.play(line, "ash")
    return host


HIT, HURT = "Ash clash [+ 0 0] [0 0 0]", "Ash clash [0 0 0] [0 0 0]"


@pytest.mark.parametrize("steps", [[HIT], [HIT, HURT], ["Ash clash [- - -] [0 0 0]"]])
def test_a_readied_counter_stays_on_offer_until_the_result_lands(steps):
    host = blasted(*steps)
    assert "underway" not in [each.kind for each in host.view("ash").waiting]
    host.play(offer(host, "Vex: Counter with Wave").line + " [+ + 0] [- - 0]")
    play("close\nexpect Ash.use.result = cancelled\nexpect Vex.hp = 6\nexpect Vex.bruised.count = 0", host)
    assert host.view().waiting == ()


def test_a_late_counter_that_weakens_takes_its_ranks_off_a_check_that_is_already_thrown():
    host = blasted(HIT, HURT)
    play("Vex counter with Wave [0 0 0] [0 0 0]\nexpect Vex.hp = 6", host)
    assert refusal(host, "Ash clash", "ash").rules == ("T-2",)
    play("close\nexpect Ash.use.rank = 2\nexpect Vex.hp = 4", host)
    assert host.view().waiting == ()


@pytest.mark.parametrize("ending", ["next", "cancel Vex countering"])
def test_what_waited_for_a_late_counter_lands_however_that_ends(ending):
    host = play("Vex counter with Wave [- - -] [+ + +]", blasted(HIT, HURT))
    play(f"{ending}\nexpect Vex.hp = 0", host)


def test_a_counter_is_too_late_once_the_result_has_landed_or_the_gm_has_resolved_the_use():
    play("close\nrefuse CN-2 Vex counter with Wave", blasted(HIT, HURT))
    play(f"{HIT}\nrefuse CN-2 Vex counter with Wave", blasted())


def test_a_counter_outlasts_the_players_next_use():
    host = play("power Ash Wings effect=Flight rank=2", play(READIED))
    for line in ("Ash use Blast at Vex", "Ash use Wings"):
        host.play(line, "ash")
    play("Vex counter with Wave [+ + 0] [- - 0]\nclose\nexpect Ash.use.result = declared", host)
    assert [each.kind for each in host.view().waiting] == ["use"]


@pytest.mark.parametrize(("faces", "hit"), [("[20] [1]", False), ("[1] [20]", True)])
def test_a_readied_counter_outlasts_a_d20_attack_roll(faces, hit):
    host = play(
        """
        game supers
        hero Ash attack-bonus=8
        npc Vex
        power Ash Blast rank=6 range=ranged descriptors=fire
        power Vex Wave rank=6 range=ranged descriptors=water
        session
        fight Vex Ash
        Vex ready Wave
        next
        """
    )
    host.play("Ash use Blast at Vex", "ash")
    host.play("Ash attack Vex with Blast [15]", "ash")
    play(f"{offer(host, 'Vex: Counter with Wave').line} {faces}\nclose", host)
    assert [each.kind for each in host.view().waiting] == ["hit"] * hit


def test_the_other_claimant_waits_until_the_attack_is_through():
    host = play(CLAIMED)
    for line in ("Ash attack Viper", "Ash to-hit [1 1 2]"):
        host.play(line, "ash")
        assert "PT-8" in refusal(host, "Bex attack Viper", "bex").rules
        assert "goes first" not in str(host.view("bex").waiting)
    host.play("Ash roll-damage [1 1]", "ash")
    host.play("Bex attack Viper", "bex")


def test_a_claimant_who_is_attacked_still_rolls_their_block_and_keeps_their_claim():
    host = play(CLAIMED.replace("Viper act half", "Bex defend block\n    Viper act half"))
    play("Ash attack Bex\nBex block [1 1 1]\nBex withdraw", host)


def test_an_npc_can_still_dodge_once_a_player_has_rolled_to_hit():
    host = play("game phase-turns\nhero Ash\nnpc Viper\nsession\nfight Ash Viper\nAsh attack Viper")
    host.play("Ash to-hit [3 3 4]", "ash")
    host.play(offer(host, "Abort to Dodge", GM, "Viper").line)
    assert log(host)[-1] == "Ash misses Viper."


def hit_by_a_player(how, viper=""):
    host = play(f"game phase-turns\nhero Ash\nnpc Viper {viper}\nsession\nfight Ash Viper")
    play("martial Ash Sweep ocv=0 dcv=0 dc=1 falls\nmartial Ash Wrench as=disarm falls", host)
    host.play(f"Ash attack Viper {how}", "ash")
    host.play("Ash to-hit [3 3 3]", "ash")
    return host


WITH_DICE_TO_COME = [
    ("maneuver=grab squeeze", "grabbed"),
    ("maneuver=Sweep", "prone"),
    ("maneuver=Wrench", "prone"),
]


@pytest.mark.parametrize("how, condition", WITH_DICE_TO_COME)
def test_an_npc_can_still_dodge_a_hold_or_a_fall_whose_dice_are_to_come(how, condition):
    host = hit_by_a_player(how)
    host.play(offer(host, "Abort to Dodge", GM, "Viper").line)
    assert log(host)[-1] == "Ash misses Viper."
    assert not has(host.state, "viper", condition)
    assert not offers(host, "roll-damage", "ash")


@pytest.mark.parametrize("how, condition", WITH_DICE_TO_COME)
@pytest.mark.parametrize("viper, struck", [("", "Viper"), ("count=3", "Viper 1")])
def test_a_hold_or_a_fall_that_waited_lands_with_the_dice(how, condition, viper, struck):
    host = hit_by_a_player(how, viper)
    host.play("Ash roll-damage", "ash")
    assert [each.name for each in host.state.all(Character) if has(host.state, each.id, condition)] == [
        struck
    ]
    assert not offers(host, "roll-damage", "ash")


def test_a_grab_with_no_dice_lands_with_the_players_roll():
    assert has(hit_by_a_player("maneuver=grab").state, "viper", "grabbed")


def test_a_hero_who_can_dodge_holds_up_another_heros_attack():
    host = play("game phase-turns\nhero Ash\nhero Bex\nsession\nfight Ash Bex\nAsh attack Bex")
    assert refusal(host, "Ash to-hit", "ash").rules == ("T-12",)
    host.play(offer(host, "Let it stand", "bex").line, "bex")
    host.play("Ash to-hit", "ash")


@pytest.mark.parametrize("lines", [["Bex withdraw"], ["Bex withdraw", "Bex claim"]])
def test_giving_up_a_claim_does_not_get_in_before_the_one_who_went_first(lines):
    host = play(CLAIMED + "Ash attack Viper")
    for line in lines:
        host.play(line, "bex")
    assert "PT-8" in refusal(host, "Bex attack Viper", "bex").rules
    play("Ash to-hit [1 1 2]\nAsh roll-damage [1 1]\nBex attack Viper", host)
    assert "claims" not in [each.kind for each in host.state.records()]


def test_a_hero_who_put_up_a_defense_earlier_may_still_change_it():
    host = play("game phase-turns\nhero Ash\nhero Bex\nfight Bex Ash\nBex defend dodge\nnext\nAsh attack Bex")
    assert refusal(host, "Ash to-hit", "ash").rules == ("T-12",)
    host.play("Bex let-stand", "bex")
    host.play("Ash to-hit", "ash")
