"""What each side rolls in a maneuver's contest (SP-5, SP-7, SP-10)."""

from collections.abc import Iterable, Iterator

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.modifiers import trait_terms
from derring.play.characters.traits import trait
from derring.play.powers.power import find_power
from derring.rules.supers.characters.sheet import modifier
from derring.superhero.blows import Cause
from derring.superhero.boosts import feat_ranks
from derring.superhero.builds import Effect
from derring.superhero.feats.grappling_finesse import GrapplingFinesse
from derring.superhero.feats.improved_disarm import ImprovedDisarm
from derring.superhero.feats.improved_pin import ImprovedPin
from derring.superhero.feats.improved_trip import ImprovedTrip
from derring.superhero.holds import Hold
from derring.superhero.maneuvers import ContestRolls, best_check, best_of, bonus
from derring.superhero.sides import Side, side

section = Section()

IMPROVED_DISARM = section.number("improved-disarm", 2, "SP-7", "What does Improved Disarm add to hit?")
IMPROVED_TRIP = section.number("improved-trip", 4, "SP-7", "What does Improved Trip add in the contest?")
IMPROVED_PIN = section.number("improved-pin", 4, "SP-7", "What does Improved Pin take from an escape?")
DISARM_ROLL = section.ruling(
    "disarm-roll", "SP-5", "What does one roll to disarm, after the hit?", "damage-bonus", "strength"
)
TRIP_RESISTED = section.ruling(
    "trip-resisted-by", "SP-5", "What can one roll to resist a trip?", "ability-or-acrobatics", "ability"
)


def _per_rank(s: State, who: str, feat: str, amount: int) -> Term:
    return Term(feat, amount * feat_ranks(s, who, feat))


def _by_power(s: State, who: str, power: str, rank: int, more: Iterable[Term] = ()) -> Side:
    """Its rank stands for Strength's modifier."""
    return side(s, who, "ability", power, [Term("rank", rank), *more])


def _grapple(s: State, who: str, power: str, rank: int, more: Iterable[Term] = ()) -> Side:
    if held := find_power(s, who, power) if power else None:
        abilities = ("str", "dex") if feat_ranks(s, who, GrapplingFinesse.name) else ("str",)
        more = [Term(held.name, rank - max(modifier(trait(s, who, each)) for each in abilities)), *more]
    return best_check(s, who, ["grapple"], more)


def _grab(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    return _grapple(s, cause.by, cause.power, cause.blow.rank, more)


def _trip(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    more = [_per_rank(s, cause.by, ImprovedTrip.name, IMPROVED_TRIP(s)), *more]
    if not cause.power:
        return best_of(s, cause.by, ("str", "dex"), more)
    choices = (
        _by_power(s, cause.by, cause.power, cause.blow.rank, more),
        best_check(s, cause.by, ["dex"], more),
    )
    return max(choices, key=bonus)._replace(label=f"{cause.power} or Dexterity")


def _balance(s: State, who: str, cause: Cause) -> Side:
    return best_of(s, who, ("str", "dex") if TRIP_RESISTED(s) == "ability" else ("str", "dex", "acrobatics"))


def damage_check(s: State, who: str, more: Iterable[Term] = ()) -> Side:
    return side(
        s, who, "ability", "damage bonus", [*trait_terms(s, who, "damage-bonus", "damage bonus"), *more]
    )


def _disarm(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    if cause.power:
        return _by_power(s, cause.by, cause.power, cause.blow.rank, more)
    if DISARM_ROLL(s) == "strength":
        return best_check(s, cause.by, ["str"], more)
    return damage_check(s, cause.by, more)


def _to_disarm(s: State, who: str, effect: Effect) -> Iterator[Term]:
    yield _per_rank(s, who, ImprovedDisarm.name, IMPROVED_DISARM(s))


def _wriggle(s: State, holder: str, cause: Cause, more: Iterable[Term]) -> Side:
    pin = _per_rank(s, holder, ImprovedPin.name, -IMPROVED_PIN(s))
    return best_of(s, cause.by, ("grapple", "escape-artist"), [pin, *more])


def _hold_on(s: State, holder: str, cause: Cause) -> Side:
    hold = s.of(Hold, holder)
    return _grapple(s, holder, hold.power, hold.rank)


def _against_skill(*others: str) -> ContestRolls:
    """The actor's skill is what the maneuver is about. It resists itself, as the others do."""
    return ContestRolls(
        lambda s, who, cause, more: best_check(s, cause.by, cause.blow.effect.against, more),
        lambda s, who, cause: best_of(s, who, (*cause.blow.effect.against, *others)),
    )


CONTESTS = {
    "Grab": ContestRolls(_grab, lambda s, who, cause: best_check(s, who, ["grapple"])),
    "Trip": ContestRolls(_trip, _balance),
    "Disarm": ContestRolls(_disarm, lambda s, who, cause: best_check(s, who, ["str"]), _to_disarm),
    "Escape": ContestRolls(_wriggle, _hold_on),
    "Feint": _against_skill("sense-motive"),
    "Demoralize": _against_skill("sense-motive", "will"),
}
