"""The dice, the characteristics and the rulings that the rest of the game turns on."""

from collections.abc import Iterator

from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.traits import Trait, trait
from derring.play.conditions.condition import ConditionKind
from derring.play.hooks import CHECK, CONDITIONS, TRAITS, VERDICT
from derring.play.rolls.roll import Check, Roll, open_roll

phase_turns_section = Section()
hero_combat_section = Section()


CLOCK = phase_turns_section.ruling(
    "clock",
    "HC-7",
    "Does each character take a whole turn at once, or go by segments?",
    "phase-cycle",
    "speed-chart",
)
EDITION = hero_combat_section.ruling("edition", "HC-3", "Which edition of the HERO System is it?", "6", "5")
ALWAYS_HITS = hero_combat_section.number(
    "always-hits", 3, "HC-1", "Which roll, or lower, always hits?", high=18
)
ALWAYS_MISSES = hero_combat_section.number(
    "always-misses", 18, "HC-1", "Which roll, or higher, always misses?", 3
)

THREE_DICE = Dice(3, 6)
phase_turns_section.has(CHECK, Check(THREE_DICE, under=True))
phase_turns_section.has(
    CONDITIONS,
    ConditionKind("stunned", "Half DCV and no defense. Does nothing until recovered.", "PT-11", "actions"),
    ConditionKind("unconscious", "Knocked out until STUN is above 0.", "HC-4", "everything"),
    ConditionKind("dead", "BODY has reached minus its full value.", "HC-4", "everything"),
)


def cycling(s: State) -> bool:
    """Whether the phase cycle runs, rather than the Speed Chart."""
    return CLOCK(s) == "phase-cycle"


def goes_unseen(d: Draft, who: str) -> bool:
    """In the lab, with no add-on to answer it, a roll needs no record: its dice alone will do."""
    mix = d.rules.mix
    return not (d.worded or mix.add_ons or mix.mechanics or open_roll(d, who))


def nearest(number: int, divisor: int) -> int:
    """Divided and rounded to the nearest, halves up."""
    return (2 * number + divisor) // (2 * divisor)


def _combat_value(s: State, who: str) -> int:
    return nearest(trait(s, who, "dex"), 3) if EDITION(s) == "5" else 3


def _mental_value(s: State, who: str) -> int:
    return nearest(trait(s, who, "ego"), 3) if EDITION(s) == "5" else 3


phase_turns_section.has(
    TRAITS,
    Trait("spd", "SPD", 2, 0, also=("speed",), key=True),
    Trait("dex", "DEX", 10, also=("dexterity",), key=True),
    Trait("rec", "REC", 4, 0, also=("recovery",)),
    Trait("full-end", "Full END", 20, 0, also=("end", "endurance")),
    Trait("full-stun", "Full STUN", 20, 1, also=("stun",)),
    Trait("constant-end", "END a phase for constant powers", low=0),
)
hero_combat_section.has(
    TRAITS,
    Trait("full-body", "Full BODY", 10, 1, also=("body",), group="Combat"),
    Trait("str", "STR", 10, also=("strength",), group="Combat"),
    Trait("con", "CON", 10, also=("constitution",), group="Combat"),
    Trait("ocv", "OCV", _combat_value, group="Combat"),
    Trait("dcv", "DCV", _combat_value, group="Combat"),
    Trait("pd", "PD", 2, 0, also=("physical-defense",), group="Combat"),
    Trait("ed", "ED", 2, 0, also=("energy-defense",), group="Combat"),
    Trait("rpd", "Resistant PD", low=0, group="Combat"),
    Trait("red", "Resistant ED", low=0, group="Combat"),
    Trait("omcv", "OMCV", _mental_value, group="Combat"),
    Trait("dmcv", "DMCV", _mental_value, group="Combat"),
    Trait("levels", "Combat skill levels", low=0, group="Combat"),
    Trait("mental-defense", "Mental Defense", low=0, group="Other defenses"),
    Trait("flash-defense", "Flash Defense", low=0, group="Other defenses"),
    Trait("power-defense", "Power Defense", low=0, group="Other defenses"),
    Trait("kb-resistance", "Knockback Resistance", group="Other defenses"),
    Trait("hardened", "Hardened", low=0, group="Other defenses"),
    Trait("impenetrable", "Impenetrable", low=0, group="Other defenses"),
    Trait("int", "INT", 10, also=("intelligence",)),
    Trait("ego", "EGO", 10),
    Trait("pre", "PRE", 10, also=("presence",)),
)


@hero_combat_section.answers(VERDICT)
def _automatic(s: State, roll: Roll) -> Iterator[bool]:
    if roll.sort == "attack" and not ALWAYS_HITS(s) < roll.natural < ALWAYS_MISSES(s):
        yield roll.natural <= ALWAYS_HITS(s)
