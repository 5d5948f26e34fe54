"""Hero Dice (HD-1 to HD-14): pools of d6 for any d20 game."""

from derring.core.module import Module
from derring.rules.hero_dice import absolute, adding, criticals, pools, text, voting

hero_dice = Module(
    "hero-dice",
    "Hero Dice",
    pools.section,
    voting.section,
    adding.section,
    absolute.section,
    text.hero_dice_section,
)
criticals_module = Module("critical-failures", "Hero Dice", criticals.section, text.criticals_section)
