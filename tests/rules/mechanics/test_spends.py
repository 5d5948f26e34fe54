"""What a mechanic's spends do, cost and offer (MC-2 to MC-5)."""

from fractions import Fraction

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.engine import branches
from derring.core.state import GM
from derring.play.rolls.roll import Roll, result
from derring.script.lines import read_line
from derring.table.views.forms import fill

POOLS = """
name = "pluck"
[pools.pluck]
start = 5
[pools.kitty]
holder = "party"
start = 2
[pools.doom]
holder = "gm"
start = 1
most = 2
"""
BEFORE = 'when = "before"'
EFFECTS = {
    "flat": 'effect = "add"; amount = 2',
    "dice": 'effect = "add"; amount = "2d4kh1"',
    "better": 'effect = "reroll"',
    "lifted": 'effect = "reroll"; keep = "new"; lift = 3',
    "least": 'effect = "at-least"; amount = 7',
    "sure": 'effect = "succeed"',
}
ADD, SURE, EDGE = EFFECTS["flat"], EFFECTS["sure"], 'effect = "advantage"'


@pytest.fixture
def table(tmp_path):
    """Each spend is its keys, with semicolons between. Unless they give a cost, that is one pluck."""

    def make(game="plain", setup="hero Ash", **spends):
        text = POOLS
        for verb, keys in spends.items():
            cost = "" if "cost" in keys else "cost = { pluck = 1 }\n"
            text += f"[spends.{verb}]\n{cost}" + keys.replace("; ", "\n") + "\n"
        (file := tmp_path / "pluck.toml").write_text(text)
        return play(f'game {game}\n{setup}\nsession\nmechanic "{file}"')

    return make


def by_the_engine(host, line):
    move = read_line(host.state, line, GM).move
    return sum(
        chance for chance, d in branches(host.state, move) if result(d, d.of(Roll, "ash")) == "success"
    )


def form(host, label, values, seat=GM):
    return fill(host.state, seat, offer(host, label, seat, "Ash"), values).offer


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize(
    ("dice", "way", "vs", "first"),
    [("d20", "over", 9, 6), ("2d6", "under", 6, 9), ("4dF", "over", 2, -1), ("2d6kh1", "over", 6, 3)],
)
def test_the_quick_odds_are_the_engines(table, effect, dice, way, vs, first):
    keys = EFFECTS[effect]
    host = table(
        setup=f"ruling dice {dice}\nruling rolls {way}\nhero Ash", late=keys, early=f"{keys}; {BEFORE}"
    )
    ahead = form(host, "Roll", {"modifier": "1", "vs": str(vs), "early": "on"})
    assert Fraction(ahead.odds.exact) == by_the_engine(host, f"Ash roll +1 vs {vs} early")
    play(f"Ash roll +1 vs {vs} [={first}]", host)
    assert host.fact("Ash.odds.late") == by_the_engine(host, "Ash late")
    assert Fraction(offer(host, "Late").odds.exact) == host.fact("Ash.odds.late")


@pytest.mark.parametrize(
    ("way", "effect", "faces", "natural", "outcome"),
    [
        ("over", "flat", "", 9, "success"),
        ("over", "dice", "[1 1]", 9, "failure"),
        ("over", "better", "[4]", 9, "failure"),
        ("over", "better", "[11]", 11, "success"),
        ("over", "lifted", "[3]", 6, "failure"),
        ("over", "lifted", "[4]", 4, "failure"),
        ("over", "least", "", 9, "failure"),
        ("over", "sure", "", 9, "success"),
        ("under", "flat", "", 9, "success"),
        ("under", "better", "[12]", 9, "failure"),
        ("under", "better", "[4]", 4, "success"),
        ("under", "lifted", "[18]", 15, "failure"),
        ("under", "lifted", "[17]", 17, "failure"),
        ("under", "least", "", 7, "success"),
    ],
)
@pytest.mark.parametrize("line", ["Ash roll vs {} [9]\nAsh late {}", "Ash roll vs {} early [9] {}"])
def test_each_effect(table, way, effect, faces, natural, outcome, line):
    host = table(
        setup=f"ruling rolls {way}\nhero Ash", late=EFFECTS[effect], early=f"{EFFECTS[effect]}; {BEFORE}"
    )
    play(line.format(11 if way == "over" else 7, faces), host)
    assert [host.fact(f"Ash.{each}") for each in ("roll.natural", "roll.result", "pluck")] == [
        natural,
        outcome,
        4,
    ]


