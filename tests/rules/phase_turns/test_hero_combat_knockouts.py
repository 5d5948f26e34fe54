"""Being knocked out, coming round and dying, alone and in a mob (HC-4)."""

import pytest
from playing import log, play, seat_of


@pytest.mark.parametrize(
    ("before", "waking", "stun", "end"),
    [
        ("", "recovery Ash", 3, 3),
        ("", "Ash recover", 3, 3),
        ("", "fight Ash", 3, 3),
        ("", "set Ash.stun 7", 7, 7),
        ("set Ash.end 0", "set Ash.stun 7", 7, 7),
        ("", "set Ash.stun 40", 40, 30),
    ],
)
def test_whoever_comes_round_has_end_equal_to_their_stun(before, waking, stun, end):
    host = play(f"""
        game phase-turns
        hero Ash rec=5 stun=40 end=30
        {before}
        set Ash.stun -2
        {waking}
        expect Ash.is.unconscious = no
        expect Ash.stun = {stun}
        expect Ash.end = {end}
    """)
    assert f"Ash comes round with {end} END." in log(host)


def shot(marks, faces, attack="2d6"):
    return play(f"""
        game phase-turns
        hero Ash spd=4
        npc Guards count=3 stun=10 body=5 pd=0 {marks}
        arm Ash Gun {attack}
        fight Ash Guards
        Ash attack Guards
        Ash to-hit [1 1 1]
        Ash roll-damage {faces}
        expect Guards.count = 2
    """)


def test_a_member_of_a_mob_at_no_stun_recovers_as_anyone_does():
    script = """
        expect "Guards 1".is.unconscious = yes
        expect Guards.is.unconscious = no
        expect Guards.hit.stun = 10
        expect "Guards 1".hit.stun = 10
        next
        next
        expect "Guards 1".is.unconscious = no
        expect "Guards 1".stun = 4
        expect "Guards 1".end = 4
    """
    host = play(script, shot("", "[5 5]"))
    assert "Guards 1 comes round." in log(host, seat_of(host, "Ash"))


def test_a_member_of_a_mob_at_lethal_body_is_dead():
    host = shot("", "[5 5] [1]", "2d6 killing")
    assert (host.fact('"Guards 1".is.dead'), host.fact("Guards.is.dead")) == ("yes", "no")


@pytest.mark.parametrize(("faces", "fate"), [("[5 5] [1]", "dead"), ("[5 4] [1]", "knocked out")])
def test_a_minion_only_lowers_its_mobs_count(faces, fate):
    assert log(shot("minion", faces, "2d6 killing"))[-1] == f"One of Guards is {fate}, leaving 2."
