"""What reading a mind and changing one have in common: degrees, and being shut out (PP-14)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import character, mention, subject
from derring.play.fights.clock import in_fight
from derring.play.powers.uses import UsePower
from derring.play.rolls.roll import Roll
from derring.superhero.blows import Blow, Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.courses import Course, course_from
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.retries import SHUT_OUT, barred, let_in, shut_out
from derring.superhero.saves.hooks import SAVES
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side

section = Section()

DEEPEST = 4
EFFORTLESS = "Effortless"


class MindRules(EffectRules):
    usual_defense = "will"
    always_rolled = True
    condition = ""
    depths: tuple[str, ...] = ()
    """What each degree reaches."""

    def deepest(self, effect: Effect) -> int:
        return DEEPEST

    def is_contest(self, s: State, effect: Effect) -> bool:
        """Its user rolls too, where its row has the figure `contest`."""
        return "contest" in CATALOG(s).effect_kind(effect.name).figures

    def opposition(self, s: State, who: str, cause: Cause) -> Side | None:
        if not self.is_contest(s, cause.blow.effect):
            return None
        return SAVES(s).save(s, Shot(cause.by, who, (cause.blow,), cause.power))

    def degrees(self, s: State, who: str, effect: Effect, margin: int) -> int:
        """A contest's are its user's, who succeeds from a tie upwards, where a save fails from 1.

        The margin has that point already if the target loses ties.
        """
        short = self.is_contest(s, effect) and not s.of(Roll, who).loses_ties
        return GAME(s).degrees(s, margin + short)

    def course(self, s: State, who: str, cause: Cause) -> Course:
        return course_from(s, who, cause, ((self.condition,),) * self.deepest(cause.blow.effect))

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        if margin <= 0:
            return None
        worst = self.deepest(blow.effect)
        return worst if character(s, who).minion else min(self.degrees(s, who, blow.effect, margin), worst)

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        effect = cause.blow.effect
        badly = margin < 0 and self.degrees(d, who, effect, margin) > 1 and not effect.times(EFFORTLESS)
        if margin > 0:
            let_in(d, cause, who)
        elif badly and in_fight(d):
            shut_out(d, cause, who)
        return None


@section.answers(FORBID, given=SHUT_OUT)
def _needs_effort(s: State, move: Move) -> Iterator[Reason]:
    if isinstance(move, UsePower):
        for each in barred(s, move.who, move.power, move.named()):
            shut = f"{subject(s, move.who, 'is')} shut out of {possessive(mention(s, each))} mind"
            yield Reason("PP-14", f"{shut}. Another try in this fight takes extra effort: effort retry.")