def test_dice_that_are_raised_are_no_natural_result(table):
    host = table("supers", top='effect = "at-least"; amount = 20')
    play(
        "Ash roll attack vs 30 [1]\nAsh top\nexpect Ash.roll.total = 20\nexpect Ash.roll.result = failure",
        host,
    )
    host = table("phase-turns", top='effect = "at-least"; amount = 3')
    play("Ash roll attack vs 2 [=12]\nAsh top\nexpect Ash.roll.result = failure", host)


def test_a_reroll_keeps_a_die_that_was_added(table):
    host = table(
        setup="ruling dice 2d6\nhero Ash", more='effect = "add"; amount = "d6"', again=EFFECTS["better"]
    )
    play("Ash roll +1 [1 2]\nAsh more [3]\nAsh again [4 5]\nexpect Ash.roll.total = 13", host)
    assert [die.face for die in host.state.of(Roll, "ash").dice if die.counts] == ["3", "4", "5"]


def test_a_total_from_elsewhere_can_be_added_to_but_not_thrown_again(table):
    host = table(more=ADD, again=EFFECTS["better"], edge=EDGE)
    play("refuse MC-4 Ash rolled 9 edge\nAsh rolled 9\nrefuse MC-3 Ash again", host)
    play("Ash more\nexpect Ash.roll.total = 11", host)


def test_when_and_which_rolls(table):
    host = table(late=f'{ADD}; rolls = ["save"]', edge=EDGE)
    play(
        """
        refuse MC-4 Ash late
        refuse MC-4 Ash roll save late [5]
        Ash roll skill [5]
        refuse MC-4 Ash late
        refuse MC-4 Ash edge
        Ash roll save vs 9 [5]
        announce Ash
        Ash late
        close
        refuse MC-4 Ash late
        expect Ash.pluck = 4
        """,
        host,
    )
    assert [each.name for each in offer(host, "Roll").blanks if each.name in ("late", "edge")] == ["edge"]


def test_a_spend_does_not_take_a_word_of_the_rolls_line(table):
    play("Ash roll advantage [3 15]\nAsh advantage\nexpect Ash.roll.total = 17", table(advantage=ADD))


def test_the_whole_cost_from_several_pools(table):
    host = table(big=f"{ADD}; cost = {{ pluck = 1, kitty = 2 }}; gives = {{ doom = 3 }}")
    play("Ash roll [5]\nAsh big\nrefuse MC-2 Ash big", host)
    assert [host.fact(each) for each in ("Ash.pluck", "party.kitty", "gm.doom")] == [4, 0, 2]


def test_the_gms_pool_pays_for_npcs_alone(table):
    host = table(setup="hero Ash\nnpc Thug", menace=f"{ADD}; cost = {{ doom = 1 }}", more=ADD)
    play("Ash roll [5]\nThug roll [5]\nrefuse MC-2 Ash menace\nrefuse MC-2 Thug more", host)
    assert [each.line for each in offers(host, "Menace") + offers(host, "More")] == [
        "Thug menace",
        "Ash more",
    ]
    play("Thug menace\nexpect gm.doom = 0\nexpect Thug.roll.total = 7\nrefuse MC-2 Thug menace", host)
    assert "+2" not in " ".join(log(host, seat_of(host, "Ash")))


@pytest.mark.parametrize(("game", "owed"), [("supers", "expect Ash.fatigue-owed = 2"), ("plain", "")])
def test_fatigue_where_the_table_has_it(table, game, owed):
    host = play("Ash roll [5]", table(game, heave=f"{ADD}; fatigue = 2"))
    assert ("exhausted next round" in offer(host, "Heave").price) == bool(owed)
    play(f"Ash heave\nexpect Ash.roll.total = 7\n{owed}", host)


@pytest.mark.parametrize(
    ("period", "too_soon", "later"),
    [("round", "next", "next"), ("fight", "next\nnext", "end-fight"), ("session", "end-fight", "session")],
)
def test_a_group_shares_one_limit(table, period, too_soon, later):
    keys = f'{ADD}; once-per = "{period}"; group = "g"'
    host = table(setup="hero Ash\nhero Bex", late=keys, early=f"{keys}; {BEFORE}", other=f"{keys}; {BEFORE}")
    play(
        "fight Ash Bex\nrefuse MC-5 Ash roll early other [5]\nAsh roll early [5]\nrefuse MC-5 Ash late", host
    )
    play(f"Bex roll early [5]\n{too_soon}\nAsh roll [5]\nrefuse MC-5 Ash late", host)
    play(f"{later}\nAsh roll [5]\nAsh late", host)


