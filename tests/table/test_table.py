"""`derring.Table`, and what a host adds: retries and stale taps."""

from fractions import Fraction

import pytest
from playing import offer, play

import derring


def test_a_table_takes_lines_and_answers_facts():
    table = derring.Table("hero-dice")
    assert table.play("hero Ash") == ["Ash joins the heroes."]
    table.play("Ash roll +0 vs 13 [10]")
    facts = ("Ash.roll.total", "Ash.roll.open", "turn", "Ash.odds.hero-die", "Ash.hero-dice")
    assert [table.fact(each) for each in facts] == [10, "yes", "none", Fraction(2, 3), 0]


@pytest.mark.parametrize("heroes", [["Old Tom"], "Old Tom", iter(["Old Tom"])])
def test_given_heroes_it_starts_a_session_that_undo_cannot_reach(heroes):
    table = derring.Table("hero-dice", heroes)
    assert (table.fact('"Old Tom".hero-dice'), table.fact("party.hero-dice")) == (5, 2)
    with pytest.raises(derring.Refused, match="nothing to undo"):
        table.play("undo")


def test_a_refusal_carries_its_rules():
    with pytest.raises(derring.Refused) as refused:
        derring.Table("hero-dice").play("award gm hero-dice")
    assert refused.value.rules == ("HD-14",)


@pytest.mark.parametrize(("game", "hint"), [("super", "supers"), ("supers +herodice", "hero-dice")])
def test_an_unknown_game_gets_a_hint(game, hint):
    with pytest.raises(derring.Unreadable, match=f'Did you mean "{hint}"'):
        derring.Table(game)


def test_a_seed_fixes_the_throws():
    def rolls(seed):
        table = derring.Table("hero-dice", ["Ash"], seed=seed)
        return [table.play("Ash roll +0") for _ in range(20)]

    assert rolls(0) == rolls(0) != rolls(1)


def test_tables_share_nothing():
    first, second = derring.Table("hero-dice", ["Ash"]), derring.Table("hero-dice", ["Ash"])
    first.play("ruling dice-cap 5")
    second.play("award Ash hero-dice")
    assert (first.fact("Ash.hero-dice"), second.fact("Ash.hero-dice")) == (5, 6)


def test_a_repeated_move_gets_its_first_answer():
    host = play("game hero-dice\nhero Ash\nsession")
    first, again = (host.play("Ash roll +0 hero-die", "ash", retry_id="a") for _ in range(2))
    assert (again, host.fact("Ash.hero-dice")) == (first, 4)


def test_a_tap_meant_for_an_earlier_roll_is_refused():
    host = play("game hero-dice\nhero Ash\nsession\nAsh roll +0")
    tap = offer(host, "Add a die", "ash")
    host.play("Ash roll +0")
    with pytest.raises(derring.Refused, match="moved on"):
        host.play(tap.line, "ash", stamp=tap.stamp)
