"""What a `phase-turns` bot knows of itself and sees of a foe, and which defense that makes its best."""

from functools import lru_cache

from msgspec import Struct

from derring.core.memo import remembered
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.estimates import EVEN, OUTCLASSED, Levels, Reckoner, blocked, chance
from derring.lab.bots.repertoire import repertoire
from derring.play.characters.character import Character, character, is_hero
from derring.play.characters.traits import stored, trait
from derring.play.conditions.condition import conditions, has
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import Full, full
from derring.rules.phase_turns.combat.haymakers import DELAY
from derring.rules.phase_turns.combat.levels import LEVELS_A_DC, assigned
from derring.rules.phase_turns.combat.maneuvers import Exposure
from derring.rules.phase_turns.combat.threats import FURTHER
from derring.rules.phase_turns.combat.values import DCV
from derring.rules.phase_turns.cycle.defenses import GUARDS, Guard
from derring.rules.phase_turns.cycle.phases import defending, phases, speed
from derring.rules.phase_turns.cycle.prices import ATTACK_ENDS

OFF_GUARD = frozenset(("stunned", "prone", "surprised", "blind", "grabbed", "entangled"))
_reckoner = lru_cache(maxsize=64)(Reckoner)
"""Those who have the same options share one, from fight to fight."""


class Figures(Struct, frozen=True):
    """All that seldom changes in a fight."""

    reckoner: Reckoner
    ocv: int
    con: int
    """These two are as the sheet has them."""
    omcv: int
    speed: int
    full: Full
    owned: int
    levels: Levels
    """Its skill levels, and where they are put."""


@remembered
def figures(s: State, who: str, skilled: bool) -> Figures:
    put = assigned(s, who)
    return Figures(
        reckoner=_reckoner(tuple(repertoire(s, who, skilled))),
        ocv=int(stored(s, who, "ocv")),
        con=int(stored(s, who, "con")),
        omcv=trait(s, who, "omcv"),
        speed=speed(s, who),
        full=full(s, who),
        owned=trait(s, who, "levels"),
        levels=Levels(put.ocv, put.dcv, put.dc // LEVELS_A_DC(s)),
    )


class Stance(Struct, frozen=True):
    """How a bot stands, as its phases, maneuvers and conditions leave it. `Scene` explains the fields."""

    figures: Figures
    policy: str
    hero: bool
    ocv: int
    exposed: int | None
    guard: int
    phases_after: int
    """Its whole phases after the next."""
    haymakers: float
    winds_up: bool
    """A Haymaker would land only in the next segment."""


@remembered
def stance(s: State, who: str, policy: str) -> Stance:
    skilled = policy in SPENDERS
    mine, held, own = figures(s, who, skilled), phases(s, who), s.get(Exposure, who)
    winds_up = DELAY(s) == "opening" and not cycling(s)
    dear = DELAY(s) == "full-phase" and (ATTACK_ENDS(s) == "no" or (cycling(s) and held.doubled))
    return Stance(
        figures=mine,
        policy=policy,
        hero=is_hero(s, who),
        ocv=mine.ocv // 2 if has(s, who, "blind", "entangled") else mine.ocv,
        exposed=own.dcv if own else None,
        guard=guard_seen(s, who),
        phases_after=max(held.left // 2 - 1, 0),
        haymakers=0 if not skilled else 0.5 if dear else 0.9 if winds_up else 1,
        winds_up=winds_up,
    )


class Mark(Struct, frozen=True):
    """What the table sees of a target."""

    dcv: int
    """How far it seems to be above a fair match's, before its `states` halve it."""
    states: frozenset[str]
    slight: bool


@remembered
def mark(s: State, who: str) -> Mark:
    slight = is_slight(character(s, who))
    dcv = guard_seen(s, who) - OUTCLASSED * slight
    # The table sees a Haymaker, but not the figures of a martial maneuver.
    if (theirs := s.get(Exposure, who)) and theirs.maneuver == "Haymaker":
        dcv += theirs.dcv
    return Mark(dcv, OFF_GUARD.intersection(each.name for each in conditions(s, who)), slight)


def is_slight(foe: Character) -> bool:
    return foe.count > 1 or foe.minion


def guard_seen(s: State, who: str) -> int:
    """What the defense that the table sees adds to DCV. One with a name of its own passes for a Dodge."""
    up = defending(s, who)
    return 0 if up in ("", "block") else DCV.get(up, DCV["dodge"])(s)


def dodge(s: State) -> Guard:
    return Guard("dodge", "dodge", 0, DCV["dodge"](s))


@remembered
def best_defense(s: State, who: str, attacks: int, close: bool, dcv: int) -> Guard:
    """That which lets the fewest of these attacks through. Only `close` ones can be blocked."""
    theirs = int(stored(s, who, "dcv"))
    edge, needs = trait(s, who, "ocv") - theirs, EVEN + theirs - dcv

    def hits(each: Guard) -> float:
        stops = blocked(attacks, edge + each.ocv, FURTHER(s)) if close and each.works_as == "block" else 0
        return (attacks - stops) * chance(needs - each.dcv)

    return min((dodge(s), Guard("block", "block", 0, 0), *GUARDS(s, who)), key=hits)
