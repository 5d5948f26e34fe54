"""Hero points (HP-1 to HP-16): a small pool, each point of which buys one benefit."""

from derring.core.module import Module
from derring.rules.hero_points import (
    benefits,
    dodge,
    heroic_feat,
    pool,
    recovery,
    text,
    third_edition,
    victory,
)

hero_points = Module(
    "hero-points",
    "Hero points",
    pool.hero_points_section,
    benefits.hero_points_section,
    dodge.section,
    recovery.cancel_section,
    recovery.hero_points_section,
    text.hero_points_section,
)
points = Module(
    "points",
    "Points",
    pool.points_section,
    heroic_feat.section,
    benefits.points_section,
    recovery.points_section,
)
victory_points = Module(
    "victory-points", "Victory points", recovery.dazed_section, victory.section, text.victory_points_section
)
third_edition_points = Module(
    "hero-points-3e",
    "Hero points",
    benefits.hero_points_section,
    recovery.cancel_section,
    recovery.dazed_section,
    third_edition.section,
    text.third_edition_section,
)
