"""Aura makes an effect a reaction, which works on whoever touches its owner."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import because
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason, Unreadable
from derring.play.characters.character import mention, subject
from derring.play.fights.clock import takes_turns
from derring.play.hooks import TURN_STARTS
from derring.play.powers.power import Power, power, powers
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect, build, rank_of
from derring.superhero.effects.immunity import rank_felt
from derring.superhero.holds import Hold
from derring.superhero.kinds import EffectKind
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.area import Area, can_be_dodged
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.moments import ATTEMPT_ENDS, SET_ASIDE, TRIGGERED, Attempt
from derring.superhero.runs import runs

section = Section()


class Aura(ModifierRules):
    name = "Aura"
    action = "reaction"

    def faults(self, effect: Effect) -> Iterator[Reason]:
        if can_be_dodged(effect):
            yield from because("PW-4 PW-1", "An Aura needs Big Aura before it takes Area.")


def with_aura(kind: EffectKind, action: str, taken: dict[str, int]) -> dict[str, int]:
    """The modifiers that were asked for, and the Aura that their action implies."""
    if action == Aura.action and not (kind.own_reaction or kind.free_parameters):
        return taken | {Aura.name: taken.get(Aura.name, 1)}
    if Aura.name in taken and action != Aura.action:
        raise Unreadable(f"An Aura is a reaction, so it cannot have action={action}.")
    return taken


def by_touch(effect: Effect) -> bool:
    """One with an Area is used by hand instead, since the table does not know who stands near."""
    return bool(Aura.on(effect)) and not Area.on(effect)


def auras(s: State, who: str) -> Iterator[tuple[Power, Effect, int]]:
    """Those that work now, each with its power and rank."""
    for held in powers(s, who):
        for at, effect in enumerate(build(s, who, held.name).effects):
            if not Aura.on(effect) or any(SET_ASIDE(s, who, held)):
                continue
            on = effect.duration == "instant" or any(at in run.group for run in runs(s, who, held))
            on = on or (effect.duration == "permanent" and held.active)
            if on and (rank := rank_of(s, who, held.name, effect)):
                yield held, effect, rank + muscle(s, who, effect)


def touch(d: Draft, one: str, other: str) -> None:
    """Two characters are in contact, so the Auras of each work on the other."""
    if one == other or not (takes_turns(d, one) and takes_turns(d, other)):
        return
    for who, target in ((other, one), (one, other)):
        for held, effect, rank in list(auras(d, who)):
            title = f"{possessive(mention(d, who))} {held.name}"
            if (felt := rank_felt(d, target, who, held.descriptors, effect, rank)) is None:
                d.say(f"{subject(d, target, 'is')} immune to {title}.")
            elif felt:
                d.say(f"{subject(d, target, 'touches', mention)} {title}.")
                TRIGGERED(d, Attempt(who, target, held.name, effect, (Blow(effect, felt),)), "effect")


def is_bodily(attempt: Attempt) -> bool:
    return not attempt.power or (attempt.effect.name == "Grab" and attempt.effect.range == "close")


@section.on(ATTEMPT_ENDS, given=Aura.name)
def _after_a_hit(d: Draft, attempt: Attempt) -> None:
    if is_bodily(attempt) and attempt.hit is not None and not attempt.felled:
        touch(d, attempt.who, attempt.target)


@section.on(TURN_STARTS, given=Hold)
def _in_a_hold(d: Draft, who: str) -> None:
    if (hold := d.get(Hold, who)) and not (hold.power and power(d, who, hold.power).range != "close"):
        touch(d, who, hold.target)
