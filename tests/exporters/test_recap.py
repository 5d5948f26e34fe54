import pytest
from playing import play

from derring.errors import Unreadable
from derring.exporters.recap import plain, recap

EVENING = """
    game supers +hero-dice
    hero Ash
    npc Ogre
    npc Lurker hidden
    session
    award Ash hero-points 2 "saved the bus"
    award Ash hero-points 9 "a slip"
    undo
    Ash roll skill +0 vs 23 secret effort [4]
    Ash improve [5]
    Ogre roll +0 [7]
    Ogre hero-die [2]
    Lurker effort surge
"""


def told(more="", **options):
    return recap(play(more, play(EVENING)).history.journal, **options)


def test_it_says_who_spent_and_earned_what_and_why():
    text = told()
    assert "## Ash\n\n- Hero points: started with 1, earned 2, spent 1\n" in text
    assert "| +2 hero points | Ash gets 2 hero points: saved the bus. |" in text
    assert "| −1 hero point | Ash improves the roll with a second 5" in text
    assert "- Fatigue owed for extra effort: 1" in text
    assert "## The party\n\n- Hero dice: started with 2, earned 0, spent 0" in text


def test_an_undone_move_is_left_out_and_a_redone_one_counts():
    assert "a slip" not in told()
    assert "earned 5" in told("award Ash hero-points 3\nundo\nredo")


@pytest.mark.parametrize("secret", ["Lurker", "against 23", "## The GM"])
def test_the_gms_secrets_are_left_out_unless_asked_for(secret):
    assert secret not in told()
    assert secret in told(secrets=True)


def test_it_is_of_the_latest_session_unless_another_is_named():
    assert told("session").startswith("# Session 2\n")
    assert "saved the bus" not in told("session")
    assert "saved the bus" in told("session", session=1)
    with pytest.raises(Unreadable, match=r"no session 3\. This table has had 1"):
        told(session=3)


def test_users_text_stays_text():
    assert r"\<b\>x\</b\> \| \[a\](b)" in told('award Ash hero-points "<b>x</b> | [a](b)"')
    assert [plain(each) for each in ("- Ash", "1. Ash", "# Ash")] == [r"\- Ash", r"1\. Ash", r"\# Ash"]


def test_a_pool_that_was_dealt_what_it_held_has_its_start():
    text = told("session\nsession\naward Ash hero-points 1")
    assert "## Ash\n\n- Hero points: started with 1, earned 1, spent 0\n" in text


def test_every_hero_at_the_table_is_listed_though_nothing_changed():
    text = told("hero Bo\nhero Cy\nhero Di\nsession\nremove Di\nabsent Cy\nsession\nhero Ed\nwelcome Ed")
    assert "## Bo\n\n- Hero points: started with 1, earned 0, spent 0\n" in text
    assert "## Cy\n\n- Hero points: started with " in text
    assert "## Ed\n\n- Hero points: started with 0, earned 1, spent 0\n" in text
    assert "## Di" not in text


def test_the_pools_are_those_of_the_add_ons_in_play():
    assert "Hero dice" not in told("add-on hero-dice off\nsession")
    assert "Hero dice: started with" in told("add-on hero-dice off\nsession\nadd-on hero-dice on")


def test_the_time_before_the_first_session_has_a_recap():
    assert "## Ash\n\n- Hero points: started with 0, earned 0, spent 0\n" in told(session=0)


def test_one_die_or_cube_is_singular():
    assert "| +1 Hero Die |" in told("award Ash hero-dice 1")
    assert "| +1 red cube |" in recap(
        play("game effort-bag\nhero Ash\nsession\ncubes Ash red").history.journal
    )
