"""`worth`, `budget` and advice, against arithmetic that shares nothing with the engine."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from icepool import Die, d6, d20, highest

from derring.errors import Unreadable
from derring.lab.budget import Budget
from derring.lab.questions import Work
from derring.lab.worth import Worth
from derring.table.host import Host

D20 = range(1, 21)
FUDGE = [sum(faces) for faces in product((-1, 0, 1), repeat=3)]


def ask(question, game, *rulings):
    return question.answer(Host.new(game, lines=[f"ruling {each}" for each in rulings]).state, Work())


def mean(values):
    values = list(values)
    return Fraction(sum(values)) / len(values)


def brute(game, stages, bonus, points, most=None, ones_fail=True):
    """The best expected stakes, by trying both choices everywhere. A stage lists what its check may be."""
    faces = FUDGE if game == "powers" else D20
    most = most or (points if game == "powers" else 1)

    def wins(natural, added, vs):
        if game == "powers":
            return natural > -3 and natural + (natural == 3) + bonus >= vs
        fumbled = game == "hero-dice" and ones_fail and natural == 1 and not added
        return not fumbled and natural + added + bonus >= vs

    def throws(natural, added):
        if game == "hero-dice":
            return [(natural, added + face) for face in range(1, 7)]
        return [(max(natural, face + 10 * (game == "supers" and face <= 10)), 0) for face in faces]

    @cache
    def before(n, held):
        if n == len(stages):
            return 0
        return mean(during(n, check, held, face, 0, 0) for check in stages[n] for face in faces)

    @cache
    def during(n, check, held, natural, added, spent):
        stop = check[1] * wins(natural, added, check[0]) + before(n + 1, held)
        if not held or spent == most:
            return stop
        return max(
            stop, mean(during(n, check, held - 1, *each, spent + 1) for each in throws(natural, added))
        )

    return before(0, points)


@pytest.mark.parametrize(("checks", "points"), [(0, 2), (1, 3), (4, 0), (6, 2), (3, 5)])
@pytest.mark.parametrize(
    ("game", "bonus", "vs"),
    [
        (game, *each)
        for game in ("supers", "hero-dice")
        for each in [(3, 15), (9, 5), (4, 7), (0, 23), (-2, 16)]
    ]
    + [("powers", 2, vs) for vs in (-5, 1, 3, 5, 6, 7)],
)
def test_budget_equals_brute_force(game, bonus, vs, checks, points):
    answer = ask(Budget(checks=checks, bonus=bonus, vs=vs, points=points), game)
    assert answer.facts["expected_successes"] == brute(game, [[(vs, 1)]] * checks, bonus, points)


@pytest.mark.parametrize(
    ("game", "ruling", "vs", "change"),
    [
        ("hero-dice", "dice-an-action 3", 18, {"most": 3}),
        ("hero-dice", "critical-failure never", 2, {"ones_fail": False}),
        ("supers", "points-a-benefit 0", 18, {"most": 4}),
        ("supers", "points-a-benefit 2", 18, {"most": 2}),
        ("powers", "points-a-benefit 1", 3, {"most": 1}),
    ],
)
def test_house_rules_change_the_budget(game, ruling, vs, change):
    question = Budget(checks=5, bonus=1, vs=vs, points=4)
    housed = ask(question, game, ruling).facts["expected_successes"]
    assert housed == brute(game, [[(vs, 1)]] * 5, 1, 4, **change)
    assert housed != ask(question, game).facts["expected_successes"]


@pytest.mark.parametrize("game", ["supers", "hero-dice"])
def test_stakes_in_order_and_shuffled(game):
    mix, text = [(12, 1), (15, 2), (20, 5)], "12, 15x2,20X5"
    assert ask(Budget(mix=text), game).facts["expected_stakes"] == brute(game, [[each] for each in mix], 0, 2)
    assert ask(Budget(mix=text, shuffled=True), game).facts["expected_stakes"] == brute(game, [mix] * 6, 0, 2)


def test_a_point_is_kept_for_the_high_stake():
    facts = ask(Budget(mix="11,11x10", points=1), "supers").facts
    assert [each["rule"] for each in facts["policy"]] == ["save", "spend on any failure"]
    assert (facts["expected_successes"], facts["expected_stakes"]) == (Fraction(3, 2), Fraction(21, 2))


def test_following_the_written_policy_earns_what_it_promises():
    facts = ask(Budget(checks=6, bonus=3, vs=15, points=2), "hero-dice").facts
    assert (
        facts["policy"][0]["text"] == "With 2 Hero Dice and 6 checks left, spend when you miss by 5 or less."
    )
    limits = {(each["checks_left"], each["points"]): int(each["rule"].split()[5]) for each in facts["policy"]}

    @cache
    def follow(left, held):
        return left and mean(
            1 + follow(left - 1, held)
            if miss <= 0
            else Fraction(7 - miss, 6) + follow(left - 1, held - 1)
            if miss <= limits.get((left, held), 0)
            else follow(left - 1, held)
            for miss in (12 - face for face in D20)
        )

    assert follow(6, 2) == facts["expected_successes"]


def test_the_pool_is_the_games_own_unless_named():
    assert ask(Budget(), "hero-dice +hero-points").facts["pool"] == "hero-dice"
    assert ask(Budget(), "supers +hero-dice").facts["pool"] == "hero-points"
    dice = ask(Budget(vs=2, pool="hero-dice"), "supers +hero-dice").facts["expected_successes"]
    assert dice == brute("hero-dice", [[(2, 1)]] * 6, 0, 2, ones_fail=False)


@pytest.mark.parametrize(
    ("question", "game", "cause"),
    [
        (Budget(checks=1000, points=1000), "supers", "limit is 20,000"),
        (Budget(mix="12,,15"), "supers", "cannot hold ''"),
        (Budget(mix="12x0"), "supers", "out of range"),
        (Budget(mix="12", vs=12), "supers", "not both"),
        (Budget(shuffled=True), "supers", "no mix"),
        (Budget(pool="hero-dice"), "powers", "It has victory-points"),
        (Budget(), "phase-turns", "no points or dice"),
        (Worth(lowest=9, highest=8), "supers", "above the highest"),
        (Worth(lowest=1, highest=500), "supers", "limit is 100"),
    ],
)
def test_what_cannot_be_answered_is_refused(question, game, cause):
    with pytest.raises(Unreadable, match=cause):
        ask(question, game)


def test_worth_equals_icepool_in_every_combination():
    chances = ask(Worth(bonus=4), "supers +hero-dice").facts["chances"]
    improved = highest(d20, d20.map(lambda face: face + 10 * (face <= 10)))
    dice = {"": d20, "hero_point": improved, "hero_die": d20 + d6, "hero_point_hero_die": improved + d6}
    assert len(chances) == 2 * len(dice)
    for key, die in dice.items():
        for name, total in [(key or "no_help", die + 4), (f"extra_effort_{key}".strip("_"), die + 6)]:
            assert chances[name] == {str(vs): total.probability(">=", vs) for vs in range(5, 35)}


def test_victory_points_equal_icepool():
    chances = ask(Worth(bonus=2), "powers").facts["chances"]
    die = Die(FUDGE).map({-3: -99, 3: 4}) + 2
    for key, throws in [("no_help", 1), ("victory_point", 2), ("2_victory_points", 3)]:
        assert chances[key] == {str(vs): die.highest(throws).probability(">=", vs) for vs in range(-1, 9)}


def test_flat_bonuses_follow_the_rules_and_the_house():
    bonuses = ask(Worth(), "hero-dice").facts["flat_bonuses"]["hero_die"]
    assert (bonuses["15"], bonuses["2"], bonuses["27"]) == (Fraction(7, 2), None, None)
    assert ask(Worth(), "hero-dice", "hero-die-sides 8").facts["flat_bonuses"]["hero_die"]["15"] == 4.5
    assert ask(Worth(), "phase-turns +extra-effort").facts["flat_bonuses"]["extra_effort"]["11"] == 2


def test_effort_is_left_out_of_an_attack_with_the_reason():
    answer = ask(Worth(kind="attack"), "supers")
    assert list(answer.facts["chances"]) == ["no_help", "hero_point"]
    assert "EE-3" in answer.summary[-1]


def advice(game, *lines, seat="ash"):
    """The advice on each of a seat's offers that has some."""
    host = Host.new(game, ["Ash"], lines=lines)
    return {
        each.label: each.odds.text
        for each in host.view(seat).offers
        if each.odds and "Advice" in each.odds.note
    }


