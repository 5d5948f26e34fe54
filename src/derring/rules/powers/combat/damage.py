"""What Damage does in this game: bruises, and lost HP (PC-4)."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import character, figure
from derring.play.conditions.condition import Condition, inflict
from derring.rules.powers.characters.health import DEAD_AT, change_hp, hp, set_hp, stabilise
from derring.superhero.blows import Agree, Cause
from derring.superhero.modifiers.non_lethal import NonLethal

section = Section()

MINION_DAMAGE = section.ruling(
    "minion-damage", "PC-4", "What is the worst that Damage does to a minion?", "dead", "incapacitated"
)


def hp_lost(s: State, who: str, margin: int) -> int | None:
    """A tie loses none, and still bruises."""
    if margin < 0:
        return None
    return max(hp(s, who) + DEAD_AT(s), 1) if margin and character(s, who).minion else margin


def wound(d: Draft, who: str, cause: Cause, lost: int, agree: Agree) -> str:
    spared = bool(NonLethal.on(cause.blow.effect)) and 0 <= hp(d, who) < lost
    if spared:
        lost = hp(d, who) + min(1, DEAD_AT(d) - 1)
    elif lost and character(d, who).minion:
        if MINION_DAMAGE(d) == "dead":
            set_hp(d, who, -DEAD_AT(d))
        else:
            inflict(d, who, Condition("incapacitated"))
        return agree(f"is {MINION_DAMAGE(d)}")
    inflict(d, who, Condition("bruised", bruises := 1 + cause.extra_hits))
    state = change_hp(d, who, -lost)
    if spared and state == "dying":
        stabilise(d, who)
        state = "incapacitated"
    if not d.worded:
        return ""
    told = [f"takes {'a bruise' if bruises == 1 else f'{bruises} bruises'}"]
    if lost:
        told.append(f"loses {lost} HP{figure(d, who, f' ({hp(d, who)} left)')}")
    if state:
        told.append(f"is {state}")
    return listing(map(agree, told))
