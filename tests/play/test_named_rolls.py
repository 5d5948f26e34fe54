"""SH-1, SH-2, SH-3 and SH-5."""

from fractions import Fraction

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.engine import branches
from derring.core.state import GM
from derring.errors import Unreadable
from derring.games import GAMES
from derring.play.rolls.roll import Roll, result
from derring.script.lines import read_line


def sheet(host, name, seat=GM):
    return {each.name: each for c in host.view(seat).characters if c.name == name for each in c.rolls}


def terms(host, who="ash"):
    return [(each.label, each.amount) for each in host.state.get(Roll, who).terms]


@pytest.mark.parametrize(
    ("game", "traits", "roll", "bonus", "kind"),
    [
        ("supers", "will=6", "will", 6, "save"),
        ("supers", "fortitude=3", "FORT", 3, "save"),
        ("supers", "str=7", "Strength", -2, "ability"),
        ("supers", 'wis=14 skills="Notice 8"', "notice", 10, "skill"),
        ("supers", "dex=18", '"sleight of hand"', 4, "skill"),
        ("supers", 'int=16 skills="Craft (chemical) 4"', "craft-chemical", 7, "skill"),
        ("supers", 'int=16 skills="Craft (chemical) 4"', "craft-mechanical", 3, "skill"),
        ("supers", 'int=16 skills="Yodelling 4"', "yodelling", 4, "skill"),
        ("powers", "agility=4", "agl", 4, "ability"),
        ("powers", "agility=4 dodge=7", "dodge", 7, "defense"),
        ("powers", "stamina=2", "toughness", 2, "save"),
        ("powers", 'intellect=2 skills="Expertise (Magic) 5"', "expertise-magic", 7, "skill"),
        ("powers", 'intellect=2 skills="Expertise: Magic 5"', '"Expertise (Magic)"', 7, "skill"),
        ("powers", 'intellect=2 skills="Yodelling 5"', "yodelling", 7, "skill"),
        ("powers", "awareness=3", "perception", 3, "skill"),
        ("effort-bag", 'skills="climbing 4"', "climbing", 4, "skill"),
        ("hero-dice +extra-effort", "reflex=2", "reflex", 2, "save"),
        ("supers +effort-bag", 'dex=14 skills="Stealth 3"', "stealth", 5, "skill"),
    ],
)
def test_a_figure_rolls_by_name(game, traits, roll, bonus, kind):
    host = play(f"game {game}\nhero Ash {traits}\nAsh roll {roll} -1")
    assert host.fact(f"Ash.bonus.{roll}") == bonus
    assert [amount for label, amount in terms(host) if label != "natural"] == [bonus, -1]
    assert host.state.get(Roll, "ash").sort == kind


@pytest.mark.parametrize("game", GAMES)
def test_every_roll_on_a_sheet_is_made_by_its_line(game):
    host = play(f"game {game}\nhero Will\nadd-roll Will Luck +2\nadd-roll Will Sneak 2d6+1")
    seat = seat_of(host, "Will")
    for each in sheet(host, "Will", seat).values():
        if not (game in ("powers", "supers-3e") and each.untrained):
            assert f"for {each.name}" in host.play(each.line, seat).log[-1].public
    assert [sheet(host, "Will")[name].adds for name in ("Luck", "Sneak")] == ["+2", "2d6+1"]


def test_another_player_gets_no_lines_and_nothing_of_an_npcs_rolls():
    host = play("game supers\nhero Ash\nhero Bex\nnpc Brute will=9")
    seat = seat_of(host, "Bex")
    assert {each.line for each in sheet(host, "Ash", seat).values()} == {""}
    assert sheet(host, "Brute", seat) == {}


def test_conditions_are_terms_however_they_reach_the_figure():
    host = play("""
        game supers
        hero Ash dex=18 toughness=5 skills="Stealth 2"
        inflict Ash exhausted
        inflict Ash bruised count=2
        Ash roll stealth
    """)
    assert terms(host) == [("Stealth", 6), ("exhausted", -3)]
    host.play("Ash roll toughness")
    assert terms(host) == [("Toughness", 5), ("bruised", -2)]


def test_the_name_gives_the_kind():
    play("""
        game supers
        hero Ash skills="Climb 3"
        session
        refuse EE-3 Ash roll skill will effort
        Ash roll save climb effort [10]
        expect Ash.roll.total = 15
    """)


