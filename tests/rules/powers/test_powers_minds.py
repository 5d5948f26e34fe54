"""Reading and changing minds, and disbelieving (PP-14)."""

import pytest
from playing import log, play, seat_of

USE = "Ash use It at Brute\nAsh clash [{}] [{}]\nclose\n"
ONE, TWO, TIE, BADLY = (
    USE.format(*each) for each in [("000", "000"), ("+++", "000"), ("-00", "000"), ("---", "++0")]
)
AGAIN = "next\nnext\n"


def table(effect="Mind Reading", words="", rank=5):
    return play(
        f"""
        game powers
        hero Ash
        npc Brute will=4
        power Ash It effect="{effect}" rank={rank} range=perception {words}
        session
        """
    )


def read(count):
    return f"expect Brute.mind-read.count = {count}\nexpect Ash.It.active = {'yes' if count else 'no'}\n"


def test_the_new_reading_stands():
    play(TWO + read(2) + ONE + read(1) + TIE + read(0), table())


def test_cumulative_readings_add_up_to_four():
    play(ONE + TWO + read(3) + TIE + read(3) + TWO + read(4), table(words="modifiers=Cumulative"))


def test_surface_thoughts_stop_at_one_degree():
    play(TWO + read(1), table(words='modifiers="Limited to Surface Thoughts"'))


@pytest.mark.parametrize(
    "end", ["Ash stop It", "time 1 minute [+00]", "next\nBrute shake-off mind-read [+00]\nclose"]
)
def test_the_reading_and_its_power_end_together(end):
    play(f"{ONE}{end}\n{read(0)}", table())


def test_a_reading_ends_when_its_reader_is_removed():
    play(ONE + "remove Ash\nexpect Brute.is.mind-read = no", table())


@pytest.mark.parametrize("effect", ["Mind Reading", "Mental Transform"])
def test_two_degrees_of_failure_need_extra_effort_for_that_fight(effect):
    refused = "refuse PP-14 Ash use It at Brute\n"
    script = "fight Ash Brute\n" + BADLY + AGAIN + refused + "Ash effort retry\n" + BADLY + AGAIN + refused
    play(script + "end-fight\n" + ONE, table(effect))


def test_effortless_needs_none():
    play("fight Ash Brute\n" + BADLY + AGAIN + ONE + read(1), table(words="modifiers=Effortless"))


def test_an_altered_mind_has_a_check_each_minute():
    host = play(TWO + ONE + "expect Brute.mind-altered.count = 2", table("Mental Transform"))
    assert len(host.play("time 3 minutes [000] [000] [+00]").throws) == 3
    play("expect Brute.is.mind-altered = no", host)


def test_no_check_undoes_four_degrees():
    script = "set Brute.will 30\ntime 1 day\nrefuse PC-5 Brute shake-off mind-altered\n"
    play(ONE + script + "expect Brute.mind-altered.count = 4", table("Mental Transform", rank=20))


def test_disbelieving_keeps_an_npcs_rank_secret():
    host = play("power Brute Fog effect=Illusion rank=17\nrefuse PP-14 Ash disbelieve Brute.Fog", table())
    play(
        "Brute use Fog\nresolve\nAsh disbelieve Brute.Fog will [000]\nexpect Ash.roll.result = failure", host
    )
    assert "17" in log(host)[-1]
    assert "17" not in log(host, seat_of(host, "Ash"))[-1]
