"""Softening Absolute damage, and Heroic Saves (HD-7 to HD-10)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer, because
from derring.core.panels import Term
from derring.core.pending import Pending, opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import is_hero, name, subject
from derring.play.characters.damage import Damage
from derring.play.fights.clock import action
from derring.play.pools.pool import holder_of
from derring.play.rolls.roll import SURE, Roll, change_roll, now_stands, open_roll, result
from derring.play.rolls.roll_moves import RollRider
from derring.play.rolls.spends import Spend
from derring.rules.hero_dice.added_die import FREE, PAID, own_pool
from derring.rules.hero_dice.pools import DICE
from derring.rules.hero_dice.votes import asked, from_party

section = Section()

SOFTEN = section.number("soften-dice", 2, "HD-7", "How many dice turn Absolute damage into ordinary damage?")
SAVE = section.number("heroic-save-dice", 2, "HD-8", "How many dice does a Heroic Save cost?")
BONUS = section.ruling(
    "absolute-bonus",
    "HD-8",
    "Does an Absolute bonus simply succeed, or add a number?",
    "succeeds",
    numbers=(0, 1000),
)
ONE_MORE = section.ruling(
    "one-more-die", "HD-9", "Does a Hero Die already paid on a save count towards a Heroic Save?", "yes", "no"
)
FREE_COUNTS = section.ruling(
    "free-die-discount", "HD-9", "Does a free die count towards a Heroic Save?", "no", "yes"
)
HEROIC = "heroic-save"


def _players_only(s: State, who: str) -> Iterator[Reason]:
    if not is_hero(s, who):
        yield Reason("HD-10", "Only heroes get Heroic Saves, or soften Absolute damage.")


class Shared(Move):
    """A spend of which some dice may come from the party pool."""

    party: Annotated[int, Number("Dice from the party pool", 0, keyed=True)] = 0

    def dice(self, s: State) -> int:
        raise NotImplementedError

    def subject(self, s: State) -> Pending:
        raise NotImplementedError

    @classmethod
    def splits(cls, s: State, who: str, label: str) -> Iterator[Offer]:
        move = cls(who=who)
        subject = move.subject(s)
        yield Offer(move, label, subject.key)
        for party in range(1, min(move.dice(s), 5) + 1) if asked(s, subject) else ():
            yield Offer(cls(party, who=who), f"{label}, {party} from the party", subject.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from _players_only(s, self.who)
        if self.party > self.dice(s):
            yield Reason(self.rule, f"The price is only {DICE.count(self.dice(s))}.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "reaction")
        if self.dice(s) > self.party:
            yield own_pool(s, self.who, self.dice(s) - self.party)
        if self.party:
            yield from from_party(self.subject(s).key, self.party)


def _make_heroic(d: Draft, who: str) -> None:
    roll = d.of(Roll, who)
    if BONUS(d) == "succeeds":
        roll = change_roll(d, roll, marks=(*roll.marks, HEROIC, SURE))
    else:
        roll = change_roll(
            d, roll, marks=(*roll.marks, HEROIC), terms=(*roll.terms, Term("Absolute", int(BONUS(d))))
        )
    d.say(f"{subject(d, who, 'makes')} a Heroic Save: {now_stands(d, roll)}")


def _saves_only(sort: str) -> Iterator[Reason]:
    if sort != "save":
        yield Reason("HD-8", "A Heroic Save is only for a save.")


@section.move
class HeroicSave(Shared, Spend):
    """Spend {heroic-save-dice} dice to give the open save an Absolute bonus."""

    verb, rule = "heroic-save", "HD-8"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and roll.sort == "save" and is_hero(s, who):
            yield from cls.splits(s, who, "Heroic Save")

    def subject(self, s: State) -> Pending:
        return self.roll(s)

    def dice(self, s: State) -> int:
        marks = self.roll(s).marks
        counts = PAID in marks or (FREE in marks and FREE_COUNTS(s) == "yes")
        return max(SAVE(s) - (counts and ONE_MORE(s) == "yes"), 0)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if missing := self.needs_open_roll(s, "HD-8"):
            yield from missing
            return
        roll = self.roll(s)
        yield from _saves_only(roll.sort)
        if HEROIC in roll.marks:
            yield from because("HD-8 HD-9", "That save already has its Absolute bonus.")
        elif roll.knows_result(holder_of(s, self.who)) and result(s, roll) == "success":
            yield from because("HD-9 HD-8", "That save has already succeeded.")

    def apply(self, d: Draft) -> None:
        _make_heroic(d, self.who)


@section.move
class WithHeroicSave(RollRider):
    """Buy a Heroic Save before the save is rolled."""

    verb, rule, title = "heroic-save", "HD-8", "Heroic Save, for a save"
    kinds = ("save",)

    def offered(self, s: State) -> bool:
        return is_hero(s, self.who) and (self.host.any_kind or self.host.kind_of_roll(s) == "save")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from _players_only(s, self.who)
        yield from _saves_only(self.host.kind_of_roll(s))

    def price(self, s: State) -> Iterator[Cost]:
        yield from action(s, self.who, "reaction")
        yield own_pool(s, self.who, SAVE(s))

    def apply(self, d: Draft) -> None:
        _make_heroic(d, self.who)


@section.move
class Soften(Shared):
    """Spend {soften-dice} dice to turn incoming Absolute damage into ordinary damage."""

    verb, rule = "soften", "HD-7"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (damage := opened(s, Damage, who)) and damage.absolute and is_hero(s, who):
            yield from cls.splits(s, who, "Soften")

    def subject(self, s: State) -> Pending:
        return s.of(Damage, self.who)

    def dice(self, s: State) -> int:
        return SOFTEN(s)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if not (damage := opened(s, Damage, self.who)):
            yield from because("HD-7 T-2", f"No damage is open against {name(s, self.who)}.", firm=True)
        elif not damage.absolute:
            yield Reason("HD-7", "That damage is not Absolute.", firm=True)

    def apply(self, d: Draft) -> None:
        d.change(d.of(Damage, self.who), absolute=False)
        d.say(f"{subject(d, self.who, 'turns')} the Absolute damage into ordinary damage.")
