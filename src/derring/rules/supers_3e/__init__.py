"""Supers, 3rd edition (ME-1 to ME-20). Powers are built as in `powers`, and played as in `supers`."""

from derring.core.module import Module
from derring.rules.supers_3e import checks, conditions, traits
from derring.superhero import rolls, sheet
from derring.superhero.homes import Home, check_numbers, sections_of

HOMES: tuple[Home, ...] = (
    # The effects, modifiers, advantages and actions that this game plays.
)
CITES = {
    # The shared superhero rules are numbered as in `powers` and `supers`.
    "PC-7": "ME-12",
}

building = Module(
    "supers-3e-building",
    "Characters",
    sheet.section,
    traits.section,
    rolls.section,
)
combat = Module(
    "supers-3e-combat",
    "Combat",
    checks.section,
    conditions.section,
    *sections_of(HOMES),
)
check_numbers(HOMES, building, combat)
