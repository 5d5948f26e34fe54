"""Putting sheets on a table."""

import pytest

from derring.errors import Refused, Unreadable
from derring.importers.arrivals import Choice, bring
from derring.importers.found import Extra, Found, Sheet
from derring.importers.preview import preview
from derring.play.fights.clock import fight
from derring.table.host import Host

BLAST = Extra("power", "Blast", "Blast rank=7 effect=Damage range=ranged")
WINGS = Extra("power", "Wings", "Wings rank=2 effect=Flight")


def table(game, *lines):
    return Host.new(game, ["Ash"], lines=lines, seed=1)


def update(host, traits, *extras):
    return bring(host, [Choice(Sheet("ash", traits, extras), update=True)], "f")[1]


def test_an_import_is_one_move():
    host = table("powers")
    before = host.state
    bring(host, [Choice(Sheet("Old Tom", {"agility": 3}, (BLAST,))), Choice(Sheet("power"), npc=True)], "f")
    after = host.state
    assert (host.fact('"Old Tom".dodge'), host.fact('"Old Tom".Blast.rank')) == (3, 7)
    host.play("undo")
    assert host.state == before
    host.play("redo")
    assert host.state == after


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (Sheet("Bo", {"agility": "quick"}), "f: Bo: .*quick"),
        (Sheet("Bo", {"points": 3}), 'Unknown trait "points"'),
        (Sheet("Bo", {}, (Extra("power", "X", "X rank=1 effect=Nonsense"),)), "f: Bo: X: .*Nonsense"),
        (Sheet("party"), "cannot be a name"),
        (Sheet("B\x01o"), "control character"),
        (Sheet("Bo", {"skills": "a\x04"}), "control character"),
        (Sheet("CY"), "two characters"),
        (Sheet("ASH"), 'Ash is already at the table. Say "update"'),
    ],
)
def test_one_bad_sheet_imports_nothing(sheet, cause):
    host = table("powers")
    before = host.history.last
    with pytest.raises((Unreadable, Refused), match=cause):
        bring(host, [Choice(Sheet("Cy")), Choice(sheet)], "f")
    assert host.history.last is before


def test_a_broken_rule_is_a_warning_and_stays_out_of_the_log():
    dear = Extra("power", "Nova", "Nova rank=10 effect=Damage range=ranged alternate-of=Wings")
    host = table("powers")
    entry, warnings = bring(host, [Choice(Sheet("Bo", {}, (WINGS, dear)))], "f")
    assert "PW-4" in warnings[0]
    assert host.fact("Bo.Nova.rank") == 10
    assert [said.gm for said in entry.log] == ["Imported 1 character from f.", "Bo joins the heroes."]


def test_players_learn_no_figure_and_no_hidden_name():
    thug = Sheet("Thug", {"agility": 7}, (BLAST,), count=3)
    choices = [Choice(thug, npc=True), Choice(Sheet("Spy", marks=("hidden",)), npc=True)]
    entry, _ = bring(table("powers"), choices, "ambush.csv")
    assert [said.public for said in entry.log if said.public] == ["Enter Thug ×3."]


def test_a_fight_goes_on_undisturbed():
    host = table("supers", "npc Thug", "fight Ash Thug", "Ash roll +3 vs 15 [12]")
    before = host.state
    entry, _ = bring(host, [Choice(Sheet("Bo"))], "f")
    assert fight(host.state).order == (*fight(before).order, "bo")
    assert {change.kind for change in entry.changes if change.before} == {fight(before).kind}


def test_an_update_keeps_what_has_run_down():
    host = table("phase-turns", "set Ash.stun 50", "set Ash.full-stun 60", "set Ash.stun 5", "set Ash.end 18")
    update(host, {"stun": 30, "end": 10, "body": 14})
    facts = ("stun", "full-stun", "end", "body", "is.unconscious")
    assert [host.fact(f"Ash.{each}") for each in facts] == [5, 30, 10, 14, "no"]


def test_an_update_spells_a_plural_name():
    host = table("supers", "npc Guards count=3")
    bring(host, [Choice(Sheet("Guards", {"toughness": 4}), update=True)], "f")
    assert "Guards' sheet is updated." in [each.text for each in host.view().log]


def test_an_update_keeps_powers_on_and_pools_and_hit_points():
    lines = ("power Ash Wings rank=1 effect=Flight", "power Ash Own rank=1", "Ash use Wings", "resolve")
    host = table("powers", *lines, "set Ash.hp 1", "set Ash.victory-points 4", "set Ash.fatigue fatigued")
    assert update(host, {"stamina": 5}, WINGS) == ["ash: Kept, though not in the file: Own."]
    facts = ("Wings.rank", "Wings.active", "hp", "victory-points", "fatigue", "toughness")
    assert [host.fact(f"Ash.{each}") for each in facts] == [2, "yes", 1, 4, "fatigued", 5]


def test_a_preview_follows_the_house_rules():
    host = table("powers", "ruling ability-cost 3")
    (ash,) = preview(host.state, Found("test", (Sheet("Ash", {"agility": 2}),)), "f").characters
    assert (ash.at_table, ash.traits["points"], ash.traits["dodge"]) == (True, 6, 2)


def test_a_force_field_arrives_on_and_an_update_leaves_it_as_it_is():
    field = Extra("power", "Field", "Field rank=8 effect=Protection duration=sustained")
    host = table("powers")
    bring(host, [Choice(Sheet("Bo", {}, (field, WINGS)))], "f")
    assert (host.fact("Bo.toughness"), host.fact("Bo.Wings.active")) == (8, "no")
    host.play("set Bo.Field.active no")
    bring(host, [Choice(Sheet("Bo", {}, (field, WINGS)), update=True)], "f")
    assert host.fact("Bo.toughness") == 0


def test_a_declared_power_is_not_replaced():
    host = table("powers", "power Ash Wings rank=1 effect=Flight", "Ash use Wings")
    with pytest.raises(Refused, match="resolve or cancel"):
        update(host, {}, WINGS)
