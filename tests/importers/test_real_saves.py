"""Published characters against the figures that their own tools give."""

import csv
import json
import re
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from derring.core.state import GM
from derring.importers.arrivals import Choice, bring
from derring.importers.formats import read_file
from derring.importers.hero_designer.attacks import ATTACKS
from derring.importers.hero_designer.character import read_with_account
from derring.importers.hero_designer.points import active_points
from derring.play.characters.character import named
from derring.play.facts import answer
from derring.play.rolls.named import named_rolls
from derring.play.rolls.own import own_rolls
from derring.rules.phase_turns.combat.arms import arm, read_damage
from derring.rules.phase_turns.combat.maneuvers import Maneuver
from derring.rules.phase_turns.combat.plans import with_all_classes
from derring.superhero import points
from derring.superhero.sheet import DEFENSES
from derring.table.host import Host

SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "samples"
SAVES, DESIGNS = SAMPLES / "humans-and-heroes", SAMPLES / "hero-designer"
pytestmark = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason="The published characters are not part of the project: see ../shared/data."
)
# The point counter leaves Growth and Shrinking out of its defenses.
RESIZED = {"Ape.json": {"fortitude": 2}, "Hawk.json": {"fortitude": 2, "toughness": -2}}


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@cache
def imported(path):
    host = Host.new("phase-turns" if path.suffix == ".hdc" else "powers")
    (sheet,) = read_file(path, host.state.rules).characters
    bring(host, [Choice(replace(sheet, name="Ash"))], path.name)
    return host, sheet


def test_all_91_prices():
    expected = rows(SAVES / "costs.csv")
    assert len(expected) == 91
    for row in expected:
        host, sheet = imported(SAVES / row["sample"])
        section = [
            e for e in sheet.extras if e.rest.endswith(" equipment") == (row["section"] == "equipment")
        ]
        called = section[int(row["index"])].called
        found = [answer(host.state, f'Ash."{called}".{fact}') for fact in ("rank", "cost")]
        assert found == [int(row["rank"]), int(row["cost"])], row


def test_all_20_totals_and_defenses():
    expected = rows(SAVES / "totals.csv")
    assert len(expected) == 20
    for row in expected:
        host, _ = imported(SAVES / row["sample"])
        who = named(host.state, "Ash").id
        s = host.state
        found = {what.lower(): cost for what, cost in points.spent(s, who).items()}
        found |= {name: answer(s, f"Ash.{name}") for name in DEFENSES}
        found |= {"total": answer(s, "Ash.points"), "power_level": answer(s, "Ash.power-level")}
        found |= {"equipment_points": points.power_points(s, who, True)}
        counted = {key: int(row[key]) for key in row.keys() - {"sample", "printed_total"}}
        assert found == counted | RESIZED.get(row["sample"], {}), row["sample"]


def test_all_45_characteristics():
    expected = rows(DESIGNS / "expected.csv")
    assert len(expected) == 45
    for row in expected:
        host, _ = imported(DESIGNS / row["file"])
        assert answer(host.state, f"Ash.{row['characteristic']}") == int(row["value"]), row


@pytest.mark.parametrize("name", ["Ape", "Soldier", "Thug"])
def test_old_xml_saves_have_the_powers_of_their_json(name):
    (host, old), (_, new) = (imported(SAVES / f"{name}.{kind}") for kind in ("xml", "json"))
    assert [each.called for each in old.extras] == [each.called for each in new.extras]
    assert answer(host.state, "Ash.skills") == old.traits["skills"]


def test_all_118_skills_roll_by_name_at_ranks_plus_ability():
    rolled = []
    for path in sorted(SAVES.glob("*.json")):
        host = Host.new("powers")
        (sheet,) = read_file(path, host.state.rules).characters
        bring(host, [Choice(replace(sheet, name="Ash"))], path.name)
        for row in json.loads(path.read_text(encoding="utf-8-sig"))["Skills"]:
            subject = re.sub("[,;()]", " ", row.get("subtype", ""))
            called = subject if row["name"] == "Other" else f"{row['name']} {subject}"
            ability = host.fact(f"Ash.{row['ability']}")
            host.play(f'Ash roll "{called}" [0 0 0]', GM)
            rolled.append((path.stem, called, host.fact("Ash.roll.total"), row["rank"] + ability))
    assert len(rolled) == 118
    assert [each for each in rolled if each[2] != each[3]] == []


def exported(name):
    """The character at a table, and HERO Designer's own export of it."""
    text = (DESIGNS / "exported" / f"{name}.txt").read_text(encoding="utf-8")
    s = imported(DESIGNS / "exported" / f"{name}.hdc")[0].state
    return (
        s,
        named(s, "Ash").id,
        json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)["character"],
    )


@pytest.mark.parametrize(("name", "count"), [("Darci", 5), ("Henkle", 3)])
def test_damage_end_and_active_points_are_those_of_the_export(name, count):
    s, who, export = exported(name)
    things = [each for each in (*export["equipment"].values(), *export["powers"].values()) if each]
    printed = {each["name"].removeprefix("(MPSlot2) "): each for each in things}
    _, arrivals = read_with_account((DESIGNS / "exported" / f"{name}.hdc").read_bytes(), name, s.rules)
    attacks = [item for item, _ in arrivals if item.kind in ATTACKS]
    assert len(attacks) == count
    for item in attacks:
        ours, theirs = arm(s, who, item.title), printed[item.title]
        with_str = re.search(r"\((.*) w/STR", theirs["damage"])
        dice = with_all_classes(s, who, ours, Maneuver()).damage if with_str else ours.damage
        assert dice == read_damage(with_str[1] if with_str else theirs["damage"]), item.title
        assert f"({active_points(item, '6')} Active Points)" in theirs["text"], item.title
        assert (f"[{ours.charges} rc]" if ours.charges else str(ours.end)) == theirs.get(
            "end", theirs.get("endurance")
        )


@pytest.mark.parametrize(("name", "count"), [("Darci", 11), ("Henkle", 13)])
def test_skill_rolls_are_those_of_the_export(name, count):
    s, who, export = exported(name)
    printed = [re.search(r" (\d+)-$", each["text"].strip()) for each in export["skills"].values() if each]
    theirs = [int(each[1]) for each in printed if each]
    ours = [named_rolls(s, who)[key].figure(s) for key in own_rolls(s, who) if "-with-" not in key]
    assert (ours, len(ours)) == (theirs, count)
