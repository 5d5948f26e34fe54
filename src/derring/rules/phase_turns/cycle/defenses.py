"""Half-turn defenses: raising, changing and aborting to them (PT-4, PT-9, PT-10)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from derring.core.args import Label, Speaker, Word
from derring.core.draft import Draft
from derring.core.hooks import Moment, Question
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Move, Offer, because
from derring.core.panels import Tag
from derring.core.state import State
from derring.core.text import nearest, slug
from derring.errors import Reason, Unreadable
from derring.play.characters.character import does, figure, name, subject
from derring.play.conditions.condition import kind_of
from derring.play.fights.clock import Able, acting, in_fight, order_of
from derring.play.hooks import CONDITION_BEGINS, PANEL
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.characters.vitals import spend_end
from derring.rules.phase_turns.cycle.actions import at_hand
from derring.rules.phase_turns.cycle.claims import claim_is_used, must_wait
from derring.rules.phase_turns.cycle.interruptions import take_the_floor, would_interrupt
from derring.rules.phase_turns.cycle.phases import (
    Phases,
    defending,
    halves,
    in_words,
    phases,
    speed,
    title,
    use_up,
)
from derring.rules.phase_turns.cycle.prices import PRICES, Item, Spent, odd_half

section = Section()

LATE = section.ruling(
    "late-defense", "PT-4", "What does a defense cost if it is raised after acting?", "back-pay", "half-phase"
)
OUT_OF_TURN = section.number(
    "out-of-turn-halves", 1, "PT-4", "How many more half phases in someone else's turn?"
)
CHANGE = section.number(
    "change-defense-halves", 1, "PT-10", "How many half phases does a change of defense cost?"
)
ABORT = section.ruling("abort-cost", "PT-9", "How many phases does it cost to abort?", "1", "0.5")
BLOCKS = ("block", "martial-block")
KNOWN = ("dodge", "block", "martial-dodge", "martial-block")
ATTACKS = ("strike", "grab", "grab-by", "haymaker", "move-by", "move-through", "disarm", "shove", "trip")
NOT_DEFENSES = (*PRICES, *ATTACKS, "none", "move", "standard", "act", "unstun", "recover", "recovery")


class Guard(NamedTuple):
    """A block or a dodge of a character's own. Its figures replace those of the standard one."""

    defense: str
    works_as: str
    ocv: int
    dcv: int


DEFENSE_CHANGES: Moment[[str]] = Moment()
GUARDS: Question[[str], Guard] = Question()


def guard(s: State, who: str) -> Guard | None:
    """The one that they have up."""
    if up := defending(s, who):
        for each in GUARDS(s, who):
            if each.defense == up:
                return each
    return None


def is_blocking(s: State, who: str) -> bool:
    if not (up := defending(s, who)):
        return False
    return own.works_as == "block" if (own := guard(s, who)) else up in BLOCKS


def _best(s: State, who: str, standard: str) -> str:
    own = [each for each in GUARDS(s, who) if each.works_as == standard]
    return max(own, key=lambda each: each.ocv + each.dcv).defense if own else standard


class Defense(Label, frozen=True):
    """Any half-phase defense. Those without figures here are tracked, and the GM says what they do."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        own = (each.defense for each in GUARDS(speaker.state, speaker.who)) if speaker.who else ()
        return tuple(dict.fromkeys((*own, *KNOWN)))

    def read(self, word: Word, speaker: Speaker) -> str:
        called, known = slug(super().read(word, speaker)), self.choices(speaker)
        if (
            called not in known
            and not word.quoted
            and (meant := nearest(called, (*known, "none"), 0.75)) != called
            and meant
        ):
            raise Unreadable(
                f'Did you mean "{meant}"? To make "{word.text}" a defense of your own, quote it.'
            )
        return called


class Raises(Spent):
    """A defense raised in another's turn has paid for an interruption as well."""

    def take_phases(self, d: Draft) -> int:
        if self.rule == "PT-4" and self.who != acting(d):
            take_the_floor(d, self.who, would_interrupt(d, self.who))
        return super().take_phases(d)


def defense_price(s: State, who: str) -> Spent:
    held, own_turn = phases(s, who), who == acting(s)
    if not cycling(s):
        items: tuple[Item, ...] = (Item(PRICES["attack"](s), "defense", "HC-7"),)
        return Spent(who, items, "HC-7", odd_half(s, held.left - items[0].halves))
    if held.doubled or held.aborted_to:
        return Spent(who, (Item(CHANGE(s), "change", "PT-10"),), "PT-10")
    late = Item(held.back_pay, "back pay", "PT-4")
    if LATE(s) == "half-phase":
        late = Item(int(held.acted or not own_turn), "late", "PT-4")
    return Raises(who, (late, Item(0 if own_turn else OUT_OF_TURN(s), "out of turn", "PT-4")), "PT-4")


def can_pay(s: State, who: str) -> bool:
    return defense_price(s, who).halves <= phases(s, who).left


def defense_offers(s: State, who: str, place: str, shown: Sequence[str] = KNOWN[:2]) -> Iterator[Offer]:
    """Their best Dodge and Block, by whichever way they can get to them. The form has the others."""
    aborts = who != acting(s) and not can_pay(s, who)
    for defense in (_best(s, who, each) for each in shown):
        if defense != phases(s, who).defending:
            move = (Abort if aborts else Defend)(defense, who=who)
            yield Offer(
                move,
                f"{'Abort to ' if aborts else ''}{title(defense)}",
                place,
                ("defense",),
                at_once=True,
            )


