"""What reading a mind and changing one have in common: degrees, and being shut out (PP-14)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import fold, possessive
from derring.errors import Reason
from derring.play.characters.character import character, mention, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.fights.clock import fight
from derring.play.hooks import RETRY_EARNED, USE_RESOLVES
from derring.play.powers.uses import Use, UsePower
from derring.superhero.blows import Blow, Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.courses import Course, course_from
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME

section = Section()

DEEPEST = 4
EFFORTLESS = "Effortless"
RETRY = "retry"


def _shut_out(target: str) -> str:
    """The name of a lasting that is about the power which failed."""
    return f"shut-out:{target}"


class MindRules(EffectRules):
    usual_defense = "will"
    always_rolled = True
    condition = ""
    depths: tuple[str, ...] = ()
    """What each degree reaches."""

    def deepest(self, effect: Effect) -> int:
        return DEEPEST

    def course(self, s: State, who: str, cause: Cause) -> Course:
        return course_from(s, who, cause, ((self.condition,),) * self.deepest(cause.blow.effect))

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        if margin <= 0:
            return None
        worst = self.deepest(blow.effect)
        return worst if character(s, who).minion else min(GAME(s).degrees(s, margin), worst)

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        mark = _shut_out(who), fold(cause.power)
        badly = margin < 0 and GAME(d).degrees(d, margin) > 1 and not cause.blow.effect.times(EFFORTLESS)
        if margin > 0:
            take(d, cause.by, lambda each: (each.name, each.about) == mark)
        elif badly and fight(d) and not lasting(d, cause.by, *mark):
            shown = "a mind" if character(d, who).hidden else character(d, who).name
            label = f"{cause.power} shut out of {shown}"
            give(d, cause.by, Lasting(*mark, until="encounter", label=label, tone="bad"))
        return None


@section.answers(FORBID)
def _needs_effort(s: State, move: Move) -> Iterator[Reason]:
    if isinstance(move, UsePower) and not lasting(s, move.who, RETRY):
        for each in move.named():
            if lasting(s, move.who, _shut_out(each), fold(move.power)):
                shut = f"{subject(s, move.who, 'is')} shut out of {possessive(mention(s, each))} mind"
                yield Reason("PP-14", f"{shut}. Another try in this fight takes extra effort: effort retry.")


@section.on(RETRY_EARNED)
def _may_try_again(d: Draft, who: str) -> None:
    if fight(d):
        give(d, who, Lasting(RETRY, until="next-turn-end", label="may try again"))


@section.on(USE_RESOLVES)
def _tries_again(d: Draft, use: Use) -> None:
    if any(lasting(d, use.who, _shut_out(each), fold(use.power)) for each in (use.target, *use.others)):
        take(d, use.who, lambda each: each.name == RETRY)
