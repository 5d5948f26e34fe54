"""T-2 open rolls, T-4 real dice, T-5 undo and T-6 the GM's override."""

import pytest
from playing import log, offer, play, refusal

from derring.errors import NotYours, Unreadable


def table(text=""):
    return play(text, play("game hero-dice\nhero Ash\nhero Bex\nnpc Ogre\nsession"))


@pytest.mark.parametrize("line", ["close", "close Ash", "next", "end-fight", "fight Ash", "session"])
def test_t2_a_roll_closes_when_play_goes_on(line):
    table(f"""
        Ash roll +2 vs 15 [12]
        expect Ash.roll.open = yes
        {line}
        expect Ash.roll.open = no
        expect Ash.roll.total = 14
        expect Ash.roll.result = failure
        refuse T-2 Ash hero-die [6]
    """)


@pytest.mark.parametrize("line", ["announce", "announce Ash", "Bex roll +0", "Ash act full", "npc Imp"])
def test_t2_a_roll_stays_open_through_these(line):
    table(f"Ash roll +2 vs 15 [12]\n{line}\nAsh hero-die [1]\nexpect Ash.roll.result = success")


def test_t2_a_second_roll_takes_the_place_of_the_first():
    host = table("Ash roll +0 [3]\nAsh roll +0 [10]\nAsh hero-die [1]\nexpect Ash.roll.total = 11")
    assert len(host.view().waiting) == 1


def test_t2_one_of_several_open_rolls_can_be_closed():
    table("Ash roll +0\nBex roll +0\nclose Bex\nexpect Ash.roll.open = yes\nexpect Bex.roll.open = no")


def test_t2_a_refused_roll_leaves_the_last_one_open():
    table("Ash roll +0 [3]\nrefuse T-4 Ash roll +0 [0]\nexpect Ash.roll.open = yes")


def test_t2_a_spend_needs_a_roll():
    table("refuse T-2 Ash hero-die\nrefuse T-2 Ash heroic-save\nrefuse T-2 announce Ash")


@pytest.mark.parametrize(("face", "result"), [(11, "failure"), (12, "success"), (13, "success")])
def test_t2_meeting_the_difficulty_succeeds(face, result):
    table(f"Ash roll skill +3 vs 15 [{face}]\nexpect Ash.roll.result = {result}")


def test_t2_consequences_land_at_closing_from_the_final_total():
    play("""
        game supers +hero-dice
        hero Ash
        session
        hit Ash 0
        Ash resist [9]
        expect Ash.is.stunned = no
        expect Ash.is.bruised = no
        Ash hero-die [3]
        close
        expect Ash.is.bruised = yes
        expect Ash.is.stunned = no
    """)


def test_t2_a_typed_modifier_is_taken_as_it_is():
    play("game supers\nhero Ash\ninflict Ash exhausted\nAsh roll attack +5 [10]\nexpect Ash.roll.total = 15")


def test_t2_a_called_roll_takes_the_gms_difficulty():
    host = table("call all save vs 14")
    host.play("Ash roll +2 vs 3 [11]", "ash")
    assert host.fact("Ash.roll.result") == "failure"


@pytest.mark.parametrize(
    "faces", ["[0]", "[21]", "[-1]", "[3 4]", "[3] [4]", "[+]", "[green]", "[=21]", "[2.5]"]
)
def test_t4_faces_that_the_dice_cannot_show_are_refused(faces):
    assert refusal(table(), f"Ash roll +0 {faces}", "ash").rules == ("T-4",)


@pytest.mark.parametrize("faces", ["[8] [7]", "[8] [0]", "[8 4]", "[21] [4]", "[8] [4] [4]"])
def test_t4_nothing_is_paid_for_a_refused_throw(faces):
    table(f"refuse T-4 Ash roll +0 hero-die {faces}\nexpect Ash.hero-dice = 5")


def test_t4_a_move_that_throws_nothing_takes_no_faces():
    table("refuse T-4 Ash act move [3]\nrefuse T-4 next [3]\nrefuse T-4 fresh-dice [3]")


@pytest.mark.parametrize("faces", ["[14]", "[ 14 ]", "[=14]", "[+14]"])
def test_t4_given_faces_stand_for_the_throw(faces):
    table(f"Ash roll +1 {faces}\nexpect Ash.roll.natural = 14")


