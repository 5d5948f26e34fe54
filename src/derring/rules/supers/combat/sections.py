"""This package's sections, in order, and the feats and maneuvers that it plays."""

from derring.core.module import Section
from derring.rules.supers.combat import attacks, conditions, damage, hindrances, knockback, styles
from derring.superhero import specialties, stances
from derring.superhero.feats import feat_homes
from derring.superhero.homes import Home, among
from derring.superhero.saves import bounds, choices, mobs

FEATS = (
    *("Power Attack", "Accurate Attack", "All-out Attack", "Defensive Attack"),
    *("Attack Focus", "Attack Specialization", "Improved Critical", "Sneak Attack", "Takedown Attack"),
    *("Defensive Roll", "Prone Fighting", "Uncanny Dodge"),
)
HOMES: list[Home] = [*among(feat_homes(), FEATS)]
SECTIONS: list[Section] = [
    conditions.section,
    hindrances.section,
    damage.section,
    knockback.section,
    attacks.section,
    mobs.section,
    styles.section,
    stances.section,
    bounds.section,
    choices.section,
    specialties.section,
]
