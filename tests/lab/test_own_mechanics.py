"""Mechanics that are loaded from files, in the lab, the bots and the advice."""

import json
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from playing import offers
from typer.testing import CliRunner

from derring.cli.lab import lab
from derring.errors import Unreadable
from derring.lab.bots.arena import Arena
from derring.lab.bots.supers import SupersBots
from derring.lab.budget import Budget
from derring.lab.comparison import compare
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.lab.sweep import Sweep
from derring.lab.worth import Worth
from derring.play.conditions.condition import has
from derring.rules.mechanics.reader import read_mechanic
from derring.samples.gallery import gallery
from derring.table.host import Host
from derring.table.mechanics import load_mechanic
from derring.web.lab_tasks import set_up

HERE = Work(workers=1)
POOLS = """name = "pluck"
pools.pluck.start = 3
pools.favor.start = 3
pools.unity = { holder = "party", start = 3 }
pools.menace = { holder = "gm", start = 3 }
"""
BRAWL = (
    "add-roll Ash Sword +2 damage=1d6",
    "add-roll Bex Bow +2 damage=1d6",
    "add-roll Foe Club +2 damage=1d6",
)
BRAWL += ("track Ash hp 9", "track Bex hp 9", "track Foe hp 20")


def spend(name, effect, cost="pluck = 1", **more):
    keys = "".join(f", {key.replace('_', '-')} = {json.dumps(value)}" for key, value in more.items())
    return f'spends.{name} = {{ effect = "{effect}", cost = {{ {cost} }}{keys} }}\n'


def defined(*spends):
    return read_mechanic(POOLS + "".join(spends), "pluck.toml")


def host_of(*spends, game="plain", lines=()):
    host = Host.new(game, ["Ash", "Bex"], lines=["npc Foe"])
    load_mechanic(host, defined(*spends))
    for line in ("session", *lines):
        host.play(line)
    return host


def table(*spends, **more):
    return host_of(*spends, **more).state


NUDGE = spend("nudge", "add", amount=2, once_per="roll")
RETRY = spend("retry", "reroll", "pluck = 2", keep="new", once_per="roll")
POISE = spend("poise", "add", amount=6, when="before")


@pytest.mark.parametrize(
    ("built_in", "key", "written"),
    [
        (
            "plain +hero-points",
            "hero_point",
            spend("mine", "reroll", lift=10, when="unannounced", once_per="roll"),
        ),
        ("plain +hero-dice", "hero_die", spend("mine", "add", amount="d6", once_per="roll")),
    ],
)
def test_improve_roll_and_add_a_die_as_files_have_the_same_odds_and_budgets(built_in, key, written):
    theirs, ours = Host.new(built_in).state, table(written)
    worths = [Worth(bonus=2).answer(each, HERE).facts for each in (theirs, ours)]
    for sheet in ("chances", "flat_bonuses"):
        assert worths[0][sheet][key] == worths[1][sheet]["mine"]
    for question in (Budget(bonus=3, vs=15), Budget(mix="12,15x2,20x5", shuffled=True, points=1)):
        a, b = (question.answer(each, HERE).facts for each in (theirs, ours))
        assert a["expected_stakes"] == b["expected_stakes"] > a["without_spending"]
        assert [each["rule"] for each in a["policy"]] == [each["rule"] for each in b["policy"]]


@pytest.mark.parametrize(
    ("written", "chance"),
    [
        (spend("it", "advantage", when="before"), Fraction(51, 100)),
        (spend("it", "add", amount=2, when="before", target="others"), Fraction(2, 5)),
        (spend("it", "add", amount=2, target="others"), Fraction(2, 5)),
        (spend("it", "add", "pluck = 2, favor = 1", amount=3), Fraction(9, 20)),
        (spend("it", "add", "unity = 1", amount=1), Fraction(7, 20)),
        (spend("it", "add", "", amount=1, once_per="roll"), Fraction(7, 20)),
        (spend("it", "at-least", amount=15), 1),
        (spend("it", "at-least", amount=14), Fraction(3, 10)),
        (spend("it", "succeed"), 1),
    ],
)
def test_worth_and_the_designer_weigh_each_kind_of_spend(written, chance):
    assert Worth(lowest=15, highest=15).answer(table(written), HERE).facts["chances"]["it"]["15"] == chance
    assert compare(defined(written)).facts["gains"]["It"]["15"] == chance - Fraction(3, 10)


