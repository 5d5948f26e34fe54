"""One file for each feat that the table works out, under its name. Each overrides what differs."""

from collections.abc import Callable
from functools import cache

from derring.core.state import State
from derring.play.characters.character import listed
from derring.play.characters.lists import item_key
from derring.superhero.homes import Home, find_homes


class FeatRules(Home):
    only_shown = False
    """The sheet shows its figure, and the rest is the GM's."""
    raises = ""
    """The trait that its ranks add to."""
    passive = False
    """It counts in a fight with no choice of its owner's, as one that raises a trait does."""

    def each_rank(self, s: State) -> int:
        return 1


@cache
def feat_homes() -> dict[str, FeatRules]:
    """By the key of each, as on a sheet."""
    return {item_key(name): each for name, each in find_homes(__name__, FeatRules).items()}


@cache
def _raising(called: str) -> list[tuple[str, FeatRules]]:
    return [(key, each) for key, each in feat_homes().items() if each.raises == called]


def from_feats(s: State, called: str, ranks: Callable[[str], int]) -> int:
    """What feats add to a trait, given the ranks that a character has under each key."""
    return sum(each.each_rank(s) * ranks(key) for key, each in _raising(called))


def written(s: State, who: str, name: str) -> list[tuple[str, int]]:
    """Each time that a sheet lists a feat, with any subject: as it is spelled there, and its ranks."""
    key, items = item_key(name), listed(s, who, "feats").items
    return [
        (each.name, each.ranks)
        for each in items
        if each.ranks > 0 and item_key(each.name.partition("(")[0]) == key
    ]
