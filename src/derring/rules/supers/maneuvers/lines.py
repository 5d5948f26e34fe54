"""The lines of the maneuvers that are contests (SP-5), and the skills and powers that make them."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import because
from derring.core.state import State
from derring.errors import Reason
from derring.play.hooks import POWER_NOTES
from derring.play.powers.power import Power, rank_now
from derring.rules.supers.characters.sheet import heavy_load
from derring.rules.supers.combat.attacks import strain
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.effects.telekinesis import Telekinesis
from derring.superhero.feats.acrobatic_bluff import AcrobaticBluff
from derring.superhero.feats.startle import Startle
from derring.superhero.feats.taunt import Taunt
from derring.superhero.maneuvers.demoralize import Demoralize
from derring.superhero.maneuvers.disarm import Disarm
from derring.superhero.maneuvers.feint import Feint
from derring.superhero.maneuvers.grab import Grab
from derring.superhero.maneuvers.trip import Trip
from derring.superhero.saves.maneuvers import BySkill, Forceful, Ploy
from derring.superhero.saves.uses import first_effect, needs_attack_roll

section = Section()

LIFTS = section.number("telekinesis-lift", 5, "SP-10", "What Strength does each rank of Telekinesis lift as?")


@section.answers(POWER_NOTES)
def _lifts(s: State, who: str, held: Power) -> Iterator[str]:
    if first_effect(s, who, held.name).home == Telekinesis.name:
        strength = LIFTS(s) * rank_now(s, who, held)
        yield f"lifts as Strength {strength}, with a heavy load of {heavy_load(strength):,} pounds"


class ByStrength(Forceful):
    """Telekinesis can stand for that."""

    rule = "SP-5"

    def unfit(self, s: State) -> Iterator[Reason]:
        if first_effect(s, self.who, self.with_).home != Telekinesis.name:
            why = f"The power {self.with_} is not Telekinesis, and cannot {self.verb} anyone."
            yield from because("SP-5 SP-10", why, firm=True)

    def apply(self, d: Draft) -> None:
        super().apply(d)
        strain(d, self.who)


@section.move
class TryGrab(ByStrength):
    """Roll to hit, as a standard action. Then `contest`, grapple against grapple, to pin or bind someone."""

    verb, rules = "grab", Grab()


@section.move
class TryGrapple(TryGrab):
    """The same as `grab`."""

    verb = "grapple"


@section.move
class TryTrip(ByStrength):
    """Roll to hit, as a standard action. Then `contest`, on Strength or Dexterity, to leave someone prone."""

    verb, rules = "trip", Trip()


@section.move
class TryDisarm(ByStrength):
    """Roll to hit, as a standard action. Then `contest`, damage bonus against Strength, to disarm someone."""

    verb, rules = "disarm", Disarm()

    def unfit(self, s: State) -> Iterator[Reason]:
        """A power that does damage has a damage bonus of its own."""
        effect = first_effect(s, self.who, self.with_)
        if effect.home != DEFAULT_EFFECT or not needs_attack_roll(effect):
            yield from super().unfit(s)


FEINTS = {"Bluff": "", "Acrobatics": AcrobaticBluff.name, "Intimidate": Startle.name}
THREATS = {"Intimidate": "", "Bluff": Taunt.name}


@section.move
class TryFeint(BySkill):
    """Roll Bluff, as a standard action, to deny someone their dodge bonus against your next attack."""

    verb, rules, skills = "feint", Feint(), FEINTS
    skill: Annotated[str, Ploy("With", after="with", skills=tuple(FEINTS.items()))] = ""


@section.move
class TryDemoralize(BySkill):
    """Roll Intimidate, as a standard action, to leave someone shaken for a round."""

    verb, rules, skills = "demoralize", Demoralize(), THREATS
    skill: Annotated[str, Ploy("With", after="with", skills=tuple(THREATS.items()))] = ""
