"""SH-4: any dice at the table."""

from fractions import Fraction

import pytest
from playing import log, offer, play, refusal, seat_of

from derring.core.state import GM
from derring.errors import NotYours, Unreadable
from derring.play.rolls.expressions import ladder
from derring.play.rolls.throws import ThrowDice
from derring.script.lines import read_line, write_line
from derring.table.views.forms import fill


def table(lines="", game="hero-dice"):
    return play(f"game {game}\nhero Ash\nhero Bo\nnpc Ogre\nsession\n{lines}")


def seen(host, seat):
    return repr(host.view(seat))


FORMS = [
    ("2d6+3", "[4 5]", 12),
    ("2d6+3", "[=9]", 12),
    ("2d6+d4", "[=9] [2]", 11),
    ("2d6+d4", "[4 5 2]", 11),
    ("3dF", "[+ + -]", 1),
    ('"/r 1d20[attack]+5[STR]"', "[9]", 14),
    ('"[[1d8+1]]"', "[7]", 8),
    ('"d20+5 disadvantage"', "[3 15]", 8),
    ("4d6d1", "[1 2 3 4]", 9),
    ("max(2d6,d8)", "[=3] [7]", 7),
    ("{d8!,d6!}kh1", "[8 2 5]", 10),
    ("max(d8!,d6!)", "[8 2] [5]", 10),
    ("max(d8!,d6!)", "[8] [5] [2]", 10),
    ("max(d8!,d6!)", "[8 1] [6] [6] [2]", 14),
    ("5d10>=8", "[8 7 10 1 2]", 2),
    ("5d10cs>=8", "[8 7 10 1 9]", 3),
    ("3d6=4", "[4 4 1]", 2),
    ("2d6r1", "[1 4] [1] [2]", 6),
    ("2d6ro<=2", "[2 3 1]", 4),
    ("2d6min2", "[1 5]", 7),
    ("3d6x", "[6 1 2] [3]", 12),
    ("2½d6", "[4 5 3]", 11),
    ("2.5d6", "[4 5] [3]", 11),
    ("2½d6", "[=9] [3]", 11),
    ("½d6", "[5]", 3),
]


@pytest.mark.parametrize(("dice", "faces", "total"), FORMS, ids=ascii)
def test_each_form_takes_real_faces_on_every_line_that_throws(dice, faces, total):
    host = table(f"""
        Ash throw {dice} {faces}
        expect Ash.throw.total = {total}
        Bo roll {dice} {faces}
        expect Bo.throw.total = {total}
        add-roll Ash Trick {dice} damage={dice}
        Ash roll Trick {faces}
        expect Ash.roll.total = {total}
        throw d4 [1]
    """)
    damage = next(each for each in host.view(GM).offers if each.label.startswith("Damage "))
    play(f"Ash throw d2\n{damage.line} {faces}\nexpect Ash.throw.total = {total}", host)


@pytest.mark.parametrize("dice", dict.fromkeys(each[0] for each in FORMS), ids=ascii)
def test_undo_keeps_the_throws(dice):
    host = table()
    for _ in range(8):
        host.play(f"Ash throw {dice}", GM)
        first = log(host)[-1]
        play(f"undo\nAsh throw {dice}", host)
        assert log(host)[-1] == first


@pytest.mark.parametrize("dice", dict.fromkeys(each[0] for each in FORMS), ids=ascii)
def test_a_throw_is_written_as_a_line_that_reads_the_same(dice):
    s = table().state
    move = read_line(s, f"Ash throw {dice}", GM).move
    assert read_line(s, write_line(s, move), GM).move == move


@pytest.mark.parametrize(
    "rest",
    [
        "d8 [9]",
        "2d6 [1 2 3]",
        "2d6 [1]",
        "2d6+d4 [1 2] [3] [4]",
        "4d6kh3 [=12]",
        "5d10>=8 [=8]",
        "d10>=8 [=1]",
        "½d6 [=2]",
        "2½d6 [=11]",
    ],
    ids=ascii,
)
def test_faces_that_do_not_fit_are_refused(rest):
    assert refusal(table(), f"Ash throw {rest}").rules == ("T-4",)


def test_the_table_throws_an_explosion_that_is_not_given_and_leaves_the_next_pool_its_face():
    host = table("Ash throw d8!*10+d6 [8] [5]")
    assert "d8! [8! " in log(host)[-1]
    assert "d6 [5]" in log(host)[-1]


def test_the_log_has_the_label_the_faces_and_a_count_in_words():
    host = table('Ash throw 2d6+3 for "a fall" [4 5]\nthrow "3d10>=8 wits" [8 9 1]\nAsh throw 2d6 [=4]')
    assert log(host, seat_of(host, "Bo"))[-3:] == [
        "Ash throws 12 for a fall (2d6 [4 5] + 3).",
        "The GM throws 2 successes for wits (3d10>=8 [8 9 1], counting dice that reach 8).",
        "Ash throws 4 (2d6).",
    ]


def test_what_cannot_be_thrown_is_refused():
    host = table()
    assert refusal(host, "Ash throw 3#d20").rules == ("SH-4",)
    for dice, cause in [('"3#d20"', "repeated"), ("1001d6", "1,000 dice"), ("3d6<=11", "--under")]:
        for verb in ("throw", "roll"):
            with pytest.raises(Unreadable, match=cause):
                host.play(f"Ash {verb} {dice}", GM)


