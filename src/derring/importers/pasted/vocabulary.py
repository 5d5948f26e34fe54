"""The names that a table's game knows, as patterns that find them however they are spaced or hyphenated."""

import re
from collections.abc import Iterable

from derring.core.state import State
from derring.importers.pasted.editions import ABILITIES
from derring.importers.pasted.spans import pattern
from derring.play.hooks import FEATS, SKILLS
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.catalog import CATALOG

SHAPES = "burst|cloud|cone|cylinder|line|shapeable|perception|explosion|general|targeted"
_COMMON = "advantages complications defense offense powers skills equipment initiative toughness fortitude"


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = {squeezed(each): each for each in names}
        self.words = [re.findall(r"\w+", each.lower()) for each in self._names.values()]
        spelled = sorted((r"[-\s']?".join(each) for each in self.words), key=len, reverse=True)
        self.source = rf"\b(?:{'|'.join(spelled)})(?![^\W\d])"
        self.pattern = pattern(self.source)

    def get(self, name: str) -> str:
        """As the game spells it, or nothing."""
        return self._names.get(squeezed(name), "")


class Vocabulary:
    def __init__(self, s: State) -> None:
        self.catalog = CATALOG(s)
        self.effects = Names(self.catalog.names())
        attacks = [each for each in self.catalog.names() if self.catalog.effect_kind(each).defenses]
        self.attack_effects = Names([*attacks, DEFAULT_EFFECT])
        self.modifiers = Names(each.name for each in self.catalog.modifiers)
        self.skills = Names(each.name for each in SKILLS.all(s))
        self.feats = Names(each.name for each in FEATS.all(s))
        lists = (self.effects, self.modifiers, self.skills, self.feats)
        self.words = {word for names in lists for each in names.words for word in each}
        self.words |= {*_COMMON.split(), *ABILITIES.keys}