def test_powers_refuses_what_its_rules_do():
    play("""
        game powers
        hero Ash agility=7 lacks=stamina will=10 skills="Treatment 1"
        session
        refuse PP-1 Ash roll technology
        refuse SH-1 Ash roll stamina
        refuse PC-8 Ash roll will effort
        Ash roll treatment [0 0 0]
        inflict Ash vulnerable
        Ash roll dodge [0 0 0]
        expect Ash.roll.total = 4
        inflict Ash defenseless
        refuse PC-7 Ash roll dodge
    """)


def test_enhanced_trait_counts_in_a_skill():
    play("""
        game powers
        hero Ash agility=1 skills="Stealth 2"
        power Ash Shadow effect="Enhanced Trait" rank=3 against=stealth
        Ash use Shadow
        resolve
        expect Ash.bonus.stealth = 6
    """)


@pytest.mark.parametrize(("dex", "needs"), [(10, 11), (12, 11), (13, 12), (18, 13), (23, 14)])
def test_a_characteristic_rolls_under(dex, needs):
    host = play(f"game phase-turns\nhero Ash dex={dex}\nAsh roll dexterity -1 [={needs - 1}]")
    assert (host.fact("Ash.roll.result"), sheet(host, "Ash")["DEX"].adds) == ("success", f"{needs}−")
    host.play(f"Ash roll dex -1 [={needs}]")
    assert host.fact("Ash.roll.result") == "failure"


def test_a_slip_gets_the_nearest_roll():
    host = play("game supers\nhero Ash")
    for line in ("Ash roll stelth", 'Ash roll "stelth"', "call Ash roll=stelth"):
        with pytest.raises(Unreadable, match='Did you mean "Stealth"'):
            host.play(line)


def test_a_power_called_bonus_keeps_its_facts():
    play("game supers\nhero Ash\npower Ash Bonus rank=4\nexpect Ash.Bonus.rank = 4")


def test_a_roll_of_ones_own_is_changed_and_dropped():
    host = play("""
        game hero-dice
        hero Ash
        add-roll Ash "Wisdom save" +3
        add-roll Ash "wisdom SAVE" +4
        modify Ash wisdom-save +1
        Ash roll "Wisdom save" [10]
        expect Ash.roll.total = 15
        drop-roll Ash wisdom-save
    """)
    assert host.state.get(Roll, "ash").sort == "save"
    assert sheet(host, "Ash") == {}
    assert host.view().characters[0].tags == ()


def test_a_roll_may_be_called_by_a_kind_or_a_keyword():
    play("""
        game hero-dice
        hero Ash
        add-roll Ash Attack +5
        add-roll Ash Secret skill +2
        Ash roll attack [10]
        expect Ash.roll.total = 15
        Ash roll "Secret" [10]
        expect Ash.roll.total = 12
    """)


def test_a_roll_of_ones_own_cannot_hide_a_figure_of_the_sheet():
    host = play("game supers\nhero Ash\nrefuse SH-2 add-roll Ash Toughness +9")
    with pytest.raises(Unreadable, match="needs a name"):
        host.play("add-roll Ash 2d6 +1")


def test_dice_that_start_with_the_games_have_a_natural():
    play("""
        game supers
        hero Ash
        session
        add-roll Ash Blessed attack d20+1d4+5
        Ash roll Blessed advantage vs 30 [2 9] [3]
        expect Ash.roll.natural = 9
        expect Ash.roll.total = 17
        Ash improve [20]
        expect Ash.roll.total = 28
    """)


def test_other_dice_have_none():
    play("""
        game hero-dice +hero-points
        hero Ash
        session
        add-roll Ash Sneak 1d6+0
        refuse SH-5 Ash roll Sneak advantage
        Ash roll Sneak +2 vs 3 [1]
        expect Ash.roll.result = success
        expect Ash.roll.natural = none
        expect Ash.throw.total = 1
        refuse SH-2 Ash improve
        refuse SH-6 Ash rolled natural 1
    """)


def sword():
    return play("game hero-dice\nhero Ash\nsession\nadd-roll Ash Longsword +7 damage=1d8+4")


def test_damage_is_offered_once_until_it_is_thrown():
    host, seat = sword(), "ash"
    assert not offers(host, "Damage 1d8+4", seat)
    host.play("Ash roll Longsword [10]", seat)
    assert offer(host, "Damage 1d8+4", seat).place == "card"
    host.play("close")
    host.play(offer(host, "Damage 1d8+4", seat).line + " [5]", seat)
    assert host.fact("Ash.throw.total") == 9
    assert not offers(host, "Damage 1d8+4", seat)


@pytest.mark.parametrize("then", ["next", "Ash roll", "drop-roll Ash Longsword", "difficulty Ash 30\nclose"])
def test_damage_is_not_offered_for_ever(then):
    host = play(f"Ash roll Longsword [10]\n{then}", sword())
    assert not offers(host, "Damage 1d8+4", "ash")


