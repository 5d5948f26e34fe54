"""A Mind Control or a Nullify that has failed is off, and another try takes extra effort (SP-8)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import mention
from derring.play.powers.power import find_power, switch_off
from derring.play.powers.uses import UsePower
from derring.superhero.blows import Cause
from derring.superhero.modifiers.area import Area
from derring.superhero.moments import ATTACK_DECIDED, Attempt
from derring.superhero.retries import CONTEST_LOST, RETRY, SHUT_OUT, barred, shut_out, spend_retry
from derring.superhero.saves.swings import Swing

section = Section()


@section.on(CONTEST_LOST)
def _fails(d: Draft, cause: Cause, target: str) -> None:
    shut_out(d, cause, target)
    held = find_power(d, cause.by, cause.power)
    # An Area goes on for those who do not resist it.
    if held and held.active and not Area.on(cause.blow.effect):
        d.say(f"That ends {cause.title}.")
        switch_off(d, cause.by, held.name)


@section.answers(FORBID, given=SHUT_OUT)
def _needs_effort(s: State, move: Move) -> Iterator[Reason]:
    if isinstance(move, UsePower):
        called, targets = move.power, move.named()
    elif isinstance(move, Swing) and move.with_:
        called, targets = move.with_, (move.target,)
    else:
        return
    for each in barred(s, move.who, called, targets):
        failed = f"The power {called} has already failed on {mention(s, each)}"
        yield Reason("SP-8", f"{failed}. Another try in this encounter takes extra effort: effort retry.")


@section.on(ATTACK_DECIDED, given=RETRY)
def _tried_again(d: Draft, attempt: Attempt, hit: bool) -> None:
    """A use may leave its target to the attack roll."""
    spend_retry(d, attempt.who, attempt.power, (attempt.target,))
