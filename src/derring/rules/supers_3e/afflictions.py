"""Affliction, Weaken and Nullify, and the checks that shake a condition off (ME-7, ME-8, ME-10)."""

from collections.abc import Callable, Iterator

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.play.conditions.condition import Condition, ConditionKind
from derring.play.hooks import CONDITIONS
from derring.play.powers.power import powers
from derring.play.rolls.named import figures, roll_called
from derring.play.rolls.roll import Roll
from derring.rules.supers_3e.checks import degrees_of
from derring.rules.supers_3e.damage import OTHER_BASE
from derring.superhero.builds import DEFAULT_EFFECT, build, rank_of
from derring.superhero.courses import LAST_DEGREE_LASTS
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.senses import SENSE_WORDS
from derring.superhero.shakes import OF_THE_MIND, SHAKING, ShakingRules
from derring.superhero.sides import Side, side

section = Section()
section.explain("""
ME-7 Affliction: Resist against {resistance-base} + rank, or take the condition of your degree of failure. A
  higher degree replaces a lower, and Cumulative adds them. Against the first two, check again as each of
  your turns ends. The third has no check, and lasts {third-degree-rounds} rounds.
  + The line is `shake-off`, and one check ends all the conditions of an Extra Condition. Limited Degree stops
    at two degrees, or at one if it is taken twice. With Progressive, a failed check adds a degree as your
    next turn starts. With Instant Recovery there is no check, and it ends with its user's round.
    Later checks use the defense that resisted it, or Fortitude after Dodge, unless the power says
    `overcome=`. A snare, which is dodged and hinders you, has `overcome=damage`: you roll the best of your
    Strength, your Damage and your Sleight of Hand. One that is `against=` a sense dulls that sense alone.
    The GM says when Treatment or Healing ends a third degree early, and what wakes a sleeper.
""")

LASTS: Callable[[State], int] = section.number(
    "third-degree-rounds", 10, "ME-7", "How many rounds does a third degree last?", 1
)
section.has(LAST_DEGREE_LASTS, LASTS)
section.number("weaken-returns", 1, "ME-8", "How many weakened points return each turn?")
section.number("weaken-ability", 2, "ME-8", "How many weakened points take one rank from an ability?", 1)

_DULLED = {
    "impaired": "−{impaired-penalty} on checks that rely on %s, which the GM adds.",
    "disabled": "−{disabled-penalty} on checks that rely on %s, which the GM adds.",
    "unaware": "Everything has total concealment from %s.",
}
section.has(
    CONDITIONS,
    *(
        ConditionKind(f"{word}-{how}", told % ("one sense" if word == "sense" else word), "ME-7")
        for word in SENSE_WORDS.values()
        for how, told in _DULLED.items()
    ),
)


def _label(rolled: str, against: str) -> str:
    return f"{rolled} to stay alive" if against == "dying" else f"{rolled} to shake off being {against}"


def _rolled(s: State, who: str, called: str, against: str) -> Iterator[Side]:
    if (roll := roll_called(s, who, called)) and not roll.against:
        terms = tuple(figures(s, who, roll).terms)
        yield Side(who, "save", _label(roll.label, against), terms, called=roll.key)


def _ways_out(s: State, who: str, against: str) -> Iterator[Side]:
    """Breaking a snare, or slipping out of it."""
    yield from _rolled(s, who, "strength", against)
    yield from _rolled(s, who, "sleight-of-hand", against)
    for held in powers(s, who):
        for each in build(s, who, held.name).effects:
            if each.home == DEFAULT_EFFECT and each.defense == "toughness":
                rank = rank_of(s, who, held.name, each) + muscle(s, who, each)
                yield side(s, who, "save", _label(held.name, against), [Term("rank", rank)])


def _check(s: State, who: str, held: Condition) -> Side:
    if held.save == "damage":
        return max(_ways_out(s, who, held.name), key=lambda each: sum(term.amount for term in each.terms))
    usual = "will" if "mental" in held.descriptors or held.name in OF_THE_MIND else "fortitude"
    return next(each for called in (held.save, usual) for each in _rolled(s, who, called, held.name))


def _degrees(s: State, over: int, natural: int) -> int:
    return degrees_of(s, Roll("", "save", who="", natural=natural, vs=natural - over))


section.has(
    SHAKING, ShakingRules(_check, lambda s, held: OTHER_BASE(s) + held.rank, _degrees, lambda s, called: 1)
)
