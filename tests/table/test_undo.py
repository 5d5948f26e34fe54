"""Undo names all that it takes back, and the log marks what is undone (T-5)."""

from msgspec.structs import replace
from playing import play, seat_of

from derring.core.journal import MemoryJournal, Said
from derring.core.state import GM
from derring.table.host import Host

HIT = """
    game supers
    hero Ash
    npc Thugs count=3
    npc Lurker hidden
    session
    fight Ash Thugs
    hit Ash 5
"""


def marked(host, seat=GM):
    return [line.text for line in host.view(seat).log if line.undone]


def test_undo_names_the_stagger_and_the_save_before_the_turn():
    host = play(HIT + "    next [8]")
    told = "Ash is staggered and stunned. Ash rolls 8 for a Toughness save against 20: failure. Thugs' turn."
    assert host.view().undo.note == told
    assert host.play("undo").log[0].gm == f"Undone: {told}"
    assert host.view().redo.note == f"{told} (1 throw kept)"


def test_a_new_round_weighs_least_and_a_condition_most():
    host = play(HIT + "    cancel\n    next\n    hit Ash 5\n    hit Thugs -20\n    next [1] [10]")
    assert host.view().undo.note.startswith("Ash is unconscious. ")
    assert host.view().undo.note.endswith("Round 2. Ash's turn.")


def test_undone_lines_are_marked_until_they_are_redone():
    host = play(HIT)
    said = [each.gm for each in host.play("next [8]").log]
    play("undo\nundo", host)
    assert marked(host) == ["Ash is hit, and must make a Toughness save.", *said]
    host.play("redo")
    assert marked(host) == said
    host.play("Ash act move")
    assert marked(host) == marked(Host(host.history.journal)) == said


def test_players_learn_nothing_of_a_secret_move_that_is_undone():
    host = play(HIT)
    before = host.view(seat_of(host, "Ash"))
    play("Lurker roll +3 [9]\nundo", host)
    assert len(marked(host)) == 1
    assert host.view(seat_of(host, "Ash")) == before


def test_an_undo_stored_with_no_line_for_players_still_marks_theirs():
    host = play(HIT + "    undo")
    *earlier, last = host.history.journal.entries()
    journal = MemoryJournal()
    for entry in (*earlier, replace(last, log=(Said("Undone: a secret.", ""),))):
        journal.append(entry)
    assert marked(Host(journal), seat_of(host, "Ash")) == ["Ash is hit, and must make a Toughness save."]


def test_a_very_long_move_is_cut_short_and_counted():
    host = Host.new("supers", [f"Hero{number}" for number in range(30)])
    host.play("call all")
    assert host.view().undo.note.endswith("The GM asks Hero11 for an ability check. And 18 more lines.")
