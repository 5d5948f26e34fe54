"""d20 combat (DC-1 to DC-8): from the attack roll through the Toughness save to conditions and recovery."""

from derring.rules.d20_combat import attacks, damage, initiative, recovery, text
from derring.rules.d20_combat.sheet import combat

__all__ = ["attacks", "combat", "damage", "initiative", "recovery", "text"]
