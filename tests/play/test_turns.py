"""T-1 actions, T-3 being able to act, T-7 one round, and T-8 the order."""

import pytest
from playing import log, offer, play, refusal

from derring.core.state import GM

FIGHT = "game hero-dice\nhero Ash\nhero Bex\nnpc Ogre\nsession\nfight Ash Ogre Bex"
SUPERS = "game supers\nhero Ash speed=30\nnpc Ogre\nsession"


def fight(text=""):
    return play(text, play(FIGHT))


@pytest.mark.parametrize("actions", ["standard move", "move standard", "move move", "full"])
@pytest.mark.parametrize("more", ["standard", "move", "full"])
def test_t1_a_turn_holds_these_actions_and_no_more(actions, more):
    host = fight()
    for action in actions.split():
        host.play(f"Ash act {action}", "ash")
    assert refusal(host, f"Ash act {more}", "ash").rules == ("T-1",)


@pytest.mark.parametrize(
    ("first", "then"), [("standard", "standard"), ("standard", "full"), ("move", "full")]
)
def test_t1_half_a_turn_does_not_hold_these(first, then):
    fight(f"Ash act {first}\nrefuse T-1 Ash act {then}")


def test_t1_actions_are_taken_in_ones_own_turn():
    host = fight("refuse T-1 Ogre act move")
    assert refusal(host, "Bex act move", "bex").rules == ("T-1",)
    assert [why.rule for why in offer(host, "Move action", "bex").reasons] == ["T-1"]


def test_t1_each_turn_has_fresh_actions():
    fight("Ash act full\nnext\nOgre act full\nnext\nnext\nAsh act full\nexpect round = 2")


def test_t1_free_actions_reactions_and_bare_rolls_are_not_counted():
    fight("""
        power Ash Glow rank=1 action=free
        power Bex Parry rank=1 action=reaction
        Ash use Glow
        Ash roll attack +1
        Ash act full
        Ash use Glow
        Ash roll +1
        Bex use Parry
        Bex roll +1
        expect Bex.use.result = declared
    """)


def test_t1_outside_a_fight_no_action_is_counted():
    fight("Ash act full\nend-fight\nAsh act full\nAsh act full\nBex act standard\nexpect turn = none")


def test_t1_using_a_power_pays_its_action():
    fight("power Ash Blast rank=5\nAsh use Blast at Ogre\nrefuse T-1 Ash act standard\nAsh act move")


def test_t1_setting_the_turn_does_not_hand_on_spent_actions():
    fight("Ash act full\nset turn Bex\nBex act full\nexpect turn = Bex")


def test_t3_a_stunned_character_takes_no_actions_but_may_react():
    fight("""
        power Ash Glow rank=1 action=free
        power Ash Parry rank=1 action=reaction
        inflict Ash stunned
        refuse T-3 Ash act move
        refuse T-3 Ash use Glow
        Ash use Parry
        Ash roll save +0 vs 12 [9]
        Ash hero-die [3]
        clear Ash stunned
        Ash act full
    """)


@pytest.mark.parametrize("condition", ["unconscious", "asleep", "incapacitated", "dying"])
def test_t3_a_character_who_is_down_neither_acts_nor_reacts(condition):
    fight(f"""
        power Ash Parry rank=1 action=reaction
        inflict Ash {condition}
        refuse T-3 Ash act move
        refuse T-3 Ash use Parry
        Ash roll save +0 vs 12 [9]
        refuse T-3 Ash hero-die [3]
        end-fight
        refuse T-3 Ash act move
    """)


def test_t3_nothing_is_barred_to_a_controlled_character():
    host = fight("inflict Ash controlled")
    assert host.play("Ash act full", "ash").log[0].public == "Ash takes a full action."


def test_a_refusal_cites_every_rule_that_forbids_the_move():
    assert set(refusal(fight("inflict Bex stunned"), "Bex act move").rules) == {"T-1", "T-3"}


def test_an_inflicted_condition_lasts_until_it_is_removed():
    fight("""
        inflict Bex hexed count=2 rank=7 descriptors=magic,fear cause=affliction
        next
        next
        next
        end-fight
        session
        expect Bex.is.hexed = yes
        expect Bex.hexed.count = 2
        expect Bex.hexed.rank = 7
        clear Bex hexed
        expect Bex.is.hexed = no
        expect Bex.hexed.count = 0
        expect Bex.hexed.rank = 0
    """)


def pushed(setup):
    """Ash has doubled speed for a round, and owes fatigue next round."""
    return play(f"{SUPERS}\n{setup}\nAsh effort move\nexpect Ash.speed = 60")


