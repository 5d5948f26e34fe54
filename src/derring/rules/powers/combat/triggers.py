"""The steps that powers add by themselves, for no action (PP-18)."""

from typing import Literal

from derring.core.draft import Draft
from derring.core.module import Section
from derring.play.powers.power import find_power
from derring.rules.powers.combat.strikes import Strike
from derring.superhero.blows import Blow
from derring.superhero.builds import plain_blow
from derring.superhero.moments import BACKLASH, TRIGGERED, Attempt, Backlash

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
