"""Healing, Regeneration and rest (ME-9)."""

import pytest
from playing import log, offer, play

WOUNDS = ("dying", "incapacitated", "staggered", "dazed", "bruised")
HURT = "inflict Ash staggered\ninflict Ash bruised count=3\n"


def table(more="", ash=""):
    return play(
        f"game supers-3e\nhero Ash {ash}\nhero Bex\npower Bex Mend effect=Healing rank=5\n{more}\nsession"
    )


def heal(face):
    return f"Bex use Mend at Ash\nBex contest [{face}]\nclose\n"


def left(staggered, bruises):
    return f"expect Ash.is.staggered = {staggered}\nexpect Ash.bruised.count = {bruises}\n"


@pytest.mark.parametrize(
    ("face", "after"), [(4, ("yes", 3)), (5, ("no", 3)), (9, ("no", 3)), (10, ("no", 2)), (15, ("no", 1))]
)
def test_me9_each_degree_removes_one(face, after):
    play(HURT + heal(face) + left(*after), table())


def test_me9_a_natural_20_is_a_degree_better():
    play(HURT + "set Bex.Mend.rank 1\n" + heal(20) + left("no", 0), table())


def test_me9_the_order():
    host = play(
        "".join(f"inflict Ash {each}\n" for each in reversed(WOUNDS)) + "Ash shake-off dying [15]", table()
    )
    for at, called in enumerate(WOUNDS):
        play("next\nAsh shake-off dying [15]\nclose\n" * (not at) + heal(5), host)
        play(
            f"expect Ash.{called}.count = 0\n"
            + "".join(f"expect Ash.is.{each} = yes\n" for each in WOUNDS[at + 1 :]),
            host,
        )


def test_me9_an_afflictions_daze_is_no_wound():
    play(
        "inflict Ash dazed rank=5\ninflict Ash bruised\n"
        + heal(5)
        + left("no", 0)
        + "expect Ash.is.dazed = yes",
        table(),
    )


def test_me9_with_nobody_named_it_is_for_its_user_and_the_button_has_odds():
    host = play("inflict Bex bruised\nBex use Mend", table())
    assert offer(host, "Roll for Bex").odds
    play("Bex contest [5]\nclose\nexpect Bex.bruised.count = 0", host)


def test_me9_each_minute_of_rest_removes_one():
    play(
        HURT
        + "time 1 minutes\n"
        + left("no", 3)
        + "time 2 minutes\n"
        + left("no", 1)
        + "time 1 days\n"
        + left("no", 0),
        table(),
    )


def test_me9_rest_does_not_end_dying():
    host = table(ash="fortitude=-20")
    play("inflict Ash dying\ntime 1 hours\nexpect Ash.is.dead = yes", host)


def test_me9_with_no_stamina_neither_rest_nor_healing_helps():
    host = play(
        HURT + "time 1 hours\nBex use Mend at Ash\nresolve\n" + left("yes", 3), table(ash="lacks=stamina")
    )
    assert "Ash has no Stamina, and needs repair." in log(host)


def test_regeneration_is_spread_over_ten_rounds_and_starts_with_the_bruises():
    host = play(HURT, table("power Ash Knit effect=Regeneration rank=5"))
    play("next\n" + left("yes", 3) + "next\n" + left("yes", 2) + "next\n" * 4 + left("yes", 0), host)
    play("next\nnext\n" + left("no", 0), host)


def test_regeneration_mends_one_with_no_stamina():
    host = table("power Ash Knit effect=Regeneration rank=2", "lacks=stamina")
    play(HURT + "time 1 minutes\n" + left("yes", 1), host)