def test_the_damage_offer_keeps_a_secret_result():
    host = play("Ash roll Longsword vs 30 secret [10]\nclose", sword())
    assert offers(host, "Damage 1d8+4", "ash")


def called(*lines):
    start = [
        "game supers",
        "hero Ash will=6",
        "hero Bex will=1",
        "npc Brute will=3",
        "npc Imp will=-1 hidden",
    ]
    return play("\n".join([*start, "session", *lines]))


def test_a_call_is_answered_in_one_tap_by_the_large_button():
    host = called('call all roll=will vs 15 for "the scream"')
    large = [each for each in host.view("ash").offers if each.place == "main"]
    assert [(each.label, each.ask, each.odds.exact) for each in large] == [("Roll Will +6", False, "3/5")]
    host.play(large[0].line + " [9]", "ash")
    assert log(host)[-1] == "Ash rolls 15 for Will (the scream) (d20 9, Will +6) against 15: success."
    assert [each.who for each in host.view().waiting if each.kind == "called"] == ["Bex"]


def test_a_secret_call_shows_no_odds():
    assert offer(called("call Ash roll=will vs 15 secret"), "Roll Will +6", "ash").odds is None


@pytest.mark.parametrize("other", ["reflex", "attack +3"])
def test_another_roll_leaves_the_call_waiting(other):
    host = called("call Ash roll=will vs 15", f"Ash roll {other} [19]")
    assert host.fact("Ash.roll.result") == "none"
    play("Ash roll +2 [7]\nexpect Ash.roll.total = 15\nexpect Ash.roll.result = success", host)


def test_a_named_roll_answers_a_call_for_a_kind():
    assert called("call Ash save vs 15", "Ash roll will [9]").fact("Ash.roll.result") == "success"


def test_the_gm_rolls_for_the_npcs_and_then_for_the_rest():
    host = called("call all Brute Imp roll=will vs 12", "Ash roll [9]")
    assert [each.label for each in offer(host, "Roll for the NPCs").throws] == ["Brute", "Imp"]
    host.play("roll-called npcs [10] [10]")
    assert [host.fact(f"{who}.roll.total") for who in ("Brute", "Imp")] == [13, 9]
    assert not any("Imp" in line or "+3" in line for line in log(host, "ash"))
    host.play("roll-called [10]")
    assert host.fact("Bex.roll.total") == 11
    assert [each.rule for each in refusal(host, "roll-called").reasons] == ["SH-3"]


def test_one_who_lacks_the_roll_is_asked_for_a_modifier():
    host = play("game hero-dice\nhero Ash\nhero Bex\nadd-roll Ash Wisdom save +3\ncall all roll=wisdom vs 12")
    assert offer(host, "Roll for Bex", "bex").ask
    host.play("roll-called [10] [10]")
    assert log(host)[-1] == "Wisdom is not on Bex's sheet, so nothing was added for it."
    assert host.state.get(Roll, "bex").sort == "save"


def test_one_whom_the_game_refuses_makes_no_roll():
    host = play(
        'game powers\nhero Ash\nhero Bex skills="Tracking 2"\ncall all roll=tracking\nroll-called [0 0 0]'
    )
    assert "Ash makes no roll. Tracking cannot be used without ranks." in log(host)
    assert host.fact("Bex.roll.total") == 2


@pytest.mark.parametrize(
    ("words", "faces", "natural"),
    [
        ("advantage", "4 17", 17),
        ("disadvantage", "4 17", 4),
        ("advantage", "9 9", 9),
        ("advantage disadvantage", "5", 5),
    ],
)
def test_the_kept_die_is_the_natural_one(words, faces, natural):
    host = play(f"game hero-dice\nhero Ash\nAsh roll +1 {words} [{faces}]")
    assert host.fact("Ash.roll.natural") == natural
    assert [die.face for die in host.state.get(Roll, "ash").dice if die.counts] == [str(natural)]


def test_advantage_needs_a_d20_and_both_faces():
    play("""
        game powers
        hero Ash
        refuse SH-5 Ash roll advantage
        game supers
        hero Ash
        refuse T-4 Ash roll advantage [4]
        refuse T-4 Ash roll advantage [=21]
    """)