def test_advice_is_off_by_default_and_goes_with_the_odds():
    roll = "Ash roll +0 vs 15 [14]"
    assert (
        advice("hero-dice", roll)
        == advice("hero-dice", "ruling advice yes", "ruling show-odds no", roll)
        == {}
    )
    assert advice("hero-dice", "ruling advice yes", roll) == {"Add a die": "100% to succeed: spend"}


@pytest.mark.parametrize(("held", "ahead"), [(1, 0), (1, 5), (2, 12), (5, 5)])
def test_advice_is_the_best_choice(held, ahead):
    stages = [[(6, 1), (11, 1), (16, 1)]] * ahead
    kept = brute("hero-dice", stages, 0, held) - brute("hero-dice", stages, 0, held - 1)
    lines = ["ruling advice yes", f"ruling advice-checks {ahead}", f"set Ash.hero-dice {held}"]
    for miss in range(8):
        said = advice("hero-dice", *lines, f"Ash roll +0 vs 15 [{15 - miss}]")["Add a die"]
        assert said.endswith("spend" if miss and Fraction(7 - miss, 6) > kept else "save")


def test_advice_looks_ahead_to_a_second_die():
    lines = [
        "ruling advice yes",
        "ruling advice-checks 1",
        "ruling dice-an-action 2",
        "Ash roll +0 vs 15 [8]",
    ]
    assert advice("hero-dice", *lines) == {"Add a die": "0% to succeed: spend"}


@pytest.mark.parametrize(("game", "faces"), [("supers +hero-dice", "[9]"), ("powers", "[+ 0 -]")])
def test_advice_tells_nothing_of_a_secret_difficulty(game, faces):
    def lines(vs, secret="secret"):
        return ["ruling advice yes", f"Ash roll +1 vs {vs} {secret} {faces}"]

    views = [Host.new(game, ["Ash"], lines=lines(vs)).view("ash").offers for vs in (0, 2, 11, 40)]
    assert all(each == views[0] for each in views)
    assert advice(game, *lines(11)) == {}
    assert advice(game, *lines(11, ""))
