"""One file for each maneuver, under its name. A contest travels as an effect does, in the game's attack."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from derring.core.hooks import Part
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.powers.power import Power, find_power
from derring.play.powers.uses import UsePower
from derring.play.rolls.named import figures, roll_called
from derring.play.rolls.roll_moves import MakesRoll
from derring.superhero.blows import Cause
from derring.superhero.builds import Effect, build
from derring.superhero.defenses import hostile
from derring.superhero.effects import EffectRules
from derring.superhero.moments import Attempt
from derring.superhero.sides import Side


class ContestRolls(Struct, frozen=True):
    """What a game rolls in one maneuver. The two sides are given whom it is against."""

    own: Callable[[State, str, Cause, Iterable[Term]], Side] | None
    """With none, the target resists it as they would an effect of its rank."""
    theirs: Callable[[State, str, Cause], Side]
    to_hit: Callable[[State, str, Effect], Iterable[Term]] = lambda s, who, effect: ()


class AidFigures(Struct, frozen=True):
    check: Callable[[State, str], Side]
    difficulty: Callable[[State], int]
    modifier: Callable[[State, str, int], int]
    """What this helper gives for so many degrees, with failure below 0."""
    defenses: tuple[str, ...]
    defenses_label: str
    pooled: bool = False
    """The degrees of all helpers add up, each for its helper's round. Otherwise each one's modifier lasts
    until the ally's next turn ends."""
    degrees: Callable[[State, int], int] | None = None
    """Those of its margin, where they are not counted as an effect's are."""
    stacks: bool = True
    """Otherwise, of several such modifiers only the greatest counts."""


class AimFigures(Struct, frozen=True):
    action: str
    bonus: Callable[[State, Attempt], int]
    waits: bool = False
    """It is of no use until a later turn."""
    survives: Callable[[State, Move], bool] = lambda s, move: False
    """Whether this action, which is not the attack, leaves it unspoiled."""


class HoldFigures(Struct, frozen=True):
    held: Callable[[State, int], str]
    """The target's condition, from the margin."""
    tightest: str
    holder: Callable[[State, str], tuple[str, ...]]
    """The conditions of this holder."""
    slips: Callable[[State, str], bool]
    """Whether this character is in no state to keep a hold."""
    tightens: bool = False
    """A second grab, in a later turn, makes the hold the tightest, or loses it."""
    attacks_again: bool = False
    """That grab needs an attack too, and any resistance to it is enough."""
    pins: str = ""
    """A condition that the target has besides."""


class Figures(Struct, frozen=True):
    """A game's rolls, conditions and numbers for the maneuvers, with the feats that bear on them."""

    contests: Mapping[str, ContestRolls]
    """By the name of the maneuver."""
    aid: AidFigures
    aim: AimFigures
    hold: HoldFigures
    exposed: str
    """The condition of one who aims, or falls for a feint."""
    demoralized: Callable[[State, str, int], str]
    """This character's condition, from the margin."""
    through_next_turn: bool = False
    """That lasts until the actor's next turn ends, and not just for their round."""
    disarmed: str = ""
    """The condition, in a game that does not follow what is dropped."""


FIGURES: Part[Figures] = Part()


class ContestRules(EffectRules):
    """A maneuver that ends in opposed checks."""

    has_defense = False
    always_rolled = is_maneuver = True
    attacks = True
    """An attack check comes first, and a power can stand for Strength."""
    takes_item = False
    bonus_wins_ties = False

    def aimed(self, s: State, who: str, target: str, effect: Effect, armed: bool) -> Effect:
        """The effect as it sets out. At perception range it has no attack check."""
        return effect

    def forbid(self, s: State, who: str, target: str, effect: Effect) -> Iterable[Reason]:
        return ()

    def is_free(self, s: State, who: str, target: str) -> bool:
        """Whether, unarmed, it takes no action."""
        return False

    def attack_terms(self, s: State, who: str, effect: Effect) -> Iterable[Term]:
        return FIGURES(s).contests[self.name].to_hit(s, who, effect)

    def own_check(self, s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
        own = FIGURES(s).contests[self.name].own
        return own(s, who, cause, more) if own else Side(cause.by, "ability", self.name, (), routine=True)

    def their_check(self, s: State, who: str, cause: Cause) -> Side:
        return FIGURES(s).contests[self.name].theirs(s, who, cause)

    def opposition(self, s: State, who: str, cause: Cause) -> Side | None:
        return self.their_check(s, who, cause) if FIGURES(s).contests[self.name].own else None


def bonus(check: Side) -> int:
    return sum(term.amount for term in check.terms)


class ManeuverMove(Move):
    group = "Maneuvers"
    physical: ClassVar[bool] = True


class Relay(Move):
    """A move that may stand for another."""

    def meant(self, s: State) -> Move:
        raise NotImplementedError


def meant(s: State, move: Move) -> Move:
    while isinstance(move, Relay) and (inner := move.meant(s)) is not move:
        move = inner
    return move


def attacked_by(s: State, move: Move) -> str:
    """Whom a move attacks, if anyone."""
    move = meant(s, move)
    target: str = getattr(move, "target", "")
    if isinstance(move, UsePower):
        return (
            target if target != move.who and any(map(hostile, build(s, move.who, move.power).effects)) else ""
        )
    return target if isinstance(move, MakesRoll) and "attack" in move.kinds else ""


def at_item(effect: Effect, called: str, toughness: int | None) -> Effect:
    """A maneuver's effect is about its item: the power that it is, and any Toughness that is given."""
    return replace(effect, against=(called,) if toughness is None else (called, str(toughness)))


def item_of(s: State, owner: str, effect: Effect) -> Power | None:
    return find_power(s, owner, effect.against[0]) if effect.against else None


def toughness_of(effect: Effect) -> int | None:
    return int(effect.against[1]) if len(effect.against) > 1 else None


def best_check(s: State, who: str, names: Iterable[str], more: Iterable[Term] = ()) -> Side:
    """The best of these rolls that the character can make. An ability that they lack counts as 0."""
    best = _best(s, who, tuple(names))
    return best._replace(terms=(*best.terms, *more))


@remembered
def _best(s: State, who: str, names: tuple[str, ...]) -> Side:
    rolls = [roll for each in names if (roll := roll_called(s, who, each))]
    best = max(rolls, key=lambda roll: (not roll.against, figures(s, who, roll).bonus))
    return Side(who, best.sort, best.label, tuple(figures(s, who, best).terms), called=best.key)


@remembered
def _labels(s: State, who: str, names: tuple[str, ...]) -> str:
    return listing([roll.label for each in dict.fromkeys(names) if (roll := roll_called(s, who, each))], "or")


def best_of(s: State, who: str, names: Sequence[str], more: Iterable[Term] = ()) -> Side:
    """Its label names them all, since which of an NPC's is the best is not for the players to know."""
    return best_check(s, who, names, more)._replace(label=_labels(s, who, tuple(names)))
