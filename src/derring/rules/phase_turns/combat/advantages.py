"""What Armor Piercing, Penetrating and no normal defense do to any defense (HC-24)."""

from msgspec import Struct

from derring.core.state import State
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.reduction import reduced


def halved(defense: int) -> int:
    return (defense + 1) // 2


class Barrier(Struct, frozen=True):
    """One of a target's defenses, as it stands against one attack."""

    defense: int = 0
    percent: int = 0
    """What comes off the rest."""
    penetrated: bool = False

    def past(self, amount: int, counted: int = 0) -> int:
        """How much gets through. `counted` is the least, if it is penetrated."""
        through = reduced(amount - self.defense, self.percent) if self.percent else amount - self.defense
        return max(through, min(counted, amount) if self.penetrated else 0)


SHUT = Barrier(percent=100)


def barrier(s: State, who: str, attack: Arm, defense: int, percent: int = 0) -> Barrier:
    if attack.nnd:
        return SHUT if has(s, who, attack.nnd) else Barrier(0, percent)
    if attack.piercing and not trait(s, who, "hardened"):
        defense = halved(defense)
    proof = "hardened" if EDITION(s) == "5" else "impenetrable"
    return Barrier(defense, percent, attack.penetrating and not trait(s, who, proof))
