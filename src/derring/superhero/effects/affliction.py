"""Affliction gives a condition, worse with each degree by which the defense fails."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.state import State
from derring.core.text import counted, slug, unknown
from derring.errors import Unreadable
from derring.play.characters.character import character, is_hero
from derring.play.conditions.condition import Condition, conditions
from derring.play.conditions.moves import afflict
from derring.play.powers.quotes import Detail
from derring.superhero.blows import Agree, Blow, Cause
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import EffectRules
from derring.superhero.game import GAME
from derring.superhero.kinds import EffectKind

AFFLICTION = "affliction"
"""The cause and the source of the conditions that it gives."""
LIMITED_DEGREE = "Limited Degree"


class Affliction(EffectRules):
    name = "Affliction"
    needs = ("defenses", "conditions")
    modifiers = (LIMITED_DEGREE,)
    purpose = "harm"
    usual_defense = "fortitude"
    always_rolled = True

    def complete(self, kind: EffectKind, effect: Effect) -> Effect:
        given, known = effect.conditions, [each for degree in kind.conditions for each in degree]
        for each in given:
            if each not in known:
                raise unknown("condition", each, known)
        if len(given) > len(kind.conditions):
            raise Unreadable("An Affliction has one condition for each of its three degrees.")
        return replace(effect, conditions=given + _usual(kind)[len(given) : _most_degrees(kind, effect)])

    def warnings(self, kind: EffectKind, effect: Effect) -> Iterator[str]:
        degrees = len(kind.conditions) - effect.times(LIMITED_DEGREE)
        if len(effect.conditions) > degrees > 0:
            yield f"With {LIMITED_DEGREE}, this {self.name} reaches only {counted(degrees, 'degree')}."

    def details(self, kind: EffectKind) -> Iterator[Detail]:
        yield Detail("conditions", "Conditions, by degree", hint=", ".join(_usual(kind)))

    def wasted_on(self, s: State, who: str) -> bool:
        return any(each.source == AFFLICTION for each in conditions(s, who))

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        if margin <= 0:
            return None
        worst = len(_conditions(s, blow.effect))
        return worst if character(s, who).minion else min(GAME(s).degrees(s, margin), worst)

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        effect, rank = cause.blow.effect, cause.blow.rank
        called, save, hidden = (
            _conditions(d, effect)[amount - 1],
            passive_defense(effect),
            not is_hero(d, cause.by),
        )
        afflict(
            d, who, Condition(called, 1, rank, cause.descriptors, AFFLICTION, save, AFFLICTION, secret=hidden)
        )
        return agree(f"is {called}")


def _usual(kind: EffectKind) -> tuple[str, ...]:
    return tuple(degree[0] for degree in kind.conditions)


def _most_degrees(kind: EffectKind, effect: Effect) -> int:
    return max(len(kind.conditions) - effect.times(LIMITED_DEGREE), 1)


def _conditions(s: State, effect: Effect) -> tuple[str, ...]:
    kind = CATALOG(s).effect_kind(effect.name)
    return tuple(map(slug, effect.conditions or _usual(kind)))[: _most_degrees(kind, effect)]
