"""What Armor Piercing, Penetrating and no normal defense do to any defense (HC-24)."""

from derring.core.state import State
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.reduction import reduced


def halved(defense: int) -> int:
    return (defense + 1) // 2


def past(
    s: State, who: str, attack: Arm, amount: int, defense: int, counted: int = 0, percent: int = 0
) -> int:
    """How much gets past a defense, less `percent`. `counted` is the least, if the attack penetrates."""
    if attack.nnd:
        return 0 if has(s, who, attack.nnd) else reduced(amount, percent)
    if attack.piercing and not trait(s, who, "hardened"):
        defense = halved(defense)
    penetrates = attack.penetrating and not trait(s, who, "hardened" if EDITION(s) == "5" else "impenetrable")
    through = reduced(amount - defense, percent) if percent else amount - defense
    return max(through, min(counted, amount) if penetrates else 0)
