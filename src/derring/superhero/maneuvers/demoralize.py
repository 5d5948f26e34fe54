"""Demoralizing gives its target a condition for the actor's round, or through their next turn (PP-11)."""

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.cast import split_one
from derring.play.characters.character import mention, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.conditions.condition import Condition, Conditions, inflict, lift
from derring.superhero.blows import Cause, Landed
from derring.superhero.maneuvers import FIGURES, ContestRules

turn_section = Section()
"""For a game in which it lasts through the actor's next turn."""

UNNERVED = "unnerved-by:"
"""With the actor after it, the source of such a condition. It is also their lasting, about the target."""


class Demoralize(ContestRules):
    name = "Demoralize"
    goal = "to demoralize"
    attacks = False

    def condition(self, s: State, who: str, margin: int) -> str:
        return FIGURES(s).demoralized(s, who, margin)

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if margin <= 0:
            d.say(f"{subject(d, who, 'is')} not shaken.")
            return Landed(who, False)
        called, who = self.condition(d, who, margin), split_one(d, who)
        if FIGURES(d).through_next_turn:
            give(d, cause.by, Lasting(UNNERVED, f"{who} {called}", until="next-turn-end"))
            inflict(d, who, Condition(called, source=UNNERVED + cause.by))
            how_long = f"until {possessive(mention(d, cause.by))} next turn ends"
        else:
            inflict(d, who, Condition(called, source=f"demoralized-by:{cause.by}", ends_with=cause.by))
            how_long = "for a round"
        d.say(f"{subject(d, who, 'is')} {called} {how_long}.")
        return Landed(who, True)


def _is_over(s: State, who: str, held: Condition) -> bool:
    return not lasting(s, held.source.removeprefix(UNNERVED), UNNERVED, f"{who} {held.name}")


@turn_section.on(MOVE_ENDS, given=UNNERVED)
def _wears_off(d: Draft) -> None:
    for held in d.all(Conditions):
        for each in held.items:
            if each.source.startswith(UNNERVED) and _is_over(d, held.id, each):
                for ended in lift(d, held.id, each.__eq__):
                    d.say(f"{subject(d, held.id, 'is')} no longer {ended}.")