def test_t4_the_table_makes_the_throws_that_are_not_given():
    assert 9 <= table("Ash roll +0 hero-die [8]").fact("Ash.roll.total") <= 14
    host = table("Ash roll +0 hero-die [] [6]")
    assert host.fact("Ash.roll.total") == host.fact("Ash.roll.natural") + 6


MOVES = [
    "fight Ash Ogre Bex",
    "Ash act standard",
    "Ash roll save +1 vs 20 hero-die",
    "Ash ask-party",
    "agreed",
    "Ash heroic-save party=1",
    "inflict Bex stunned",
    "ruling dice-cap 6",
    "award all hero-dice 4",
    "remove Ash",
    "next",
    "session",
]


def test_t5_the_gm_goes_back_and_forth_through_any_number_of_whole_moves():
    host = table()
    states = [host.state]
    for line in MOVES + ["Bex roll +0"] * 70:
        host.play(line)
        states.append(host.state)
    for state in reversed(states[:-1]):
        host.play("undo")
        assert host.state == state
    for state in states[1:]:
        host.play("redo")
        assert host.state == state


def test_t5_undo_restores_timers():
    play("""
        game supers
        hero Ash
        session
        fight Ash
        Ash effort move
        next
        expect Ash.fatigue = fatigued
        undo
        expect Ash.fatigue = none
        refuse EE-2 Ash effort carry
        next
        expect Ash.fatigue = fatigued
    """)


def test_t5_there_must_be_something_to_undo_or_redo():
    play("game hero-dice\nrefuse T-5 undo\nrefuse T-5 redo\nhero Ash\nundo\nhero Bex\nrefuse T-5 redo")


def test_t5_a_refused_move_is_not_a_move_to_undo():
    table("award Ash hero-dice\nrefuse T-2 Ash hero-die\nundo\nexpect Ash.hero-dice = 5")


def test_t5_a_player_undoes_their_own_last_move_and_no_more():
    host = table("fight Ash Bex")
    for line in ("Ash act move", "Ash act move", "undo"):
        host.play(line, "ash")
    assert refusal(host, "undo", "ash").rules == ("T-5",)
    play("refuse T-1 Ash act full\nAsh act standard", host)


@pytest.mark.parametrize("seat", ["@gm", "bex"])
def test_t5_a_player_cannot_undo_anothers_move(seat):
    host = table()
    host.play("Ash act move", "ash")
    host.play("Bex act move", seat)
    assert refusal(host, "undo", "ash").rules == ("T-5",)


@pytest.mark.parametrize("faces", ["", "[3]"])
def test_t5_a_player_cannot_undo_a_roll(faces):
    host = table()
    host.play(f"Ash roll +0 {faces}", "ash")
    assert refusal(host, "undo", "ash").rules == ("T-5",)
    assert host.view("ash").undo.reasons


def test_t5_only_the_gm_redoes():
    assert isinstance(refusal(table("Ash act move\nundo"), "redo", "ash"), NotYours)


def test_t5_an_undone_throw_is_kept_by_character_and_kind_of_dice():
    table("""
        Ash roll +0 hero-die [17] [2]
        undo
        Bex roll +0 [3]
        Bex hero-die [5]
        Ash roll skill +1
        expect Ash.roll.natural = 17
        Ash hero-die
        expect Ash.roll.total = 20
    """)


def test_t5_several_undone_throws_come_back_in_their_order():
    table("""
        Ash roll +0 [17]
        Ash roll +0 [4]
        undo
        undo
        Ash roll +0
        expect Ash.roll.natural = 17
        Ash roll +0
        expect Ash.roll.natural = 4
    """)


@pytest.mark.parametrize("then", ["fresh-dice", "Ash roll +0 [2]", "Ash roll +0", "redo"])
def test_t5_these_use_up_a_kept_throw(then):
    host = table("Ash roll +0 [17]\nundo")
    assert [throw.total for throw in host.history.last.kept] == [17]
    assert play(then, host).history.last.kept == ()


def test_t5_given_faces_beat_a_kept_throw():
    table("Ash roll +0 [17]\nundo\nAsh roll +0 [2]\nexpect Ash.roll.natural = 2")


