"""Hero Dice (HD-1 to HD-14): pools of d6 for any d20 game."""

from derring.core.module import Module
from derring.play.characters.damage import hit_points
from derring.rules.hero_dice import absolute, added_die, criticals, damage, limit, pools, text, votes

hero_dice = Module(
    "hero-dice",
    "Hero Dice",
    pools.section,
    votes.section,
    added_die.section,
    limit.section,
    absolute.section,
    damage.section,
    text.hero_dice_section,
)
modules = (hit_points, hero_dice)
critical_failures = Module("critical-failures", "Hero Dice", criticals.section, text.criticals_section)
