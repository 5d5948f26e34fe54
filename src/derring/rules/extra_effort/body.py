"""Effort of body and will, with the figures of the d20 rules: carrying and moving."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import signed
from derring.play.characters.character import character, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import Adjust, Trait, reader, trait
from derring.play.hooks import ADJUST, BENEFITS, ROLLS, TRAITS
from derring.play.rolls.named import NamedRoll
from derring.rules.extra_effort.price import Benefit
from derring.rules.extra_effort.retry import RetryPower
from derring.rules.extra_effort.willpower import saves_on_d20

section = Section()

CARRY = section.number("effort-carry", 5, "EE-4", "How much higher does Strength count for carrying?")
TIMES = section.number("effort-move", 2, "EE-5", "By how much is speed multiplied?", 1, 100)

# For a game in which "speed" is another trait. Older tables of such a game have this one saved as "speed".
MOVEMENT = Trait(
    "movement",
    "Speed in feet",
    lambda s, who: int(character(s, who).traits.get("speed", 30)),
    0,
    also=("move",),
)
section.has(
    TRAITS,
    Trait("str", "Strength", 10, group="Abilities"),
    Trait("lift-str", "Strength for carrying", lambda s, who: trait(s, who, "str"), derived=True),
    Trait("speed", "Speed in feet", 30, 0, also=("move", "movement"), instead=MOVEMENT),
    Trait("fortitude", "Fortitude", also=("fort", "fortitude-save"), group="Saves"),
    Trait("reflex", "Reflex", also=("ref", "reflex-save"), group="Saves"),
    Trait("will", "Will", also=("will-save",), group="Saves"),
    Trait("power-level", "Power level", 10, 0, also=("pl",)),
)


@section.answers(ROLLS)
def _saves(s: State, who: str) -> Iterator[NamedRoll]:
    """These are d20 figures, and mean nothing on other dice."""
    for name in ("fortitude", "reflex", "will") if saves_on_d20(s) else ():
        known = TRAITS.named(s)[name]
        yield NamedRoll(name, known.label, "save", reader(trait, who, name), "Saves", known.also)


@section.answers(ADJUST)
def _in_force(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called == "lift-str":
        yield Adjust(lasting(s, who, "carry"))
    elif called in ("speed", "movement", "fly-speed") and lasting(s, who, "sprint"):
        yield Adjust(times=TIMES(s))


@section.move
class Carry(Benefit):
    """Strength counts as {effort-carry} higher for carrying, for a round."""

    verb, rule = "effort carry", "EE-4"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls(who=who), f"Carry more: Strength {signed(CARRY(s))}")

    def apply(self, d: Draft) -> None:
        give(d, self.who, Lasting("carry", amount=CARRY(d), label=f"carrying {signed(CARRY(d))}"))
        d.say(f"{subject(d, self.who, 'heaves')}: Strength {signed(CARRY(d))} for carrying, for a round.")


@section.move
class Sprint(Benefit):
    """Every mode of movement has {effort-move} times its speed, for a round."""

    verb, rule = "effort move", "EE-5"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls(who=who), f"Move faster: speed ×{TIMES(s)}")

    def apply(self, d: Draft) -> None:
        give(d, self.who, Lasting("sprint", label=f"speed ×{TIMES(d)}"))
        d.say(f"{subject(d, self.who, 'goes')} all out: speed ×{TIMES(d)} for a round.")


section.move(RetryPower)
section.has(BENEFITS, "carry", "sprint")
