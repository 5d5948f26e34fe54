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
from derring.play.characters.character import named
from derring.play.facts import answer
from derring.rules.powers.characters import points
from derring.rules.powers.characters.sheet import DEFENSES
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
