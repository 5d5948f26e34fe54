"""Buying off fatigue, damage and death (HP-10 to HP-15)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Cost, Keypad, Move, Offer, Rider
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, name, sees, subject
from derring.play.characters.lastings import Lasting, Lastings, give, lasting, lastings, take
from derring.play.citations import also_under
from derring.play.conditions import fatigue
from derring.play.conditions.condition import (
    SHRUGS_OFF,
    ConditionName,
    Conditions,
    clear,
    condition,
    ease,
    has,
    in_effect,
    kind_of,
)
from derring.play.fights.clock import action, in_fight
from derring.play.fights.moves import Next
from derring.play.hooks import BENEFITS, DENIED, FATIGUE_BOUGHT_OFF, FATIGUE_LANDS, RECOVERY, TURN_ENDS
from derring.play.rolls.roll import THOROUGH, change_roll, open_roll
from derring.play.rolls.roll_moves import RecoveryRoll, Rolling
from derring.play.sessions.downtime import PassTime
from derring.rules.hero_points.pool import POINTS, Bought, note_if_unpaid, one_point, refund

points_section = Section()
cancel_section = Section()
dazed_section = Section()
hero_points_section = Section()

LANDED = "fatigue-landed"
RECOVERING = "recovering"
FIRST_TURN = "began-recovering"


def _spends(s: State, who: str) -> str:
    return f"{subject(s, who, 'spends')} a {POINTS(s).one}"


def bought_off(d: Draft, who: str, verb: str) -> None:
    note_if_unpaid(d, who)
    FATIGUE_BOUGHT_OFF(d, who, verb)


@cancel_section.on(FATIGUE_LANDS)
def _offer_stands(d: Draft, who: str) -> None:
    if is_hero(d, who) and not lasting(d, who, LANDED):
        give(d, who, Lasting(LANDED, until="taken"))


@cancel_section.on(MOVE_BEGINS, given=LANDED)
def _offer_lapses(d: Draft, move: Move) -> None:
    if isinstance(move, Next):
        for who in [held.id for held in d.all(Lastings) for each in held.items if each.name == LANDED]:
            take(d, who, lambda each: each.name == LANDED)
    elif isinstance(move, PassTime):
        for who in move.concerns(d):
            take(d, who, lambda each: each.name == LANDED)
    elif move.who and not isinstance(move, CancelFatigue):
        take(d, move.who, lambda each: each.name == LANDED)


@cancel_section.move
class CancelFatigue(Bought):
    """Take back one step of the fatigue that has just landed, even if it knocked you out."""

    verb, rule, benefit = "cancel-fatigue", "HP-10", "Cancel Fatigue"
    places = "main"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if lasting(s, who, LANDED) and fatigue.step(s, who):
            yield Offer(cls(who=who), "Cancel Fatigue", MAIN)

    def even_when_down(self, s: State) -> bool:
        return fatigue.step(s, self.who) == fatigue.WORST and not has(s, self.who, "dead")

    def forbid(self, s: State) -> Iterator[Reason]:
        tired = fatigue.step(s, self.who)
        if not tired or not lasting(s, self.who, LANDED):
            yield Reason("HP-10", f"No fatigue has just landed on {name(s, self.who)}.", firm=not tired)

    def apply(self, d: Draft) -> None:
        take(d, self.who, lambda each: each.name == LANDED)
        d.say(f"{_spends(d, self.who)} to cancel fatigue, and is {fatigue.rouse(d, self.who)}.")
        bought_off(d, self.who, CancelFatigue.verb)


class Recover(Bought):
    benefit = "Recover"


@points_section.move
class RecoverStunned(Recover):
    """Stop being stunned, at once."""

    verb, rule = "recover stunned", "HP-11"
    places = "quick"

    @classmethod
    def shaken(cls) -> str:
        return cls.verb.split()[1]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and condition(s, who, cls.shaken()):
            yield Offer(cls(who=who), f"Recover from {cls.shaken()}", QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not condition(s, self.who, self.shaken()):
            yield Reason("HP-11", f"{subject(s, self.who, 'is')} not {self.shaken()}.", firm=True)

    def apply(self, d: Draft) -> None:
        d.say(f"{_spends(d, self.who)}, and is no longer {self.shaken()}.")
        clear(d, self.who, self.shaken())


@dazed_section.move
class RecoverDazed(RecoverStunned):
    """Stop being dazed, at once."""

    verb = "recover dazed"


@points_section.move
class RecoverFatigue(Recover):
    """Take back one step of fatigue, at once."""

    verb, rule = "recover fatigue", "HP-11"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and fatigue.step(s, who):
            yield Offer(cls(who=who), "Recover from fatigue", MORE if lasting(s, who, LANDED) else QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not fatigue.step(s, self.who):
            yield Reason("HP-11", f"{subject(s, self.who, 'is')} not fatigued.", firm=True)
        elif fatigue.step(s, self.who) == fatigue.WORST and not self.even_when_down(s):
            yield Reason("HP-11", f"{subject(s, self.who, 'is')} too far gone to shake it off.")

    def apply(self, d: Draft) -> None:
        d.say(f"{_spends(d, self.who)} to shake off fatigue, and is {fatigue.rouse(d, self.who)}.")
        bought_off(d, self.who, RecoverFatigue.verb)


@points_section.on(DENIED)
def _there_was_no_fatigue(d: Draft, who: str, verb: str) -> None:
    if verb in (CancelFatigue.verb, RecoverFatigue.verb) and refund(d, who):
        d.say(f"So is the {POINTS(d).one} that went on its fatigue.")


def _check_throws(s: State) -> Sequence[Keypad]:
    return RECOVERY(s).throws(s) if RECOVERY.all(s) else ()


@hero_points_section.on(TURN_ENDS, given=RECOVERING)
def _second_turn_passes(d: Draft, who: str) -> None:
    # A fight that ends first leaves the check to be made, as it has been paid for.
    if not lasting(d, who, FIRST_TURN):
        take(d, who, lambda each: each.name == RECOVERING)


def _takes_two_turns(s: State, who: str) -> bool:
    return in_fight(s) and any(kind.one_action for kind in in_effect(s, who).values())


@hero_points_section.move
class RecoverDamage(Rolling, Recover):
    """Make an extra recovery check now, as a full action. With one action a turn, it takes two turns."""

    verb, rule, needs = "recover damage", "HP-12", ("d20-combat",)
    kinds = ("ability",)
    places = "more"
    condition: Annotated[str, ConditionName("Condition")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            note = "This takes two turns: the check is made in the next." if _takes_two_turns(s, who) else ""
            for each in RECOVERY(s).conditions(s, who):
                yield Offer(cls(each, who=who), f"Recover from {each} now", note=note)

    def forbid(self, s: State) -> Iterator[Reason]:
        return also_under("HP-12", RECOVERY(s).forbid(s, self.who, self.condition))

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "standard" if _takes_two_turns(s, self.who) else "full", self.rule)
        yield from one_point(s, self.who, self.benefit)

    def rolls_now(self, s: State) -> bool:
        return bool(self.throws(s))

    def throws(self, s: State) -> Sequence[Keypad]:
        return () if _takes_two_turns(s, self.who) else _check_throws(s)

    def apply(self, d: Draft) -> None:
        d.say(f"{_spends(d, self.who)} to recover from being {self.condition}.")
        if _takes_two_turns(d, self.who):
            give(d, self.who, Lasting(RECOVERING, self.condition, until="session", label="recovering"))
            give(d, self.who, Lasting(FIRST_TURN, until="turn"))
        else:
            RECOVERY(d).roll_extra(d, self.who, self.condition)


@hero_points_section.move
class RecoverFinish(Rolling):
    """Make the recovery check that was paid for last turn."""

    verb, rule, needs, group = "recover finish", "HP-12", ("d20-combat",), Bought.group
    kinds = ("ability",)
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if lasting(s, who, RECOVERING):
            yield Offer(cls(who=who), "Finish recovering", QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        begun = next((each for each in lastings(s, self.who) if each.name == RECOVERING), None)
        if begun is None:
            yield Reason("HP-12", f"{subject(s, self.who, 'has')} not begun to recover.", firm=True)
            return
        yield from RECOVERY(s).forbid(s, self.who, begun.about)
        # A surge can finish it in the turn in which it was begun (EE-9).
        if lasting(s, self.who, FIRST_TURN) and any(any(cost.forbid(s)) for cost in self.price(s)):
            yield Reason("HP-12", f"The check is made in {possessive(name(s, self.who))} next turn.")

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "standard", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return _check_throws(s)

    def apply(self, d: Draft) -> None:
        begun, *_ = take(d, self.who, lambda each: each.name == RECOVERING)
        RECOVERY(d).roll_extra(d, self.who, begun.about)


@hero_points_section.move
class PushOn(Recover):
    """For a round, a strenuous action does not make you dying while you are disabled."""

    verb, rule, needs = "push-on", "HP-13", ("d20-combat",)
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and has(s, who, "disabled"):
            yield Offer(cls(who=who), "Push on", QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not has(s, self.who, "disabled"):
            yield Reason("HP-13", f"{subject(s, self.who, 'is')} not disabled.")

    def apply(self, d: Draft) -> None:
        give(d, self.who, Lasting(SHRUGS_OFF, "disabled", label="pushing on"))
        d.say(f"{_spends(d, self.who)} to push on for a round.")


@hero_points_section.move
class Thorough(Rider, Recover):
    """With a recovery check for bruised or injured: success removes every count."""

    verb, rule, needs = "thorough", "HP-14", ("d20-combat",)
    title = "Thorough: success removes them all"
    host: RecoveryRoll

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        return issubclass(move, RecoveryRoll)

    def counts(self, s: State) -> bool:
        return kind_of(s, self.host.checked()).counts

    def offered(self, s: State) -> bool:
        return is_hero(s, self.who) and self.counts(s)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.counts(s):
            yield Reason("HP-14", "A thorough recovery is only for bruised or injured.")

    def apply(self, d: Draft) -> None:
        if roll := open_roll(d, self.who):
            change_roll(d, roll, marks=(*roll.marks, THOROUGH))
        d.say(f"{_spends(d, self.who)} to make the recovery thorough.")


@hero_points_section.move
class EscapeDeath(Bought):
    """Make a dying character stable at once: yourself, or someone you are helping."""

    verb, rule, benefit = "escape-death", "HP-15", "Escape Death"
    places = "main quick more"
    other: Annotated[str, Name("Who is dying", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            for held in s.all(Conditions):
                if held.id == who and has(s, who, "dying"):
                    yield Offer(cls(who=who), "Escape Death", MAIN)
                elif sees(s, seat, held.id) and has(s, held.id, "dying"):
                    place = QUICK if is_hero(s, held.id) else MORE
                    yield Offer(cls(held.id, who=who), f"Save {name(s, held.id)} from death", place)

    def even_when_down(self, s: State) -> bool:
        return self.other in ("", self.who) and has(s, self.who, "dying")

    def forbid(self, s: State) -> Iterator[Reason]:
        if not has(s, dying := self.other or self.who, "dying"):
            yield Reason("HP-15", f"{subject(s, dying, 'is')} not dying.", firm=True)

    def apply(self, d: Draft) -> None:
        dying = self.other or self.who
        d.say(f"{_spends(d, self.who)}, and {subject(d, dying, 'escapes')} death.")
        ease(d, dying, "dying")


hero_points_section.has(BENEFITS, RECOVERING, FIRST_TURN, SHRUGS_OFF)
cancel_section.has(BENEFITS, LANDED)
