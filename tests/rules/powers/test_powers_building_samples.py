"""The catalog against the figures that Humans & Heroes publishes."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from derring.rules.powers.figures import catalog

DATA = Path(__file__).parents[4] / "shared" / "data"
pytestmark = pytest.mark.skipif(
    not DATA.is_dir(), reason="The published figures are not part of the project: see ../shared/data."
)


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_the_catalog_has_every_published_figure():
    assert [
        (e.name, e.type, e.action, e.range, e.duration, e.base, e.flat) for e in catalog.effects.values()
    ] == [
        (
            r["name"],
            *(r[k].lower() for k in ("type", "action", "range", "duration")),
            int(r["cost_per_rank"]),
            int(r["flat_base"]),
        )
        for r in rows(DATA / "effects.csv")
    ]
    assert [(m.name, m.effect or "any", m.cost - Fraction(*m.share)) for m in catalog.modifiers] == [
        (r["name"], r["applies_to"], Fraction(r["cost"].partition("^")[0]))
        for r in rows(DATA / "modifiers.csv")
    ]