def test_once_a_roll_counts_what_was_bought_before_it(table):
    keys = f'{ADD}; once-per = "roll"; group = "g"'
    host = table(late=keys, early=f"{keys}; {BEFORE}", other=f"{keys}; {BEFORE}")
    play(
        "refuse MC-5 Ash roll early other\nAsh roll early [5]\nrefuse MC-5 Ash late\nAsh roll [5]\nAsh late",
        host,
    )


def test_a_use_between_fights_does_not_count_against_the_next(table):
    host = table(late=f'{ADD}; once-per = "fight"')
    play("Ash roll [5]\nAsh late\nrefuse MC-5 Ash late\nfight Ash\nAsh roll [5]\nAsh late", host)


def test_whom_it_may_help(table):
    host = table(
        setup="hero Ash\nhero Bex", own=ADD, lend=f'{ADD}; target = "others"', any=f'{ADD}; target = "anyone"'
    )
    play("Ash roll vs 9 [5]\nrefuse MC-4 Bex own Ash\nrefuse MC-4 Ash lend\nexpect Bex.odds.lend = 0", host)
    assert offer(host, "Bex: Lend", seat_of(host, "Bex")).line == "Bex lend Ash"
    play("Bex lend\nBex any Ash\nAsh any\nexpect Ash.roll.total = 11\nexpect Bex.pluck = 3", host)


def test_a_roll_waits_for_a_seat_that_could_spend_on_it(table):
    host = play("Ash roll vs 9 [5]", table(setup="hero Ash\nhero Bex", lend=f'{ADD}; target = "others"'))
    ash, bex = seat_of(host, "Ash"), seat_of(host, "Bex")
    assert "T-12" in refusal(host, "Ash roll [6]", ash).rules
    host.play(offer(host, "Let it stand", bex).line, bex)
    host.play("Ash roll [6]", ash)
    play("set Bex.pluck 0", host).play("Ash roll [7]", ash)


def test_the_gm_can_hinder_a_hero_with_one_button(table):
    hex_ = 'effect = "add"; amount = -2; target = "others"; cost = { doom = 1 }'
    host = play("Ash roll vs 5 [5]", table(setup="hero Ash\nnpc Thug\nnpc Brute", hex=hex_))
    [button] = offers(host, "hex")
    assert "T-12" in refusal(host, "Ash roll [6]", seat_of(host, "Ash")).rules
    play(f"{button.line}\nexpect Ash.roll.result = failure", host)


def test_what_is_bought_for_another_waits_for_a_roll_that_it_fits(table):
    gift = f'{EDGE}; target = "others"; rolls = ["ability"]; once-per = "roll"'
    host = table(setup="hero Ash\nhero Bex", gift=gift)
    play("Bex gift Ash\nrefuse MC-5 Bex gift Ash\nrefuse MC-4 Bex roll gift\nAsh roll save [2]", host)
    filled = form(host, "Roll", {"vs": "11"})
    assert (filled.odds.exact, [each.label for each in filled.throws]) == ("3/4", ["Roll", "Gift"])
    play(
        "Ash roll [3] [15]\nexpect Ash.roll.total = 15\nrefuse T-4 Ash roll [3] [15]\nexpect Bex.pluck = 4",
        host,
    )


def test_before_an_attack_and_a_save(table):
    host = table("supers", "hero Ash\nnpc Thug", edge=EDGE, sure=SURE)
    play("fight Ash Thug", host)
    assert form(host, "attack", {"edge": "on"}).odds.exact == str(by_the_engine(host, "Ash attack Thug edge"))
    play("Ash attack Thug edge [1] [19]\nexpect Ash.roll.result = success", host)
    play("undo\nnext\nThug attack Ash [19]\nclose", host)
    play(
        "Ash resist edge [1] [2]\nexpect Ash.roll.natural = 2\nAsh sure\nclose\nexpect Ash.is.bruised = no",
        host,
    )


def test_its_brackets_come_after_both_sides_of_an_opposed_roll(table):
    host = table("powers", "hero Ash\nnpc Thug", edge=EDGE)
    play("fight Ash Thug\nAsh attack Thug edge [- 0 0] [+ 0 0] [+ + 0]", host)
    assert (host.fact("Ash.roll.natural"), host.fact("Thug.roll.natural")) == (2, 1)
    assert host.fact("Thug.roll.vs") == 2


