"""A power that has failed on someone, and the extra effort that earns another try (PP-14, SP-8)."""

from collections.abc import Iterable

from derring.core.draft import Draft
from derring.core.hooks import Moment
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import fold
from derring.play.characters.character import character
from derring.play.characters.lastings import Lasting, give, lasting, lastings, take
from derring.play.fights.clock import in_fight
from derring.play.hooks import RETRY_EARNED, USE_RESOLVES
from derring.play.powers.uses import Use
from derring.superhero.blows import Cause

section = Section()

CONTEST_LOST: Moment[[Cause, str]] = Moment()
"""An effect has lost its contest against this target. The game says whether that shuts it out."""
RETRY = "retry"
SHUT_OUT = "shut-out:"
"""With the target's id, the name of a lasting that is about the power which failed."""


def shut_out(d: Draft, cause: Cause, target: str) -> None:
    if not lasting(d, cause.by, SHUT_OUT + target, fold(cause.power)):
        shown = "a mind" if character(d, target).hidden else character(d, target).name
        label = f"{cause.power} shut out of {shown}"
        give(d, cause.by, Lasting(SHUT_OUT + target, fold(cause.power), 1, "encounter", label, "bad"))


def let_in(d: Draft, cause: Cause, target: str) -> None:
    take(d, cause.by, lambda each: (each.name, each.about) == (SHUT_OUT + target, fold(cause.power)))


def needs_retry(s: State, who: str) -> bool:
    return any(each.name.startswith(SHUT_OUT) for each in lastings(s, who)) and not lasting(s, who, RETRY)


def _failed_on(s: State, who: str, called: str, targets: Iterable[str]) -> list[str]:
    return [each for each in targets if lasting(s, who, SHUT_OUT + each, fold(called))]


def barred(s: State, who: str, called: str, targets: Iterable[str]) -> list[str]:
    """Those of the targets on whom this power cannot be tried again yet."""
    return [] if lasting(s, who, RETRY) else _failed_on(s, who, called, targets)


def spend_retry(d: Draft, who: str, called: str, targets: Iterable[str]) -> None:
    if _failed_on(d, who, called, targets):
        take(d, who, lambda each: each.name == RETRY)


@section.on(RETRY_EARNED)
def _may_try_again(d: Draft, who: str) -> None:
    if in_fight(d) or needs_retry(d, who):
        give(d, who, Lasting(RETRY, until="next-turn-end", label="may try again"))


@section.on(USE_RESOLVES, given=RETRY)
def _tries_again(d: Draft, use: Use) -> None:
    spend_retry(d, use.who, use.power, (use.target, *use.others))
