"""An Affliction's conditions, in the many ways that stat blocks list them."""

import re
from collections.abc import Sequence

from derring.core.text import slug
from derring.importers.pasted.spans import pattern

DEGREE = pattern(r"(?:1st|2nd|3rd) degree:")
_SIGHT, _HEARING = "vision|visuals?|visually|sight", "hearing|auditory|audio"
SENSE = pattern(rf"\b(?:(?P<vision>{_SIGHT})|(?P<hearing>{_HEARING}))\b")
SENSES = pattern(rf"(?: (?:and |& )?(?:{_SIGHT}|{_HEARING})\b){{1,2}}")
_TOGETHER = re.compile(r" ?(?:&|\band\b) ?")
_SHORTEST = 4
_OTHER_WORDS = {"immobilized": "immobile", "blind": "vision-unaware", "deaf": "hearing-unaware"}
_DAZZLED = ("impaired", "disabled", "unaware")


def _condition(words: str, known: Sequence[str]) -> str:
    """A word may be cut short, as `Daze` is."""
    key = slug(SENSE.sub(lambda found: str(found.lastgroup), words))
    key = _OTHER_WORDS.get(key, key)
    if len(key) < _SHORTEST or SENSE.fullmatch(key):
        return ""
    return next((each for each in known if each.startswith(key)), "")


def degrees(text: str, known: Sequence[str]) -> list[str]:
    """`Hindered & Vulnerable/Prone` has two. There are none unless every word is a known condition."""
    found = [[_condition(each, known) for each in _TOGETHER.split(step)] for step in text.lower().split("/")]
    return ["+".join(step) for step in found] if all(map(all, found)) else []


def dazzled(senses: Sequence[str]) -> str:
    """The conditions of a Dazzle of these senses."""
    return ",".join("+".join(f"{sense}-{how}" for sense in senses) for how in _DAZZLED)
