"""Hero Dice (HD-1 to HD-14): pools of d6 for any d20 game."""

from derring.rules.hero_dice import absolute, adding, text
from derring.rules.hero_dice.criticals import criticals
from derring.rules.hero_dice.pools import hero_dice

__all__ = ["absolute", "adding", "criticals", "hero_dice", "text"]
