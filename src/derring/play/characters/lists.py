"""The lists on a sheet whose items have ranks, such as its skills and feats."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from derring.core.text import plain_signs, slug


class Ranked(Struct, frozen=True, gc=False):
    key: str
    name: str
    ranks: int = 1


class RankedList(Struct, frozen=True, gc=False):
    items: tuple[Ranked, ...] = ()
    text: str = ""
    """As it was typed, which is how its fact and a roster give it back."""

    def ranks(self, key: str) -> int:
        for each in self.items:
            if each.key == key:
                return each.ranks
        return 0

    def by_key(self) -> dict[str, int]:
        return {each.key: each.ranks for each in self.items}


NO_ITEMS = RankedList()


@lru_cache(maxsize=4096)
def item_key(name: str) -> str:
    return slug(name).replace("'", "")


def _between_items(text: str) -> list[str]:
    """A comma inside brackets, as in `Precise Attack (Close, Cover)`, ends no item."""
    text = re.sub(r"(\s[+-]?[0-9]+)\s+(?=[^\W\d])(?![^(]*\))", r"\1,", text)
    return re.findall(r"(?:\((?:[^()]|\([^()]{0,200}\)){0,200}\)|[^,;])+", text)


@lru_cache(maxsize=256)
def read_list(text: str) -> RankedList:
    """Such as `Luck 2, Evasion`. A rank ends its item even with no comma, and a repeated item adds up."""
    found: dict[str, Ranked] = {}
    for item in filter(None, map(str.strip, _between_items(plain_signs(text)))):
        ranked = re.fullmatch(r"(.*?\S)\s+\(?([+-]?[0-9]{1,6})\)?", item)
        name, ranks = (ranked[1], int(ranked[2])) if ranked else (item, 1)
        earlier = found.get(key := item_key(name), Ranked(key, name, 0))
        found[key] = Ranked(key, earlier.name, earlier.ranks + ranks)
    return RankedList(tuple(found.values()), text)


def write_list(items: Iterable[Ranked]) -> str:
    """Text that `read_list` reads as these items. A single rank goes unsaid, where that is clear."""
    return ", ".join(
        each.name if read_list(each.name).items == (each,) else f"{each.name} {each.ranks}" for each in items
    )
