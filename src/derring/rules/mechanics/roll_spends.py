"""A mechanic's spends on a roll, bought after it or before (MC-3, MC-4)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.assembly import MOVES
from derring.core.chance import dice_of
from derring.core.draft import Draft
from derring.core.engine import judge
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Odds, Offer, keywords
from derring.core.pending import Pending
from derring.core.state import GM, State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import Character, Name, character, figure, heroes, is_hero, name, sees
from derring.play.fights.last_rolls import is_placed
from derring.play.hooks import CAN_ANSWER, FOR_OTHERS
from derring.play.rolls import spends
from derring.play.rolls.advances import ADVANCES, Advance, Hold, held
from derring.play.rolls.effects import Add, AtLeast, Effect, Rethrow, Succeed
from derring.play.rolls.pledges import taking_dice
from derring.play.rolls.roll import SURE, Roll, now_stands, open_roll, result
from derring.play.rolls.roll_moves import MakesRoll, RollRider
from derring.play.rolls.totals import Rolled
from derring.rules.mechanics.definition import Spend
from derring.rules.mechanics.numbers import ruled
from derring.rules.mechanics.purchases import Purchase, Terms

section = Section()


def effect_of(s: State, defined: Spend) -> Effect:
    spend = ruled(s, defined)
    amount = spend.amount or 0
    match spend.effect:
        case "add":
            return Add(spend.label, dice_of(amount) if isinstance(amount, str) else amount)
        case "reroll" | "advantage":
            return Rethrow(spend.keep == "new", spend.lift)
        case "at-least":
            return AtLeast(spend.label, int(amount))
    return Succeed()


def advance_of(terms: Terms) -> Advance:
    spend = terms.spend
    return Advance(spend.name, spend.label, lambda s: effect_of(s, spend), spend.rolls, terms.marks)


def _wrong_kind(spend: Spend, sort: str) -> Iterator[Reason]:
    if spend.rolls and sort not in spend.rolls:
        yield Reason("MC-4", f"{spend.label} is only for {listing(spend.rolls, 'or')} rolls.")


class AfterRoll(Purchase, spends.Spend):
    places = "card"
    other: Annotated[str, Name("Whose roll", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        spend = cls.terms.spend
        for roll in s.all(Roll) if spend.target != "own" else [s.of(Roll, who)]:
            if roll.open and roll.who and cls.is_shown(s, who) and cls._suits(s, who, roll, seat):
                move = cls(roll.who if roll.who != who else "", who=who, seat=seat)
                yield Offer(move, move.button(s), roll.key)

    @classmethod
    def _suits(cls, s: State, who: str, roll: Roll, seat: str) -> bool:
        """A line may help anyone. The buttons help one's own side, and hinder the other."""
        spend, effect = cls.terms.spend, effect_of(s, cls.terms.spend)
        if any(_wrong_kind(spend, roll.sort)) or (effect.unfit(roll) and not roll.lacks_its_die):
            return False
        if roll.who == who:
            return spend.target != "others"
        allies = is_hero(s, who) == is_hero(s, roll.who)
        if not sees(s, seat, roll.who) or not (effect.may_help() if allies else effect.may_harm()):
            return False
        return is_hero(s, who) or (not (allies and spend.target == "anyone") and cls.speaks_for_npcs(s, who))

    def roller(self, s: State) -> str:
        """With no name: one's own open roll, or else the only one that it suits."""
        target = self.terms.spend.target
        if self.other or target == "own" or (target == "anyone" and open_roll(s, self.who)):
            return self.other or self.who
        rolls = [each for each in s.all(Roll) if each.open and each.who != self.who]
        rolls = [each for each in rolls if sees(s, self.seat, each.who)]
        rolls = [each for each in rolls if self._suits(s, self.who, each, self.seat)] or rolls
        return rolls[0].who if len(rolls) == 1 else self.who

    def beneficiary(self, s: State) -> str:
        return self.roller(s)

    def effect(self, s: State) -> Effect:
        return effect_of(s, self.terms.spend)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        yield from self.needs_open_roll(s, "MC-4")
        if not (roll := s.get(Roll, self.roller(s))):
            return
        spend, effect = self.terms.spend, self.effect(s)
        yield from _wrong_kind(spend, roll.sort)
        if spend.when == "unannounced" and roll.announced and roll.open:
            yield Reason("MC-4", "The GM has already announced the result.")
        if roll.open and self.terms.limit in roll.marks:
            yield self.terms.used_up()
        if unfit := effect.unfit(roll):
            yield Reason("MC-3", unfit, firm=True)
        elif effect.may_harm() and is_placed(s, roll):
            yield Reason("MC-3", "That initiative has its place in the order already.", firm=True)
        elif isinstance(effect, Succeed) and SURE in roll.marks:
            yield Reason("MC-3", "That roll is sure to succeed already.")

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.effect(s).throws(s, self.terms.spend.label)

    def odds(self, s: State) -> Odds | None:
        odds, dice = super().odds(s), self.effect(s).dice(s)
        return odds._replace(note=dice.cutoff) if odds and dice and dice.cutoff else odds

    def weigh(self, s: State) -> list[spends.Outcome]:
        effect = self.effect(s)
        if (dice := effect.dice(s)) and not dice.has_odds:
            return []
        ways = effect.ways(s, self.roll(s))
        return [spends.Outcome(count, roll, result(s, roll) == "success") for count, roll in ways]

    def apply(self, d: Draft) -> None:
        roll, effect, buys = self.roll(d), self.effect(d), self.buys(d)
        # Whoever let a roll stand may think again, if it could have become worse.
        roll = d.change(
            roll, marks=roll.marks + self.terms.marks, passed=() if effect.may_harm() else roll.passed
        )
        roll, told = effect.apply(d, self.who, roll)
        d.say(f"{buys}{figure(d, roll.who, f', and gets {told}')}: {now_stands(d, roll)}")


