"""A power as it is built: its effects, each with a rank, parameters and modifiers (PW-1)."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.state import Record, State
from derring.core.text import fold
from derring.play.powers.power import Power, Powers, own_powers, power, ranks_gained

section = Section()

DEFAULT_EFFECT = "Damage"
NOTHING = "none"
"""Stands for the conditions of an empty degree."""
_SLOWEST_FIRST = ("slow", "full", "standard", "move", "free", "reaction", "none")
Group = tuple[int, ...]
"""The places in a build of effects that are used as one."""


class Modifier(Struct, frozen=True):
    name: str
    times: int = 1
    plays_as: str = ""
    """The modifier whose rules it follows, if not its namesake's."""
    ranks: int = 0
    """How many ranks it is paid for on, if not its effect's own."""

    @property
    def home(self) -> str:
        return self.plays_as or self.name


class Effect(Struct, frozen=True, cache_hash=True):
    """Names are spelled as the data has them. The parameters are as built, in lower case, and never empty."""

    name: str
    rank: int
    type: str = "attack"
    action: str = "standard"
    range: str = "close"
    duration: str = "instant"
    defense: str = ""
    """The passive defense that it allows: toughness, fortitude, will, dodge, or none at all."""
    base: float | None = None
    modifiers: tuple[Modifier, ...] = ()
    against: tuple[str, ...] = ()
    """What it is about: what an Immunity covers, the senses given or fooled, the trait raised or weakened."""
    conditions: tuple[str, ...] = ()
    """An Affliction's, for each degree. Those of one degree have `+` between."""
    keyed: tuple[tuple[str, str], ...] = ()
    """What its line gave for each `LineKey`, in order of key."""
    plays_as: str = ""
    """The effect whose rules it follows, if not its namesake's, as a Snare follows Affliction's."""

    @property
    def home(self) -> str:
        return self.plays_as or self.name

    def times(self, modifier: str) -> int:
        """How many times it has a modifier; 0 if it lacks it."""
        return _times(self, modifier) if self.modifiers else 0


@lru_cache(maxsize=4096)
def _times(effect: Effect, modifier: str) -> int:
    return sum(each.times for each in effect.modifiers if fold(each.home) == fold(modifier))


class Build(Struct, frozen=True):
    name: str
    effects: tuple[Effect, ...]
    equipment: bool = False
    """It is paid for through the Equipment advantage (PC-10)."""


@section.record
class Builds(Record, frozen=True):
    kind = "builds"
    personal = True
    items: tuple[Build, ...] = ()

    def as_built(self, s: State) -> "Builds":
        def kept(effect: Effect) -> Effect:
            for change in IN_A_BLOCK.all(s):
                effect = change(s, effect)
            return effect

        keys = {each.key for each in own_powers(s, self.id)}
        return replace(self, items=tuple(b for b in self.items if fold(b.name) in keys)).rewritten(kept)

    def rewritten(self, new: Callable[[Effect], Effect]) -> "Builds":
        items = (replace(each, effects=tuple(map(new, each.effects))) for each in self.items)
        return replace(self, items=tuple(items))


IN_A_BLOCK: Part[Callable[[State, Effect], Effect]] = Part()
"""Each gives an effect as a stat block keeps it, where it names something at this table."""
UNPRICED: Part[Callable[[State, str, Power], Build]] = Part()
"""In a game that prices no powers, none is stored as built. This gives a character's power as it plays."""
AS_TYPED: Part[Callable[[Power], Effect]] = Part()
"""In such a game, a power's effect before any modifier."""


def slowest(actions: Iterable[str]) -> str:
    return min(actions, key=_SLOWEST_FIRST.index)


def quickest(actions: Iterable[str]) -> str:
    return max(actions, key=_SLOWEST_FIRST.index)


def having(effect: Effect, modifier: str) -> Effect:
    if effect.times(modifier):
        return effect
    return replace(effect, modifiers=(*effect.modifiers, Modifier(modifier)))


def attacks_in_turn(effect: Effect) -> bool:
    """Whether it is an attack that its owner can choose to make in a turn."""
    return effect.type == "attack" and effect.action not in ("slow", "reaction")


@lru_cache(maxsize=64)
def plain_blow(rank: int) -> Effect:
    """What a punch is, and a power that was never built."""
    return Effect(DEFAULT_EFFECT, rank, defense="toughness")


@lru_cache(maxsize=1024)
def _by_key(sheet: Builds) -> dict[str, Build]:
    return {fold(each.name): each for each in sheet.items}


def build(s: State, who: str, called: str) -> Build:
    held = power(s, who, called)
    if (sheet := s.get(Builds, who)) and (found := _by_key(sheet).get(fold(held.name))):
        return found
    if UNPRICED.all(s):
        return UNPRICED(s)(s, who, held)
    return Build(held.name, (plain_blow(held.rank),))


def rewrite_effects(d: Draft, who: str, new: Callable[[Effect], Effect]) -> None:
    """For a change to a character's builds that moves no price."""
    d.put(d.of(Builds, who).rewritten(new))


def homes_of(s: State, who: str) -> frozenset[str]:
    """The homes of all the effects that a character's powers may have, whether on or off."""
    if typed := AS_TYPED.all(s):
        return _typed_homes(s.get(Powers, who), typed[-1])
    return _built_homes(s.get(Builds, who))


def _names(s: State, sheet: Builds) -> list[str]:
    """The homes of its effects and their modifiers, and the keys that their lines gave."""
    names = [*homes_of(s, sheet.id)]
    for effect in (each for built in sheet.items for each in built.effects):
        names += [*(each.home for each in effect.modifiers), *(key for key, _ in effect.keyed)]
    return names


section.shows(Builds, _names)


@lru_cache(maxsize=1024)
def _typed_homes(sheet: Powers | None, as_typed: Callable[[Power], Effect]) -> frozenset[str]:
    return frozenset(as_typed(each).home for each in (sheet.items if sheet else ()))


@lru_cache(maxsize=1024)
def _built_homes(sheet: Builds | None) -> frozenset[str]:
    built = (each.home for one in (sheet.items if sheet else ()) for each in one.effects)
    return frozenset((DEFAULT_EFFECT, *built))


def rank_of(s: State, who: str, called: str, effect: Effect) -> int:
    """An effect's rank now: what its power has gained or lost, it has too."""
    return max(effect.rank + ranks_gained(s, who, power(s, who, called)), 0)
