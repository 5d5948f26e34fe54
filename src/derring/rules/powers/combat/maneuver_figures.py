"""What the maneuvers roll and bring, with the advantages that bear on them (PP-7 to PP-11)."""

from collections.abc import Iterable, Iterator
from functools import partial

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.conditions.condition import ConditionKind, unable
from derring.play.fights.moves import Act
from derring.play.hooks import CONDITIONS
from derring.play.powers.uses import Use
from derring.rules.powers.combat import contests
from derring.superhero.blows import Cause
from derring.superhero.boosts import feat_ranks
from derring.superhero.builds import Effect
from derring.superhero.feats.improved_aim import aims_steadily
from derring.superhero.feats.improved_disarm import ImprovedDisarm, disarms_well
from derring.superhero.feats.improved_grab import stays_guarded
from derring.superhero.feats.improved_trip import ImprovedTrip, trips_well
from derring.superhero.feats.teamwork import Teamwork
from derring.superhero.game import GAME
from derring.superhero.maneuvers import (
    FIGURES,
    AidFigures,
    AimFigures,
    ContestRolls,
    Figures,
    HoldFigures,
    best_check,
    bonus,
)
from derring.superhero.maneuvers.aid import GiveAid
from derring.superhero.maneuvers.smash import item_toughness
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.sides import Side, side
from derring.superhero.sizes import size_over

section = Section()

TRIP, DISARM, RANGED_DISARM, SMASH = -1, -2, -3, -1
IMPROVED_ATTACK, TEAMWORK = 1, 2
RESTRAINS_UP_TO, DISABLES_AT = 1, 3
"""The greatest margin at which a grab does not bind, and the degrees of demoralizing that disable."""
TRIP_SKILLS = ("acrobatics", "athletics")

section.has(
    CONDITIONS,
    ConditionKind("restrained", "Immobile and vulnerable.", "PP-9", implies=("immobile", "vulnerable")),
    ConditionKind(
        "bound",
        "Defenseless, immobile and impaired.",
        "PP-9",
        implies=("defenseless", "immobile", "impaired"),
    ),
)


def _teamwork(s: State, who: str) -> Term:
    return Term(Teamwork.name, TEAMWORK if feat_ranks(s, who, Teamwork.name) else 0)


@section.answers(ATTACK_TERMS)
def _in_a_team(s: State, attempt: Attempt) -> Iterator[Term]:
    if attempt.style.team or attempt.style.team_last:
        yield _teamwork(s, attempt.who)


def _aid_check(s: State, who: str) -> Side:
    check = contests.attack(s, who, who, Effect(GiveAid.verb, 0), [_teamwork(s, who)])
    return check._replace(terms=tuple(each for each in check.terms if each.label != "prone target"))


def _aid(s: State, helper: str, degrees: int) -> int:
    return 2 if degrees >= 3 else 1 if degrees >= 1 else -1 if degrees <= -2 else 0


def _aim(s: State, attempt: Attempt) -> int:
    feet = s.of(Use, attempt.who).distance if attempt.effect.range == "ranged" else None
    return 2 if (feet or 0) <= 5 else 1


def _size(s: State, who: str, cause: Cause) -> Term:
    return Term("size", size_over(s, cause.by, who))


def _strength(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    label = f"Strength to {cause.blow.effect.name.lower()}"
    return side(s, cause.by, "ability", label, [Term("Strength", cause.blow.rank), *more])


def _best_of(names: tuple[str, ...], label: str, s: State, who: str, cause: Cause) -> Side:
    """Which of an NPC's rolls is the better is not for the players to know."""
    return best_check(s, who, names)._replace(label=label)


def _their_strength(s: State, who: str, cause: Cause) -> Side:
    return best_check(s, who, ["strength"])


def _trips_by_skill(s: State, cause: Cause) -> bool:
    if not trips_well(s, cause.by):
        return False
    return bonus(best_check(s, cause.by, TRIP_SKILLS)) > bonus(_strength(s, "", cause, ()))


def _trip(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    if _trips_by_skill(s, cause):
        return best_check(s, cause.by, TRIP_SKILLS, more)
    return _strength(s, who, cause, more)


def _balance(s: State, who: str, cause: Cause) -> Side:
    return best_check(s, who, TRIP_SKILLS if _trips_by_skill(s, cause) else ["acrobatics"])


def _to_trip(s: State, who: str, effect: Effect) -> Iterator[Term]:
    yield Term("trip", TRIP)
    if trips_well(s, who):
        yield Term(ImprovedTrip.name, IMPROVED_ATTACK)


def _to_disarm(s: State, who: str, effect: Effect) -> Iterator[Term]:
    yield Term("disarm", RANGED_DISARM if effect.range == "ranged" else DISARM)
    if disarms_well(s, who):
        yield Term(ImprovedDisarm.name, IMPROVED_ATTACK)


_CONTESTS = {
    "Grab": ContestRolls(
        lambda s, who, cause, more: _strength(s, who, cause, [_size(s, who, cause), *more]), _their_strength
    ),
    "Trip": ContestRolls(_trip, _balance, _to_trip),
    "Disarm": ContestRolls(_strength, _their_strength, _to_disarm),
    "Smash": ContestRolls(_strength, item_toughness, lambda s, who, effect: [Term("smash", SMASH)]),
    "Feint": ContestRolls(
        lambda s, who, cause, more: best_check(s, cause.by, ["deception"]),
        partial(_best_of, ("deception", "insight"), "Deception or Insight"),
    ),
    "Demoralize": ContestRolls(
        lambda s, who, cause, more: best_check(s, cause.by, ["intimidation"], [_size(s, who, cause)]),
        partial(_best_of, ("will", "insight"), "Insight or Will"),
    ),
}
section.has(
    FIGURES,
    Figures(
        _CONTESTS,
        AidFigures(_aid_check, lambda s: 0, _aid, ("dodge", "parry"), "Dodge and Parry", pooled=True),
        AimFigures(
            "standard",
            _aim,
            waits=True,
            survives=lambda s, move: isinstance(move, Act) and aims_steadily(s, move.who),
        ),
        HoldFigures(
            held=lambda s, margin: "bound" if margin > RESTRAINS_UP_TO else "restrained",
            tightest="bound",
            holder=lambda s, who: ("hindered",) if stays_guarded(s, who) else ("hindered", "vulnerable"),
            slips=lambda s, who: any(unable(s, who)),
            tightens=True,
        ),
        exposed="vulnerable",
        demoralized=lambda s, who, margin: (
            "disabled" if GAME(s).degrees(s, margin) >= DISABLES_AT else "impaired"
        ),
    ),
)
