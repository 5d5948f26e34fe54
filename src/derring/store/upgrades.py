"""Bringing a record that an earlier release stored up to date, as it is read.

The records in old entries pass through here too, so undo never brings an old shape back.
"""

from typing import Any

import msgspec

from derring.core.state import Setup
from derring.play.characters.character import Character
from derring.play.characters.edits import PLAYERS_EDIT
from derring.play.characters.lists import read_list

_LISTS = ("feats", "lacks", "skills")
"""Format 1 kept these among the traits, as text."""


def upgraded(kind: str, fields: dict[str, Any]) -> dict[str, Any]:
    if kind == Character.kind and "lists" not in fields and isinstance(fields.get("traits"), dict):
        traits = dict(fields["traits"])
        lists = {name: read_list(str(traits.pop(name))) for name in _LISTS if name in traits}
        return {**fields, "traits": traits, "lists": msgspec.to_builtins(lists)}
    if kind == Setup.kind and "format" not in fields and isinstance(house := fields.get("house", {}), dict):
        # Its players could not change their sheets, and its GM has not said that they may (SH-10).
        return {**fields, "house": dict(sorted({PLAYERS_EDIT.key: "never", **house}.items()))}
    return fields
