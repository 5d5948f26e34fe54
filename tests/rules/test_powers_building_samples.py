"""Prices and totals against the Humans & Heroes point counter's, for its published characters."""

import csv
import json
from fractions import Fraction
from pathlib import Path

import pytest
from playing import play

from derring.play.characters import named
from derring.play.facts import answer
from derring.rules.powers import catalog, points, sheet

DATA = Path(__file__).parents[3] / "shared" / "data"
SAVES = DATA / "samples" / "humans-and-heroes"
pytestmark = pytest.mark.skipif(
    not SAVES.is_dir(), reason="The published characters are not part of the project: see ../shared/data."
)
SECTIONS = {"power": "Powers", "equipment": "Equipment"}


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def table_with(sample):
    save = json.loads((SAVES / sample).read_text(encoding="utf-8"))
    abilities = {name.lower(): rank for name, rank in save["Abilities"].items()}
    bought = {name.lower(): rank for name, rank in save["Defenses"].items()}
    traits = abilities | {name: rank + abilities[sheet.DEFENSES[name]] for name, rank in bought.items()}
    for trait, key in (("skills", "Skills"), ("feats", "Advantages")):
        traits[trait] = '"' + ", ".join(f"{each['name']} {each.get('rank', 1)}" for each in save[key]) + '"'
    lines = ["game powers", "hero Ash " + " ".join(f"{name}={value}" for name, value in traits.items())]
    for section, key in SECTIONS.items():
        for index, row in enumerate(save[key]):
            words = [f'{name}="{row[name]}"' for name in ("effect", "rank", "action", "range", "duration")]
            modifiers = ", ".join(
                f"{each['name']} {each.get('applications', 1)}" for each in row["Modifiers"]
            )
            words += [f'modifiers="{modifiers}"'] * bool(modifiers) + ["equipment"] * (section == "equipment")
            words += [f"base={row['cost']}"] if "cost" in row else []
            lines.append(f"force power Ash {section}{index} {' '.join(words)}")
    return play("\n".join(lines)).state


def test_all_91_prices():
    expected = rows(SAVES / "costs.csv")
    tables = {sample: table_with(sample) for sample in {row["sample"] for row in expected}}
    found = [answer(tables[row["sample"]], f"Ash.{row['section']}{row['index']}.cost") for row in expected]
    assert len(expected) == 91
    assert [row | {"cost": str(cost)} for row, cost in zip(expected, found, strict=True)] == expected


def test_all_20_totals_and_defenses():
    expected = rows(SAVES / "totals.csv")
    assert len(expected) == 20
    for row in expected:
        s = table_with(row["sample"])
        who = named(s, "Ash").id
        found = {what.lower(): cost for what, cost in points.spent(s, who).items()}
        found |= {name: sheet.at_best(s, who, name) for name in sheet.DEFENSES}
        found |= {"total": answer(s, "Ash.points"), "equipment_points": points.power_points(s, who, True)}
        assert found == {key: int(row[key]) for key in found}, row["sample"]


def test_the_catalog_has_every_published_figure():
    assert [
        (e.name, e.type, e.action, e.range, e.duration, e.base, e.flat) for e in catalog.effects().values()
    ] == [
        (
            r["name"],
            *(r[k].lower() for k in ("type", "action", "range", "duration")),
            int(r["cost_per_rank"]),
            int(r["flat_base"]),
        )
        for r in rows(DATA / "effects.csv")
    ]
    assert [(m.name, m.effect or "any", m.cost - Fraction(*m.share)) for m in catalog.modifiers()] == [
        (r["name"], r["applies_to"], Fraction(r["cost"].partition("^")[0]))
        for r in rows(DATA / "modifiers.csv")
    ]
