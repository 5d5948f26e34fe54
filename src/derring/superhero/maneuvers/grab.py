"""A grab is a contest for a hold (PP-9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.move import because
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.cast import split_one
from derring.play.characters.character import mention, name, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.fights.clock import in_fight
from derring.superhero.blows import Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.feats.fast_grab import has_opening
from derring.superhero.holds import Hold, end_hold, grip_on, holding, slips_through, take_hold
from derring.superhero.maneuvers import FIGURES, ContestRules

JUST_GRABBED = "just-grabbed"


def _tightens(s: State, who: str, target: str) -> bool:
    return FIGURES(s).hold.tightens and holding(s, who) == target


class Grab(ContestRules):
    name = "Grab"
    goal = "to hold"

    def is_free(self, s: State, who: str, target: str) -> bool:
        return has_opening(s, who, target) and holding(s, who) != target

    def aimed(self, s: State, who: str, target: str, effect: Effect, armed: bool) -> Effect:
        again = _tightens(s, who, target) and not FIGURES(s).hold.attacks_again
        skips = again or (not armed and self.is_free(s, who, target))
        return replace(effect, range="perception") if skips else effect

    def forbid(self, s: State, who: str, target: str, effect: Effect) -> Iterator[Reason]:
        if slips_through(s, target, [effect]):
            yield from because(
                "PP-13 PP-9", f"{subject(s, target, 'is')} insubstantial, and cannot be grabbed."
            )
        if _tightens(s, who, target) and lasting(s, who, JUST_GRABBED):
            yield Reason("PP-9", f"{subject(s, who, 'has')} to wait for a later turn to tighten this hold.")

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        figures, again = FIGURES(d).hold, _tightens(d, cause.by, who)
        if margin > 0:
            who = split_one(d, who)
            tight = again or grip_on(d, who, cause.by) == figures.tightest
            called = figures.tightest if tight else figures.held(d, margin)
            take_hold(d, Hold(cause.by, who, fold(cause.power), cause.blow.rank), called)
            d.say(f"{subject(d, cause.by, 'holds', mention)} {name(d, who)}, who is {called}.")
            if figures.tightens and in_fight(d) and not again:
                give(d, cause.by, Lasting(JUST_GRABBED, until="turn"))
        elif not again:
            d.say(f"{subject(d, who, 'resists')} {cause.title}.")
        elif margin < 0 or figures.attacks_again:
            d.say(f"{subject(d, who, 'breaks')} free of {mention(d, cause.by)}.")
            end_hold(d, d.of(Hold, cause.by))
        else:
            d.say(f"The hold on {name(d, who)} stays as it was.")
        return Landed(who, holding(d, cause.by) == who)
