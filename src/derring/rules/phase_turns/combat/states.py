"""The states that halve OCV or DCV, falling down and standing up (HC-8)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Keypad, Move, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.cast import split_one
from derring.play.characters.character import subject
from derring.play.conditions.condition import Condition, ConditionKind, clear, conditions, has, inflict
from derring.play.hooks import CONDITIONS
from derring.rules.phase_turns.combat.values import HALF, LEFT_OF, NOTHING
from derring.rules.phase_turns.cycle.actions import at_hand, end_throws, standing
from derring.rules.phase_turns.cycle.interruptions import NEVER_HAPPENS, Interruption
from derring.rules.phase_turns.cycle.prices import phase_action

section = Section()


def state(called: str, does: str, rule: str) -> ConditionKind:
    """A table may have a condition of its own with nearly this name, such as `entangle`."""
    return ConditionKind(called, does, rule, catches_slips=False)


STANDING_UP = "standing up"
STANDING_TAKES = section.ruling(
    "stand-action", "HC-8", "What kind of action is standing up?", "half", "full", "zero"
)
section.has(
    CONDITIONS,
    state("prone", "Half DCV, until they stand up.", "HC-8"),
    state("surprised", "Half DCV, until the GM clears it.", "HC-8"),
    state("blind", "Half OCV and DCV, and OCV 0 at range.", "HC-8"),
    state("grabbed", "Half DCV, and −{grabbed-ocv} OCV against the grabber.", "HC-12"),
    state("entangled", "Half OCV, and DCV 0.", "HC-8"),
    state("disarmed", "The GM says what they have dropped, and when they have it back.", "HC-9"),
)
LEAVES = {
    "ocv": {"blind": HALF, "entangled": HALF},
    "dcv": {"prone": HALF, "surprised": HALF, "blind": HALF, "grabbed": HALF, "entangled": NOTHING},
}


@section.answers(LEFT_OF)
def _by_state(s: State, who: str, called: str) -> list[Fraction]:
    return [LEAVES[called][each.name] for each in conditions(s, who) if each.name in LEAVES[called]]


def knock_down(d: Draft, target: str) -> str:
    """Leave someone prone, and say who: of a mob, it is one member."""
    if not has(d, target, "prone"):
        target = split_one(d, target)
        d.say(f"{subject(d, target, 'falls')} prone.")
        inflict(d, target, Condition("prone"))
    return target


@section.on(NEVER_HAPPENS)
def _never_stood(d: Draft, cut: Interruption) -> None:
    if cut.before == STANDING_UP:
        inflict(d, cut.of, Condition("prone"))


@section.move
class Stand(Move):
    """Stand up, as a {stand-action}-phase action."""

    verb, rule, group = "stand", "HC-8", "Actions"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if has(s, who, "prone"):
            yield Offer(cls(who=who), "Stand up", QUICK if at_hand(s, who, seat) else MORE, leads=True)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not has(s, self.who, "prone"):
            yield Reason("HC-8", f"{subject(s, self.who, 'is')} not prone.", firm=True)

    def price(self, s: State) -> list[Cost]:
        return phase_action(s, self.who, STANDING_TAKES(s), STANDING_UP)

    def throws(self, s: State) -> Sequence[Keypad]:
        return end_throws(s, self.who, self.price(s))

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'stands')} up{standing(d, self.who)}.")
        clear(d, self.who, "prone")
