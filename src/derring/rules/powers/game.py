"""The game's dice, and what it hands to the shared superhero rules."""

from derring.core.chance import Dice
from derring.core.module import Section
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Check
from derring.rules.powers.characters import conditions, health, points, sheet
from derring.rules.powers.combat import damage
from derring.superhero.game import GAME, Game

section = Section()

section.has(CHECK, Check(Dice(3, 3, fudge=True)))
section.has(
    GAME,
    Game(
        abilities=sheet.ABILITIES,
        degrees=conditions.degrees,
        damage=damage.hp_lost,
        wound=damage.wound,
        is_hurt=health.is_hurt,
        heal=health.heal,
        regenerate=health.regenerate,
        at_best=sheet.at_best,
        warnings=points.warnings,
        budget=points.budget,
    ),
)
