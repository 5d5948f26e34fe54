"""Alternate Effect sets in play: one is on at a time, with one switch a turn (PW-4)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.state import Record, State
from derring.errors import Reason
from derring.play.characters import name
from derring.play.clock import fight
from derring.play.lasting import Lasting, give, lasting
from derring.play.powers import Power, powers
from derring.rules.powers.modules import using
from derring.rules.powers.running import end_runs, runs
from derring.rules.powers.upkeep import SWITCHED_ON, stays

SWITCHES = using.number(
    "alternate-switches", 1, "PW-4", "How many switches a turn within a set of Alternate Effects?"
)
_SWITCHED = "switched-alternate"


class Chosen(Record, frozen=True):
    """The power last used of each of a character's sets."""

    kind = "chosen-alternates"
    personal = True
    of: dict[str, str] = {}  # noqa: RUF012 - msgspec copies an empty default


def others_of_set(s: State, who: str, held: Power) -> list[Power]:
    return [each for each in powers(s, who) if each.family == held.family and each.key != held.key]


def _is_switch(s: State, who: str, held: Power) -> bool:
    last = s.of(Chosen, who).of.get(held.family)
    return any(each.key == last or runs(s, who, each) for each in others_of_set(s, who, held))


def cannot_switch(s: State, who: str, held: Power) -> Iterator[Reason]:
    if fight(s) and _is_switch(s, who, held):
        if lasting(s, who, _SWITCHED, held.family) >= SWITCHES(s):
            yield Reason("PW-4", f"{name(s, who)} has no switch left in that set this turn.")
        for other in others_of_set(s, who, held):
            if other.active:
                yield from stays(s, who, other, SWITCHED_ON)


def switch(d: Draft, who: str, held: Power) -> None:
    if not (others := others_of_set(d, who, held)):
        return
    if fight(d) and _is_switch(d, who, held):
        give(d, who, Lasting(_SWITCHED, held.family, until="turn"))
    d.put(Chosen(who, dict(sorted({**d.of(Chosen, who).of, held.family: held.key}.items()))))
    for other in others:
        if runs(d, who, other):
            d.say(f"{name(d, who)}'s {other.name} is off.")
        end_runs(d, who, other.name, [])
