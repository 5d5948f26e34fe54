"""The moments and questions by which effects, modifiers, feats and maneuvers meet a game's attacks."""

from typing import Literal, NamedTuple

from msgspec import Struct

from derring.core.hooks import Moment, Question
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.play.powers.power import Power
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect
from derring.superhero.styles import PLAIN, Style


class Attempt(Struct, frozen=True, array_like=True, gc=False):
    """One character's attack or use, on its way to one target. It is stored as a list."""

    who: str
    target: str
    power: str
    """Empty if it is unarmed."""
    effect: Effect
    blows: tuple[Blow, ...] = ()
    """Those still to land."""
    terms: tuple[Term, ...] = ()
    """Range, cover and concealment."""
    style: Style = PLAIN
    hit: int | None = None
    """The rank at which its attack check hit, if it has."""
    critical: bool = False
    extra_hits: int = 0
    tries: int = 0
    """How often it has missed before."""
    felled: bool = False
    """Its target was one of a mob, and is gone."""


class Backlash(NamedTuple):
    """Damage that comes back on someone as a difficulty, with no check but their own."""

    name: str
    by: str
    """Whose figure the difficulty is."""
    toughness: Term | None = None
    """What stands in for their Toughness."""


ATTACK_TERMS: Question[[Attempt], Term] = Question()
"""What else counts on its attack check."""
ATTACK_NOTES: Question[[Pending], str] = Question()
"""More lines for the card of an attack that is under way."""
ATTACK_DECIDED: Moment[[Attempt, bool]] = Moment()
"""Its attack check has closed, and has hit or not."""
ATTEMPT_ENDS: Moment[[Attempt]] = Moment()
"""Its last step has landed."""
BLOW_LANDS: Moment[[Attempt, int]] = Moment()
"""One of its effects has taken hold, by this margin."""
TRIGGERED: Moment[[Attempt, Literal["attack", "effect"]]] = Moment()
"""The game is to start it from this step, for no action."""
BACKLASH: Moment[[str, int, Backlash]] = Moment()
"""The game is to add a step in which this character resists Damage of this rank."""
OBJECT_HARMED: Moment[[str, str, str, int]] = Moment()
"""What a power has made is harmed: its owner, the power, by whom, and the blow's rank."""
SET_ASIDE: Question[[str, Power], bool] = Question()
"""Whether this character's power is out of use, as when another of its set of alternates is in use."""