@pytest.mark.parametrize("who", ["", "Ash", "Ogre"])
def test_a_secret_throw_changes_nothing_that_a_player_sees(who):
    host = table(f"{who} throw d10000 [4321]")
    seat = seat_of(host, "Ash")
    play(f'{who} throw d10000 for "an ambush" secret [8765]\n{who} throw d10000 secret [8766]', host)
    assert "8766" in seen(host, GM)
    assert not any(word in seen(host, seat) for word in ("8765", "8766", "ambush"))
    assert "total=4321" in seen(host, seat)


def test_a_player_throws_only_openly_and_for_their_own_hero():
    host = table()
    seat = seat_of(host, "Ash")
    assert refusal(host, "Ash throw d6 secret", seat).rules == ("SH-4",)
    for line in ("Bo throw d6", "throw d6"):
        assert isinstance(refusal(host, line, seat), NotYours)


def test_of_an_npcs_throw_players_see_only_the_total():
    host = table('Ogre throw "3d6+7000[club]+20" [1 2 3]', "phase-turns")
    players = seen(host, seat_of(host, "Ash"))
    assert "Ogre throws 7026." in players
    assert not any(word in players for word in ("7000", "club", "3d6+", "2 BODY"))
    assert "2 BODY" in log(host)[-1]


def test_a_throw_closes_no_roll_and_takes_no_spend():
    host = table("""
        Ash roll +2 vs 15 [10]
        Ash throw 2d6 [1 1]
        Bo throw d6
        Ash hero-die [3]
        expect Ash.roll.total = 15
        expect Ash.throw.total = 2
    """)
    refusal(host, "Bo hero-die")


def test_undo_brings_back_the_throw_before():
    table("Ash throw d6 [2]\nAsh throw d8 [7]\nundo\nexpect Ash.throw.total = 2")


def test_a_hero_may_be_called_throw():
    play("""
        game hero-dice
        hero Throw
        session
        Throw roll +1 [5]
        expect Throw.roll.total = 6
        Throw throw d6 [4]
        throw d6 [2]
        expect Throw.throw.total = 4
        expect gm.throw.total = 2
    """)


def test_a_name_that_starts_like_dice_is_a_name():
    host = table("""
        add-roll Ash "D6 pool" +3
        add-roll Ash Dfense +1
        Ash roll "d6 POOL" [10]
        expect Ash.roll.total = 13
        Ash roll Dfense [10]
        expect Ash.roll.total = 11
        Ash roll "d6 fire" [4]
        expect Ash.throw.total = 4
    """)
    with pytest.raises(Unreadable, match="needs a name"):
        host.play("add-roll Ash 2d6 +1", GM)


def test_a_pasted_roll_of_the_games_die_has_a_natural_result():
    table("""
        add-roll Ash Sword "/r 1d20[attack]+5[STR]+d4![bless]"
        Ash roll Sword advantage [3 17] [4 1]
        expect Ash.roll.natural = 17
        expect Ash.roll.total = 27
    """)


def test_the_odds_are_a_ladder_where_that_is_quick():
    host = table()
    assert ThrowDice("2d2").odds(host.state).ladder == ((2, 1), (3, Fraction(3, 4)), (4, Fraction(1, 4)))
    assert dict(ladder("d6!").ladder)[7] == Fraction(1, 6)
    assert "dice that reach 8" in ladder("5d10>=8").note
    assert [ladder(each) for each in ("1000d20", "1000d10000", "d1000", "d6/dF", "5")] == [None] * 5
    assert offer(host, "Throw any dice").odds is None


def test_phase_turns_reads_d6s_for_stun_and_body():
    host = table("Ash throw 2½d6 [1 6 4]\nAsh throw 2d6 [=7]\nAsh throw 2d8 [1 6]", "phase-turns")
    assert ["9 STUN and 3 BODY" in line for line in log(host)[-3:]] == [True, False, False]
    assert "BODY" not in log(host)[-2] + log(host)[-1] + log(table("Ash throw 2d6"))[-1]


def test_the_form_takes_a_pasted_roll_and_shows_its_odds():
    host = table()
    seat = seat_of(host, "Ash")
    form = offer(host, "Throw any dice", seat)
    filled = fill(host.state, seat, form, {"dice": "/r 1d20[attack]+5[STR]"}, ["9"]).offer
    assert filled.odds.ladder[-1] == (25, "5%")
    host.play(filled.line, seat)
    assert log(host)[-1] == "Ash throws 14 (1d20[attack] [9] + 5[STR])."


def test_the_gms_form_asks_for_each_explosion_in_the_order_that_the_line_reads_them():
    host = table()
    form, given = offer(host, "Throw any dice", who="Ogre"), ["8", "6"]
    for shape, face in (("d8", "1"), ("d6", "5")):
        assert fill(host.state, GM, form, {"dice": "d8!+d6!"}, given).offer.throws[-1].shape == shape
        given.append(face)
    host.play(fill(host.state, GM, form, {"dice": "d8!+d6!"}, given).offer.line, GM)
    assert "d8! [8! 1] + d6! [6! 5]" in log(host)[-1]


def test_the_gm_sees_the_latest_throw_and_players_the_latest_that_they_may():
    host = table("npc Spy hidden")

    def totals(line):
        host.play(line)
        return [host.view(seat).last_throw.score.total for seat in (GM, seat_of(host, "Ash"))]

    assert totals("Ash roll [3]") == [3, 3]
    assert totals("Spy roll [4]") == [4, 3]
    assert totals("Ash roll [5]") == [5, 5]
    assert totals("undo") == [4, 3]
    assert totals("throw d6 secret [6]") == [6, 3]
    assert totals("Bo roll [7]") == [7, 7]
