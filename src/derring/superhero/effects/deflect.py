"""Deflect meets each ranged hit for a round, until it fails (SP-10)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import name
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.hooks import ROUND_ENDS
from derring.play.powers.power import find_power, switch_off
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.runs import in_force
from derring.superhero.saves.hooks import DEFLECTED, DEFLECTS
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side, side

section = Section()

_TRIED = "deflected"


class Deflect(EffectRules):
    name = "Deflect"
    needs = ("figures",)


def _is_ranged(s: State, shot: Shot) -> bool:
    held = find_power(s, shot.by, shot.power)
    return "ranged" in (shot.blows[0].effect.range, held and held.range)


@section.answers(DEFLECTS, given=Deflect.name)
def _check(s: State, shot: Shot) -> Iterator[Side]:
    who = shot.target
    if (ranks := [rank for _, _, rank in in_force(s, who, Deflect.name)]) and _is_ranged(s, shot):
        step = int(CATALOG(s).effect_kind(Deflect.name).figures["step"])
        terms = Term("rank", max(ranks)), Term("earlier tries", -step * lasting(s, who, _TRIED))
        yield side(s, who, "power", "a Deflect check", terms)


@section.on(DEFLECTED)
def _tried(d: Draft, shot: Shot, stopped: bool) -> None:
    if stopped:
        give(d, shot.target, Lasting(_TRIED))
    else:
        _ends(d, shot.target)


@section.on(ROUND_ENDS, given=Deflect.name)
def _ends(d: Draft, who: str) -> None:
    for held, _, _ in list(in_force(d, who, Deflect.name)):
        if held.duration != "permanent":
            d.say(f"That ends {possessive(name(d, who))} {held.name}.")
            switch_off(d, who, held.name)
