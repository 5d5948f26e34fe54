"""What differs between the stat blocks of the two editions."""

from typing import NamedTuple

from derring.core.assembly import MODULES
from derring.core.rules import Rules
from derring.importers.pasted.figures import Labels


class Edition(NamedTuple):
    title: str
    game: str
    module: str
    """One that any table of that game has, with or without add-ons."""
    abilities: dict[str, str]
    """The trait for each of `ABILITIES`."""
    defenses: Labels
    bought: tuple[str, ...]
    """The figures that may well be above what the abilities give."""
    sure_signs: tuple[str, ...]
    """Abilities that the other edition lacks."""
    worked_out: tuple[str, ...]
    """The traits that follow from others unless they are typed."""


ABILITIES = Labels(
    {
        "strength": "str",
        "stamina": "sta",
        "agility": "agl, agi",
        "dexterity": "dex",
        "fighting": "fgt",
        "intellect": "int, intelligence",
        "awareness": "awe",
        "presence": "pre",
        "constitution": "con",
        "wisdom": "wis",
        "charisma": "cha",
    }
)
_SHARED = {
    "toughness": "tough, tou, toughness save",
    "fortitude": "fort",
    "will": "",
    "initiative": "init",
}
_RANKS = ("strength", "stamina", "agility", "dexterity", "fighting", "intellect", "awareness", "presence")
_SCORES = ("strength", "dexterity", "constitution", "intellect", "wisdom", "charisma")

THIRD = Edition(
    "3rd edition",
    "supers-3e",
    "supers-3e-building",
    {each: each for each in _RANKS},
    Labels({"dodge": "", "parry": "", **_SHARED}),
    ("dodge", "parry", "fortitude", "will"),
    ("stamina", "agility", "fighting", "awareness", "presence"),
    ("dodge", "parry", *_SHARED, "close-attack", "ranged-attack"),
)
SECOND = Edition(
    "2nd edition",
    "supers",
    "supers-play",
    {each: each[:3] for each in _SCORES},
    Labels({"attack-bonus": "attack, attack bonus", "defense": "defence", "reflex": "ref", **_SHARED}),
    ("attack-bonus", "defense", "fortitude", "reflex", "will"),
    ("constitution", "wisdom", "charisma"),
    ("defense", "reflex", *_SHARED, "damage-bonus"),
)
EDITIONS = (THIRD, SECOND)


def takes_stat_blocks(rules: Rules) -> bool:
    return any(each.module in MODULES.of(rules) for each in EDITIONS)
