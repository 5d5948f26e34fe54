"""One file for each maneuver, under its name. A contest travels as an effect does, in the game's attack."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from derring.core.hooks import Part
from derring.core.move import Move
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.powers.power import Power, find_power
from derring.play.powers.uses import UsePower
from derring.play.rolls.named import figures, roll_called
from derring.play.rolls.roll import MakesRoll
from derring.superhero.blows import Cause
from derring.superhero.builds import Effect, build
from derring.superhero.defenses import hostile
from derring.superhero.effects import EffectRules
from derring.superhero.sides import Side, side
from derring.superhero.sizes import size_over


@dataclass(frozen=True)
class Figures:
    """A game's figures for the maneuvers, and for the feats that bear on them."""

    close_attack: Callable[[State, str, Iterable[Term]], Side]
    """A character's close attack check, at nobody."""
    aid_difficulty: int
    aid: Callable[[int], int]
    """The modifier for so many degrees, with failure below 0."""
    aim: Callable[[int], int]
    """The bonus at so many feet."""
    defend_floor: int
    other_floor: int
    quick_stand: int
    restrains_up_to: int
    """The greatest margin at which a grab does not bind."""
    trip: int
    disarm: int
    ranged_disarm: int
    smash: int
    disables_at: int
    """How many degrees of demoralizing disable."""
    improved_attack: int
    improved_hold: int
    teamwork: int


FIGURES: Part[Figures] = Part()


class ContestRules(EffectRules):
    """A maneuver that ends in opposed checks. As it stands, the actor's is Strength."""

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
        return ()

    def own_check(self, s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
        label = f"Strength to {self.name.lower()}"
        return side(s, cause.by, "ability", label, [Term("Strength", cause.blow.rank), *more])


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
    rolls = [roll for each in names if (roll := roll_called(s, who, each))]
    best = max(rolls, key=lambda roll: (not roll.against, figures(s, who, roll).bonus))
    return Side(who, best.sort, best.label, (*figures(s, who, best).terms, *more), called=best.key)


def size_term(s: State, who: str, target: str) -> Term:
    """What it costs to be the smaller, or gains to be the larger."""
    return Term("size", size_over(s, who, target))
