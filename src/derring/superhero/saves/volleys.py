"""Each member of a mob attacks on the mob's one action."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.panels import Tag
from derring.core.state import State, aspect_of
from derring.core.text import counted
from derring.play.characters.character import character, subject
from derring.play.characters.lastings import Lasting, Lastings, keep, lasting, lastings, take
from derring.play.fights.clock import in_fight
from derring.play.hooks import PANEL, SPLITS, TURN_ENDS
from derring.superhero.feats.takedown_attack import follows_through
from derring.superhero.saves.hooks import FREE_ATTACK

section = Section()

VOLLEY, PAID_FOR = "volley", "volley-paid-for"
"""How many attacks a mob has made this turn, and how many its actions have bought."""


@aspect_of(Lastings)
@lru_cache(maxsize=1024)
def _counted(held: Lastings | None) -> tuple[int, ...]:
    items = held.items if held else ()
    return tuple(sum(each.amount for each in items if each.name == name) for name in (VOLLEY, PAID_FOR))


def _tally(s: State, who: str) -> tuple[int, int]:
    """The attacks made and paid for. A saved table may hold only the first, which came in whole volleys."""
    made, paid = s.aspect(Lastings, who, _counted)
    if made and not paid:
        count = character(s, who).count
        paid = ceil(made / count) * count
    return made, paid


def in_volley(s: State, who: str) -> bool:
    made, paid = _tally(s, who)
    return 0 < made < paid


def left_in_volley(s: State, who: str) -> int:
    """Attacks that are paid for, and that there are members left to make."""
    made, paid = _tally(s, who)
    return min(paid - made, character(s, who).count) if paid else 0


def count_in_volley(d: Draft, who: str) -> str:
    """Note one of a mob's attacks, and name the action that it belongs to."""
    made, paid = _tally(d, who)
    if not 0 < made < paid:
        if (count := character(d, who).count) == 1 or not in_fight(d) or follows_through(d, who):
            return ""
        paid += count
    others = [each for each in lastings(d, who) if each.name not in (VOLLEY, PAID_FOR)]
    counts = (Lasting(name, amount=n, until="turn-end") for name, n in ((PAID_FOR, paid), (VOLLEY, made + 1)))
    keep(d, who, (*others, *counts))
    return f"{VOLLEY} {paid}"


@section.answers(FREE_ATTACK)
def _paid_already(s: State, who: str, called: str, target: str) -> list[Cost]:
    return [Cost()] if in_volley(s, who) else []


@section.answers(PANEL)
def _attacks_left(s: State, who: str) -> Iterator[Tag]:
    if lasting(s, who, VOLLEY) and (left := left_in_volley(s, who)) > 0:
        yield Tag(f"{counted(left, 'attack')} left")


@section.on(TURN_ENDS, given=VOLLEY)
def _never_made(d: Draft, who: str) -> None:
    if d.worded and lasting(d, who, VOLLEY) and (left := left_in_volley(d, who)) > 0:
        d.say(f"{subject(d, who, 'leaves')} {counted(left, 'attack')} unmade.")


@section.on(SPLITS)
def _forget(d: Draft, mob: str, member: str) -> None:
    take(d, member, lambda each: each.name in (VOLLEY, PAID_FOR))