class Defending(Move):
    group = "Defenses"
    defense: Annotated[str, Defense("Defense")]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not in_fight(s):
            yield Reason(self.rule, "There is no fight.", firm=True)
        elif self.defense == (phases(s, self.who).defending or "none"):
            now = "has no defense up" if self.defense == "none" else f"has {title(self.defense)} up already"
            yield from because(f"{self.rule} PT-10", f"{subject(s, self.who, now)}.", firm=True)
        yield from must_wait(s, self.who)


@section.move
class Defend(Defending):
    """Raise a defense until your next turn, change it, or drop it with `none`. It doubles your prices."""

    verb, rule = "defend", "PT-4"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if who in order_of(s):
            near = at_hand(s, who, seat) and who == acting(s) and not phases(s, who).defending
            yield from defense_offers(s, who, QUICK if near else MORE)
            if phases(s, who).defending:
                yield Offer(cls("none", who=who), "Drop the defense")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.defense in NOT_DEFENSES and self.defense != "none":
            yield Reason("PT-4", f'"{self.defense}" is not a defense.', firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)
        if in_fight(s):
            yield defense_price(s, self.who)

    def apply(self, d: Draft) -> None:
        claim_is_used(d, self.who)
        held, up = phases(d, self.who), "" if self.defense == "none" else self.defense
        if held.aborted_to and not held.doubled:
            # No half-turn defense was ever paid for, so this one lasts no longer than the abort.
            d.change(held, aborted_to=up)
        else:
            doubled = held.doubled or bool(up)
            d.change(
                held, defense=up, aborted_to="", doubled=doubled, back_pay=0 if doubled else held.back_pay
            )
        if d.worded:
            d.say(f"{subject(d, self.who, f'raises {title(up)}' if up else 'drops their defense')}.")
        DEFENSE_CHANGES(d, self.who)


class Borrowed(Cost):
    who: str

    def split(self, s: State) -> tuple[int, int]:
        """What comes from held phases, and what from the next turn."""
        if not cycling(s):
            return 0, 2
        cost = 2 if ABORT(s) == "1" else 1
        held = min(phases(s, self.who).left, cost)
        return held, cost - held

    def label(self, s: State) -> str:
        held, owed = self.split(s)
        return " + ".join(
            f"{halves(count)} {how}" for count, how in ((held, "held"), (owed, "borrowed")) if count
        )

    def forbid(self, s: State) -> Iterator[Reason]:
        limit = 2 * speed(s, self.who) if cycling(s) else 2
        if phases(s, self.who).debt + self.split(s)[1] > limit:
            yield Reason("PT-9", f"{name(s, self.who)} cannot owe more than {in_words(limit)}.")

    def pay(self, d: Draft) -> None:
        held, owed = self.split(d)
        if held:
            spend_end(d, self.who, use_up(d, phases(d, self.who), held))
        now = phases(d, self.who)
        d.change(now, debt=now.debt + owed)


@section.move
class Abort(Defending):
    """Borrow from your next turn for a defense that you cannot pay for. It lasts until this turn ends."""

    verb, rule = "abort", "PT-9"

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.defense in NOT_DEFENSES:
            yield Reason("PT-9", "One aborts to a defense, and to nothing else.", firm=True)
        if self.who == acting(s):
            yield Reason("PT-9", "One aborts only in someone else's turn.")
        elif can_pay(s, self.who):
            yield Reason("PT-9", f"{name(s, self.who)} can pay for that defense from held phases.")

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)
        yield Borrowed(self.who)

    def apply(self, d: Draft) -> None:
        claim_is_used(d, self.who)
        held = d.change(phases(d, self.who), **{"aborted_to" if cycling(d) else "defense": self.defense})
        if d.worded:
            debt = f", and {does(d, self.who, 'owes')} {in_words(held.debt)}"
            owes = figure(d, self.who, debt) if held.debt else ""
            d.say(f"{subject(d, self.who, 'aborts')} to {title(self.defense)}{owes}.")
        DEFENSE_CHANGES(d, self.who)


@section.on(CONDITION_BEGINS)
def _guard_drops(d: Draft, who: str, called: str) -> None:
    held = d.get(Phases, who)
    if held and (held.doubled or held.defending) and kind_of(d, called).stops:
        d.change(held, defense="", aborted_to="", doubled=False)


@section.answers(PANEL)
def _up(s: State, who: str) -> Iterator[Tag]:
    held = phases(s, who)
    if held.aborted_to:
        yield Tag(f"{title(held.aborted_to)} until this turn ends", "good", public=True)
    elif held.defense:
        yield Tag(f"{title(held.defense)} until their next turn", "good", public=True)
    if held.doubled and not held.defense and cycling(s):
        yield Tag("double prices", "owed", "Until their next turn, although the defense is down.")


def _write(d: Draft, who: str, text: str) -> None:
    if not in_fight(d):
        raise Unreadable("Nobody has a defense up outside a fight.")
    held, up = phases(d, who), "" if slug(text) == "none" else slug(text)
    d.change(held, defense=up, aborted_to="", doubled=held.doubled or bool(up))


section.fact("NAME.defense", _write)(lambda s, who: phases(s, who).defending or "none")
