"""The benefits that extra effort buys in every game: a check, a surge and ranks."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer, because
from derring.core.panels import Term
from derring.core.pending import opened
from derring.core.state import State
from derring.core.text import fold, listing, signed
from derring.errors import Reason
from derring.play.characters.character import figure, is_hero, subject
from derring.play.characters.lastings import Lasting, give
from derring.play.fights.clock import acting, action, clock, in_fight
from derring.play.hooks import BENEFITS
from derring.play.powers.power import RANKS, PowerName, power, powers
from derring.play.powers.uses import Use
from derring.play.rolls.roll import change_roll, now_stands, open_roll
from derring.play.rolls.roll_moves import RollRider
from derring.play.rolls.spends import Spend
from derring.rules.extra_effort.price import Benefit

section = Section()

BONUS = section.number("effort-bonus", 2, "EE-3", "What does extra effort add to a check?")
EXTRA_RANKS = section.number("effort-ranks", 2, "EE-6", "How many ranks does extra effort add to a power?")
AFTER_ROLL = section.ruling(
    "effort-after-roll", "EE-3", "Can extra effort be added to a check after it is rolled?", "no", "yes"
)
CHECKS: Part[tuple[str, ...]] = Part()
"""The kinds of roll that effort can help. With none, it helps any."""
section.has(CHECKS, ("ability", "skill", "power"))


def _wrong_kind(s: State, sort: str) -> Iterator[Reason]:
    if CHECKS(s) and sort not in CHECKS(s):
        yield Reason("EE-3", f"Extra effort helps only {listing(CHECKS(s))} rolls.")


def _add_bonus(d: Draft, who: str) -> None:
    if roll := open_roll(d, who):
        roll = change_roll(d, roll, terms=(*roll.terms, Term("extra effort", BONUS(d))))
        d.say(f"{subject(d, who, 'makes')} extra effort for {signed(BONUS(d))}: {now_stands(d, roll)}")


@section.move
class WithEffort(RollRider, Benefit):
    """Declare extra effort with a check, for +{effort-bonus}."""

    verb, rule, title = "effort", "EE-3", "Extra effort: +{effort-bonus}"

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        return super().joins(move) and not issubclass(move, Benefit)

    def offered(self, s: State) -> bool:
        if self.host.reaction and acting(s) not in ("", self.who):
            return False
        return self.host.any_kind or not any(self.forbid(s))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from _wrong_kind(s, self.host.kind_of_roll(s))

    def apply(self, d: Draft) -> None:
        _add_bonus(d, self.who)


@section.move
class Check(Spend, Benefit):
    """Add +{effort-bonus} to the open roll, where the table's ruling allows effort after rolling."""

    verb, rule = "effort check", "EE-3"
    places = "card more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and not any(_wrong_kind(s, roll.sort)):
            label = f"Extra effort {signed(BONUS(s))}"
            yield Offer(cls(who=who), label, roll.key if AFTER_ROLL(s) == "yes" else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        if AFTER_ROLL(s) == "no":
            yield Reason("EE-3", "Extra effort on a check is declared with the roll, not after it.")
        if missing := self.needs_open_roll(s, "EE-3"):
            yield from missing
            return
        yield from _wrong_kind(s, self.roll(s).sort)
        if self.roll(s).announced:
            yield Reason("EE-3", "The result has been announced.")

    def apply(self, d: Draft) -> None:
        _add_bonus(d, self.who)


@section.move
class Surge(Benefit):
    """Take one more action this turn."""

    verb, rule = "effort surge", "EE-9"
    places = "turn more"
    button: ClassVar[str] = "Surge"
    deed: ClassVar[str] = "surges"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if in_fight(s):
            own_turn = acting(s) == who and is_hero(s, who)
            wanted = own_turn and any(any(cost.forbid(s)) for cost in action(s, who, "standard"))
            yield Offer(cls(who=who), cls.button, QUICK if wanted else MORE)

    def apply(self, d: Draft) -> None:
        gained = clock(d).surge(d, self.who) if in_fight(d) else "one more action"
        d.say(f"{subject(d, self.who, self.deed)}, for {gained}.")


class OnPower(Benefit):
    power: Annotated[str, PowerName("Power")]

    def forbid(self, s: State) -> Iterator[Reason]:
        if power(s, self.who, self.power).duration == "permanent":
            yield from because(
                f"The power {self.rule} PW-13", f"{self.power} is permanent, so effort cannot improve it."
            )


def improvable(s: State, who: str) -> list[str]:
    return [each.name for each in powers(s, who) if each.duration != "permanent"]


@section.move
class Boost(OnPower):
    """Add {effort-ranks} to a power's rank for a round."""

    verb, rule = "effort power", "EE-6"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in improvable(s, who):
            yield Offer(cls(each, who=who), f"{each} {signed(EXTRA_RANKS(s))} rank")

    def apply(self, d: Draft) -> None:
        more = signed(EXTRA_RANKS(d))
        give(d, self.who, Lasting(RANKS, fold(self.power), EXTRA_RANKS(d), label=f"{self.power} {more}"))
        if (use := opened(d, Use, self.who)) and use.power == self.power and not use.tried:
            d.change(use, rank=use.rank + EXTRA_RANKS(d))
        pushed = figure(d, self.who, self.power, "a power")
        d.say(f"{subject(d, self.who, 'pushes')} {pushed}: {more} rank for a round.")


section.has(BENEFITS, RANKS)
