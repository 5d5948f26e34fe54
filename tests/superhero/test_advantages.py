"""Routine checks, the advantages that change rolls and points, and Luck Control (PP-1, PP-4, PP-15)."""

from fractions import Fraction

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.play.fights.clock import fight
from derring.play.hooks import SHEET
from derring.table.host import Host


def table(feats="", more="", sheet=""):
    host = play(f"""
        game powers
        hero Ash {sheet} feats="{feats}"
        hero Bo
        npc Brute
        session
    """)
    return play(more, host)


def flags(host, label, seat):
    return {each.name for each in offer(host, label, seat).blanks if each.kind == "flag"}


@pytest.mark.parametrize(
    ("ability", "skills"),
    [
        ("strength", "athletics"),
        ("agility", "acrobatics stealth"),
        ("dexterity", "sleight-of-hand vehicles"),
        ("awareness", "insight perception tracking"),
        ("presence", "deception intimidation persuasion"),
        ("intellect", "investigation technology treatment expertise-magic"),
    ],
)
def test_a_skill_builds_on_its_ability(ability, skills):
    table(more="\n".join(f"expect Ash.bonus.{each} = 3" for each in skills.split()), sheet=f"{ability}=3")


@pytest.mark.parametrize(
    "skill", ["investigation", "sleight-of-hand", "technology", "tracking", "treatment", "vehicles"]
)
def test_only_a_jack_of_all_trades_uses_these_without_ranks(skill):
    table(
        "Jack of All Trades",
        f"refuse PP-1 Bo roll {skill}\nAsh roll {skill} [+ 0 0]\nexpect Ash.roll.total = 1",
    )


def test_a_typed_defense_is_its_total_and_moves_with_its_ability():
    table(more="expect Ash.dodge = 5\nset Ash.agility 3\nexpect Ash.dodge = 6", sheet="agility=2 dodge=5")


def test_routine_throws_nothing_and_needs_mastery_in_a_fight():
    host = table(
        "Skill Mastery (Stealth)", "Ash roll perception +2 vs 2 routine\nexpect Ash.roll.result = success"
    )
    assert "routine" in flags(host, "Roll", seat_of(host, "Bo"))
    play(
        """
        refuse HP-4 Ash improve
        refuse T-4 Ash roll perception routine [+ + +]
        fight Ash Bo Brute
        refuse PP-1 Ash roll perception routine
        refuse PP-1 Bo roll stealth routine
        Ash roll stealth routine
        expect Ash.roll.total = 0
        """,
        host,
    )
    assert "routine" in flags(host, "Roll", seat_of(host, "Ash"))
    assert not {"routine", "ultimate", "attractive"} & flags(host, "Roll", seat_of(host, "Bo"))


def test_an_advantage_is_picked_from_a_list_and_works_at_once():
    host = table(more='fight Ash Brute\nAsh feat "Skill Mastery" subject=Stealth\nAsh roll stealth routine')
    [blank] = [each for each in offer(host, "Gain an advantage").blanks if each.name == "feat"]
    assert blank.kind == "choice"
    assert "Diehard" in blank.choices


def test_attractive_adds_its_rank_to_two_skills():
    host = table(
        "Attractive 2",
        """
        refuse PP-4 Ash roll stealth attractive
        refuse PP-4 Bo roll deception attractive
        Ash roll persuasion vs 2 attractive [0 0 0]
        expect Ash.roll.result = success
        Ash roll persuasion [0 0 0]
        expect Ash.roll.total = 0
        """,
    )
    assert any("Attractive +2" in line for line in log(host))


def test_beginners_luck_gives_five_ranks_until_the_fight_ends():
    table(
        "Beginner's Luck",
        """
        fight Ash Brute
        refuse PP-4 Bo beginners-luck stealth
        refuse PP-4 Ash beginners-luck will
        Ash beginners-luck technology
        refuse PP-4 Ash beginners-luck technology
        Ash roll technology [0 0 0]
        expect Ash.roll.total = 5
        Ash beginners-luck close-combat
        expect Ash.close-attack = 5
        expect Ash.victory-points = 0
        end-fight
        refuse PP-1 Ash roll technology
        """,
    )


@pytest.mark.parametrize("condition", ["vulnerable", "defenseless", "surprised"])
def test_defensive_roll_is_lost_off_guard(condition):
    lines = f"expect Ash.toughness = 3\ninflict Ash {condition}\nexpect Ash.toughness = 1"
    table("Defensive Roll 2", lines, "stamina=1")


@pytest.mark.parametrize("passing", ["fight Ash Brute", "next", "time 1 minute"])
def test_diehard_is_stable_with_no_check(passing):
    lines = (
        f"set Ash.hp -1\nexpect Ash.is.dying = yes\n{passing}\nexpect Ash.is.dying = no\nexpect Ash.hp = -1"
    )
    table("Diehard", lines, "fortitude=-5")


