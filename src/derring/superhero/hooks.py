"""Tells the effects that last about turns and rounds, and asks what they do to a trait."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from derring.core.draft import Draft
from derring.core.module import Section, Sign
from derring.core.state import State
from derring.play.characters.character import Character
from derring.play.characters.traits import Adjust
from derring.play.fights.clock import in_fight
from derring.play.hooks import ADJUST, NEW_ROUND, TURN_ENDS
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.effects import EffectRules, effects_with

section = Section()


@cache
def _played(catalog: Catalog, method: str) -> list[EffectRules]:
    """Those of a game's effects that have this method."""
    return [each for each in effects_with(method) if each in catalog.homes()]


def _signs(method: str) -> tuple[Sign, ...]:
    """Those of the effects with this method. None, if any of them is always to be asked."""
    every = [each.signs for each in effects_with(method)]
    return tuple(chain(*every)) if all(every) else ()


@section.answers(ADJUST)
def _adjust(s: State, who: str, called: str) -> Iterator[Adjust]:
    for rules in _played(CATALOG(s), "adjust"):
        yield from rules.adjust(s, who, called)


@section.on(TURN_ENDS, given=_signs("turn_ends"))
def _turn_ends(d: Draft, who: str) -> None:
    for rules in _played(CATALOG(d), "turn_ends"):
        rules.turn_ends(d, who)


@section.on(NEW_ROUND, given=_signs("turn_ends"))
def _outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Character):
        _turn_ends(d, each.id)


@section.on(NEW_ROUND, given=_signs("new_round"))
def _new_round(d: Draft) -> None:
    for each in d.all(Character):
        for rules in _played(CATALOG(d), "new_round"):
            rules.new_round(d, each.id)
