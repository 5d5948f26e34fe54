"""Presence attacks (HC-19)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Condition, Conditions, conditions, inflict, is_down, lift
from derring.play.fights.clock import Able, fight
from derring.play.fights.targets import likeliest_target
from derring.play.hooks import CONDITIONS, ENCOUNTER_ENDS, NEW_ROUND, SESSION_STARTS, TIME_PASSES, TURN_STARTS
from derring.play.rolls.expressions import keypads, throw_dice
from derring.play.rolls.spotlight import spotlight
from derring.play.rolls.throws import keep_throw
from derring.rules.phase_turns.combat import states
from derring.rules.phase_turns.combat.arms import MOST_DICE, Damage, str_dice
from derring.rules.phase_turns.combat.values import HALF, LEFT_OF, NOTHING
from derring.rules.phase_turns.cycle.phases import in_words, phases

section = Section()

PRESENCE = "presence"
"""The source of the states, and the note that this round's has been made."""
MARGINS = {
    state: section.number(f"{state}-at", margin, "HC-19", f"What margin leaves a target {state}?")
    for state, margin in (("impressed", 0), ("hesitant", 10), ("awed", 20), ("cowed", 30))
}
LOSSES = {
    state: section.number(f"{state}-halves", lost, "HC-19", f"How many half phases do the {state} lose?")
    for state, lost in (("hesitant", 1), ("awed", 2), ("cowed", 2))
}
LEAVES = {"awed": HALF, "cowed": NOTHING}
section.has(
    CONDITIONS,
    states.state("impressed", "The GM says what comes of it.", "HC-19"),
    states.state("hesitant", "A Presence attack has made them falter.", "HC-19"),
    states.state("awed", "Half DCV.", "HC-19"),
    states.state("cowed", "DCV 0.", "HC-19"),
)


@section.move
class Presence(Move):
    """Make a Presence attack, once a round. It takes no phases, and interrupts nobody."""

    verb, rule, group = PRESENCE, "HC-19", "Actions"
    places = "more"
    targets: Annotated[tuple[str, ...], Name("Targets", others=True, many=True)]
    dice: Annotated[int, Number("Dice more or fewer", -MOST_DICE, MOST_DICE, signed=True, keyed=True)] = 0

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if target := likeliest_target(s, who, seat):
            yield Offer(cls((target,), who=who), "Presence attack", asks=("targets", "dice"))

    def thrown(self, s: State) -> str:
        """Its dice, or nothing where none is left."""
        dice = str_dice(s, max(trait(s, self.who, "pre"), 0), self.dice)
        return "" if dice == Damage(0) else str(dice)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.who in self.targets:
            yield Reason("HC-19", "A Presence attack is made on others.", firm=True)
        if lasting(s, self.who, PRESENCE):
            yield Reason("HC-19", f"{subject(s, self.who, 'has')} made a Presence attack this round.")

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)

    def throws(self, s: State) -> Sequence[Keypad]:
        return keypads(dice) if (dice := self.thrown(s)) else ()

    def apply(self, d: Draft) -> None:
        total = 0
        if dice := self.thrown(d):
            thrown = throw_dice(d, self.who, dice)._replace(readings=())
            spotlight(d, keep_throw(d, self.who, thrown, "Presence attack"))
            total = thrown.total
        d.say(f"{subject(d, self.who, 'makes')} a Presence attack of {total}.")
        give(d, self.who, Lasting(PRESENCE))
        for target in dict.fromkeys(self.targets):
            _land(d, target, total)


def _land(d: Draft, who: str, total: int) -> None:
    margin = total - max(trait(d, who, "pre"), trait(d, who, "ego"))
    reached = [state for state, needs in MARGINS.items() if margin >= needs(d)]
    if not reached or is_down(d, who):
        d.say(f"{subject(d, who, 'is')} unmoved.")
        return
    state, now = reached[-1], fight(d)
    lost = LOSSES[state](d) if state in LOSSES and now and who in now.order else 0
    d.say(f"{subject(d, who, 'is')} {state}{f', losing {in_words(lost)}' if lost else ''}.")
    inflict(d, who, Condition(state, source=PRESENCE))
    if lost:
        held = phases(d, who)
        in_hand = min(lost, held.left)
        d.change(held, left=held.left - in_hand, debt=held.debt + lost - in_hand)


@section.answers(LEFT_OF)
def _dcv(s: State, who: str, called: str) -> list[Fraction]:
    return [LEAVES[each.name] for each in conditions(s, who) if called == "dcv" and each.name in LEAVES]


@section.on(TURN_STARTS, given=PRESENCE)
def _wears_off(d: Draft, who: str) -> None:
    if PRESENCE in [each.source for each in conditions(d, who)]:
        lift(d, who, lambda each: each.source == PRESENCE)


@section.on(TIME_PASSES)
def _in_time(d: Draft, who: str, seconds: int) -> None:
    _wears_off(d, who)


@section.on(SESSION_STARTS)
@section.on(ENCOUNTER_ENDS, given=Conditions)
def _all_wear_off(d: Draft) -> None:
    for each in d.all(Conditions):
        _wears_off(d, each.id)


@section.on(NEW_ROUND)
def _without_turns(d: Draft) -> None:
    if not fight(d):
        _all_wear_off(d)
