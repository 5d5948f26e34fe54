"""PR-2 to PR-5: making, staging and dismissing encounters."""

import msgspec
import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.pending import waiting
from derring.core.state import DISPLAY
from derring.errors import Refused
from derring.play.characters import cast
from derring.play.fights.clock import fight
from derring.play.shelf.blocks import StatBlock
from derring.web.rendering.screens import panels

DOCKS = """
hero Ash
hero Bex
npc Thug minion count=3
npc Boss
shelve Thug
shelve Boss
remove Thug
remove Boss
encounter Docks add Thug
encounter Docks add Boss
session
"""


def docks(lines="", game="supers"):
    return play(lines, play(f"game {game}{DOCKS}"))


def test_a_block_has_one_row_which_adding_again_changes():
    docks("""
        encounter docks add Thug count=5 important
        encounter Docks drop Boss
        refuse PR-2 encounter Docks drop Boss
        stage Docks
        expect npcs = 1
        expect Thug.count = 5
        expect Thug.minion = yes
        expect Thug.important = yes
        encounter Docks drop Thug
        refuse PR-3 stage Docks
        dismiss Docks
        expect npcs = 0
    """)


@pytest.mark.parametrize(
    "line",
    ["shelve Ash as docks", "encounter boss add Thug", "shelf notes Boss Hi", "shelf copy Boss as Docks"],
)
def test_an_encounter_and_a_block_cannot_share_a_name(line):
    assert "has that name already" in str(refusal(docks(), line))


def test_newcomers_take_the_first_free_number_and_go_last():
    host = docks("""
        npc Thug
        npc "Thug 3"
        fight Ash Thug Bex
        stage Docks
        stage Thug count=2 hidden
        expect "Thug 2".count = 3
        expect "Thug 4".count = 2
        expect "Thug 4".hidden = yes
        expect turn = Ash
    """)
    assert fight(host.state).order == ("ash", "thug", "bex", "thug 2", "boss", "thug 4")


def test_a_numbered_name_can_still_be_typed():
    long = "N" * 80
    docks(f"""
        shelf rename Boss as {long}
        stage {long}
        stage {long}
        remove "{long[:78]} 2"
        shelf rename Thug as Party
        stage Party
        expect "Party 2".count = 3
    """)


def test_a_full_table_stages_all_or_none(monkeypatch):
    host = docks()
    monkeypatch.setattr(cast, "MOST_CHARACTERS", 3)
    play("refuse PR-3 stage Docks\nstage Thug\nexpect npcs = 1\nrefuse T-9 shelf hero Boss", host)


def test_dismissing_takes_its_own_whatever_became_of_them_and_no_others():
    host = docks("""
        stage Docks
        stage Docks
        stage Thug
        split Thug as Lookout
        rename Lookout Sam
        remove Boss
        npc Boss
        shelf rename Docks as Pier
    """)
    blocks = list(host.state.all(StatBlock))
    play("dismiss Pier\ndismiss Pier", host)
    assert [each.name for each in host.view("@gm").characters] == ["Ash", "Bex", "Thug 3", "Boss"]
    assert list(host.state.all(StatBlock)) == blocks


@pytest.mark.parametrize("game", ["supers", "powers", "phase-turns"])
def test_dismissed_in_their_own_turn_with_an_attack_waiting(game):
    host = docks("stage Docks\nfight Thug Boss Ash Bex\nThug attack Ash", game)
    assert offer(host, "Dismiss").note.endswith("Their turn ends.")
    play("dismiss Docks\nexpect turn = Ash\nexpect round = 1", host)
    assert not waiting(host.state)
    assert "Boss' turn." not in log(host)
    play("undo\nexpect turn = Thug\nexpect npcs = 2", host)


def test_dismissing_all_who_fight_ends_the_fight():
    assert not fight(docks("stage Docks\nfight Thug Boss\ndismiss Docks").state)


def test_encounters_follow_a_block_that_is_renamed_or_deleted():
    docks("""
        shelf copy Docks as Pier
        shelf rename Thug as Sailor
        shelf drop Boss
        stage Pier
        expect npcs = 1
        expect Sailor.count = 3
        shelf drop Pier
        encounter Pier add Sailor
        dismiss Pier
        expect npcs = 1
    """)


def test_a_block_joins_as_one_hero_whom_nothing_dismisses():
    host = docks("shelf hero Thug as Cor\nrefuse T-9 shelf hero Thug as Cor\ndismiss Thug\nshelve Cor")
    play("expect Cor.count = 1\nexpect Cor.minion = no", host)
    assert seat_of(host, "Cor") == "cor"
    assert host.state.of(StatBlock, "cor").tags == ("hero",)


def test_players_are_sent_nothing_of_the_shelf_or_of_what_is_staged_hidden():
    host = docks()
    seats = seat_of(host, "Ash"), DISPLAY
    before = [host.view(seat) for seat in seats]
    for line in ('shelf notes Docks "Fog"', "shelf tag Docks port", "stage Docks hidden", "dismiss Docks"):
        host.play(line, "@gm")
        assert [host.view(seat) for seat in seats] == before


def test_the_gm_stages_in_one_tap_and_then_sees_the_notes():
    host = docks('shelf notes Docks "<b>Fog</b>"')
    shown = panels(host.view("@gm"))
    assert "Thug ×3, Boss" in msgspec.json.encode(shown).decode()
    assert "Stage" not in shown["quick-moves"]
    assert "Fog" not in shown["cast"]
    tap = offer(host, "Stage hidden")
    assert not tap.ask
    host.play(tap.line, "@gm", stamp=tap.stamp)
    with pytest.raises(Refused):
        host.play(tap.line, "@gm", stamp=tap.stamp)
    assert "&lt;b&gt;Fog" in panels(host.view("@gm"))["cast"]
    assert not offers(host, "Stage hidden")
    play(f"{offer(host, 'Dismiss').line}\nexpect npcs = 0", host)


def test_characters_may_have_the_names_of_these_verbs():
    for called in ("Stage", "Dismiss", "Shelve", "Shelf", "Encounter"):
        play(f"game supers\nhero {called}\n{called} roll +0 [7]\nexpect {called}.roll.total = 7")
