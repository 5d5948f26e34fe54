"""SH-6."""

from playing import log, offer, offers, play


def test_a_total_takes_what_adds_and_waits_for_its_die():
    host = play("""
        game supers +hero-dice
        hero Ash
        session
        Ash rolled 13 save vs 20
        Ash hero-die [2]
    """)
    assert [each.rule for each in offer(host, "Improve Roll", "ash").reasons] == ["SH-6"]
    play(
        """
        refuse T-4 Ash rolled natural 21
        Ash rolled natural 4
        expect Ash.roll.total = 15
        expect Ash.roll.natural = 4
        refuse SH-6 Ash rolled natural 5
        Ash improve [12]
        expect Ash.roll.total = 23
        """,
        host,
    )
    assert not offers(host, "Give the die", "ash")


def test_a_total_of_1_or_20_is_no_natural_result():
    play("""
        game hero-dice
        hero Ash
        Ash rolled 1 vs 1
        expect Ash.roll.result = success
        Ash rolled 9 natural=1 vs 1
        expect Ash.roll.result = failure
        game supers
        hero Ash
        Ash rolled 20 attack vs 25
        expect Ash.roll.result = failure
        roll kind Ash save
        expect Ash.roll.natural = none
        roll kind Ash attack
        set Ash.roll.natural 20
        expect Ash.roll.total = 20
        expect Ash.roll.result = success
    """)


def test_a_natural_bonus_is_part_of_the_total():
    play("""
        game powers
        hero Ash
        Ash rolled 3 skill
        expect Ash.roll.total = 3
        Ash rolled 9 skill natural=3
        expect Ash.roll.total = 9
    """)


def test_where_checks_roll_under_the_total_is_the_dice():
    play("""
        game phase-turns
        hero Ash dex=18
        refuse T-4 Ash rolled 19
        refuse SH-6 Ash rolled 9 natural=8
        modify Ash rolls -1
        Ash rolled 13 dex
        expect Ash.roll.result = failure
        Ash rolled 12 dex
        expect Ash.roll.result = success
    """)


def test_it_answers_a_call_and_says_what_it_must_include():
    host = play('game supers\nhero Ash will=6\nmodify Ash rolls +1 "Bless"\ncall Ash roll=will vs 15')
    host.play("Ash rolled 15", "ash")
    assert log(host)[-2:] == [
        "Ash rolls 15 for Will (rolled elsewhere) against 15: success.",
        "The total is taken as typed, so it must include Bless +1.",
    ]
    assert [each.kind for each in host.view().waiting] == ["roll"]


def test_a_secret_difficulty_stays_secret():
    host = play("game supers\nhero Ash\ncall Ash save vs 15 secret")
    host.play("Ash rolled 15", "ash")
    assert log(host, "ash")[-1].endswith("against a secret difficulty.")


def test_initiative_takes_a_total():
    play("""
        game hero-dice
        hero Ash
        hero Bex
        fight
        refuse SH-6 Ash initiative +2 total=9
        Ash initiative total=9
        Bex initiative total=21
        expect turn = Bex
    """)
