"""Improve Roll, HP-4 to HP-6."""

import pytest
from playing import offer, offers, play, seat_of


def table(fight="Ash Bex Brute"):
    return play(f"""
        game supers
        hero Ash defense-bonus=5 dodge-focus=2 feats="Smash, Attack Focus 2"
        hero Bex feats="Luck 2"
        npc Brute
        session
        set Ash.hero-points 9
        {f"fight {fight}" if fight else ""}
    """)


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [(3, 1, 11), (3, 10, 20), (3, 11, 11), (3, 20, 20), (15, 4, 15), (15, 6, 16), (19, 12, 19)],
)
def test_hp_4_a_low_second_die_counts_ten_more_and_the_better_counts(first, second, counts):
    host = table()
    script = f"""
        Ash roll skill +3 effort [{first}]
        Ash improve [{second}]
        expect Ash.roll.natural = {counts}
        expect Ash.roll.total = {counts + 5}
    """
    play(script, host)


@pytest.mark.parametrize(
    ("ruling", "die", "result"), [("no", 10, "failure"), ("yes", 10, "success"), ("no", 20, "success")]
)
def test_hp_4_only_a_ruling_makes_a_lifted_twenty_natural(ruling, die, result):
    host = table()
    script = f"""
        ruling lifted-twenty {ruling}
        Ash roll attack +0 vs 30 [2]
        Ash improve [{die}]
        expect Ash.roll.result = {result}
    """
    play(script, host)


def test_hp_4_a_natural_twenty_stays_natural_and_a_natural_one_is_gone():
    host = table()
    script = """
        Ash roll attack +0 vs 30 [20]
        Ash improve [10]
        expect Ash.roll.result = success
        Bex roll attack +0 vs 11 [1]
        Bex improve [1]
        expect Bex.roll.result = success
    """
    play(script, host)


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        ("+0 vs 11 [2]", "1"),
        ("+0 vs 15 [2]", "3/5"),
        ("+0 vs 21 [2]", "0"),
        ("attack +0 vs 30 [2]", "1/20"),
        ("+0 vs 18 [19]", "1"),
    ],
)
def test_hp_4_the_player_sees_the_exact_odds(roll, chance):
    host = table()
    script = f"""
        Ash roll {roll}
        expect Ash.odds.improve = {chance}
    """
    play(script, host)
    assert offer(host, "Improve Roll", seat_of(host, "Ash")).odds.exact == chance


def test_hp_4_the_odds_tell_nothing_of_a_secret_difficulty():
    host = table()
    other = table()
    host.play("Ash roll +0 vs 5 secret [9]")
    other.play("Ash roll +0 vs 19 secret [9]")
    seat = seat_of(host, "Ash")
    assert offer(host, "Improve Roll", seat).odds.ladder
    assert host.view(seat) == other.view(seat)


def test_hp_5_it_is_too_late_once_announced_or_closed():
    host = table()
    script = """
        refuse HP-5 Ash improve
        Ash roll +0 vs 15 [2]
        announce Ash
        refuse HP-5 Ash improve
        Ash roll +0 vs 15 [2]
        close
        refuse HP-5 Ash improve
        refuse T-2 Ash improve
    """
    play(script, host)


def test_hp_6_anothers_roll_takes_luck_control():
    host = table()
    script = """
        Ash roll +0 [2]
        refuse HP-6 Bex improve Ash
    """
    play(script, host)
    assert not offers(host, "improve", seat_of(host, "Bex"))
    play('power Bex Charm effect="luck control" rank=1', host)
    host.play(offer(host, "improve", seat_of(host, "Bex")).line + " [7]", seat_of(host, "Bex"))
    script = """
        expect Ash.roll.total = 17
        expect Bex.hero-points = 2
        expect Ash.hero-points = 9
        Ash improve [9]
        expect Ash.roll.total = 19
    """
    play(script, host)
