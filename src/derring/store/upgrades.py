"""Bringing a record that an earlier release stored up to date, as it is read.

The records in old entries pass through here too, so undo never brings an old shape back.
"""

from typing import Any

import msgspec

from derring.core.state import Setup
from derring.play.characters.character import Character
from derring.play.characters.edits import PLAYERS_EDIT
from derring.play.characters.lists import read_list
from derring.play.powers.power import Powers

_LISTS = ("feats", "lacks", "skills")
"""Format 1 kept these among the traits, as text."""
_ZEROED = ("fortitude", "initiative", "reflex", "toughness", "will")
"""In format 1 each of these was 0 unless it was typed, in the game where they now follow abilities (SP-1)."""


def upgraded(kind: str, fields: dict[str, Any]) -> dict[str, Any]:
    if kind == Character.kind and "lists" not in fields and isinstance(fields.get("traits"), dict):
        traits = dict(fields["traits"])
        lists = {name: read_list(str(traits.pop(name))) for name in _LISTS if name in traits}
        zeroed = [name for name in _ZEROED if name not in traits]
        return {**fields, "traits": traits, "lists": msgspec.to_builtins(lists), "zeroed": zeroed}
    if kind == Powers.kind and isinstance(fields.get("items"), list):
        return {**fields, "items": [_power(each) for each in fields["items"]]}
    if kind == Setup.kind and "format" not in fields and isinstance(house := fields.get("house", {}), dict):
        # Its players could not change their sheets, and its GM has not said that they may (SH-10).
        return {**fields, "house": dict(sorted({PLAYERS_EDIT.key: "never", **house}.items()))}
    if kind in ("attack", "hit") and "shot" not in fields:
        return _with_shot(kind, fields)
    return fields


def _power(fields: Any) -> Any:
    """In format 1 a power that had no price changed no figure."""
    if (
        isinstance(fields, dict)
        and "counted" not in fields
        and fields.get("active")
        and not fields.get("cost")
    ):
        return {**fields, "counted": True}
    return fields


def _with_shot(kind: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew only damage, and kept its figures on the attack or the hit itself."""
    from derring.superhero.saves.shots import plain_damage  # Other games start without it.

    kept, who = dict(fields), fields.get("who", "")
    shot = {
        "by": kept.pop("by", who if kind == "attack" else ""),
        "target": kept.pop("target", who),
        "blows": msgspec.to_builtins(plain_damage(kept.pop("damage", 0))),
        "power": kept.pop("power", ""),
        "lethal": kept.pop("lethal", False),
        "secret": kept.pop("secret", False),
    }
    return {**kept, "shot": shot}