def round_is_over(host):
    return (host.fact("Ash.speed"), host.fact("Ash.fatigue")) == (30, "fatigued")


def test_t7_a_round_runs_to_the_start_of_ones_own_next_turn():
    host = play("next\nexpect round = 2", pushed("fight Ogre Ash\nnext"))
    assert not round_is_over(host)
    assert round_is_over(play("next", host))


def test_t7_by_ruling_it_ends_at_the_top_of_the_round():
    assert round_is_over(play("next", pushed("ruling round-edge top-of-round\nfight Ogre Ash\nnext")))


def test_t7_by_that_ruling_it_does_not_end_sooner():
    assert not round_is_over(play("next", pushed("ruling round-edge top-of-round\nfight Ash Ogre")))


@pytest.mark.parametrize(
    "then", ["Ash roll +0\nclose", "Ash roll +0\nAsh roll +0", "next", "fight Ogre Ash", "end-fight"]
)
def test_t7_outside_a_fight_these_end_a_round(then):
    assert round_is_over(play(then, pushed("")))


@pytest.mark.parametrize("then", ["Ash roll +0\nannounce", "Ogre roll +0\nclose", "close"])
def test_t7_outside_a_fight_these_do_not(then):
    assert not round_is_over(play(then, pushed("")))


def test_t7_in_a_fight_a_closing_roll_ends_no_round_but_the_end_of_the_fight_does():
    host = play("Ash roll +0\nclose", pushed("fight Ash Ogre"))
    assert not round_is_over(host)
    assert round_is_over(play("end-fight", host))


def turns(host, count):
    """The next turns, each as the round and who acts."""
    return [(host.play("next") and host.fact("round"), host.fact("turn")) for _ in range(count)]


def test_t8_the_first_turn_starts_at_once_and_the_order_goes_round():
    host = fight("expect turn = Ash\nexpect round = 1")
    assert turns(host, 3) == [(1, "Ogre"), (1, "Bex"), (2, "Ash")]


def test_t8_adding_someone_moves_nobodys_turn():
    host = fight("next\nOgre act full\nnpc Imp\nexpect turn = Ogre\nrefuse T-1 Ogre act move")
    assert turns(host, 3) == [(1, "Bex"), (1, "Imp"), (2, "Ash")]


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("remove Ash", [(1, "Bex"), (2, "Ogre")]),
        ("remove Bex", [(2, "Ash"), (2, "Ogre")]),
        ("hide Ogre", [(1, "Bex"), (2, "Ash")]),
    ],
)
def test_t8_removing_or_hiding_someone_moves_nobodys_turn(line, then):
    assert turns(fight(f"next\n{line}\nexpect turn = Ogre"), 2) == then


def test_t8_removing_the_one_who_is_acting_passes_the_turn_on():
    fight("Ash act full\nremove Ash\nexpect turn = Ogre\nexpect round = 1\nOgre act full")


def test_t8_removing_the_last_in_the_order_as_they_act_starts_a_round():
    fight("next\nnext\nremove Bex\nexpect turn = Ash\nexpect round = 2")


def test_t8_removing_everyone_ends_the_fight():
    fight("remove Ash\nremove Ogre\nremove Bex\nexpect turn = none\nexpect round = 0")


def test_t8_nobody_is_in_the_order_twice():
    fight("refuse T-8 fight Ash Ash")


def test_a_bare_fight_asks_for_initiative_and_starts_with_the_last_roll():
    host = fight("fight\nexpect turn = none\nOgre initiative +2 [10]")
    host.play("Ash initiative [5]", "ash")
    host.play("Bex initiative [19]", "bex")
    assert (host.fact("turn"), turns(host, 2)) == ("Bex", [(1, "Ogre"), (1, "Ash")])


def test_the_table_rolls_initiative_for_the_rest():
    fight("fight\nOgre initiative +50 [10]\nnext\nexpect turn = Ogre\nexpect round = 1")


def test_a_mob_is_one_row_from_which_one_can_be_split():
    host = fight("npc Rats count=6 minion\nsplit Rats\nexpect Rats.count = 5")
    assert [each.name for each in host.view().characters][-2:] == ["Rats", "Rats 1"]


