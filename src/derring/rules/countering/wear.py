"""Wearing down what is already there, and its coming back (CN-6 to CN-8)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Cost, Keypad, Odds, Offer, because
from derring.core.pending import Pending, begin, end
from derring.core.state import State
from derring.core.text import secret, slug
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.citations import also_under
from derring.play.conditions.condition import amend, condition
from derring.play.facts import Thing
from derring.play.fights.clock import acting, in_fight, place_in_turn
from derring.play.hooks import (
    CHECK,
)
from derring.play.powers.power import (
    PowerName,
    change_power,
    end_worn_out,
    power,
    powers,
    rank_on,
    ranks_gained,
)
from derring.play.powers.uses import Declaring, Use, power_action, too_slow
from derring.play.rolls.roll import BY_DEGREES, Roll
from derring.rules.countering.contests import CONTEST, check_terms, spread
from derring.rules.countering.declared import power_check
from derring.rules.countering.targets import Attempt, CounterOngoing, ongoing

section = Section()


@section.record
class Wearing(Attempt, frozen=True):
    kind = "wearing"

    def stakes(self, s: State, child: Pending) -> str:
        found = ongoing(s, self.thing)
        if (
            not found
            or not isinstance(child, Roll)
            or not 0 < (lost := child.total - found.shield) < found.rank
        ):
            return ""
        sums, called = f"{found.rank} − {lost}", self.thing.called
        line = f"{sums}: {called} would drop to rank {found.rank - lost}."
        return secret(line) if found.secret else line

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        (whose, called), found = self.thing, ongoing(d, self.thing)
        if not found or not isinstance(child, Roll):
            return
        lost = child.total - found.shield
        left, held = min(found.rank - lost, found.rank), condition(d, whose, slug(called))
        if left <= 0:
            self.succeed(d, found)
        elif left == found.rank:
            d.say(f"{subject(d, self.who, 'makes')} no mark on {found.title(d, self.thing)}.")
        else:
            whose = self.reached(d, found)
            what = found.title(d, Thing(whose, called))
            sums = f": {found.rank} − {lost} leaves rank {left}"
            d.say(f"{subject(d, self.who, 'wears')} down {what}{secret(sums) if found.secret else sums}.")
            if found.is_power:
                change_power(d, whose, called, reduced=power(d, whose, called).reduced + lost)
                end_worn_out(d, whose)
            elif held:
                amend(d, whose, held, replace(held, rank=left))


@section.move
class WearDown(CounterOngoing):
    """Use a power against an active power or a condition. Your result comes off its rank."""

    def throws(self, s: State) -> Sequence[Keypad]:
        return (
            ()
            if CONTEST(s).is_routine(power(s, self.who, self.with_))
            else [Keypad("Power check", CHECK(s).dice)]
        )

    def odds(self, s: State) -> Odds | None:
        held, found = power(s, self.who, self.with_), ongoing(s, self.thing, self.seat)
        bonus = sum(term.amount for term in check_terms(s, self.who, self.might(s).rank))
        ways = [(bonus + adds, count) for adds, count in spread(s, held)]
        every = sum(count for _, count in ways)

        def ends(rank: int) -> Fraction:
            return Fraction(sum(count for total, count in ways if total >= rank), every)

        if found and (self.by_gm or not found.secret):
            left = sum(count * min(max(found.to_end - total, 0), found.rank) for total, count in ways) / every
            return Odds(ends(found.to_end), "to end it", note=f"Expect rank {left:.1f} to be left.")
        return Odds(of="to end it if its rank is", ladder=tuple((total, ends(total)) for total, _ in ways))

    def apply(self, d: Draft) -> None:
        held, found = power(d, self.who, self.with_), ongoing(d, self.thing)
        _, rank, area = self.set_out(d)
        attempt = begin(d, Wearing("", self.thing, area, who=self.who))
        power_check(
            d,
            self.who,
            held,
            rank,
            attempt,
            vs=found and found.to_end,
            secret=bool(found and found.secret),
            marks=(BY_DEGREES,),
        )


@section.move
class Recreate(Declaring):
    """Declare a running power again, with its usual action, to restore its full rank."""

    verb, rule, group = "recreate", "CN-7", "Powers"
    power: Annotated[str, PowerName("Power")]
    places = "turn more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in powers(s, who):
            if each.active and each.reduced and each.duration != "permanent":
                move = cls(each.name, who=who)
                yield Offer(move, f"Recreate {each.name}", place_in_turn(s, move) if acting(s) else QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        held = power(s, self.who, self.power)
        if held.duration == "permanent":
            yield from because("CN-7 PW-13", f"The power {held.name} is permanent, and comes back by itself.")
        elif not held.active:
            yield Reason("CN-7", f"The power {held.name} has ended, and needs a fresh use.", firm=True)
        if held.action == "slow" and in_fight(s):
            yield from also_under("CN-7", [too_slow(held.name, "PW-10")])

    def price(self, s: State) -> Iterator[Cost]:
        return power_action(s, self.who, power(s, self.who, self.power), self.rule)

    def apply(self, d: Draft) -> None:
        held = power(d, self.who, self.power)
        now = rank_on(d, self.who, held)
        full = now - ranks_gained(d, self.who, held)
        begin(d, Use(self.who, held.name, rank=now + held.reduced, again=True, full=full, who=self.who))
        d.say(f"{subject(d, self.who, 'recreates')} {held.name}.")
