"""The steps that powers add by themselves, for no action (PP-18)."""

from collections.abc import Iterator
from typing import Literal

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.powers.power import Power, find_power
from derring.rules.powers.combat.strikes import Strike
from derring.superhero.blows import Blow
from derring.superhero.builds import plain_blow
from derring.superhero.moments import BACKLASH, SET_ASIDE, TRIGGERED, Attempt, Backlash
from derring.superhero.uses.alternates import Chosen

section = Section()


@section.on(TRIGGERED)
def _starts(d: Draft, attempt: Attempt, step: Literal["attack", "effect"]) -> None:
    held = find_power(d, attempt.who, attempt.power)
    Strike(
        "",
        attempt.power,
        attempt.target,
        attempt.blows,
        step,
        held.descriptors if held else (),
        attempt.terms,
        critical=attempt.critical,
        multiattack=attempt.extra_hits,
        took=True,
        style=attempt.style,
        tries=attempt.tries,
        who=attempt.who,
    ).start(d)


@section.on(BACKLASH)
def _comes_back(d: Draft, who: str, rank: int, backlash: Backlash) -> None:
    Strike("", "", who, (Blow(plain_blow(rank), rank),), "backlash", backlash=backlash, who=who).start(d)


@section.answers(SET_ASIDE)
def _another_of_its_set(s: State, who: str, held: Power) -> Iterator[bool]:
    chosen = s.of(Chosen, who).of.get(held.family, held.family)
    yield chosen.partition(" #")[0] != held.key
