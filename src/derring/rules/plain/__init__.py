"""The plain game: any dice, rolled over or under, and no mechanic of its own (MC-8)."""

from derring.core.module import Module
from derring.play.characters.damage import hit_points
from derring.rules.plain import checks

plain = Module("plain", "Plain", checks.section)
modules = (hit_points, plain)
