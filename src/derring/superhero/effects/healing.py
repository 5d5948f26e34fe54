"""Healing is a check against a fixed difficulty, unless it is forced on someone."""

from derring.core.draft import Draft
from derring.core.state import State
from derring.play.characters.cast import split_one
from derring.play.characters.character import name, subject
from derring.superhero.blows import Cause, Landed
from derring.superhero.defenses import hostile
from derring.superhero.effects import EffectRules
from derring.superhero.game import HEALTH


class Healing(EffectRules):
    name = "Healing"
    purpose = "heal"
    for_user = always_rolled = True
    has_defense = False
    goal = "to heal"

    def futile(self, s: State, who: str, cause: Cause) -> str:
        why = "" if hostile(cause.blow.effect) else HEALTH(s).beyond(s, who, cause)
        return f"{subject(s, who, why)}." if why else ""

    def opposition(self, s: State, who: str, cause: Cause) -> int | None:
        return None if hostile(cause.blow.effect) else HEALTH(s).difficulty(s)

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        if hostile(cause.blow.effect):
            return None
        if margin > 0 and not cause.area and HEALTH(d).is_hurt(d, who):
            who = split_one(d, who)
        d.say(f"{name(d, who)} {HEALTH(d).heal(d, who, margin)}.")
        return Landed(who, True)
