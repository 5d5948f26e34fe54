"""The one figure that each effect shows, and what else the sheet says of a power (PP-5)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.play.hooks import POWER_NOTES
from derring.play.powers.power import Power
from derring.superhero.builds import Effect, build, rank_of
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import Reading, rules_for
from derring.superhero.measures import in_words
from derring.superhero.modifiers.area import Area, area_feet, area_in_words
from derring.superhero.modifiers.strength_based import StrengthBased, muscle

section = Section()


def figure_of(s: State, who: str, effect: Effect, rank: int) -> Reading:
    return rules_for(effect).figure(s, who, CATALOG(s).effect_kind(effect.name), effect, rank)


@section.fact("NAME.POWER.figure", last=True)
def _figure(s: State, who: str, word: str) -> int:
    first = build(s, who, word).effects[0]
    return figure_of(s, who, first, rank_of(s, who, word, first)).value


@section.fact("NAME.POWER.area", last=True)
def _area(s: State, who: str, word: str) -> int:
    return next((area_feet(each) for each in build(s, who, word).effects if Area.on(each)), 0)


@section.answers(POWER_NOTES)
def _notes(s: State, who: str, held: Power) -> Iterator[str]:
    for at, each in enumerate(build(s, who, held.name).effects):
        rank = rank_of(s, who, held.name, each)
        words = [
            f"also {each.name} {rank}" if at else "",
            ", then ".join(each.conditions),
            f"for {', '.join(each.against)}" if each.against else "",
            f"resisted by {each.defense.title()}" if each.defense else "",
            f"rank {rank + muscle(s, who, each)} with Strength" if StrengthBased.on(each) else "",
            in_words(s, figure_of(s, who, each, rank)),
            area_in_words(each),
        ]
        if any(words):
            yield ", ".join(filter(None, words))
