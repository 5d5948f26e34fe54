"""A badly failed Toughness save throws its target back (SP-6)."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import Record, State
from derring.play.characters.character import subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Condition, inflict
from derring.rules.supers.characters.sheet import feet
from derring.superhero.blows import Cause
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.defenses import passive_defense
from derring.superhero.measures import FARTHEST
from derring.superhero.moments import ATTACK_DECIDED, ATTEMPT_ENDS, Attempt
from derring.superhero.saves.hooks import SHOT_LANDS, as_met
from derring.superhero.saves.shots import Shot

section = Section()

KNOCKBACK = section.ruling("knockback", "SP-6", "Does a hard hit knock its target back?", "off", "on")
MARGIN = section.number("knockback-margin", 5, "SP-6", "By how much must a save fail for knockback?", 1)
SHARE = section.number(
    "knockback-toughness", 2, "SP-6", "By how much is Toughness divided, to be taken from knockback?", 1
)


@section.record
class Knockback(Record, frozen=True):
    """That of a character's latest hit."""

    kind = "knockback"
    personal = True
    toughness: int = 0
    """As the hit found it, since its wounds can end a power or deny a dodge."""
    feet: int = 0
    stands: bool = False
    """The attack that is ending brought it, or missed, and so does not clear it."""


def brace(d: Draft, who: str, cause: Cause) -> None:
    """Damage is about to wound this character."""
    if KNOCKBACK(d) == "on":
        met = as_met(d, Attempt(cause.by, who, cause.power, cause.blow.effect, (cause.blow,)))
        d.change(d.of(Knockback, who), toughness=trait(met, who, "toughness"))


@section.on(SHOT_LANDS)
def _thrown(d: Draft, shot: Shot, margin: int) -> None:
    who, blow = shot.target, shot.blows[0]
    bodily = blow.effect.home == DEFAULT_EFFECT and passive_defense(blow.effect) == "toughness"
    if KNOCKBACK(d) == "off" or not bodily or margin < MARGIN(d):
        return
    held = d.of(Knockback, who)
    if (left := blow.rank + shot.critical - held.toughness // SHARE(d)) > 0:
        far = d.change(held, feet=feet(min(left, FARTHEST)), stands=True).feet
        told = f"{'more than ' if left > FARTHEST else ''}{far:,} {'foot' if far == 1 else 'feet'}"
        d.say(f"{subject(d, who, 'lands')} prone, {told} away.")
        inflict(d, who, Condition("prone"))


@section.on(ATTACK_DECIDED, given=Knockback)
def _missed(d: Draft, attempt: Attempt, hit: bool) -> None:
    if not hit and (held := d.get(Knockback, attempt.target)):
        d.change(held, stands=True)


@section.on(ATTEMPT_ENDS, given=Knockback)
def _latest(d: Draft, attempt: Attempt) -> None:
    if (held := d.get(Knockback, attempt.target)) and held.stands:
        d.change(held, stands=False)
    elif held:
        d.drop(Knockback, attempt.target)


@section.fact("NAME.knockback")
def _feet(s: State, who: str) -> int:
    return s.of(Knockback, who).feet
