"""Ending an active power or a condition by a contest (ME-16)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Odds
from derring.core.panels import Term
from derring.core.pending import Pending, begin, children, end
from derring.core.state import State
from derring.core.text import slug
from derring.play.characters.character import Character, character, name, sees, subject
from derring.play.conditions.condition import condition
from derring.play.hooks import CHECK
from derring.play.powers.power import power
from derring.play.rolls.falls import make_roll, oppose
from derring.play.rolls.roll import Roll, close_roll, say_roll
from derring.rules.countering.contests import CONTEST, check_terms, leads, spread
from derring.rules.countering.declared import power_check
from derring.rules.countering.targets import Attempt, CounterOngoing, Ongoing, ongoing
from derring.superhero.courses import courses
from derring.superhero.sides import CONTESTED

section = Section()


@section.record
class Ending(Attempt, frozen=True):
    """It lands when both of its rolls have closed."""

    kind = "ending"
    lead: int = 0
    """The counterer's total less the other's, of those that are settled, and 1 more if a tie is theirs."""

    def child_closed(self, d: Draft, child: Pending) -> None:
        if not isinstance(child, Roll):
            return
        lead = self.lead + (child.total if child.who == self.who else -child.total)
        if children(d, self):
            d.change(self, lead=lead)
            return
        end(d, self)
        if (found := ongoing(d, self.thing)) and lead > 0:
            self.succeed(d, found)
        elif found:
            d.say(f"{subject(d, self.who, 'fails')} to end {found.title(d, self.thing)}.")


@lru_cache(maxsize=256)
def _leads_by_less(dice: Dice, margin: int) -> Fraction:
    return sum((chance for lead, chance in leads(dice, dice).items() if lead < margin), Fraction())


@section.move
class End(CounterOngoing):
    """Use a power against an active power or a condition. Both sides roll, and a win ends it."""

    rule = "ME-16"

    def _opponent(self, s: State, found: Ongoing) -> str:
        """Who rolls for it: its owner, or whoever caused it. It may be nobody else who is here."""
        who = self.thing.whose
        if not found.is_power:
            held = condition(s, who, slug(self.thing.called))
            who = next((each.by for each in courses(s, who) if held and each.origin == held.origin), "")
        there = s.get(Character, who)
        return who if there and not there.absent and who != self.who else ""

    def _terms(self, s: State, found: Ongoing) -> list[Term]:
        other = self._opponent(s, found)
        return check_terms(s, other, found.to_end) if other else [Term("rank", found.to_end)]

    def throws(self, s: State) -> Sequence[Keypad]:
        found = ongoing(s, self.thing, self.seat)
        other = self._opponent(s, found) if found else ""
        theirs = name(s, other) if other and sees(s, self.seat, other) else self.thing.called
        return [Keypad(each, CHECK(s).dice) for each in (name(s, self.who), theirs)]

    def _chance(self, s: State, theirs: int) -> Fraction:
        mine = sum(each.amount for each in check_terms(s, self.who, self.might(s).rank))
        dice, needs = spread(s, power(s, self.who, self.with_)), mine + CONTEST(s).edge(mine, theirs)
        return _leads_by_less(dice, needs - theirs)

    def odds(self, s: State) -> Odds | None:
        if not (found := ongoing(s, self.thing, self.seat)):
            return None
        if self.by_gm or not found.secret:
            return Odds(self._chance(s, sum(each.amount for each in self._terms(s, found))), "to end it")
        own = self.might(s).rank
        ladder = tuple((rank, self._chance(s, rank)) for rank in range(max(own - 5, 1), own + 6))
        return Odds(of="to end it if its rank is", ladder=ladder)

    def apply(self, d: Draft) -> None:
        if not (found := ongoing(d, self.thing)):
            return
        other, (_, rank, area) = self._opponent(d, found), self.set_out(d)
        if other:
            close_roll(d, other)
        attempt = begin(d, Ending("", self.thing, area, who=self.who))
        held, terms = power(d, self.who, self.with_), self._terms(d, found)
        mine = power_check(d, self.who, held, rank, attempt, quiet=True, marks=(CONTESTED,))
        edge = bool(CONTEST(d).edge(mine.bonus, bonus := sum(each.amount for each in terms)))
        attempt = d.change(attempt, lead=int(edge))
        if not other:
            vs = d.chance.roll(self.thing.whose, CHECK(d).dice).total + bonus
            d.change(attempt, lead=edge - vs)
            say_roll(d, d.change(mine, vs=vs, loses_ties=not edge, secret=found.secret))
            return
        label, hidden = self.thing.called, character(d, self.who).hidden
        theirs = make_roll(d, other, "power", terms, parent=attempt, quiet=True, label=label, secret=hidden)
        oppose(d, d.change(mine, secret=character(d, other).hidden), theirs, edge)
