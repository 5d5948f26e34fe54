"""Seize Initiative buys an earlier turn until somebody has acted: by a bonus, or in some games outright."""

from collections.abc import Iterable, Iterator

from derring.core.args import MOST
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Offer
from derring.core.panels import Term
from derring.core.pending import opened, waiting
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import name, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.conditions.condition import Condition, has, inflict
from derring.play.fights.clock import FIGHT, Actions, Fight, acting, fight, in_fight, takes_turns
from derring.play.fights.initiative import Initiative, everyone
from derring.play.fights.last_rolls import Placing, is_placed
from derring.play.fights.timers import put_off_turn
from derring.play.fights.turns import place_in_order, start_next_turn
from derring.play.hooks import CHECK_TERMS, FIGHT_STARTS
from derring.play.rolls.roll import Roll, change_roll, close_roll
from derring.superhero.feats import FeatRules
from derring.superhero.purchases import Purchase

section = Section()
outright_section = Section()
"""A game in which it goes first outright lists this in place of the other."""

BONUS = 10
SEIZED = "seized"
"""Bought ahead of the roll."""
FIRST = "goes-first"
CAUGHT = "caught"
"""Surprised as the fight began, and so again if their first turn is put off."""


class SeizeInitiative(FeatRules):
    name = "Seize Initiative"


def _nobody_has_acted(s: State, now: Fight) -> bool:
    been = any(now.has_been(who) and takes_turns(s, who) for who in now.order)
    return now.round == 1 and not been and not s.of(Actions, FIGHT).spent


def _raised(standings: dict[str, tuple[int, ...]], who: str, by: int) -> dict[str, tuple[int, ...]]:
    total, *ties = standings[who]
    return {**standings, who: (total + by, *ties)}


def _add_to_roll(d: Draft, who: str) -> None:
    if (roll := d.get(Roll, who)) and roll.sort == "initiative":
        change_roll(d, roll, terms=(*roll.terms, Term(SeizeInitiative.name, BONUS)))


def _close_placed_rolls(d: Draft) -> None:
    for roll in [each for each in waiting(d) if isinstance(each, Roll) and is_placed(d, each)]:
        close_roll(d, roll.who, ends_round=False)


def _move_up(d: Draft, who: str, by: int) -> None:
    """Past all whose initiative is lower, or to the top of an order that was typed and has no totals."""
    now, better = d.of(Fight, FIGHT), []
    ahead = now.order[now.order.index(now.turn) : now.order.index(who)]
    if who in now.standings:
        now = d.change(now, standings=_raised(now.standings, who, by))
        better = [each for each in ahead if now.standings.get(each, ()) >= now.standings[who]]
    if better:
        place_in_order(d, who, better[-1])
    elif ahead:
        put_off_turn(d, now.turn)
        if lasting(d, now.turn, CAUGHT) and not has(d, now.turn, "surprised"):
            inflict(d, now.turn, Condition("surprised"))
        d.change(now, order=(who, *(each for each in now.order if each != who)), turn="")
        start_next_turn(d)


class _Seizure(Purchase):
    feat, hurries = SeizeInitiative.name, True
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.open_to(s, who) and acting(s) not in ("", who) and not any((move := cls(who=who)).forbid(s)):
            yield Offer(move, cls.feat, QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if not (now := fight(s)):
            return
        if self.who not in now.order:
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not in this fight.", firm=True)
        elif not _nobody_has_acted(s, now):
            yield Reason(self.rule, "Somebody has acted already.", firm=True)

    def stamp(self, s: State) -> str:
        return f"initiative {s.of(Roll, self.who).total}"


@section.move
class Seize(_Seizure):
    """Spend a point for +10 initiative, if nobody has acted yet."""

    verb = "seize"

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if not in_fight(s) and not opened(s, Initiative, FIGHT):
            yield Reason(self.rule, "No fight is starting.", firm=True)

    def apply(self, d: Draft) -> None:
        who = self.who
        d.say(f"{name(d, who)} seizes the initiative: +{BONUS}.")
        if not (asked := opened(d, Initiative, FIGHT)):
            _close_placed_rolls(d)
            if who in d.of(Fight, FIGHT).standings:
                _add_to_roll(d, who)
            _move_up(d, who, BONUS)
        elif asked.awaits(d, who):
            give(d, who, Lasting(SEIZED, amount=BONUS, until="encounter", label=self.feat))
        else:
            _add_to_roll(d, who)
            if who in asked.standings:
                d.change(asked, standings=_raised(asked.standings, who, BONUS))


@section.answers(CHECK_TERMS)
def _bought_ahead(s: State, who: str, sort: str) -> Iterator[Term]:
    if sort == "initiative":
        yield Term(SeizeInitiative.name, lasting(s, who, SEIZED))


@section.on(FIGHT_STARTS)
def _starts(d: Draft) -> None:
    for who in everyone(d):
        take(d, who, lambda each: each.name == SEIZED)
        if has(d, who, "surprised"):
            give(d, who, Lasting(CAUGHT, until="turn-end"))


@outright_section.move
class GoFirst(_Seizure):
    """Spend a point to go first in the fight, if nobody has acted yet."""

    verb = "seize-initiative"
    places = "card quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not lasting(s, who, FIRST):
            yield from super().offers(s, who, seat)
            if (asked := opened(s, Initiative, FIGHT)) and cls.open_to(s, who):
                yield Offer(cls(who=who), cls.feat, asked.key)

    @classmethod
    def answers(cls, s: State, who: str, seat: str) -> Iterable[Offer]:
        return cls.offers(s, who, seat) if opened(s, Initiative, FIGHT) else ()

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if lasting(s, self.who, FIRST):
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} seized the initiative already.", True)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'seizes')} the initiative, to go first.")
        give(d, self.who, Lasting(FIRST, until="encounter", label="" if in_fight(d) else "Goes first"))
        if in_fight(d):
            _close_placed_rolls(d)
            _move_up(d, self.who, MOST)


@outright_section.on(FIGHT_STARTS)
def _go_first(d: Draft) -> None:
    """Several who have seized it keep their order, and no spend on a roll can overtake them."""
    _starts(d)
    now = d.of(Fight, FIGHT)
    first, standings = (
        [who for who in now.order if take(d, who, lambda each: each.name == FIRST)],
        now.standings,
    )
    for who in first:
        give(d, who, Lasting(FIRST, until="encounter"))
        standings = _raised(standings, who, MOST) if who in standings else standings
    if first:
        d.change(now, order=(*first, *(who for who in now.order if who not in first)), standings=standings)
        if placing := d.get(Placing, FIGHT):
            d.change(placing, standings=standings)
