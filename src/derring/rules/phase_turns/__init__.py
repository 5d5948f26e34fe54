"""Phase turns (PT-1 to PT-13), and the HERO combat that they run (HC-1 to HC-7)."""

from derring.core.module import Module
from derring.rules.phase_turns import (
    actions,
    arms,
    attacks,
    claims,
    clocks,
    damage,
    defenses,
    downtime,
    interruptions,
    order,
    phases,
    prices,
    rolls,
    sheet,
    text,
    vitals,
)

phase_turns = Module(
    "phase-turns",
    "Phases",
    sheet.phase_turns_section,
    phases.section,
    claims.section,
    interruptions.section,
    prices.section,
    actions.phase_turns_section,
    defenses.phase_turns_section,
    clocks.section,
    rolls.section,
    order.section,
    text.phase_turns_section,
)
hero_combat = Module(
    "hero-combat",
    "HERO combat",
    sheet.hero_combat_section,
    vitals.section,
    downtime.section,
    actions.hero_combat_section,
    arms.section,
    damage.section,
    defenses.hero_combat_section,
    attacks.section,
    text.hero_combat_section,
)