def test_extraordinary_effort_is_a_second_effort_for_a_second_step():
    table(
        "Extraordinary Effort",
        """
        fight Ash Brute
        Ash effort surge
        Ash effort surge
        refuse EE-2 Ash effort surge
        next
        next
        expect Ash.fatigue = exhausted
        Ash effort surge
        refuse PP-4 Ash effort surge
        """,
    )


def test_inspire_puts_a_floor_under_the_others_dice_for_a_round():
    host = table(
        "Inspire",
        """
        fight Ash Bo Brute
        Ash inspire
        refuse T-1 Ash attack Brute
        Ash roll stealth [- 0 0]
        expect Ash.roll.total = -1
        Brute roll stealth [- 0 0]
        expect Brute.roll.total = -1
        Bo roll stealth vs 0 [- - -]
        expect Bo.roll.result = success
        """,
    )
    assert "3dF -3, inspired +3" in log(host)[-1].replace("−", "-")
    play("close\nnext\nnext\ncall Bo roll=stealth vs 0", host)
    assert offer(host, "Roll Stealth", seat_of(host, "Bo")).odds.exact == "1"
    play("next\nrefuse PP-4 Ash inspire\nBo roll stealth [- 0 0]\nexpect Bo.roll.total = -1", host)


def test_lucky_points_are_spent_first_and_only_on_the_dice():
    table(
        "Lucky",
        """
        Ash inspiration
        expect Ash.lucky-points = 1
        Ash roll stealth [0 0 0]
        Ash improve [+ 0 0]
        expect Ash.lucky-points = 0
        expect Ash.victory-points = 1
        Ash improve [+ + 0]
        expect Ash.victory-points = 0
        session
        expect Ash.lucky-points = 1
        """,
    )


def test_meekness_lowers_an_open_total():
    table(
        "Meekness",
        """
        Ash roll toughness +4 [0 0 0]
        refuse PP-4 Ash meek 1
        Ash roll fortitude +4 [0 0 0]
        refuse PP-4 Ash meek 1
        Ash roll stealth +4 vs 3 [+ + +]
        refuse PP-4 Ash meek 9
        refuse PP-4 Ash meek -1
        Ash meek 2
        expect Ash.roll.total = 2
        expect Ash.roll.result = failure
        Ash attack Brute [+ + +] [+ 0 0]
        Ash meek 0
        expect Ash.roll.result = failure
        """,
    )


def test_seize_initiative_passes_only_those_within_ten():
    host = table(
        "Seize Initiative",
        """
        fight
        Ash initiative [0 0 0]
        Bo initiative +5 [0 0 0]
        Brute initiative +15 [0 0 0]
        Ash seize
        """,
    )
    assert fight(host.state).order == ("brute", "ash", "bo")
    play("Ash seize\nexpect turn = Ash", host)
    assert fight(host.state).order == ("ash", "brute", "bo")


@pytest.mark.parametrize("lines", ["Ash seize\nAsh initiative [0 0 0]", "Ash initiative [0 0 0]\nAsh seize"])
def test_initiative_can_be_seized_before_the_fight_starts(lines):
    table("Seize Initiative", f"fight\n{lines}\nexpect Ash.roll.total = 10")


@pytest.mark.parametrize("acted", ["Brute act move", "next"])
def test_initiative_is_not_seized_once_somebody_has_acted(acted):
    host = table("Seize Initiative", "refuse PP-4 Ash seize\nfight Brute Bo Ash")
    assert offers(host, "seize")
    play(f"{acted}\nrefuse PP-4 Ash seize", host)
    assert not offers(host, "seize")


def test_one_who_loses_the_first_turn_is_still_surprised():
    lines = "surprise Brute\nfight Brute Ash\nAsh seize\nexpect turn = Ash\nexpect Brute.is.surprised = yes"
    table("Seize Initiative", lines)


def test_ultimate_effort_takes_three_which_is_not_natural():
    host = table(
        "Ultimate Effort (Will defense), Ultimate Effort (Stealth)",
        """
        refuse PP-4 Ash roll perception ultimate
        refuse PP-4 Ash roll stealth ultimate routine
        Ash roll stealth ultimate
        expect Ash.roll.total = 3
        close
        power Brute Hex effect=Affliction rank=2 range=perception defense=will
        Brute use Hex at Ash
        resolve
        refuse PP-4 Brute clash ultimate
        """,
    )
    assert "ultimate" in flags(host, "clash", seat_of(host, "Ash"))
    play("Ash clash ultimate [0 0 0]\nexpect Ash.roll.total = 3\nexpect Ash.victory-points = 0", host)


