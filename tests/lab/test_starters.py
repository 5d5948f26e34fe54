from collections import Counter
from functools import cache

import pytest

from derring.core.state import SETUP, Setup, State
from derring.games import GAMES, rules_of
from derring.lab.bots import BOTS
from derring.lab.bout import play_out
from derring.lab.lineup import lined_up, rows_of
from derring.play.characters.character import Character, heroes
from derring.play.characters.notes import Notes
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.encounters import Encounter
from derring.rules.supers.characters.caps import over_the_caps
from derring.samples import starters
from derring.superhero import points

LADDER = ("bystander", "minion", "lieutenant", "villain", "boss", "arch-villain")


@cache
def shelf(game):
    return State.holding([Setup(SETUP, game), *starters(game)], rules_of)


def against(game, *names):
    return lined_up(shelf(game), [row for name in names for row in rows_of(shelf(game), name)], False, 1)


def foes(game):
    return [each.name for each in shelf(game).all(StatBlock) if "hero" not in each.tags]


@pytest.mark.parametrize("game", GAMES)
def test_four_heroes_a_ladder_of_twelve_and_three_encounters(game):
    blocks, encounters = shelf(game).all(StatBlock), shelf(game).all(Encounter)
    tags = Counter(tag for each in blocks for tag in each.tags)
    assert (len(blocks), tags["hero"]) == (16, 4)
    assert all(tags[rung] for rung in LADDER)
    assert all(Notes.kind in each.parts for each in blocks)
    assert sorted(each.tags for each in encounters if each.notes) == [("easy",), ("fair",), ("hard",)]
    table = against(game, *foes(game), *(each.name for each in encounters))
    assert len(table.all(Character)) == 16 + sum(len(each.rows) for each in encounters)


@pytest.mark.parametrize(
    "game, faults", [("supers", over_the_caps), ("powers", points.warnings), ("supers-3e", points.warnings)]
)
def test_every_sheet_is_within_its_power_level(game, faults):
    table = against(game, *foes(game))
    assert [fault for each in table.all(Character) for fault in faults(table, each.id)] == []


@pytest.mark.parametrize("game, allowed", [("powers", 120), ("supers-3e", 150)])
def test_the_ready_heroes_spend_all_their_points(game, allowed):
    table = against(game)
    assert [points.total(table, each.id) for each in heroes(table)] == [allowed] * 4


@pytest.mark.parametrize("game", BOTS)
def test_the_ready_heroes_fight_each_encounter_to_its_end_and_win_the_easy_one(game):
    for each in shelf(game).all(Encounter):
        winner = play_out(against(game, each.name), 1).winner
        assert winner in (("heroes",) if "easy" in each.tags else ("heroes", "npcs")), each.name


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", BOTS)
def test_each_block_fights_to_an_end(game):
    assert [name for name in foes(game) if play_out(against(game, name), 1).winner == "draws"] == []
