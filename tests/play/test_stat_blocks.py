"""PR-1: a stat block is what was built, and nothing that happened."""

import json

import pytest
from playing import play

from derring.core.pending import Pending
from derring.core.state import KINDS, Record
from derring.errors import Unreadable
from derring.play.shelf.blocks import StatBlock, block_of
from derring.rules.mechanics import pools  # noqa: F401 - it declares a kind, and is imported late
from derring.store.codec import TooNew, decode_record, encode

HAPPENED = """
aftermath aided aim bead chosen-alternates chosen-attack conditions courses drains-and-aids failed-dive
fatigue-owed grants health hero-entangle hero-flash homing item-states knockback last-target lasting lent
maneuver-dcv mechanic-dealt modifiers moved-by-hit phases running set-on skill-levels staged
stunt-powers summoned team-hits vitals
"""

STORIES = {
    "a mob": (
        "game supers\nnpc X minion count=8",
        "split X\ninflict X dazed\nsession\nfight X",
    ),
    "counters": ("game hero-dice\nnpc X\ntrack X hp 20", "X spend hp 7\nabsent X"),
    "supers' powers": (
        """game supers
        hero X
        power X Skin effect=Protection rank=4
        power X Field effect="Force Field" rank=4 duration=continuous
        power X Wings effect=Flight rank=2
        power X Blast rank=8""",
        """session
        set X.Skin.active no
        set X.Field.active no
        set X.Wings.active yes
        X effort stunt Blast "Ricochet"
        next
        X effort power Blast""",
    ),
    "built powers": (
        "game powers\nnpc X\npower X Wings effect=Flight rank=2\npower X Skin effect=Protection rank=2",
        "set X.Wings.active yes\nset X.Skin.active no\nset X.hp 1",
    ),
    "switches and charges": (
        """game phase-turns
        npc X
        arm X Gun 1d6 ranged charges=8
        add-switchable X Field on pd=5
        add-switchable X Rage str=10""",
        "set X.on.Field no\nset X.on.Rage yes\nset X.stun 3\nset X.Gun 2\nadd-switchable X Rage on str=10",
    ),
    "a built stunt": (
        "game supers-3e\nhero X\npower X Bolt rank=8 range=ranged",
        "session\nX effort stunt Bolt Flash effect=Affliction range=ranged",
    ),
    "abilities": (
        "game effort-bag\nhero X\nability X Leap heroic\nhangup X Proud",
        "session\nset X.bag.red 4\nX activate Leap [red]",
    ),
}


@pytest.mark.parametrize(("built", "happened"), STORIES.values(), ids=STORIES)
def test_what_happened_is_not_kept_and_a_copy_is_whole(built, happened):
    host = play(built)
    before, block = host.state, block_of(host.state, "x")
    play(happened, host)
    assert host.state != before
    assert block_of(host.state, "x") == block
    assert decode_record(StatBlock.kind, encode(block)) == block
    play("shelve X as Y\nstage Y", host)
    assert block_of(host.state, "y", "X") == block


def test_every_personal_record_says_whether_it_is_built():
    """A new kind needs an `as_built`, or else a place in `HAPPENED`."""
    personal = [each for each in KINDS.values() if each.personal and not issubclass(each, Pending)]
    ours = [each for each in personal if each.__module__.startswith("derring.")]
    assert {each.kind for each in ours if each.as_built is Record.as_built} == set(HAPPENED.split())


def test_setting_is_building_and_keeping_again_replaces_all_but_the_tags():
    host = play("""
        game supers
        npc Goon important count=8
        shelve Goon
        shelf tag Goon street
        set Goon.toughness 4
        set Goon.count 3
        split Goon as Lookout
        shelve Goon
        shelve Lookout
        stage goon
        stage Lookout
        expect "Goon 2".toughness = 4
        expect "Goon 2".count = 3
        expect "Goon 2".important = yes
        expect "Lookout 2".count = 1
    """)
    assert host.state.of(StatBlock, "goon").tags == ("street",)


def test_powers_start_as_they_were_written():
    play("""
        game supers
        npc X
        power X Field effect="Force Field" rank=4 duration=continuous
        power X Wings effect=Flight rank=2
        shelve X as Y
        stage Y
        expect Y.Field.active = yes
        expect Y.Wings.active = no
        game phase-turns
        npc X
        add-switchable X Field on pd=5
        shelve X as Y
        stage Y
        expect Y.on.Field = yes
    """)


def test_each_staged_summoner_has_the_minion_that_came_with_them():
    play("""
        game powers
        npc Witch
        npc Dog
        power Witch Howl effect="Summon Minion" rank=3 summons=Dog
        rename Dog Wolf
        shelve Witch
        shelve Wolf
        encounter Wood add Witch
        encounter Wood add Wolf
        stage Wood
        expect "Wolf 2".absent = yes
        set "Witch 2".Howl.active yes
        expect "Wolf 2".absent = no
        expect Wolf.absent = yes
        dismiss Wood
        remove Witch
        remove Wolf
        stage Witch
        stage Wolf
        expect Wolf.absent = yes
    """)


@pytest.mark.parametrize(
    ("parts", "error"),
    [
        ({}, Unreadable),
        ({"character": 3}, Unreadable),
        ({"character": {"id": "", "count": "many"}}, Unreadable),
        ({"character": {"id": ""}, "conditions": {"id": ""}}, Unreadable),
        ({"character": {"id": "", "wings": 2}}, TooNew),
        ({"character": {"id": ""}, "wings": {"id": ""}}, TooNew),
    ],
)
def test_a_damaged_block_is_refused(parts, error):
    with pytest.raises(error):
        decode_record(StatBlock.kind, json.dumps({"id": "x", "name": "X", "parts": parts}))
