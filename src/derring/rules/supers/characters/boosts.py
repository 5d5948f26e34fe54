"""What powers add to a sheet's figures and speeds while they are on (SP-10)."""

from collections.abc import Iterator
from functools import lru_cache

from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.lastings import lasting
from derring.play.characters.traits import Adjust, Trait, stored
from derring.play.hooks import ADJUST, POWER_NOTES, TRAITS
from derring.play.powers.power import RANKS, Power, powers
from derring.rules.supers.characters.sheet import feet
from derring.rules.supers.powers.catalog import CATALOG_ROWS, effect_kind
from derring.superhero.builds import Effect
from derring.superhero.effects import rules_for
from derring.superhero.kinds import EffectKind
from derring.superhero.runs import in_force

section = Section()

_RAISED = {name for kind in CATALOG_ROWS.effects.values() for each in kind.bonuses for name in each.to}
_SPEEDS = {"speed": "Speed", "fly-speed": "Flight"}


@lru_cache(maxsize=1024)
def _kind(effect: str) -> EffectKind | None:
    """Its row, if that changes a figure or a speed."""
    kind = effect_kind(effect)
    return kind if kind and (kind.bonuses or kind.name in _SPEEDS.values()) else None


def _bonus(effect: str, rank: int, name: str) -> int:
    """What an effect adds to a trait or a roll at this rank."""
    kind = _kind(effect)
    return sum(each.at(rank) for each in kind.bonuses if name in each.to) if kind else 0


def changes_figures(held: Power) -> bool:
    return _kind(held.effect) is not None


def has_drawback(held: Power) -> bool:
    kind = _kind(held.effect)
    return kind is not None and any(each.at(held.rank) < 0 for each in kind.bonuses)


def _at_work(s: State, who: str, name: str) -> Iterator[tuple[Power, Effect, int]]:
    """The effects that change this figure now."""
    for held in powers(s, who):
        kind = _kind(held.effect) if held.active and not held.counted else None
        if kind and (kind.name == _SPEEDS.get(name) or any(name in each.to for each in kind.bonuses)):
            yield from (each for each in in_force(s, who, kind.home) if each[0] == held)


def from_powers(s: State, who: str, name: str) -> int:
    return sum(_bonus(effect.name, rank, name) for _, effect, rank in _at_work(s, who, name))


def from_standing_powers(s: State, who: str, name: str) -> int:
    """The share of that which a typed figure is taken to hold: powers that start on, without extra effort."""
    return sum(
        _bonus(effect.name, max(rank - lasting(s, who, RANKS, held.key), 0), name)
        for held, effect, rank in _at_work(s, who, name)
        if held.duration in ("permanent", "continuous")
    )


def _speed(s: State, who: str, name: str) -> int:
    steps = (rules_for(effect).speed(s, who, effect, rank) for _, effect, rank in _at_work(s, who, name))
    return feet(max(filter(None, steps), default=0))


section.has(
    TRAITS,
    Trait(
        "fly-speed",
        "Flying speed in feet",
        lambda s, who: _speed(s, who, "fly-speed"),
        low=0,
        derived=True,
        gives_way=True,
    ),
)


@section.answers(ADJUST)
def _with_powers(s: State, who: str, name: str) -> Iterator[Adjust]:
    if name in _RAISED and powers(s, who) and (known := TRAITS.named(s).get(name)):
        # A figure that follows an ability has its standing powers in it already.
        held = from_standing_powers(s, who, name) if known.follows else 0
        yield Adjust(from_powers(s, who, name) - held)
    elif name == "speed":
        yield Adjust(max(_speed(s, who, name) - int(stored(s, who, name)), 0))


@section.answers(POWER_NOTES)
def _already_counted(s: State, who: str, held: Power) -> Iterator[str]:
    if held.counted and changes_figures(held):
        yield "taken as counted in the sheet's figures, until it is switched off or saved"