def test_t6_force_carries_out_a_forbidden_line_and_the_log_says_so():
    host = table("fight Ash Bex\nforce Bex act full")
    assert log(host, "ash")[-2] == "Bex takes a full action."
    assert "by force" in log(host, "ash")[-1]


def test_t6_the_gm_is_offered_force_and_a_player_is_not():
    host = table("fight Ash Bex")
    assert offer(host, "Move action", who="Bex").allow
    assert not offer(host, "Move action", "bex").allow


def test_t6_no_pool_goes_below_zero():
    table("""
        set Ash.hero-dice 1
        Ash roll save +0 vs 30 [2]
        force Ash heroic-save
        expect Ash.hero-dice = 0
        force Ash hero-die [3]
        expect Ash.hero-dice = 0
        expect Ash.roll.total = 5
        refuse T-6 set Ash.hero-dice -1
        refuse T-6 force set party.hero-dice −1
    """)


def test_t6_force_puts_a_spend_on_a_bare_roll_that_has_closed():
    table("""
        Ash roll +0 vs 12 [10]
        close
        force Ash hero-die [2]
        expect Ash.roll.result = success
        expect Ash.roll.open = no
        expect Ash.hero-dice = 4
    """)
    play("""
        game supers
        hero Ash
        session
        Ash roll +0 vs 12 [2]
        close
        force Ash improve [15]
        expect Ash.roll.result = success
    """)


def test_t6_force_cannot_make_something_of_nothing():
    table("refuse T-2 force Ash hero-die\nrefuse T-4 force Ash roll +0 [21]")


@pytest.mark.parametrize(
    ("fact", "value"),
    [
        ("Ash.hero-dice", 12),
        ("party.hero-dice", 0),
        ("gm.hero-dice", 9),
        ("Ash.initiative", -2),
        ("Ash.fatigue", "exhausted"),
        ("Ash.is.stunned", "yes"),
        ("Ash.hexed.count", 3),
        ("Ash.roll.natural", 20),
        ("Ash.roll.total", -4),
        ("Ash.Blast.rank", 9),
        ("Ash.Blast.active", "yes"),
        ("Ogre.count", 4),
        ("round", 7),
        ("turn", "Bex"),
    ],
)
def test_t6_set_changes_any_stored_figure(fact, value):
    host = table(f"power Ash Blast rank=2\nfight Ash Bex\nAsh roll +1 [5]\nset {fact} {value}")
    assert host.fact(fact) == value


def test_t6_the_result_of_a_closed_roll_follows_a_set_total():
    table("Ash roll +0 vs 12 [5]\nclose\nset Ash.roll.total 12\nexpect Ash.roll.result = success")


def test_t6_a_figure_that_is_worked_out_cannot_be_set():
    with pytest.raises(Unreadable, match="cannot be set"):
        table("Ash roll +0").play("set Ash.roll.result success")


@pytest.mark.parametrize("line", ["force Ash act move", "set Ash.hero-dice 9", "cancel Ash"])
def test_t6_only_the_gm_overrides(line):
    assert isinstance(refusal(table("Ash roll +0"), line, "ash"), NotYours)


@pytest.mark.parametrize(
    "lines", ["fight", "call all", "Ash roll +0\nAsh ask-party", "damage Ash absolute", "Ash use Blast"]
)
def test_t6_the_gm_can_cancel_whatever_waits(lines):
    host = table(f"power Ash Blast rank=2\n{lines}")
    assert host.view().waiting
    assert play("cancel", host).view().waiting == ()


def test_t6_cancelling_a_use_leaves_the_roll():
    table("""
        power Ash Blast rank=2
        Ash use Blast
        Ash roll +0
        cancel Ash
        expect Ash.use.result = cancelled
        expect Ash.roll.open = yes
    """)


def test_t6_cancelling_a_vote_leaves_the_roll():
    host = table("Ash roll +0 [5]\nAsh ask-party\ncancel Ash\nrefuse HD-5 Bex agree\nAsh ask-party")
    play(f"{offer(host, 'Cancel').line}\nrefuse HD-5 Bex agree\nAsh hero-die", host)
