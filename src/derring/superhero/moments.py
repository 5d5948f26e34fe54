"""The moments and questions by which effects, modifiers, feats and maneuvers meet a game's attacks."""

from typing import NamedTuple

from derring.core.hooks import Moment, Question
from derring.core.panels import Term
from derring.superhero.builds import Effect


class Attempt(NamedTuple):
    """One character's attack or use, on its way to one target."""

    who: str
    target: str
    power: str
    """Empty if it is unarmed."""
    effect: Effect


ATTACK_TERMS: Question[[Attempt], Term] = Question()
"""What else counts on its attack check."""
ATTACK_DECIDED: Moment[[Attempt, bool]] = Moment()
"""Its attack check has closed, and has hit or not."""
ATTEMPT_ENDS: Moment[[Attempt]] = Moment()
"""Its last step has landed."""
