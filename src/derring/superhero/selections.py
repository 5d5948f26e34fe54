"""The modifiers that a `power` line names, and the ranks that each is on."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.args import MOST, Text
from derring.core.text import listing
from derring.errors import Unreadable
from derring.superhero.builds import Effect, Modifier
from derring.superhero.catalog import Catalog
from derring.superhero.homes import LineKey
from derring.superhero.kinds import ModifierKind
from derring.superhero.modifiers import BY_RANK
from derring.superhero.modifiers.area import SHAPE, SHAPES
from derring.superhero.prices import MOST_DOUBLINGS

PARTIAL = LineKey("partial", Text("Only on some ranks", keyed=True))
_COUNTED = re.compile(r"(.*?\S)\s+[(x×]?([+-]?[0-9]{1,12})\)?")
_SHAPED = re.compile(rf"\b({'|'.join(SHAPES)}) (?=area\b)", re.IGNORECASE)
"""The shape in a name such as Burst Area."""
_LADDERS = {
    "action": ("reaction", "free", "move", "standard", "full", "slow"),
    "range": ("close", "ranged", "perception"),
    "duration": ("instant", "concentration", "sustained", "continuous"),
}


class Selection(NamedTuple):
    kinds: list[ModifierKind]
    """All that were named, even those that only set a parameter."""
    modifiers: list[Modifier]
    keyed: dict[str, str]


def _items(text: str) -> list[str]:
    return [each.strip() for each in re.split("[,;]", _SHAPED.sub("", text)) if each.strip()]


def read_modifiers(catalog: Catalog, effect: str, text: str) -> dict[str, int]:
    """`"Area 2, subtle"` as `{"Area": 2, "Subtle": 1}`. One that is named twice is taken twice."""
    found: dict[str, int] = {}
    for item in _items(text):
        counted = _COUNTED.fullmatch(item)
        kind, times = (
            catalog.modifier_kind(effect, counted[1] if counted else item),
            int(counted[2]) if counted else 1,
        )
        found[kind.name] = found.get(kind.name, 0) + times
        most = MOST_DOUBLINGS if kind.kind == "doubling" else MOST
        if times < kind.least or found[kind.name] > most:
            raise Unreadable(f'The number in "{item}" must be from {kind.least} to {most:,}.')
    return found


def _on_some_ranks(catalog: Catalog, effect: str, taken: dict[str, int], text: str) -> dict[str, int]:
    """Those that `partial=` names, and any with a number that can only be of ranks, as in Multiattack 5."""
    found = read_modifiers(catalog, effect, text)
    if not catalog.partial:
        if found:
            raise Unreadable("In this game a modifier goes on all of an effect's ranks.")
        return {}
    for item in _items(text):
        if not _COUNTED.fullmatch(item):
            raise Unreadable(f'Say how many ranks {item} is on, as in partial="{item} 4".')
    for name, times in taken.items():
        kind = catalog.modifier_kind(effect, name)
        if times > 1 and kind.most == 1 and (kind.kind == "rank" or kind.sets):
            found.setdefault(name, times)
    for name in found:
        kind = catalog.modifier_kind(effect, name)
        if not (kind.kind == "rank" or kind.sets or kind.by_rank):
            raise Unreadable(f"{name} is not priced by the rank, so it goes on all of them.")
    return found


def select(catalog: Catalog, effect: str, rank: int, text: str, partial: str) -> Selection:
    taken = read_modifiers(catalog, effect, text)
    some = _on_some_ranks(catalog, effect, taken, partial)
    bare = [catalog.modifier_kind(effect, item) for item in _items(text) if not _COUNTED.fullmatch(item)]
    kinds = [catalog.modifier_kind(effect, name) for name in taken | some]
    kinds.sort(key=lambda kind: bool(kind.sets))
    modifiers, keyed = [], {}
    for kind in kinds:
        times, ranks = taken.get(kind.name, 1), some.get(kind.name, 0)
        if kind.by_rank and kind in bare and not ranks:
            times, keyed[kind.name] = rank, BY_RANK
        elif kind.by_rank:
            times, ranks = some.setdefault(kind.name, times), 0
        elif ranks and kind.most == 1:
            times = 1
        if ranks or not kind.sets:
            modifiers.append(Modifier(kind.name, times, kind.plays_as, ranks))
    if shaped := _SHAPED.search(f"{text}, {partial}"):
        keyed[SHAPE.key] = shaped[1].lower()
    if some:
        keyed[PARTIAL.key] = ", ".join(f"{name} {ranks}" for name, ranks in some.items())
    return Selection(kinds, modifiers, keyed)


def at_rank(effect: Effect, rank: int) -> Effect:
    """A modifier that covers all of its ranks goes on doing so."""
    modifiers = (replace(m, times=rank) if (m.name, BY_RANK) in effect.keyed else m for m in effect.modifiers)
    return replace(effect, rank=rank, modifiers=tuple(modifiers))


def parameter(name: str, given: str, kinds: Sequence[ModifierKind]) -> str:
    """What the line gives for it, by its key or by a modifier such as Ranged."""
    named = [each.sets for each in kinds if each.records == name and each.sets]
    if named == ["continuous", "permanent"]:  # As stat blocks spell out the two steps.
        named = named[1:]
    if len(values := list(dict.fromkeys(filter(None, [given, *named])))) > 1:
        raise Unreadable(f"An effect has one {name}, and this one is given {listing(values)}.")
    return values[0] if values else ""


def stepped(name: str, usual: str, kinds: Sequence[ModifierKind], taken: Mapping[str, int]) -> str:
    """Where a modifier such as Increased Range takes a parameter from its usual value, if anywhere."""
    steps = sum(each.steps * taken[each.name] for each in kinds if each.steps and each.records == name)
    if not steps or usual not in (ladder := _LADDERS[name]):
        return ""
    at = ladder.index(usual) + steps
    return ladder[at] if 0 <= at < len(ladder) else ""