def test_a_use_is_declared_and_then_resolved_by_hand_or_at_next():
    host = fight("""
        power Ash Field rank=4 duration=sustained action=move
        power Ash Blast effect="a bolt" rank=6
        Ash use Field
        expect Ash.Field.active = no
        resolve
        expect Ash.use.result = resolved
        expect Ash.Field.active = yes
        Ash stop Field
        expect Ash.Field.active = no
        Ash use Blast at Ogre distance=30
        expect Ash.use.result = declared
        next
        expect Ash.use.result = resolved
        expect Ash.use.rank = 6
        expect Ash.Blast.active = no
    """)
    assert "Ash uses Blast at Ogre." in log(host, "bex")


def initiative(script, game="supers"):
    """Ash rolls last, and lowest."""
    start = f"""
        game {game}
        hero Ash
        npc Ogre
        npc Imp
        session
        inflict Ogre flat-footed
        fight
        Ogre initiative [16]
        Imp initiative [12]
        Ash initiative [3]
        expect turn = Ogre
    """
    return play(script, play(start))


def order(host):
    return " ".join(each.name for each in host.view(GM).characters)


def test_t2_the_last_initiative_roll_can_be_spent_on_and_take_the_first_turn():
    host = initiative("expect Ogre.is.flat-footed = no\nAsh improve [9]\nexpect turn = Ogre")
    host.play(offer(host, "Close Ash's roll").line)
    script = """
        expect turn = Ash
        expect Ogre.is.flat-footed = yes
        next
        expect turn = Ogre
        next
        expect turn = Imp
        expect round = 1
    """
    play(script, host)


def test_t2_a_better_initiative_passes_only_those_that_it_beats():
    host = initiative("Ash improve [4]\nclose\nexpect turn = Ogre")
    assert order(host) == "Ogre Ash Imp"


@pytest.mark.parametrize("lines", ["Ogre act move\nclose\nexpect turn = Ogre\nnext", "next", "remove Ogre"])
def test_t8_a_better_initiative_does_not_pass_a_turn_that_has_begun(lines):
    initiative(f"Ash improve [9]\n{lines}\nexpect turn = Ash\nnext\nexpect turn = Imp\nexpect round = 1")


def test_t2_the_last_initiative_roll_takes_a_hero_die_until_the_next_turn():
    host = initiative("Ash hero-die [6]\nnext\nrefuse T-2 Ash hero-die", "hero-dice")
    assert order(host) == "Ogre Imp Ash"


def test_t2_the_last_initiative_roll_closes_if_there_is_nothing_to_spend():
    script = """
        game supers
        hero Ash
        npc Ogre
        fight
        Ogre initiative [16]
        Ash initiative [3]
        expect Ash.roll.open = no
    """
    play(script)


def test_t7_rolling_initiative_ends_the_round_of_an_earlier_roll():
    script = """
        game supers
        hero Ash feats="Luck 1"
        npc Ogre
        session
        fight
        Ash roll [2]
        Ash improve [2]
        Ash initiative [3]
        Ash improve [9]
        Ogre initiative [16]
        expect turn = Ash
    """
    play(script)


def test_t10_passing_a_hidden_npc_tells_the_players_nothing():
    passes, stays = (initiative(f"hide Imp\nAsh improve [{face}]\nclose") for face in (4, 1))
    assert (order(passes), order(stays)) == ("Ogre Ash Imp", "Ogre Imp Ash")
    assert (log(passes, "ash")[-1], log(stays, "ash")[-1]) == (
        "Ash's initiative is now 14.",
        "Ash's initiative is now 11.",
    )


def test_the_fight_can_start_when_the_last_to_roll_has_left():
    host = play("game supers\nhero Ash\nhero Bex\nfight\nAsh initiative [10]\nremove Bex")
    host.play(offer(host, "Start the fight").line)
    assert host.fact("turn") == "Ash"


FALLEN = "hero Ash\nnpc Thug minion\nnpc Ogre\nfight Ash Thug Ogre\nset Thug.is.{0} yes\nset Ogre.is.{0} yes"


@pytest.mark.parametrize(
    ("game", "down"), [("supers", "unconscious"), ("supers-3e", "incapacitated"), ("powers", "asleep")]
)
def test_t8_the_next_button_passes_a_fallen_minion_and_the_bare_line_does_not(game, down):
    host = play(f"game {game}\n{FALLEN.format(down)}\nnext\nexpect turn = Thug\nundo")
    play(f"{offer(host, 'Next').line}\nexpect turn = Ogre\nundo\nexpect turn = Ash", host)


def test_t8_a_fight_of_fallen_minions_alone_still_comes_to_a_turn():
    play(
        "game supers\nnpc Thug minion\nfight Thug\nset Thug.is.unconscious yes\nnext skip-fallen\n"
        "expect turn = Thug"
    )