def test_worth_follows_the_dice_and_the_numbers_of_the_table():
    lines = ["ruling dice 2d6", "ruling rolls under", "ruling nudge-amount 3"]
    chances = Worth(lowest=4, highest=4).answer(table(NUDGE, lines=lines), HERE).facts["chances"]
    assert chances == {"no_help": {"4": Fraction(6, 36)}, "nudge": {"4": Fraction(21, 36)}}


def test_a_budget_chooses_among_spends_of_several_prices_before_and_after_the_roll():
    @cache
    def best(checks, held):
        def rolled(held, bonus, nudge=True, retry=True):
            return sum(stands(held, die, bonus, nudge, retry) for die in range(1, 21)) / 20

        def stands(held, die, bonus, nudge, retry):
            if die + bonus >= 14:
                return 1 + best(checks - 1, held)
            return max(
                best(checks - 1, held),
                stands(held - 1, die, bonus + 2, False, retry) if nudge and held else 0,
                rolled(held - 2, bonus, nudge, False) if retry and held > 1 else 0,
            )

        return max(rolled(held, 0), rolled(held - 1, 6) if held else 0) if checks else Fraction()

    answer = Budget(checks=3, vs=14, points=4).answer(table(NUDGE, RETRY, POISE), HERE)
    assert answer.facts["expected_successes"] == best(3, 4)
    rules = " ".join(each["rule"] for each in answer.facts["policy"])
    assert all(each in rules for each in ("buy Poise before the roll", "buy Nudge when", "buy Retry when"))


def test_what_cannot_be_weighed_is_named():
    rare, tale = spend("rare", "succeed", once_per="session"), spend("tale", "story", text="A hint")
    s = table(NUDGE, rare, tale, spend("dear", "succeed", "pluck = 1, favor = 1"))
    said = " ".join(Budget().answer(s, HERE).summary)
    assert "Rare is left out: it cannot be bought on every check." in said
    assert "Dear is left out: it draws on another pool too." in said
    assert "Tale is left out" in said
    assert "Dear also costs pluck, taken never to run out." in Budget(pool="favor").answer(s, HERE).summary
    assert "Tale is left out" in " ".join(Worth(lowest=15, highest=15).answer(s, HERE).summary)
    assert "Tale is not weighed: it changes no roll." in compare(defined(tale)).summary
    with pytest.raises(Unreadable, match="Rare is left out"):
        Budget().answer(table(rare), HERE)
    with pytest.raises(Unreadable, match="Free is left out: it costs no points"):
        Budget().answer(table(spend("free", "reroll", "", once_per="roll")), HERE)


@pytest.mark.parametrize(("die", "nudge", "retry"), [(13, "spend", "save"), (2, "save", "spend")])
def test_advice_picks_between_the_spends_of_a_pool(die, nudge, retry):
    lines = ["ruling advice yes", "ruling advice-checks 0", "set Ash.pluck 2", f"Ash roll +0 vs 15 [{die}]"]
    host = host_of(NUDGE, RETRY, lines=lines)
    said = [offers(host, label, "ash")[0].odds.text.rpartition(" ")[2] for label in ("Nudge", "Retry")]
    assert said == [nudge, retry]


@pytest.mark.parametrize(
    ("written", "buyer"),
    [
        (spend("it", "add", amount="d6"), "Ash"),
        (spend("it", "reroll", "pluck = 1, favor = 1"), "Ash"),
        (spend("it", "advantage", when="before"), "Ash"),
        (spend("it", "at-least", "unity = 1", amount=15), "Ash"),
        (spend("it", "succeed"), "Ash"),
        (spend("it", "action"), "Ash"),
        (spend("it", "add", amount=5, target="others"), "Bex"),
        (spend("it", "add", amount=5, target="others", when="before"), "Bex"),
        (spend("it", "add", "menace = 1", amount=5), "Foe"),
        (spend("it", "action", "menace = 1"), "Foe"),
    ],
)
def test_bots_buy_each_kind_of_spend_and_name_the_rest(written, buyer):
    answer = Fight(runs=3).answer(table(written, spend("tale", "story", text="A hint"), lines=BRAWL), HERE)
    assert answer.facts["spent"][f"{buyer} buys It"]
    assert answer.facts["unbought"] == ["Tale"]
    assert "never bought Tale" in answer.summary[-1]


