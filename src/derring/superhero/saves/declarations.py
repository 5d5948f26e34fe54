"""The `use` line of a d20 game that stores its powers as built, and what that use tells its attack."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, Cost, Offer
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import State
from derring.play.characters.character import Character, name
from derring.play.fights.clock import Able
from derring.play.hooks import USE_RESOLVES
from derring.play.powers.uses import Use
from derring.superhero.blows import Blow
from derring.superhero.defenses import hostile
from derring.superhero.modifiers.aura import is_bodily
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.saves.attacks import Attack
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import FREE_ATTACK, SAVES
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.uses import attack_with, is_rolled_for, needs_attack_roll
from derring.superhero.uses.aims import Aim, attack_terms, reached
from derring.superhero.uses.declarations import Declaration
from derring.superhero.uses.notices import THREATS, Threat, Threats
from derring.superhero.uses.plans import Plan

section = Section()


@section.move
class UseBuilt(Declaration):
    """Pay a power's action and declare its use. Others may react until it is resolved, or its attack check
    is rolled."""

    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for offer in super().offers(s, who, seat):
            # The attack form has a power's first attack.
            move = offer.move
            plan = move.plan(s) if isinstance(move, cls) and not move.effect else None
            yield replace(offer, place=MORE) if plan and plan.needs_target and plan.harms else offer

    @classmethod
    def most_targets(cls, s: State, plan: Plan) -> int:
        return len(s.all(Character))

    def action(self, s: State, plan: Plan) -> tuple[Cost, ...]:
        free = (
            FREE_ATTACK(s, self.who, self.power, self.target)[:1] if self.target and plan.rolls_to_hit else []
        )
        return (Able(self.who), *free) if free else super().action(s, plan)


@section.answers(ATTACK_TERMS)
def _as_aimed(s: State, attempt: Attempt) -> Iterator[Term]:
    yield from attempt.terms
    use = s.get(Use, attempt.who) if attempt.power and not attempt.tries else None
    if use and use.open and use.power == attempt.power and s.get(Aim, use.who):
        yield from (Term(*each) for each in attack_terms(s, use, attempt.target))


@section.on(USE_RESOLVES)
def _unresisted(d: Draft, use: Use) -> None:
    for each in () if attack_with(d, use) else reached(d, use):
        for effect, _ in each.effects:
            arrives = hostile(effect) and (each.forgone or not needs_attack_roll(effect))
            if arrives and not is_rolled_for(effect, each.forgone):
                d.say(f"{effect.name} reaches {name(d, each.target)}: the result is the GM's to tell.")


def _under_way(s: State, pending: Pending) -> Threat | None:
    if not isinstance(pending, Attack | Hit):
        return None
    shot = pending.shot
    words, to_hit = tuple(shot.cause(s).descriptors), isinstance(pending, Attack)
    return Threat(shot.by, shot.target, shot.blows, words, to_hit, is_bodily(shot.attempt))


def _resistance(s: State, threat: Threat, blow: Blow) -> int:
    save = SAVES(s).save(s, Shot(threat.who, threat.target, (blow,)))
    return sum(each.amount for each in save.terms)


section.has(THREATS, Threats(_under_way, _resistance))
