"""What a roster's headings and words mean."""

import re

from derring.core.rules import Rules
from derring.core.state import State
from derring.core.text import fold
from derring.importers.passages import COMPLICATIONS, NOTES, SECRET_NOTES
from derring.importers.roster.lists import COUNTERS, ROLLS, SKILLS, game_lists, limits
from derring.importers.roster.powers import POWERS, power_move
from derring.play.characters.traits import Trait
from derring.play.hooks import TRAITS

MARKS = ("hidden", "minion", "important")
_OWN = {
    "name": "name names character characters charactername heroname npcname",
    "hero": "hero heroes pc ishero",
    "npc": "npc npcs villain villains isnpc",
    "side": "side type kind role pcnpc heronpc charactertype",
    "count": "count quantity qty howmany",
    "hidden": "hidden ishidden",
    "minion": "minion minions isminion",
    "important": "important isimportant",
    SKILLS: "skills",
    ROLLS: "ownrolls rolls",
    COUNTERS: "counters",
    COMPLICATIONS: "complications complication",
    NOTES: "notes note",
    SECRET_NOTES: "secretnotes secretnote secrets gmnotes gm'snotes",
}
_HEROES = "hero heroes pc pcs player players playercharacter party"
_NPCS = "npc npcs nonplayercharacter villain villains enemy enemies foe foes monster monsters minion minions"
HERO_WORDS, NPC_WORDS = frozenset(_HEROES.split()), frozenset(_NPCS.split())

Meaning = Trait | str | None
"""A trait, one of the roster's own columns, or nothing known."""


def key(text: str) -> str:
    """A heading without its case, spaces or punctuation."""
    return re.sub(r"[\s_\-–.:/?*()]", "", fold(text)).replace("defence", "defense")


class Headings:
    def __init__(self, rules: Rules) -> None:
        self.state = State({}, rules, rules.defaults)
        self.traits = TRAITS.named(self.state)
        self._known: dict[str, Meaning] = {word: own for own, words in _OWN.items() for word in words.split()}
        self.lists = limits(self.state)
        self._known |= {key(each): each for each in game_lists(self.state)}
        if power_move(self.state):
            self._known[key(POWERS)] = POWERS
        # A trait takes its words from the roster's own columns.
        # Where two traits share a word, the game's own comes later than an add-on's, and has it.
        for each in TRAITS.all(self.state):
            for word in (each.label,) if each.gives_way else (*each.also, each.label, each.name):
                self._known[key(word)] = self.traits[each.name]

    def meaning(self, heading: str) -> Meaning:
        if known := self._known.get(key(heading)):
            return known
        outer, _, inner = heading.partition("(")
        known = self._known.get(key(outer))
        return known if known == self._known.get(key(inner)) else None

    def of_row(self, headings: list[str]) -> list[Meaning]:
        """With no Name column, a Hero or an NPC column holds the names."""
        found = [self.meaning(each) for each in headings]
        for other in ("hero", "npc"):
            if "name" not in found and other in found:
                found[found.index(other)] = "name"
        return found

    def heading(self, trait: Trait) -> str:
        """One that reads back as this trait."""
        return trait.label if self.meaning(trait.label) == trait else trait.name
