"""Feats: those written on a sheet, such as "Luck 2, Evasion", and those that last a while."""

import re
from functools import lru_cache

from derring.core.state import State
from derring.core.text import plain_signs, slug
from derring.play.characters.character import character
from derring.play.characters.lastings import lasting

FEAT = "feat"


def feat_key(feat: str) -> str:
    return slug(feat).replace("'", "")


def _between_items(text: str) -> list[str]:
    return re.split("[,;]", re.sub(r"(\s[+-]?[0-9]+)\s+(?=[^\W\d])(?![^(]*\))", r"\1,", text))


@lru_cache(maxsize=1024)
def ranked_names(text: str) -> dict[str, int]:
    """`"Luck 2, Evasion"` as `{"luck": 2, "evasion": 1}`. A rank ends its item even with no comma."""
    found: dict[str, int] = {}
    for item in filter(None, map(str.strip, _between_items(plain_signs(text)))):
        ranked = re.fullmatch(r"(.*?\S)\s+\(?([+-]?[0-9]{1,6})\)?", item)
        key = feat_key(ranked[1] if ranked else item)
        found[key] = found.get(key, 0) + (int(ranked[2]) if ranked else 1)
    return found


def feat(s: State, who: str, name: str) -> int:
    """Its ranks, or 0."""
    key = feat_key(name)
    written = ranked_names(str(character(s, who).traits.get("feats", "")))
    return written.get(key, 0) + lasting(s, who, FEAT, key)
