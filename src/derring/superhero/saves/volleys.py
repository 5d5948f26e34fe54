"""Each member of a mob attacks on the mob's one action."""

from collections.abc import Iterator
from math import ceil

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost
from derring.core.panels import Tag
from derring.core.state import State
from derring.core.text import counted
from derring.play.characters.character import character, subject
from derring.play.characters.lastings import Lasting, keep, lasting, lastings, take
from derring.play.fights.clock import in_fight
from derring.play.hooks import PANEL, SPLITS, TURN_ENDS
from derring.superhero.feats.takedown_attack import follows_through
from derring.superhero.saves.hooks import FREE_ATTACK

section = Section()

VOLLEY, PAID_FOR = "volley", "volley-paid-for"
"""How many attacks a mob has made this turn, and how many its actions have bought."""


def _paid_for(s: State, who: str) -> int:
    """A saved table may hold only the attacks made, which came in whole volleys."""
    count = character(s, who).count
    return lasting(s, who, PAID_FOR) or ceil(lasting(s, who, VOLLEY) / count) * count


def in_volley(s: State, who: str) -> bool:
    made = lasting(s, who, VOLLEY)
    return made > 0 and made < _paid_for(s, who)


def left_in_volley(s: State, who: str) -> int:
    """Attacks that are paid for, and that there are members left to make."""
    return min(_paid_for(s, who) - lasting(s, who, VOLLEY), character(s, who).count)


def count_in_volley(d: Draft, who: str) -> str:
    """Note one of a mob's attacks, and name the action that it belongs to."""
    if in_volley(d, who):
        paid = _paid_for(d, who)
    elif (count := character(d, who).count) > 1 and in_fight(d) and not follows_through(d, who):
        paid = _paid_for(d, who) + count
    else:
        return ""
    others = [each for each in lastings(d, who) if each.name not in (VOLLEY, PAID_FOR)]
    made = Lasting(VOLLEY, amount=lasting(d, who, VOLLEY) + 1, until="turn-end")
    keep(d, who, (*others, Lasting(PAID_FOR, amount=paid, until="turn-end"), made))
    return f"{VOLLEY} {paid}"


@section.answers(FREE_ATTACK)
def _paid_already(s: State, who: str, called: str, target: str) -> Iterator[Cost]:
    if in_volley(s, who):
        yield Cost()


@section.answers(PANEL)
def _attacks_left(s: State, who: str) -> Iterator[Tag]:
    if lasting(s, who, VOLLEY) and (left := left_in_volley(s, who)) > 0:
        yield Tag(f"{counted(left, 'attack')} left")


@section.on(TURN_ENDS, given=VOLLEY)
def _never_made(d: Draft, who: str) -> None:
    if lasting(d, who, VOLLEY) and (left := left_in_volley(d, who)) > 0:
        d.say(f"{subject(d, who, 'leaves')} {counted(left, 'attack')} unmade.")


@section.on(SPLITS)
def _forget(d: Draft, mob: str, member: str) -> None:
    take(d, member, lambda each: each.name in (VOLLEY, PAID_FOR))
