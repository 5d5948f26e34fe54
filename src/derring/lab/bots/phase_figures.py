"""What a `phase-turns` bot knows of itself, and which defense that makes its best."""

from functools import lru_cache

from msgspec import Struct

from derring.core.memo import remembered
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.estimates import EVEN, Levels, Reckoner, blocked, chance
from derring.lab.bots.repertoire import repertoire
from derring.play.characters.character import character, is_hero
from derring.play.characters.traits import stored, trait
from derring.rules.phase_turns.characters.vitals import Full, full
from derring.rules.phase_turns.combat.levels import LEVELS_A_DC, assigned
from derring.rules.phase_turns.combat.threats import FURTHER
from derring.rules.phase_turns.combat.values import DCV
from derring.rules.phase_turns.cycle.defenses import GUARDS, Guard
from derring.rules.phase_turns.cycle.phases import speed

_reckoner = lru_cache(maxsize=64)(Reckoner)
"""Those who have the same options share one, from fight to fight."""


class Figures(Struct, frozen=True):
    """All that seldom changes in a fight."""

    reckoner: Reckoner
    policy: str
    hero: bool
    hidden: bool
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
def figures(s: State, who: str, policy: str) -> Figures:
    put = assigned(s, who)
    return Figures(
        reckoner=_reckoner(tuple(repertoire(s, who, policy in SPENDERS))),
        policy=policy,
        hero=is_hero(s, who),
        hidden=character(s, who).hidden,
        ocv=int(stored(s, who, "ocv")),
        con=int(stored(s, who, "con")),
        omcv=trait(s, who, "omcv"),
        speed=speed(s, who),
        full=full(s, who),
        owned=trait(s, who, "levels"),
        levels=Levels(put.ocv, put.dcv, put.dc // LEVELS_A_DC(s)),
    )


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
