"""Resistance checks, what stands before them, and what Damage does (ME-5, ME-6, ME-11)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import State
from derring.core.text import listing, secret, signed
from derring.play.characters.character import character
from derring.play.characters.timer import TURN_END, Timer
from derring.play.conditions.condition import Condition, count_of, has, inflict
from derring.rules.supers_3e.checks import DEGREE, MOST, degrees, graded_margin
from derring.rules.supers_3e.conditions import BRUISE
from derring.rules.supers_3e.death import die
from derring.rules.supers_3e.gaps import is_mindless
from derring.superhero.blows import Agree, Blow, Cause
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.defenses import passive_defense
from derring.superhero.effects.immunity import rank_felt
from derring.superhero.feats.evasion import Evasion, evasion
from derring.superhero.feats.fearless import is_unafraid
from derring.superhero.game import GAME, Game
from derring.superhero.modifiers.area import halved
from derring.superhero.modifiers.impervious import impervious
from derring.superhero.modifiers.multiattack import Multiattack
from derring.superhero.modifiers.penetrating import ranks_through
from derring.superhero.moments import ATTACK_NOTES
from derring.superhero.saves import lines
from derring.superhero.saves.due import save
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import GUARDS, SAVES, Guards, Saves
from derring.superhero.saves.shots import Shot
from derring.superhero.sheet import ABILITIES
from derring.superhero.sides import Side
from derring.superhero.uses.aims import COVER
from derring.superhero.uses.ranges import RANGES

section = Section()
section.explain("""
ME-5 Minions: They score no critical hit on anyone but a minion. One who fails to resist takes the worst
  degree, and after a critical hit has no check.
  + A minion who fails the Dodge against an Area still resists it, at its full rank. A contest is judged as it
    is for anyone else.
ME-6 Damage: Resist with Toughness against {damage-base} + rank, at −{bruise-penalty} for each bruise. One to
  three degrees of failure add a bruise. Two also daze you until your next turn ends, three stagger you, and
  four incapacitate you. Other effects are resisted against {resistance-base} + rank.
  + Three degrees incapacitate the staggered. Any failure makes the incapacitated dying, and the dying dead.
    Impervious stops ranks up to half its own, rounded up, before criticals and Multiattack count. An effect
    that it would stop is resisted at its rank of Penetrating, if it has any.
ME-11 Area: It has no attack check. Each target first resists with Dodge against {area-base} + rank, to halve
  the rank. Evasion adds {evasion-first} to that check, or {evasion-second} at 2 ranks.
  + The half is rounded down, to at least 1. Cover adds to the Dodge what it would take from an attack. Each
    member of a mob makes both checks in one throw.
