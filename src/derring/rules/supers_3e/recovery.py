"""What Healing, Regeneration and rest remove, and in what order (ME-9)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted, listing
from derring.play.characters.character import does, is_hero, seen_by
from derring.play.conditions.condition import Condition, amend, conditions, ease, has, lift
from derring.play.powers.power import Power
from derring.play.powers.uses import HELPS
from derring.play.sessions.intervals import MINUTE, intervals, leave_to_gm, set_waited
from derring.rules.supers_3e.damage import FROM_DAMAGE
from derring.superhero.blows import Cause
from derring.superhero.downtime import REST, Rest
from derring.superhero.effects.healing import Healing
from derring.superhero.effects.regeneration import Regeneration
from derring.superhero.game import GAME, HEALTH, Health
from derring.superhero.runs import in_force
from derring.superhero.saves.uses import first_effect
from derring.superhero.sheet import lacks

section = Section()

DIFFICULTY = section.number("healing-difficulty", 10, "ME-9", "What is a Healing check made against?")
MINUTES = section.number("rest-minutes", 1, "ME-9", "How many minutes of rest remove one wound?", 1)
ROUNDS = section.number(
    "regeneration-rounds", 10, "ME-9", "In how many rounds does Regeneration remove its rank in wounds?", 1
)
WORST_FIRST = ("dying", "incapacitated", "staggered", "dazed", "bruised")
_BRUISES_FIRST = ("bruised", *WORST_FIRST[:-1])
_RESTED, _REGENERATED = "time rested", "ranks regenerated"
"""What the progress of each is kept under. No condition has a space in its name."""


def _wounds(s: State, who: str, order: Sequence[str] = WORST_FIRST) -> list[Condition]:
    """What Damage gave, or the GM with no rank."""
    held = () if has(s, who, "dead") else conditions(s, who)
    found = (each for each in held if each.cause == "physical" and each.source in ("", FROM_DAMAGE))
    return sorted((each for each in found if each.name in order), key=lambda each: order.index(each.name))


def _steps(s: State, who: str) -> int:
    """How many it would take to mend them all, at the most. Dying may leave one more."""
    return sum(each.count + (each.name == "dying") for each in _wounds(s, who))


def mend(d: Draft, who: str, steps: int, order: Sequence[str] = WORST_FIRST) -> str:
    """Remove so many wounds, and say how that went in words that follow the character's name."""
    was = d.snapshot()
    while steps > 0 and (left := _wounds(d, who, order)):
        worst = left[0]
        if worst.name == "dying":
            ease(d, who, worst.name)
        elif worst.name == "bruised" and worst.count > steps:
            amend(d, who, worst, replace(worst, count=worst.count - steps))
        else:
            lift(d, who, worst.__eq__)
        steps -= worst.count if worst.name == "bruised" else 1
    if not _wounds(d, who):
        set_waited(d, who, _RESTED)
        set_waited(d, who, _REGENERATED)
    told = ["is stable"] if has(was, who, "dying") and not has(d, who, "dying") else []
    return listing(does(d, who, each) for each in (*told, *_results(d, was, who)))


def _bruises(s: State, who: str) -> int:
    return sum(each.count for each in _wounds(s, who, ("bruised",)))


def _results(s: State, was: State, who: str) -> Iterator[str]:
    before = [each.name for each in _wounds(was, who, WORST_FIRST[1:-1])]
    if has(was, who, "dying"):
        before.insert(0, "incapacitated")
    if gone := [each for each in dict.fromkeys(before) if not has(s, who, each)]:
        yield f"is no longer {listing(gone, 'or')}"
    if (faded := _bruises(was, who) - _bruises(s, who)) > 0:
        yield f"loses {counted(faded, 'bruise')}"


def _heal(d: Draft, who: str, margin: int) -> str:
    if not _wounds(d, who):
        return does(d, who, "has no wound to heal")
    if margin <= 0:
        return does(d, who, "is no better. Another try takes a minute, or extra effort")
    return mend(d, who, GAME(d).degrees(d, margin)) or does(d, who, "mends a little")


def _regenerate(d: Draft, who: str, ranks: int) -> str:
    return mend(d, who, intervals(d, who, _REGENERATED, ranks, ROUNDS(d), _steps(d, who)), _BRUISES_FIRST)


def _beyond_healing(s: State, who: str, cause: Cause) -> str:
    if has(s, who, "dead"):
        return "is past healing"
    objects = any(each.name.startswith("Affects Objects") for each in cause.blow.effect.modifiers)
    return "has no Stamina, and needs repair" if lacks(s, who, "stamina") and not objects else ""


def _rest(d: Draft, who: str, seconds: int) -> None:
    if not _wounds(d, who) or has(d, who, "dying"):
        return
    if not lacks(d, who, "stamina"):
        mend(d, who, intervals(d, who, _RESTED, seconds, MINUTES(d) * MINUTE, _steps(d, who)))
    elif not any(in_force(d, who, Regeneration.name)):
        leave_to_gm(d, "With no Stamina nobody heals by rest, and repairs are the GM's to make.")


section.has(
    HEALTH, Health(lambda s, who: bool(_wounds(s, who)), _heal, _regenerate, DIFFICULTY, _beyond_healing)
)
section.has(REST, Rest(_rest, _results))


@section.answers(HELPS)
def _the_hurt(s: State, who: str, held: Power, seat: str) -> Iterator[list[str]]:
    if first_effect(s, who, held.name).home == Healing.name:
        there = (each.id for each in seen_by(s, seat) if not each.absent)
        worst = {each: WORST_FIRST.index(found[0].name) for each in there if (found := _wounds(s, each))}
        yield sorted(worst, key=lambda each: (is_hero(s, each) != is_hero(s, who), worst[each]))
