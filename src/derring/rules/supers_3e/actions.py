"""What the actions roll and bring, with the advantages that bear on them (ME-19)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.lastings import lasting
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has, unable
from derring.play.powers.uses import Use
from derring.play.rolls.roll import Roll
from derring.rules.supers_3e.attacks import ACTIVE
from derring.rules.supers_3e.checks import degrees
from derring.superhero.blows import Cause
from derring.superhero.boosts import feat_ranks
from derring.superhero.builds import Effect
from derring.superhero.effects import maneuver_homes
from derring.superhero.feats.fast_grab import lose_opening
from derring.superhero.feats.grabbing_finesse import GrabbingFinesse
from derring.superhero.feats.improved_aim import aims_steadily
from derring.superhero.feats.improved_defense import ImprovedDefense, guards_both
from derring.superhero.feats.improved_disarm import disarms_well
from derring.superhero.feats.improved_grab import stays_guarded
from derring.superhero.feats.improved_trip import trips_well
from derring.superhero.feats.teamwork import Teamwork
from derring.superhero.homes import among
from derring.superhero.maneuvers import (
    FIGURES,
    AidFigures,
    AimFigures,
    ContestRolls,
    Figures,
    HoldFigures,
    best_check,
    best_of,
    bonus,
)
from derring.superhero.maneuvers.defend import DEFENDING
from derring.superhero.maneuvers.feint import expose, follows_feint
from derring.superhero.moments import Attempt
from derring.superhero.saves.due import save
from derring.superhero.saves.hooks import DEFLECTED, DEFLECTS, MEETS
from derring.superhero.saves.maneuvers import aid_terms
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side, side

section = Section()
section.explain("""
ME-19 Actions: Aid is a close attack check against {aid-difficulty}, for +{aid-bonus} on an ally's next attack
  or their defenses, or +{aid-major} at {aid-degrees} degrees. Aiming gives +{aim-close} in reach or
  +{aim-ranged} further, but leaves you vulnerable. Defending meets each hit with a check, whose die of
  {defend-lift} or less gains {defend-lift}. A trip (−{trip-penalty}) or a disarm (−{disarm-penalty}, or
  −{ranged-disarm-penalty} at range) is a hit and then a contest. A grab is a hit, resisted with Strength or
  Dodge: it restrains, or binds at {grab-degrees} degrees. Escape is against {escape-base} + the holder's
  Strength. A feint leaves someone vulnerable to your next attack. Demoralizing impairs them, or disables if
  you win by {demoralize-margin}. You can catch your breath {breaths-a-fight|1: once|*: # times} a fight, for
  a step of recovery and +{breath-bonus} Dodge and Parry.
  + Each is a standard action, except that `escape` and `stand` are move actions, `release` is free, and
    `catch-breath` takes the whole turn. Of several helpers' aid the greatest counts. A ranged attack is in
    reach unless its `distance=` is more than 5 feet. A natural 20 cannot be defended against. A second
    grab in a later turn binds, or loses the hold. Move Object can grab, trip or disarm, and an attack that
    does Damage can disarm. The GM runs any return trip or disarm.
""")

HOMES = among(
    maneuver_homes(),
    (
        "Aid",
        "Aim",
        "Catch Breath",
        "Daze",
        "Defend",
        "Demoralize",
        "Disarm",
        "Escape",
        "Feint",
        "Grab",
        "Release",
        "Stand",
        "Trip",
    ),
)


def _figure(key: str, default: int, question: str, low: int = 0) -> Callable[[State], int]:
    return section.number(key, default, "ME-19", question, low)


def _advantage(key: str, default: int, question: str) -> Callable[[State], int]:
    return section.number(key, default, "ME-21", question)


AID_DIFFICULTY = _figure("aid-difficulty", 10, "What must an attack check reach to aid someone?")
AID = _figure("aid-bonus", 2, "What does aid add?")
MAJOR_AID = _figure("aid-major", 5, "What does the best aid add?")
AID_DEGREES = _figure("aid-degrees", 3, "How many degrees does the best aid need?", 1)
AIM_CLOSE = _figure("aim-close", 5, "What does aiming add in reach?")
AIM_RANGED = _figure("aim-ranged", 2, "What does aiming add further off?")
IN_REACH = 5
DEFEND_LIFT = section.number(
    "defend-lift", 10, "ME-19", "A defender's die of this or less gains this much.", high=10
)
TRIP = _figure("trip-penalty", 2, "What does a trip take from the attack?")
DISARM = _figure("disarm-penalty", 2, "What does a disarm take from a close attack?")
RANGED_DISARM = _figure("ranged-disarm-penalty", 5, "What does a disarm take from a ranged attack?")
BINDS_AT = _figure("grab-degrees", 2, "At how many degrees does a grab bind?", 1)
ESCAPE_BASE = _figure("escape-base", 10, "An escape is against the holder's Strength plus what?")
DISABLES_AT = _figure("demoralize-margin", 15, "By how much must demoralizing win to disable?", 1)
_figure("breaths-a-fight", 1, "How many times a fight can one catch one's breath?", 1)
_figure("breath-bonus", 2, "What does catching one's breath add to Dodge and Parry?")
TEAMWORK = _advantage("teamwork-check", 5, "What does Teamwork add to the check to aid?")
BETTER_AIM_CLOSE = _advantage("improved-aim-close", 10, "What does Improved Aim give in reach?")
BETTER_AIM_RANGED = _advantage("improved-aim-ranged", 5, "What does Improved Aim give further off?")
BETTER_DEFENSE = _advantage("improved-defense", 2, "What does Improved Defense add to a defender's check?")
BETTER_HOLD = _advantage("improved-hold", 5, "What does Improved Hold take from an escape?")

NIMBLE = ("athletics", "acrobatics")


def _aid_check(s: State, who: str) -> Side:
    teamwork = Term(Teamwork.name, TEAMWORK(s) if feat_ranks(s, who, Teamwork.name) else 0)
    return Side(who, "attack", "", (*aid_terms(s, who), teamwork))


def _aid(s: State, helper: str, won: int) -> int:
    return MAJOR_AID(s) if won >= AID_DEGREES(s) else AID(s) if won > 0 else 0


def _aim(s: State, attempt: Attempt) -> int:
    near = attempt.effect.range == "close" or (s.of(Use, attempt.who).distance or 0) <= IN_REACH
    if aims_steadily(s, attempt.who):
        return BETTER_AIM_CLOSE(s) if near else BETTER_AIM_RANGED(s)
    return AIM_CLOSE(s) if near else AIM_RANGED(s)


def _against_grab(s: State, who: str, cause: Cause) -> Side:
    best = max((save(s, who, each) for each in ("strength", "dodge")), key=bonus)
    return best._replace(label="a Strength or Dodge check")


def _balance(s: State, who: str, cause: Cause) -> Side:
    """One with Improved Trip picks the skill."""
    best = best_of(s, who, NIMBLE)
    if not trips_well(s, cause.by):
        return best
    return min((best_check(s, who, [each]) for each in NIMBLE), key=bonus)._replace(label=best.label)


def _trip(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    return _force(s, who, cause, more) if cause.power else best_of(s, cause.by, NIMBLE, more)


def _force(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    label = cause.power or "Strength"
    return side(s, cause.by, "ability", label, [Term(label, cause.blow.rank), *more])


def _to_trip(s: State, who: str, effect: Effect) -> Iterator[Term]:
    yield Term("trip", 0 if trips_well(s, who) else -TRIP(s))


def _to_disarm(s: State, who: str, effect: Effect) -> Iterator[Term]:
    penalty = DISARM if effect.range == "close" else RANGED_DISARM
    yield Term("disarm", 0 if disarms_well(s, who) else -penalty(s))


def _ploy(s: State, who: str, cause: Cause, more: Iterable[Term]) -> Side:
    """Acrobatics takes Agile Feint, which lets a better speed rank stand for it."""
    skills, extra = cause.blow.effect.against, tuple(more)
    checks = [best_check(s, cause.by, skills, extra)]
    if skills[0].lower() == "acrobatics":
        speed = Term("speed rank", trait(s, cause.by, "speed"))
        checks.append(side(s, cause.by, "skill", checks[0].label, [speed, *extra]))
    return max(checks, key=bonus)


def _by_skill(**resisted_by: tuple[str, ...]) -> ContestRolls:
    """The actor's skill is what the action is about."""
    return ContestRolls(
        _ploy,
        lambda s, who, cause: best_of(
            s, who, resisted_by.get(cause.blow.effect.against[0].lower(), ("insight",))
        ),
    )


def _holder(s: State, who: str) -> tuple[str, ...]:
    guarded = stays_guarded(s, who) or feat_ranks(s, who, GrabbingFinesse.name)
    return ("hindered",) if guarded else ("hindered", "vulnerable")


def _demoralized(s: State, who: str, margin: int) -> str:
    """A lost tie counts as a point in the margin."""
    return "disabled" if margin - s.of(Roll, who).loses_ties >= DISABLES_AT(s) else "impaired"


_SEEN_THROUGH, _FACED_DOWN = ("deception", "insight", "will"), ("intimidation", "insight", "will")
section.has(
    FIGURES,
    Figures(
        {
            "Grab": ContestRolls(None, _against_grab),
            "Trip": ContestRolls(_trip, _balance, _to_trip),
            "Disarm": ContestRolls(
                _force, lambda s, who, cause: best_check(s, who, ["strength"]), _to_disarm
            ),
            "Feint": _by_skill(
                deception=("deception", "insight"),
                acrobatics=("acrobatics", "insight"),
                intimidation=_FACED_DOWN,
            ),
            "Demoralize": _by_skill(intimidation=("insight", "will"), deception=_SEEN_THROUGH),
            "Daze": _by_skill(deception=_SEEN_THROUGH, intimidation=_FACED_DOWN),
        },
        AidFigures(
            _aid_check, AID_DIFFICULTY, _aid, ACTIVE, "Dodge and Parry", degrees=degrees, stacks=False
        ),
        AimFigures("standard", _aim),
        HoldFigures(
            held=lambda s, margin: "bound" if degrees(s, -margin) >= BINDS_AT(s) else "restrained",
            tightest="bound",
            holder=_holder,
            slips=lambda s, who: any(unable(s, who)),
            tightens=True,
            attacks_again=True,
            pins="immobile",
        ),
        exposed="vulnerable",
        demoralized=_demoralized,
        through_next_turn=True,
        disarmed="disarmed",
    ),
)


@section.answers(MEETS)
def _after_a_feint(s: State, attempt: Attempt) -> Iterator[Callable[[Draft], None]]:
    if follows_feint(s, attempt):
        yield partial(expose, who=attempt.target)


@section.answers(DEFLECTS)
def _defends(s: State, shot: Shot) -> Iterator[Side]:
    who = shot.target
    if lasting(s, who, DEFENDING) and not shot.sure and not has(s, who, "defenseless"):
        better = Term(ImprovedDefense.name, BETTER_DEFENSE(s) if guards_both(s, who) else 0)
        check = save(s, who, "parry" if shot.blows[0].effect.range == "close" else "dodge", better)
        yield check._replace(lift=DEFEND_LIFT(s), loses_ties=True)


@section.on(DEFLECTED)
def _no_hit_after_all(d: Draft, shot: Shot, stopped: bool) -> None:
    if stopped:
        lose_opening(d, shot.by)