""")

HOMES = (Evasion(),)
FROM_DAMAGE = "damage"
"""The source of a daze that Damage gave."""
DAZES, STAGGERS, INCAPACITATES = 2, 3, 4

DAMAGE_BASE = section.number("damage-base", 15, "ME-6", "Damage is resisted against its rank plus what?")
OTHER_BASE = section.number(
    "resistance-base", 10, "ME-6", "Any other effect is resisted against its rank plus what?"
)
AREA_BASE = section.number("area-base", 10, "ME-11", "An Area is dodged against its rank plus what?")
EVASION = (
    section.number("evasion-first", 2, "ME-11", "What does one rank of Evasion add?"),
    section.number("evasion-second", 5, "ME-11", "What do two ranks of Evasion add?"),
)
MULTIATTACK = (
    section.number("multiattack-two", 2, "ME-3", "What does Multiattack add for a hit by two degrees?"),
    section.number("multiattack-three", 5, "ME-3", "What does Multiattack add for a hit by three degrees?"),
)


def _harm(s: State, who: str, margin: int) -> int | None:
    if margin <= 0:
        return None
    return INCAPACITATES if character(s, who).minion else degrees(s, -margin)


def _wound(d: Draft, who: str, cause: Cause, degree: int, agree: Agree) -> str:
    if has(d, who, "dying"):
        die(d, who)
        return agree("dies")
    given = [Condition("bruised")] if degree < INCAPACITATES else []
    if has(d, who, "incapacitated"):
        given.append(Condition("dying"))
    elif degree >= INCAPACITATES or (degree == STAGGERS and has(d, who, "staggered")):
        given.append(Condition("incapacitated"))
    elif degree == STAGGERS:
        given.append(Condition("staggered"))
    elif degree == DAZES:
        given.append(Condition("dazed", source=FROM_DAMAGE, timer=Timer(TURN_END, 1)))
    for each in given:
        inflict(d, who, each)
    return agree(f"is {listing(each.name for each in given)}")


def _resistance(s: State, shot: Shot) -> Side:
    who, effect = shot.target, shot.blows[0].effect
    bruises = count_of(s, who, "bruised") if effect.home == DEFAULT_EFFECT else 0
    return save(
        s,
        who,
        passive_defense(effect) or effect.defense or "toughness",
        Term("bruised", -BRUISE(s) * bruises),
    )


def _dodge(s: State, shot: Shot) -> Side:
    ranks = min(evasion(s, shot.target).amount, len(EVASION))
    evades = Term(Evasion.name, EVASION[ranks - 1](s) if ranks > 0 else 0)
    cover = RANGES(s).cover(s)[COVER.index(shot.cover)] if shot.cover else 0
    return save(s, shot.target, "dodge", evades, Term("cover", cover))


def _least_failure(s: State, shot: Shot) -> int:
    return DEGREE(s) * MOST(s) if character(s, shot.target).minion else 0


def _felt(s: State, shot: Shot) -> int | None:
    blow = shot.blows[0]
    if passive_defense(blow.effect) == "will" and is_mindless(s, shot.target):
        return None
    if is_unafraid(s, shot.target, descriptors := shot.cause(s).descriptors):
        return None
    return rank_felt(s, shot.target, shot.by, descriptors, blow.effect, blow.rank)


def _past_impervious(s: State, shot: Shot) -> int | None:
    blow = shot.blows[0]
    guard = impervious(s, shot.target, passive_defense(blow.effect))
    if not guard or blow.rank > -(-guard // 2):
        return blow.rank
    return max(ranks_through(blow), 0) or None


def _multiattack(s: State, shot: Shot) -> int:
    if shot.spread or not Multiattack.on(shot.blows[0].effect):
        return 0
    further = min(degrees(s, shot.over) - 1, len(MULTIATTACK))
    return MULTIATTACK[further - 1](s) if further else 0


@section.answers(ATTACK_NOTES)
def _what_makes_it_harder(s: State, hit: Pending) -> Iterator[str]:
    if isinstance(hit, Hit) and hit.step == "effect" and not hit.contest:
        for what, more in (
            ("Critical hit", hit.shot.critical),
            (Multiattack.name, _multiattack(s, hit.shot)),
        ):
            if more:
                note = f"{what} {signed(more)}"
                yield secret(note) if hit.shot.secret else note


def _after_area(s: State, shot: Shot, dodged: bool) -> tuple[Blow, ...]:
    return tuple(map(halved, shot.blows)) if dodged else shot.blows


# An effect's margin is what its target failed by.
section.has(GAME, Game(ABILITIES, lambda s, margin: degrees(s, -margin), _harm, _wound))
section.has(
    SAVES,
    Saves(
        save=_resistance,
        base=lambda s, blow: DAMAGE_BASE(s) if blow.effect.home == DEFAULT_EFFECT else OTHER_BASE(s),
        area_save=_dodge,
        area_difficulty=lambda s, blow: AREA_BASE(s) + blow.rank,
        ties_resist=lambda s, actor, other: other >= actor,
        serious=lambda s: DEGREE(s) + 1,
        word="check",
        margin=graded_margin,
        least_failure=_least_failure,
        forfeited=lambda s, shot: bool(shot.critical) and character(s, shot.target).minion,
    ),
)
section.has(
    GUARDS,
    Guards(
        felt=_felt,
        past_impervious=_past_impervious,
        multiattack=_multiattack,
        after_area=_after_area,
        rank_matters=lambda s, shot: shot.blows[0].effect.home != DEFAULT_EFFECT,
    ),
)


@section.move
class Hazard(lines.Hazard):
    """Hit a character with Damage and no attack check, as a fall or a blast does. They resist it."""

    rule = "ME-6"
    damage: Annotated[int, Number("Rank of Damage", signed=True)]