def test_an_undone_pair_is_thrown_again():
    host = play("game supers\nhero Ash\nAsh roll advantage [4 17]\nundo\nAsh roll disadvantage")
    assert host.fact("Ash.roll.natural") == 4


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("hero-dice", "roll +15 advantage vs 12"),
        ("supers", "roll will disadvantage vs 12"),
        ("powers", "roll acrobatics vs 1"),
        ("phase-turns", "roll ego +1"),
    ],
)
def test_a_rolls_odds_are_the_engines(game, line):
    s = play(f"game {game}\nhero Ash\nmodify Ash rolls -1").state
    move = read_line(s, f"Ash {line}", GM).move
    won = sum(
        (chance for chance, d in branches(s, move) if result(d, d.of(Roll, "ash")) == "success"), Fraction()
    )
    assert 0 < move.odds(s).chance == won < 1


def test_heroes_keep_names_that_are_now_verbs_or_rolls():
    play("""
        game supers
        hero Throw
        hero Will will=2
        hero Modify
        hero Advantage
        Throw roll +1 [10]
        Throw throw d6 [3]
        Modify roll will
        modify Throw will +1
        call Will Advantage roll=will
        Will roll will [10]
        expect Will.roll.total = 12
        expect Throw.will = 1
    """)


@pytest.mark.parametrize(
    ("dice", "rest", "natural", "total"),
    [
        ("d20 adv", "[3 14]", 14, 14),
        ("2d20kh1+5", "[3 14]", 14, 19),
        ("2d20dl1 - 2", "[3 14]", 14, 12),
        ("d20+5 disadvantage", "[3 14]", 3, 8),
        ("1d20 + 5", "[3]", 3, 8),
        ("5 + D20", "[3]", 3, 8),
        ("(d20 + 2*3)", "[3]", 3, 9),
        ("/r 1d20[attack] + 5[STR]", "[3]", 3, 8),
        ("2d20kh+1d4+1", "[3 14] [2]", 14, 17),
        ("2+d20-1d4", "[3] [4]", 3, 1),
        ("2d20kh1+5", "advantage [3 14]", 14, 19),
        ("2d20kh1+5", "disadvantage [3]", 3, 8),
        ("2d20", "[3 14]", "none", 17),
        ("d20*2", "[3]", "none", 6),
        ("30-d20", "[3]", "none", 27),
        ("d20min10", "[3]", "none", 10),
        ("3d20kh1", "[3 14 5]", "none", 14),
    ],
)
def test_the_natural_die_however_the_roll_is_written(dice, rest, natural, total):
    play(f"""
        game hero-dice
        hero Ash
        add-roll Ash Axe "{dice}"
        Ash roll Axe {rest}
        expect Ash.roll.natural = {natural}
        expect Ash.roll.total = {total}
    """)


def test_a_roll_written_as_dice_has_its_bonus_and_its_odds():
    host = play("game hero-dice\nhero Ash\nadd-roll Ash Axe 2d20kh1+5\nexpect Ash.bonus.axe = 5")
    move = read_line(host.state, "Ash roll Axe vs 16", GM).move
    assert move.odds(host.state).chance == Fraction(3, 4)


def test_a_member_split_off_owes_the_mobs_call():
    play("""
        game supers
        npc Mob count=3 will=2
        call Mob roll=will vs 15
        split Mob as One
        roll-called npcs [13] [12]
        expect Mob.roll.result = success
        expect One.roll.result = failure
    """)


def test_a_game_with_no_list_rolls_a_skill_that_nobody_has():
    host = play("""
        game effort-bag
        hero Ash skills="climb 2"
        Ash roll skill lore +1 vs 6 [5]
        expect Ash.roll.total = 6
    """)
    assert "for Lore" in log(host)[-1]
    for line in ("Ash roll skill clim", "Ash roll lore", "Ash roll skill +2 effort"):
        with pytest.raises(Unreadable):
            host.play(line)


def test_a_total_from_elsewhere_gets_round_no_refusal():
    play("game powers\nhero Ash\nrefuse PP-1 Ash rolled 4 technology")


def test_in_her_turn_a_heros_own_attacks_take_one_tap():
    sheet = "add-roll Ash Sword +5 damage=d8\nadd-roll Ash Bow +3 damage=d6\nadd-roll Ash Climb +2"
    host = play(f"game plain\nhero Ash\nnpc Ogre\n{sheet}\nsession\nfight Ogre Ash")

    def at_once():
        rolls = [each for each in host.view("ash").offers if each.verb == "roll" and not each.ask]
        return [(each.label, each.place) for each in rolls if each.label != "Roll"]

    assert at_once() == []
    host.play("next")
    assert at_once() == [("Roll Sword +5", "main"), ("Roll Bow +3", "quick")]
    host.play("Ash roll Sword")
    assert at_once() == [("Roll Sword +5", "quick"), ("Roll Bow +3", "quick")]
