"""The effects and modifiers in data/, and finding them by name."""

from functools import cache
from importlib.resources import files
from typing import Literal

from msgspec import Struct, toml

from derring.core.text import listing, slug, unknown
from derring.errors import Unreadable

CREDIT = "Figures from Humans & Heroes 3.16, by Ryan Worcester (CC BY-SA 3.0 and OGL 1.0a)."
DEFAULT_EFFECT = "Damage"
ALTERNATE = "Alternate Effect"


class EffectKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    type: str
    action: str
    range: str
    duration: str
    base: float
    """Its cost a rank."""
    options: tuple[float, ...] = ()
    """The lowest base that its options have, and the highest if there is one."""
    flat: int = 0
    least_per_rank: int | None = None
    godhood: bool = False
    free_parameters: bool = False
    """Its parameters change for nothing, even to or from instant."""
    never_free: bool = False
    """It cannot be bought up to a free action or a reaction."""
    own_reaction: int = 0
    """What its action is worth, where that is a reaction with no Aura."""
    defenses: tuple[str, ...] = ()
    """Those that it may be resisted by; the first unless another is chosen."""
    about: str = ""
    """What `against=` means for it."""
    notes: str = ""

    @property
    def bases(self) -> tuple[float, float | None]:
        low, *high = self.options or (self.base, self.base)
        return low, high[0] if high else None


class ModifierKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    side: Literal["extra", "flaw"]
    kind: Literal["rank", "doubling", "flat", "free", "share"]
    effect: str = ""
    """The one effect that has it. There it hides a general modifier of the same name."""
    cost: int = 0
    flat: int = 0
    """What it costs once, however many times it is taken."""
    share: tuple[int, int] = (0, 1)
    least: int = 1
    most: int | None = None
    cap: Literal["", "rank", "half-defense"] = ""
    records: str = ""
    """The parameter whose change it only records, and which is charged in its place."""
    whole_power: bool = False
    gives_range: bool = False
    """It is for effects that start out personal, and makes them close."""
    changes_defense: bool = False
    types: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()
    durations: tuple[str, ...] = ()
    """These three are what the effect must be, as built. Empty means anything."""
    suits: tuple[str, ...] = ()
    """Ranges outside which it is allowed, but pointless."""
    needs: tuple[str, ...] = ()
    """The effect must have one of these too."""
    excludes: tuple[str, ...] = ()
    notes: str = ""


def _read(name: str) -> bytes:
    return (files("derring.rules.powers") / "data" / name).read_bytes()


@cache
def effects() -> dict[str, EffectKind]:
    rows = toml.decode(_read("effects.toml"), type=dict[str, list[EffectKind]])["effect"]
    return {slug(each.name): each for each in rows}


@cache
def modifiers() -> list[ModifierKind]:
    return toml.decode(_read("modifiers.toml"), type=dict[str, list[ModifierKind]])["modifier"]


@cache
def modifiers_of(effect: str) -> dict[str, ModifierKind]:
    general = {slug(each.name): each for each in modifiers() if not each.effect}
    return general | {slug(each.name): each for each in modifiers() if each.effect == effect}


def effect_kind(name: str) -> EffectKind:
    if found := effects().get(slug(name)):
        return found
    raise unknown("effect", name, (each.name for each in effects().values()))


def modifier_kind(effect: str, name: str) -> ModifierKind:
    """One that belongs to other effects is found too, so that it can be refused, or forced."""
    key = slug(name)
    found = modifiers_of(effect).get(key) or next((m for m in modifiers() if slug(m.name) == key), None)
    if found:
        return found
    begun = [each.name for each in modifiers_of(effect).values() if slug(each.name).startswith(key + "-")]
    if len(begun) > 1:
        raise Unreadable(f'"{name}" could be {listing(begun, "or")}: say which.')
    raise unknown("modifier", name, begun or [each.name for each in modifiers_of(effect).values()])