@pytest.mark.parametrize(
    "written",
    [
        spend("it", "add", amount=0, when="before"),
        spend("it", "add", amount=-2, when="before"),
        spend("it", "at-least", amount=1, when="before"),
        spend("it", "reroll", keep="new", when="before"),
        spend("it", "at-least", amount=1, when="before", target="others"),
    ],
)
def test_bots_buy_nothing_before_a_roll_that_would_not_better_it(written):
    assert Fight(runs=1).answer(table(written, lines=BRAWL), HERE).facts["unbought"] == ["It"]


def bots_at(written, *lines):
    s = table(written, game="supers", lines=["set Ash.hero-points 0", "fight Ash Foe Bex", *lines])
    return SupersBots(Arena(s, Random(0)), "sensible", "plain")


def test_a_bot_pays_to_end_a_condition():
    bots = bots_at(spend("it", "clear", conditions=["shaken", "dazed"]), "inflict Ash shaken")
    bots.shake_off("ash")
    assert not has(bots.s, "ash", "shaken")


@pytest.mark.parametrize(("steps", "bought"), [(1, 1), (2, 0)])
def test_a_sensible_bot_buys_before_a_save_unless_that_would_exhaust_it(steps, bought):
    bots = bots_at(spend("it", "advantage", when="before", rolls=["save"], fatigue=steps), "hit Ash 6")
    bots.answer()
    assert bots.arena.spent["Ash buys It"] == bought


def test_a_sweep_varies_the_numbers_of_a_mechanic():
    s = Host.new("plain", ["Ash", "Bex"], lines=["npc Foe", *BRAWL])
    load_mechanic(s, defined(spend("it", "succeed")))
    assert "pluck-start=0..6" in Sweep.examples(s.state)["vary"]
    none, many = Sweep(vary="pluck-start=0,20", runs=8).answer(s.state, HERE).facts["points"]
    assert many["mean_rounds"] < none["mean_rounds"]


def test_a_sweep_of_what_is_dealt_deals_it_in_a_running_session():
    s = table(spend("it", "succeed"), lines=BRAWL)
    none, many = Sweep(vary="pluck-start=0,20", runs=8).answer(s, HERE).facts["points"]
    assert many["mean_rounds"] < none["mean_rounds"]


def test_the_designer_sets_each_point_beside_other_mechanics():
    rows = {row[0]: row[2:] for row in compare(defined(RETRY)).sheets[0].rows}
    assert rows["Retry (yours)"] == (Fraction(1, 8), Fraction(5, 2), 2)
    assert rows["Hero Dice: Add a die"] == (Fraction(7, 40), Fraction(7, 2), 1)
    assert "Second chance" in rows


def test_the_designer_weighs_the_gallery_on_its_own_dice():
    for each in gallery().values():
        assert any(
            gain for row in compare(each, dice=each.dice).facts["gains"].values() for gain in row.values()
        )


def test_the_command_takes_files_and_names_from_the_gallery(tmp_path):
    (path := tmp_path / "pluck.toml").write_text(POOLS + NUDGE)
    words = ["worth", "--game", "plain", "--mechanic", str(path), "--mechanic", "second-chance", "--json"]
    assert {"nudge", "second_chance"} < json.loads(CliRunner().invoke(lab, words).stdout)["chances"].keys()


def test_a_pasted_script_loads_from_the_gallery_and_reads_no_file(tmp_path):
    (path := tmp_path / "pluck.toml").write_text(POOLS + NUDGE)
    assert any(getattr(each, "mechanics", ()) for each in set_up("", "game plain\nmechanic doom", None, 1))
    with pytest.raises(Unreadable, match="Script:2"):
        set_up("", f'game plain\nmechanic "{path.as_posix()}"', None, 1)