@section.answers(CAN_ANSWER)
def _could_spend_on_it(s: State, roll: Pending) -> Iterator[str]:
    """Those who could spend on another's roll (T-12). What the GM has is secret, so it is assumed."""
    if not isinstance(roll, Roll):
        return
    for verb in FOR_OTHERS.all(s):
        for each in s.all(Character):
            offers = MOVES(s).verbs[verb].offers(s, each.id, each.seat or GM) if each.id != roll.who else ()
            for spend in (offer.move for offer in offers if offer.place == roll.key):
                if not each.hidden and not any(judge(s, spend).reasons if each.hero else spend.forbid(s)):
                    yield each.id


def _shares_a_roll(terms: Terms, others: Sequence[Advance]) -> Iterator[Reason]:
    if any(terms.limit in each.marks for each in others):
        yield terms.used_up()


class WithRoll(Purchase, RollRider):
    """A word on a roll's line. If the roll comes in a later step, what was bought waits for it."""

    gives_way = True

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        return issubclass(move, MakesRoll) and cls.verb not in keywords(move)

    def kind(self, s: State) -> str:
        return self.host.kind_of_roll(s) if self.host.kinds else self.host.verb

    def offered(self, s: State) -> bool:
        if not (self.listed and self.who and self.is_shown(s, self.who)) or any(self._no_roll(s)):
            return False
        return self.host.any_kind or not any(_wrong_kind(self.terms.spend, self.kind(s)))

    def _no_roll(self, s: State) -> Iterator[Reason]:
        spend = self.terms.spend
        if not self.who:
            yield Reason("MC-4", f"{spend.label} goes on a character's own line.", firm=True)
        elif spend.when != "before":
            yield Reason("MC-4", f"{spend.label} is bought after the roll, on a line of its own.", firm=True)
        elif not self.host.rolls_now(s):
            yield Reason("MC-4", f"The check is made next turn: buy {spend.label} then.", firm=True)
        elif isinstance(self.host, Rolled):
            yield Reason(
                "MC-4", f"That roll is made already, so it is too late for {spend.label}.", firm=True
            )
        elif spend.effect not in ("add", "succeed") and taking_dice(s, self.host):
            yield Reason("MC-3", "No dice are thrown for that check.", firm=True)

    def forbid(self, s: State) -> Iterator[Reason]:
        if no_roll := list(self._no_roll(s)):
            yield from no_roll
            return
        yield from super().forbid(s)
        yield from (each._replace(firm=True) for each in _wrong_kind(self.terms.spend, self.kind(s)))
        known = ADVANCES.named(s)
        beside = [word for word in self.host.riders if word != self.verb and word in known]
        yield from _shares_a_roll(self.terms, [*held(s, self.who), *(known[word] for word in beside)])
        if not self.terms.marks and self.terms.spend.once_per:
            others = [MOVES(s).verbs[word] for word in beside]
            if any(issubclass(each, Purchase) and each.terms.limit == self.terms.limit for each in others):
                yield self.terms.used_up()

    def price(self, s: State) -> Iterator[Cost]:
        if not any(self._no_roll(s)):
            yield from super().price(s)
            yield Hold(self.who, self.verb)

    def throws(self, s: State) -> Sequence[Keypad]:
        return advance_of(self.terms).throws(s) if self.host.throws(s) and not any(self._no_roll(s)) else ()

    def apply(self, d: Draft) -> None:
        if ADVANCES.named(d)[self.verb] in held(d, self.who):
            d.say(f"{self.buys(d)}, for the roll to come.")


class BeforeRoll(Purchase):
    """For another's next roll that it fits. For one's own, it is a word on the roll's line."""

    places = "more"
    other: Annotated[str, Name("For", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.terms.spend.target != "own" and cls.is_shown(s, who):
            helps = effect_of(s, cls.terms.spend).may_help()
            among = heroes(s) if is_hero(s, who) == helps else [e for e in s.all(Character) if not e.hero]
            for each in [each for each in among if each.id != who and sees(s, seat, each.id)][:1]:
                move = cls(each.id, who=who)
                yield Offer(move, move.caption(s), asks=("other",))

    def caption(self, s: State) -> str:
        return f"{self.terms.spend.label} for {name(s, self.beneficiary(s))}"

    def beneficiary(self, s: State) -> str:
        return self.other or self.who

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        spend, whom = self.terms.spend, self.beneficiary(s)
        if whom == self.who and spend.target != "others":
            line = f"{character(s, whom).name} roll {spend.name}"
            yield Reason("MC-4", f'{spend.label} is bought before the roll, as in "{line}".', firm=True)
        yield from _shares_a_roll(self.terms, held(s, whom))

    def price(self, s: State) -> Iterator[Cost]:
        yield from super().price(s)
        yield Hold(self.beneficiary(s), self.verb)

    def apply(self, d: Draft) -> None:
        d.say(f"{self.buys(d)}, for the roll to come.")
