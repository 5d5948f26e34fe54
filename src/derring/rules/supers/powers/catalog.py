"""The effects and modifiers that the table knows, and a power as it plays (SP-8, SP-10, SP-11)."""

from functools import lru_cache
from pathlib import Path

from derring.core.module import Section
from derring.core.state import State
from derring.core.text import fold, slug
from derring.play.powers.power import Power, Powers, power_signs
from derring.rules.supers.guards.modifiers import bought_for, with_modifiers
from derring.superhero.builds import AS_TYPED, DEFAULT_EFFECT, UNPRICED, Build, Effect, homes_of
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.kinds import EffectKind

section = Section()

CATALOG_ROWS = Catalog.read(Path(__file__).parents[1] / "data", "")
section.has(CATALOG, CATALOG_ROWS)


def effect_kind(called: str) -> EffectKind | None:
    """None for free text."""
    return CATALOG_ROWS.effects.get(slug(called))


def as_typed(held: Power) -> Effect:
    against = tuple(filter(None, map(fold, held.against.split(","))))
    if kind := effect_kind(held.effect):
        return Effect(
            kind.name,
            held.rank,
            kind.type,
            held.action,
            held.range,
            held.duration,
            defense=kind.defenses[0] if kind.defenses else "",
            against=against,
            plays_as=kind.plays_as,
        )
    # Free text is damage, and only after an attack roll.
    reach = held.range if held.range == "close" else "ranged"
    return Effect(DEFAULT_EFFECT, held.rank, "attack", held.action, reach, held.duration, "toughness")


@lru_cache(maxsize=1024)
def _built(held: Power, bought: str) -> Build:
    return Build(held.name, (with_modifiers(CATALOG_ROWS, as_typed(held), f"{held.modifiers}, {bought}"),))


def _as_it_plays(s: State, who: str, held: Power) -> Build:
    return _built(held, bought_for(s, who, held))


section.has(UNPRICED, _as_it_plays)
section.has(AS_TYPED, as_typed)
section.shows(Powers, lambda s, sheet: (*power_signs(s, sheet), *homes_of(s, sheet.id)))