LUCK = 'power Ash Charm effect="Luck Control" rank=1\n'


def test_a_jinx_keeps_the_worse_and_tells_players_nothing_of_an_npcs_dice():
    host = table("Lucky", LUCK + "Brute roll perception vs 1 [+ + 0]\nrefuse PP-15 Bo jinx Brute")
    play(f"expect Ash.odds.jinx = {Fraction(10, 27)}", host)
    assert offer(host, "jinx").odds
    assert not offer(host, "jinx", seat_of(host, "Ash")).odds
    play(
        """
        Ash jinx Brute [+ + +]
        expect Brute.roll.total = 2
        expect Ash.lucky-points = 0
        Ash jinx Brute [- 0 0]
        expect Brute.roll.total = -1
        expect Ash.victory-points = 1
        """,
        host,
    )
    assert "second" not in log(host, seat_of(host, "Ash"))[-1]
    assert "no open roll" in str(refusal(play("close", host), "Ash jinx Brute"))


def test_a_jinx_stops_at_a_floor():
    table(
        "Inspire",
        LUCK + "Ash inspire\nBo roll stealth [+ + 0]\nAsh jinx Bo [- - -]\nexpect Bo.roll.total = 0",
    )


def test_bestow_hands_over_the_point_that_was_paid():
    table(
        "Lucky",
        LUCK
        + """
refuse PP-15 Ash bestow Brute
refuse PP-15 Bo bestow Ash
Ash bestow Bo
expect Bo.lucky-points = 1
Ash bestow Bo
expect Bo.victory-points = 3
expect Ash.victory-points = 1
""",
    )


def test_the_new_words_take_no_name():
    play("game powers\nhero Jinx\nhero Ultimate\nJinx attack Ultimate\nexpect Jinx.roll.open = yes")


def test_a_skill_keeps_a_name_that_is_now_a_word_of_the_line():
    table(more="Ash roll ultimate [+ 0 0]\nexpect Ash.roll.total = 4", sheet='skills="Ultimate 3"')


def test_a_floor_counts_in_the_odds_of_an_attack_and_in_a_mobs_dice():
    host = table("Inspire", "Ash inspire\nset Brute.parry -20")
    # Only a natural -3 could miss.
    assert offer(host, "attack", who="Bo").odds.exact == "1"
    play(
        """
        npc Chief feats=Inspire
        npc Thugs count=2 minion
        power Ash Wave rank=1 range=ranged modifiers=Area
        set Thugs.dodge 1
        force Chief inspire
        Ash use Wave at Thugs
        resolve
        Ash clash [+ + +] [- - -] [- - -] [- - -] [- - -]
        close
        """,
        host,
    )
    assert "2 out of the way" in log(host)[-1]


def test_an_advantage_from_enhanced_trait_works():
    power = 'power Ash Knack effect="Enhanced Trait" rank=1 base=1 against=jack-of-all-trades'
    table(more=f"{power}\nrefuse PP-1 Ash roll vehicles\nAsh use Knack\nresolve\nAsh roll vehicles")


@pytest.mark.parametrize(
    ("feat", "shown"),
    [
        ("Languages 4", "8"),
        ("Minion (Rex) 14", "14 points, power level 1"),
        ("Sidekick 30", "30 points, power level 3"),
    ],
)
def test_the_sheet_shows_what_ranks_come_to(feat, shown):
    widgets = SHEET(table(feat).state, "ash")
    assert [each.value for each in widgets if getattr(each, "group", "") == "From advantages"] == [shown]


def test_another_players_tap_waits_for_one_who_could_jinx():
    host = table(more=LUCK + "Bo attack Brute [+ + 0] [0 0 0]")
    ash, bo = seat_of(host, "Ash"), seat_of(host, "Bo")
    assert "waits for Ash" in str(refusal(host, "Bo clash", bo))
    host.play("Ash let-stand", ash)
    host.play("Bo clash", bo)
    assert any("Bo hits Brute" in line for line in log(host))


@pytest.mark.parametrize(("feat", "points"), [("Persistent Information", 2), ("", 0)])
def test_persistent_information_keeps_points_through_death(feat, points):
    lines = "power Ash Undying effect=Immortality rank=20\ninflict Ash dead\ntime 1 hour"
    table(feat, f"{lines}\nexpect Ash.is.dead = no\nexpect Ash.victory-points = {points}")


@pytest.mark.parametrize("word", ["state", "figure", "area", "shots", "notice"])
def test_a_condition_keeps_a_name_that_is_now_a_fact_of_a_power(word):
    host = Host.new("powers", lines=["npc Vex", f"inflict Vex {word}"])
    assert host.fact(f"Vex.is.{word}") == "yes"
