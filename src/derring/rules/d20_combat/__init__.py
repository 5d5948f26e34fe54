"""d20 combat (DC-1 to DC-8): from the attack roll through the Toughness save to conditions and recovery."""

from derring.core.module import Module
from derring.rules.d20_combat import (
    attacks,
    damage,
    downtime,
    feats,
    initiative,
    recovery,
    rolls,
    sheet,
    text,
)

combat = Module(
    "d20-combat",
    "Combat",
    sheet.section,
    damage.section,
    rolls.section,
    feats.section,
    attacks.section,
    initiative.section,
    recovery.section,
    downtime.section,
    text.section,
)
