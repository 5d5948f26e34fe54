"""Abilities that are absent or debilitated, and defenses that are never needed (ME-1)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import State
from derring.play.characters.traits import trait
from derring.play.hooks import PANEL, SHOWN_AS
from derring.superhero.effects.immunity import HALF_EFFECT, Immunity, named_by
from derring.superhero.runs import in_force
from derring.superhero.sheet import ABILITIES, lacks

section = Section()

LOWEST = -5
_OF_THE_MIND = ("intellect", "awareness", "presence")
_ABSENT = {
    "strength": "exerts no force",
    "agility": "cannot move by itself",
    "fighting": "makes no close attacks",
    "dexterity": "handles nothing, and makes no physical attacks",
    "stamina": "never tires, and cannot use extra effort",
    "intellect": "only follows orders or instinct",
    "awareness": "perceives nothing",
    "presence": "takes no part in interaction",
}
_DEBILITATED = {
    **dict.fromkeys(("strength", "agility", "dexterity"), "defenseless, immobile and stunned"),
    **dict.fromkeys(_OF_THE_MIND, "unaware"),
    "stamina": "dying",
    "fighting": "dazed and defenseless, with no close attacks",
}


def is_mindless(s: State, who: str) -> bool:
    return any(lacks(s, who, each) for each in _OF_THE_MIND)


def is_immune(s: State, who: str, defense: str) -> bool:
    """To everything that this defense resists."""
    whole = (each for _, each, _ in in_force(s, who, Immunity.name) if not each.times(HALF_EFFECT))
    return (defense == "will" and is_mindless(s, who)) or any(defense in named_by(each) for each in whole)


section.fact("NAME.immune.DEFENSE")(lambda s, who, word: is_immune(s, who, word.lower()))


@section.answers(SHOWN_AS)
def _in_a_word(s: State, who: str, name: str) -> Iterator[str]:
    if name in ABILITIES and lacks(s, who, name):
        yield "none"
    elif name in ("fortitude", "will") and is_immune(s, who, name):
        yield "immune"


@section.answers(PANEL)
def _for_the_gm(s: State, who: str) -> Iterator[Tag]:
    if absent := [
        f"With no {name.title()}, it {what}." for name, what in _ABSENT.items() if lacks(s, who, name)
    ]:
        yield Tag("absent abilities", "plain", f"{' '.join(absent)} The GM applies that.")
    for name, what in _DEBILITATED.items():
        if trait(s, who, name) < LOWEST:
            yield Tag(f"{name.title()} debilitated", "bad", f"That makes them {what}, which the GM applies.")
