"""Healing, and the recovery check that it or Regeneration makes due (SP-10)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.pending import begin, children, end
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.cast import split_one
from derring.play.characters.character import is_hero, mention, seen_by, subject
from derring.play.conditions.condition import condition, ease, has
from derring.play.hooks import CONDITION_ENDS, USE_RESOLVES
from derring.play.powers.power import Power
from derring.play.powers.uses import HELPS, Carrier, Declared, Use
from derring.rules.supers.health.intervals import WOUNDS
from derring.rules.supers.health.recovery import DIFFICULTY, EASIER, recovery_terms, settle
from derring.rules.supers.powers.hooks import DOES
from derring.superhero.builds import Effect
from derring.superhero.effects.healing import Healing
from derring.superhero.modifiers.area import Area
from derring.superhero.saves.due import Save
from derring.superhero.saves.uses import first_effect
from derring.superhero.sides import Side

section = Section()

WORST_FIRST = ("dying", "disabled", "unconscious", "staggered", *WOUNDS)


@section.record
class Mend(Save, Carrier, frozen=True):
    """A recovery check that `resist` makes. With no healer, it is Regeneration's."""

    kind = "mend"
    condition: str = ""
    healer: str = ""
    power: str = ""
    rank: int = 0

    def carries(self, s: State, use: Declared) -> bool:
        return (self.healer, self.power) == (use.who, use.power) and not children(s, self)

    def side(self, s: State) -> Side:
        held = condition(s, self.who, self.condition)
        # What a dying character counts is the hours that they have hung on.
        failures = held.failures if held and held.name != "dying" else 0
        terms = (Term(Healing.name, self.rank), Term("earlier failures", EASIER(s) * failures))
        return Side(self.who, "ability", "a recovery check", (*recovery_terms(s, self.who), *terms))

    def difficulty(self, s: State) -> int:
        return DIFFICULTY(s)

    def is_secret(self, s: State) -> bool:
        return False

    def heading(self, s: State) -> str:
        hope = "become stable" if self.condition == "dying" else f"stop being {self.condition}"
        return f"{mention(s, self.who)} may {hope}"

    def land(self, d: Draft, margin: int) -> None:
        who = self.who
        if has(d, who, "dead") or not (held := condition(d, who, self.condition)):
            return
        if held.name != "dying":
            settle(d, who, held, 0 if margin > 0 else 1)
        elif margin > 0:
            d.say(f"{subject(d, who, 'is')} still dying.")
        else:
            d.say(f"{subject(d, who, 'is')} stable: {listing(ease(d, who, 'dying'))}.")


@section.on(CONDITION_ENDS, given=Mend)
def _no_longer_due(d: Draft, who: str, called: str) -> None:
    for each in d.all(Mend):
        if (each.who, each.condition) == (who, called) and not children(d, each):
            end(d, each)


def _worst(s: State, who: str) -> str:
    """The condition that Healing would work on, if there is any."""
    return "" if has(s, who, "dead") else next((each for each in WORST_FIRST if has(s, who, each)), "")


@section.on(USE_RESOLVES, given=Healing.name)
def _heals(d: Draft, use: Use) -> None:
    effect = first_effect(d, use.who, use.power)
    if effect.home != Healing.name:
        return
    for who in (use.target or use.who, *use.others):
        if not (called := _worst(d, who)):
            d.say(f"{subject(d, who, 'is past healing' if has(d, who, 'dead') else 'has nothing to heal')}.")
            continue
        one = who if Area.on(effect) else split_one(d, who)
        if called not in WOUNDS:
            begin(d, Mend("", called, use.who, use.power, use.rank, who=one))
        elif held := condition(d, one, called):
            settle(d, one, held, 1)


@section.answers(HELPS)
def _the_hurt(s: State, who: str, held: Power, seat: str) -> Iterator[list[str]]:
    if first_effect(s, who, held.name).home == Healing.name:
        hurt = {
            each.id: called for each in seen_by(s, seat) if not each.absent and (called := _worst(s, each.id))
        }
        yield sorted(
            hurt, key=lambda each: (is_hero(s, each) != is_hero(s, who), WORST_FIRST.index(hurt[each]))
        )


@section.answers(DOES)
def _does(s: State, effect: Effect) -> Iterator[str]:
    if effect.home == Healing.name:
        yield f"a recovery check at +{effect.rank}, or else one injury or bruise goes"
