"""What a d20 game supplies for its attacks, and the questions by which the rest joins them."""

from collections.abc import Callable

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.hooks import Moment, Part, Question
from derring.core.move import Cost
from derring.core.panels import Term
from derring.core.state import State
from derring.play.rolls.roll import Roll
from derring.superhero.blows import Blow
from derring.superhero.moments import Attempt
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side


class Attacks(Struct, frozen=True):
    unarmed: Callable[[State, str], int]
    """The rank of a character's punch."""
    defense: Callable[[State, Attempt], int]
    """What its attack roll must reach."""
    critical: Callable[[State, Shot, Roll], int]
    """What this roll, which has hit, adds to the difficulty as a critical hit."""


class Saves(Struct, frozen=True):
    save: Callable[[State, Shot], Side]
    """The target's, against the first blow."""
    base: Callable[[State, Blow], int]
    """The difficulty of that, before the rank."""
    area_save: Callable[[State, Shot], Side]
    area_difficulty: Callable[[State, Blow], int]
    ties_resist: Callable[[State, int, int], bool]
    """Whether a tied contest goes against its actor, given the actor's bonus and the other's."""
    serious: Callable[[State], int]
    """By how much one must fail to cost more than the least harm."""
    word: str = "save"
    """What the game calls one, after the name of its defense."""
    margin: Callable[[State, Roll], int] = lambda s, roll: roll.margin
    """What one's result goes by, in a game where its die may better that."""
    least_failure: Callable[[State, Shot], int] = lambda s, shot: 0
    """The least margin by which its target's failure counts, outside a contest."""
    forfeited: Callable[[State, Shot], bool] = lambda s, shot: False
    """Whether its target fails with no roll."""


class Guards(Struct, frozen=True):
    """Each is asked of a shot's first blow. None means that nothing gets through."""

    felt: Callable[[State, Shot], int | None]
    """Its rank after Immunity and Insubstantial."""
    past_impervious: Callable[[State, Shot], int | None]
    multiattack: Callable[[State, Shot], int]
    """What that adds to its difficulty."""
    after_area: Callable[[State, Shot, bool], tuple[Blow, ...]]
    """What is left of all its blows, given whether the first save against an Area was made."""
    rank_matters: Callable[[State, Shot], bool]
    """Whether its result depends on its rank, as well as on the margin."""


GUARDS: Part[Guards] = Part()
ATTACKS: Part[Attacks] = Part()
SAVES: Part[Saves] = Part()

ATTACK_BONUS: Question[[Attempt], Term] = Question()
"""The sheet's bonus for this attack, for which a typed one stands. `ATTACK_TERMS` are the rest.
It is asked with only the attacker, the power and the effect."""
LINKED: Question[[str, str], Blow] = Question()
"""What else lands after this character's power."""
FREE_ATTACK: Question[[str, str, str], Cost] = Question()
"""What this character pays in place of an action, to attack with this power or, with none, unarmed.
It is asked with the target last, who may be unnamed as yet."""
MISS_CHANCE: Question[[Attempt], int] = Question()
"""The highest face at which a second die makes it miss."""
DEFLECTS: Question[[Shot], Side] = Question()
"""The check, against the attack roll's total, by which its target can still stop a hit."""
DEFLECTED: Moment[[Shot, bool]] = Moment()
"""That check has closed, and has stopped it or not."""
MEETS: Question[[Attempt], Callable[[Draft], None]] = Question()
"""Each answer changes a copy of the table to what this attack alone finds, as after a feint."""
MORE_RANKS: Question[[Attempt], Term] = Question()
"""What its first blow gains on reaching the target."""
SHOT_LANDS: Moment[[Shot, int]] = Moment()
"""Its first blow has taken hold, by this margin. Its target is whom it fell on."""
FELLED: Moment[[Shot]] = Moment()
"""It has put its target down, or taken one off a mob's count."""


def as_met(s: State, attempt: Attempt) -> State:
    """The table as this attack finds it."""
    if changes := MEETS(s, attempt):
        s = trial = Draft(s)
        for change in changes:
            change(trial)
    return s
