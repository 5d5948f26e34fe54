"""Abilities and skills, rolled by name (SH-1, PP-1)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.move import because
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lists import item_key
from derring.play.characters.skills import Held, held_skills, new_subject
from derring.play.characters.traits import reader, trait
from derring.play.hooks import OTHER_SKILL, ROLLS, TRAITS
from derring.play.rolls.named import NamedRoll
from derring.superhero.boosts import boosts_now, enhanced
from derring.superhero.feats.beginners_luck import lucky_ranks
from derring.superhero.feats.jack_of_all_trades import tries_anything
from derring.superhero.sheet import ABILITIES, lacks

section = Section()


def figure_roll(s: State, who: str, name: str, sort: str, against: list[Reason]) -> NamedRoll:
    known = TRAITS.named(s)[name]
    figure = reader(trait, who, name)
    return NamedRoll(name, known.label, sort, figure, known.group, known.also, against=tuple(against))


def _ability(s: State, who: str, name: str) -> NamedRoll:
    absent = f"{subject(s, who, 'has')} no {name.title()} at all, so it is for the GM to say."
    return figure_roll(s, who, name, "ability", because("SH-1", absent) if lacks(s, who, name) else [])


def _builds_on(held: Held) -> tuple[str, str]:
    """Its key without any ability that it names, as `Demoralize (Presence)` does, and its ability."""
    if held.skill:
        return held.key, held.skill.ability
    bare, _, last = held.key.rpartition("-")
    named = bare and last in ABILITIES and held.label.endswith(")")
    return (bare, last) if named else (held.key, "intellect")


def _skill(s: State, who: str, held: Held) -> NamedRoll:
    bare, ability = _builds_on(held)
    ranks = held.ranks + enhanced(s, boosts_now(s, who), *{held.key, bare, item_key(held.label)})
    ranks = max(ranks, lucky_ranks(s, who).get(held.key, ranks))
    refused = held.skill and held.skill.needs_ranks and ranks <= 0 and not tries_anything(s, who)
    return NamedRoll(
        held.key,
        held.label,
        "skill",
        lambda s: ranks + trait(s, who, ability),
        "Skills",
        (bare,),
        against=tuple(because("SH-1 PP-1", f"{held.label} cannot be used without ranks.")) if refused else (),
        untrained=not ranks,
    )


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    yield from (_ability(s, who, name) for name in ABILITIES)
    yield from (_skill(s, who, held) for held in held_skills(s, who))


@section.answers(OTHER_SKILL)
def _new_subject(s: State, who: str, name: str) -> Iterator[NamedRoll]:
    return (_skill(s, who, held) for held in new_subject(s, name))
