"""SH-9: complications and notes, and who may know of them."""

import pytest
from playing import log, offer, play, refusal

from derring.core.state import DISPLAY, GM
from derring.errors import Unreadable
from derring.games import GAMES
from derring.script.help import complete

WRITTEN = 'complication Ash "Owes Zed"\nnote Ash "Has the quill"\nnote Ash "Is a changeling" secret'


def table(text="", game="supers"):
    return play(text, play(f"game {game}\nhero Ash\nhero Bex\nnpc Ogre\nsession\n{WRITTEN}"))


def written(host, seat=GM, who="Ash"):
    sheet = next(each for each in host.view(seat).characters if each.name == who)
    groups = ("Complications", "Notes", "Secret notes")
    return [(each.group, each.label) for each in sheet.figures if each.group in groups]


@pytest.mark.parametrize(
    ("game", "pool"),
    [
        ("supers", "hero-points"),
        ("supers +hero-dice", "hero-points"),
        ("hero-dice +hero-points", "hero-dice"),
        ("powers", "victory-points"),
    ],
)
def test_one_tap_brings_it_in_and_awards_from_the_games_own_pool(game, pool):
    host = table(game=game)
    button, before = offer(host, "Bring into play: Owes Zed"), host.fact(f"Ash.{pool}")
    assert (button.ask, button.about) == (False, "Owes Zed")
    play(button.line, host)
    assert (host.fact(f"Ash.{pool}"), host.fact(f"Bex.{pool}")) == (before + 1, before)
    assert "A complication comes into play for Ash: “Owes Zed”" in log(host, "bex")
    assert written(host, "bex") == [("Complications", "Owes Zed")]
    assert written(play("undo", host), "bex") == []


def test_a_full_pool_passes_the_die_to_the_party():
    host = table('set Ash.hero-dice 10\ncomplicate Ash "Owes Zed"', "hero-dice")
    assert (host.fact("Ash.hero-dice"), host.fact("party.hero-dice")) == (10, 5)


@pytest.mark.parametrize("game", ["phase-turns", "effort-bag"])
def test_with_no_pool_the_reward_is_left_to_the_gm(game):
    assert "the reward is the GM's to give" in log(table('complicate Ash "Owes Zed"', game))[-1]


def test_one_that_is_not_on_the_sheet_earns_too_and_stays_off_it():
    host = table('complicate Bex "A flat tyre"\nexpect Bex.hero-points = 2')
    assert written(host, who="Bex") == []


def test_an_npc_earns_nothing():
    assert refusal(table(), 'force complicate Ogre "Slow"').rules == ("SH-9",)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("seat", "known"),
    [(GM, {"Zed", "quill", "changeling"}), ("ash", {"Zed", "quill"}), ("bex", set()), (DISPLAY, set())],
)
def test_each_reaches_only_those_who_may_know(game, seat, known):
    host = table('note Ogre "A changeling too"', game)
    starts = ("drop-note Ash ", "drop-note Ogre ", "drop-complication Ash ", "complicate Ash ", "Ash negate ")
    seen = repr([host.view(seat), [complete(host.state, each, seat) for each in starts]])
    play('drop-note Ash "is a changeling"\nundo\nredo\ndrop-note Ash "Has the quill"', host)
    seen += repr(play('drop-complication Ash "Owes Zed"', host).view(seat))
    assert {word for word in ("Zed", "quill", "changeling") if word in seen} == known
    assert written(host) == []


def test_players_do_not_learn_that_there_is_a_secret_note():
    host = table()
    before = log(host, "ash")
    assert log(play('note Bex "Cursed" secret\ndrop-note Bex "Cursed"', host), "ash") == before


def test_writing_one_again_doubles_nothing_and_can_change_who_sees_it():
    host = table(f'{WRITTEN}\nnote Ash "Is a changeling"\nnote Ash "Has the quill" secret')
    assert written(host) == [
        ("Complications", "Owes Zed"),
        ("Notes", "Is a changeling"),
        ("Secret notes", "Has the quill"),
    ]


@pytest.mark.parametrize("line", ['note Ash ""', f'note Ash "{"x" * 1501}"', 'drop-note Bex "Has the quill"'])
def test_an_empty_overlong_or_unknown_note_is_unreadable(line):
    with pytest.raises(Unreadable):
        table().play(line, GM)


@pytest.mark.parametrize(("verb", "most"), [("note", 50), ("complication", 20)])
def test_a_full_list_takes_no_more(verb, most):
    host = table("".join(f'{verb} Bex "No. {n}"\n' for n in range(most)) + f'{verb} Bex "No. 0"')
    assert f"at most {most}" in str(refusal(host, f'{verb} Bex "More"'))


def test_negate_suggests_the_heros_own():
    host = table('complication Bex "Vain"', "powers")
    assert offer(host, "negate", "ash").blanks[-1].choices == ("Owes Zed",)


def test_a_player_neither_writes_nor_finds_a_secret_note():
    host = table()
    assert "SH-10" in refusal(host, 'note Ash "Mine" secret', "ash").rules
    with pytest.raises(Unreadable, match=r'^Unknown note "Is a changeling".$'):
        host.play('drop-note Ash "Is a changeling"', "ash")
    host.play('note Ash "Is a changeling"', "ash")
    host.play('drop-note Ash "Is a changeling"', "ash")
    assert written(host)[-1] == ("Secret notes", "Is a changeling")
