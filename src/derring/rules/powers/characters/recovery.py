"""The figures for shaking off an Affliction (PC-5), and for holding on while dying (PC-4)."""

from operator import attrgetter

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.character import figure
from derring.play.characters.modifiers import trait_terms
from derring.play.conditions.condition import Condition, conditions
from derring.play.hooks import TURN_STARTS
from derring.rules.powers.characters.conditions import degrees
from derring.rules.powers.characters.health import FROM_HP, change_hp, hp, stabilise
from derring.superhero.shakes import DYING, OF_THE_MIND, SHAKING, Dying, ShakingRules, check_for_life
from derring.superhero.sides import Side, side

section = Section()

STABLE = section.number("dying-stable", 6, "PC-4", "What Fortitude result stabilises the dying?")
HOLDS = section.number("dying-holds", 5, "PC-4", "What Fortitude result keeps them from losing HP?")
SLIPS = section.number("dying-loss", 1, "PC-4", "How many HP does a lower result cost?")
MINUTE = section.number(
    "shake-off-third", 10, "PC-5", "How many rounds pass between checks against a third degree?", 1
)
HOUR = section.number("shake-off-asleep", 600, "PC-5", "How many rounds pass between checks to wake?", 1)


def _interval(s: State, called: str) -> int:
    if called == "asleep":
        return HOUR(s)
    return MINUTE(s) if called in ("incapacitated", "paralyzed", "unaware", "mind-altered") else 1


def _check(s: State, who: str, held: Condition) -> Side:
    mental = "mental" in held.descriptors or held.name in OF_THE_MIND
    save = held.save if held.save in ("fortitude", "will", "toughness", "dodge", "parry") else ""
    save = save or ("will" if mental else "fortitude")
    label = f"{save.title()} against being {held.name}"
    return side(s, who, "save", label, trait_terms(s, who, save, save.title()), save)


def _degrees(s: State, over: int, natural: int) -> int:
    return degrees(s, over) if over >= 0 else 0


def _fate(s: State, total: int, natural: int) -> int:
    return 1 if total >= STABLE(s) else -(total < HOLDS(s))


def _suffer(d: Draft, who: str, fate: int) -> str:
    if fate > 0:
        stabilise(d, who)
        return "is stable"
    if not fate:
        return "hangs on"
    if change_hp(d, who, -SLIPS(d)) == "dead":
        return "dies"
    return f"slips {figure(d, who, f'to {hp(d, who)} HP', 'further')}"


def _is_slipping(s: State, who: str) -> bool:
    """Whether they are dying for want of HP, which brings a check each turn."""
    return ("dying", FROM_HP) in map(attrgetter("name", "source"), conditions(s, who))


section.has(SHAKING, ShakingRules(_check, lambda s, held: held.rank, _degrees, _interval))
section.has(DYING, Dying(STABLE, _fate, _suffer, _is_slipping))
section.on(TURN_STARTS, given="dying")(check_for_life)