def test_a_sure_success_wins_an_opposed_roll(table):
    host = table("powers", "hero Ash\nnpc Thug parry=5", sure=SURE)
    play(
        "fight Ash Thug\nAsh attack Thug [- - -] [+ 0 0]\nAsh sure\nexpect Thug.roll.result = failure\nclose",
        host,
    )
    assert "Ash hits Thug." in log(host)


def test_it_waits_for_the_roll_of_a_declared_attack(table):
    host = table("phase-turns", "hero Ash\nnpc Thug", edge=EDGE)
    play("fight Ash Thug", host)
    ahead = Fraction(form(host, "attack", {"edge": "on"}).odds.exact)
    assert ahead == 1 - Fraction(3, 8) ** 2
    play("Ash attack Thug edge", host)
    assert [each.label for each in offer(host, "to-hit").throws] == ["To hit", "Edge"]
    play("Ash to-hit [=17] [=8]\nexpect Ash.roll.natural = 8\nexpect Ash.roll.result = success", host)


def test_before_initiative(table):
    host = table("supers", "hero Ash\nnpc Thug", edge=EDGE)
    play("fight\nAsh initiative edge [3] [15]\nexpect Ash.roll.total = 15", host)


def test_clear(table):
    keys = 'effect = "clear"; conditions = ["stunned", "asleep"]; target = "anyone"'
    host = table(setup="hero Ash\nhero Bex", rally=keys)
    play("refuse MC-3 Ash rally\ninflict Ash stunned\ninflict Ash asleep\ninflict Ash fatigued", host)
    play("refuse MC-3 Ash rally\nrefuse MC-3 Ash rally fatigued\nrefuse T-3 Ash rally stunned", host)
    play(
        offer(host, "Rally: end asleep").line + "\nexpect Ash.is.asleep = no\nexpect Ash.is.stunned = yes",
        host,
    )
    play("Bex rally Ash\nexpect Ash.is.stunned = no\nexpect Bex.pluck = 4", host)


def test_action(table):
    host = table(
        "supers", "hero Ash\nhero Bex", haste='effect = "action"', spur='effect = "action"; target = "others"'
    )
    play("fight Ash Bex\nAsh act standard\nrefuse T-1 Ash act standard\nrefuse MC-3 Bex haste", host)
    play("Ash haste\nAsh act standard\nBex spur\nAsh act standard\nrefuse T-1 Ash act standard", host)
    play(
        "fight Ash\nAsh haste\nexpect Ash.phases = 4",
        table("phase-turns", "hero Ash spd=3", haste='effect = "action"'),
    )


def test_a_denied_request_gives_back_just_what_it_took(table):
    keys = 'effect = "story"; text = "A {friend}."; gives = { doom = 2 }; fatigue = 1; once-per = "session"'
    host = play('Ash favor "an old debt"\nrefuse MC-5 Ash favor', table("supers", favor=keys))
    assert "Ash buys Favor: an old debt" in log(host)
    play("deny Ash\nexpect Ash.pluck = 5\nexpect gm.doom = 1\nexpect Ash.fatigue-owed = 0", host)
    play(
        "set Ash.pluck 0\nforce Ash favor\nnext\ndeny Ash\nexpect Ash.pluck = 0\nexpect Ash.is.fatigued = no",
        host,
    )


def test_its_numbers_are_the_tables(table):
    host = table(more=ADD)
    play("ruling more-amount 5\nruling more-cost 2\nAsh roll [5]\nAsh more", host)
    assert (host.fact("Ash.roll.total"), host.fact("Ash.pluck")) == (10, 3)


@pytest.mark.parametrize(("game", "trait"), [("supers", "defense-bonus"), ("powers", "parry")])
def test_a_players_form_keeps_an_npcs_defense_secret(table, game, trait):
    hosts = [
        play("fight Ash Thug", table(game, f"hero Ash\nnpc Thug {trait}={n}", edge=EDGE)) for n in (2, 9)
    ]
    low, high = (form(host, "attack", {"edge": "on"}, seat_of(host, "Ash")).odds for host in hosts)
    assert low == high
    assert low.ladder
    assert not low.exact


def test_a_second_roll_under_no_number_is_told_whole(table):
    host = table("phase-turns", again='effect = "reroll"; keep = "new"')
    play("Ash roll [6 5 4]\nAsh again [1 2 3]", host)
    assert log(host)[-1].endswith("a second 6: now 6.")
