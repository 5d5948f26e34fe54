"""The attack roll (DC-2), and strenuous actions (DC-4)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Rider
from derring.core.panels import Term
from derring.core.state import State
from derring.play.characters.character import subject
from derring.play.characters.lastings import lasting
from derring.play.characters.modifiers import itemised
from derring.play.characters.traits import trait
from derring.play.conditions import fatigue
from derring.play.conditions.condition import SHRUGS_OFF, Condition, has, inflict
from derring.play.fights.clock import Deed
from derring.play.hooks import UNOFFERED, VERDICT
from derring.play.rolls.roll import (
    Roll,
)
from derring.rules.supers.combat.conditions import tiredness
from derring.rules.supers.combat.hindrances import trait_losses
from derring.superhero.moments import Attempt
from derring.superhero.saves import lines, mobs
from derring.superhero.saves.hooks import ATTACK_BONUS, ATTACKS, Attacks
from derring.superhero.saves.naturals import is_critical, sure_result
from derring.superhero.saves.shots import Shot

section = Section()
section.has(UNOFFERED, "advantage", "disadvantage")

NATURALS = section.ruling(
    "natural-attacks", "DC-2", "Does a natural 1 always miss, and a natural 20 always hit?", "yes", "no"
)
CRITICAL = section.number("critical-damage", 5, "DC-2", "What does a critical hit add to damage?")


@section.answers(VERDICT)
def _automatic(s: State, roll: Roll) -> Iterator[bool]:
    return sure_result(roll) if NATURALS(s) == "yes" else iter(())


section.has(
    ATTACKS,
    Attacks(
        unarmed=lambda s, who: trait(s, who, "damage-bonus"),
        defense=lambda s, attempt: trait(s, attempt.target, "defense"),
        critical=lambda s, shot, roll: CRITICAL(s) if is_critical(s, shot, roll) else 0,
    ),
)


@section.answers(ATTACK_BONUS)
def _on_the_sheet(s: State, attempt: Attempt) -> Iterator[Term]:
    who, tired = attempt.who, tiredness(s, attempt.who)
    # Other conditions are among `ATTACK_TERMS`, so that they count on a typed bonus too.
    hindered = sum(each.amount for each in trait_losses(s, who, "attack-bonus"))
    yield from itemised(s, who, "attack", lambda s: trait(s, who, "attack-bonus") + tired - hindered)
    yield Term(fatigue.fatigue(s, who), -tired)


def strain(d: Draft, who: str) -> None:
    if has(d, who, "disabled") and not lasting(d, who, SHRUGS_OFF, "disabled"):
        d.say(f"The strain is too much: {subject(d, who, 'is')} dying.")
        inflict(d, who, Condition("dying"))


Lethal = Annotated[bool, Flag("Lethal")]


@section.move
class MakeAttack(lines.MakeAttack):
    """Roll to hit, as a standard action; a charge is a full one. Each member of a mob attacks on the one
    action. A hit calls for a save. To attack with a power, `use` it first, so that others can counter."""

    lethal: Lethal = False

    def shot(self, s: State) -> Shot:
        return replace(super().shot(s), lethal=self.lethal)

    def exert(self, d: Draft) -> None:
        strain(d, self.who)


@section.move
class AnyAttack(lines.AnyAttack):
    """Make any attack or maneuver, as its own lines would. With a power it declares the use, and goes on to
    the roll unless someone could counter or interpose."""

    swing = MakeAttack
    lethal: Lethal = False

    @classmethod
    def warning(cls, s: State, who: str) -> str:
        strains = has(s, who, "disabled") and not lasting(s, who, SHRUGS_OFF)
        return "This is strenuous, and brings on dying." if strains else ""

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        if self.lethal:
            yield "lethal"


@section.move
class Strenuous(Rider):
    """Mark an action as strenuous. It makes a disabled character dying."""

    verb, rule, title = "strenuous", "DC-4", "Strenuous"

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        return issubclass(move, Deed)

    def offered(self, s: State) -> bool:
        return has(s, self.who, "disabled")

    def apply(self, d: Draft) -> None:
        strain(d, self.who)


@section.move
class MobAttack(mobs.MobAttack):
    """Roll every member's attack on one action, spread over the targets. Each hit calls for a save."""

    lethal: Lethal = False

    def salvo(self, s: State, targets: tuple[str, ...]) -> mobs.Swings:
        return replace(super().salvo(s, targets), lethal=self.lethal)
