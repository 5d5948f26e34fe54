"""The game's dice, and what it hands to the shared superhero rules."""

from derring.core.chance import Dice
from derring.core.module import Section
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Check
from derring.rules.powers.characters import conditions, health
from derring.rules.powers.combat import damage, steps
from derring.superhero import sheet
from derring.superhero.game import GAME, HEALTH, Game, Health

section = Section()

SHEETS = sheet.Makeup(will="presence", broad_combat=True, protection_adds=False)

section.has(CHECK, Check(Dice(3, 3, fudge=True)))
section.has(GAME, Game(sheet.ABILITIES, conditions.degrees, damage.hp_lost, damage.wound))
section.has(HEALTH, Health(health.is_hurt, health.heal, health.regenerate, steps.HEALING))
section.has(sheet.MAKEUP, SHEETS)
