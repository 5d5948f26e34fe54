"""This package's sections, in order, and the feats and maneuvers that it plays."""

from derring.core.module import Section
from derring.rules.supers.feats import names, points, power_feats
from derring.superhero.feats import diehard, feat_homes, inspire, seize_initiative
from derring.superhero.homes import Home
from derring.superhero.saves import gauges, interposition

HOMES: list[Home] = [feat_homes()[each] for each in ("beginners-luck", "leadership", "ultimate-effort")]
SECTIONS: list[Section] = [
    names.section,
    points.section,
    power_feats.section,
    gauges.section,
    inspire.bonus_section,
    seize_initiative.outright_section,
    diehard.turn_section,
    interposition.section,
]
