"""The lines that run a fight: starting it, initiative, actions, `next` and the end."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Choice, Flag, Number, read_number
from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Cost, Keypad, Move, Offer
from derring.core.pending import begin, opened, waiting
from derring.core.state import State
from derring.core.text import listing, possessive
from derring.errors import Reason, Unreadable
from derring.play.characters.character import (
    Name,
    character,
    does,
    is_hero,
    must_be_named,
    name,
    subject,
)
from derring.play.characters.lastings import Lastings, for_next_turn, give
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import (
    FIGHT,
    Actions,
    Deed,
    Fight,
    acting,
    action,
    fight,
    in_fight,
    order_of,
    place_in_turn,
    takes_turns,
)
from derring.play.fights.initiative import Initiative, everyone
from derring.play.fights.last_rolls import Placing
from derring.play.fights.settlement import Clearing, Settle, Settling, clear_the_way
from derring.play.fights.turns import (
    end_encounter,
    end_every_round,
    pass_turn,
    place_in_order,
    settle,
    start_fight,
)
from derring.play.hooks import CHECK, INITIATIVE, NEW_ROUND, UNOFFERED
from derring.play.rolls.falls import ELSEWHERE, Fall, make_roll
from derring.play.rolls.moves import Close
from derring.play.rolls.roll import NO_DIE, Roll, close_roll, open_roll
from derring.play.rolls.roll_moves import Rolling
from derring.play.rolls.spends import Spend
from derring.play.sessions.rests import rests_matter

section = Section()


@section.move
class StartFight(Settling):
    """Start a fight in this order. With no names, ask everyone for initiative."""

    verb, rule, by, group = "fight", "T-8", "gm", "Turns"
    places = "main more"
    order: Annotated[tuple[str, ...], Name("Who, in order", many=True)] = ()

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not in_fight(s) and not opened(s, Initiative, FIGHT):
            yield cls().offer(s, "Fight!", MAIN, "Everyone rolls initiative.")
            yield Offer(cls(tuple(everyone(s))), "Fight in a set order", MORE, ("order",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not any(takes_turns(s, each) for each in self.order or everyone(s)):
            yield Reason("T-8", "There is nobody here to fight.", firm=True)
        for who in dict.fromkeys(each for each in self.order if self.order.count(each) > 1):
            yield Reason("T-8", f"{subject(s, who, 'is')} named twice in the order.", firm=True)

    def apply(self, d: Draft) -> None:
        clear_the_way(d)
        d.headline = len(d.said)
        if self.order:
            start_fight(d, self.order)
        else:
            begin(d, Initiative(FIGHT))
            d.say("Roll for initiative.")


@section.move
class RollInitiative(Rolling):
    """Roll for a place in the order. The fight starts with the last roll."""

    verb, rule, group = "initiative", "T-8", "Turns"
    places = "card"
    modifier: Annotated[int | None, Number("Modifier, if not the sheet's", signed=True)] = None
    total: Annotated[int | None, Number("Or the total, if it was rolled elsewhere", keyed=True)] = None

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (asked := opened(s, Initiative, FIGHT)) and asked.awaits(s, who):
            asks = ("modifier",) if CHECK(s).under else ("modifier", "total")
            yield Offer(cls(who=who), f"Initiative for {name(s, who)}", asked.key, asks, at_once=True)

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (placing := s.get(Placing, FIGHT)) and any(each.who == who for each in placing.raised(s)):
            yield Offer(Close(who), f"Close {possessive(name(s, who))} roll", placing.key)

    def prepare(self, d: Draft) -> None:
        if (roll := open_roll(d, self.who)) and roll.sort != "initiative":
            super().prepare(d)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (asked := opened(s, Initiative, FIGHT)):
            yield Reason("T-8", "The GM has not asked for initiative.", firm=True)
        elif not asked.awaits(s, self.who):
            yield Reason("T-8", f"{subject(s, self.who, 'has')} no initiative roll to make.", firm=True)
        if self.total is not None and (CHECK(s).under or self.modifier is not None):
            yield Reason(
                "SH-6", "Give the dice and a modifier, or else a total that adds them up.", firm=True
            )

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Initiative", CHECK(s).dice)] if self.total is None else ()

    def apply(self, d: Draft) -> None:
        asked = d.of(Initiative, FIGHT)
        if self.total is None:
            INITIATIVE(d).roll(d, self.who, self.modifier, asked)
        else:
            fall = Fall(self.total, (), ELSEWHERE)
            make_roll(
                d, self.who, "initiative", (), parent=asked, fall=fall, label="initiative", marks=(NO_DIE,)
            )
        if not (asked := d.of(Initiative, FIGHT)).yet_to_roll(d):
            asked.start(d, [self.who])


def _steps_left(s: State) -> list[str]:
    return [each.step_label(s) for each in waiting(s) if each.at_next == "resolves"]


def _any_fallen(s: State, order: tuple[str, ...]) -> bool:
    return any(_has_fallen(s, each) for each in order)


def _has_fallen(s: State, who: str) -> bool:
    return character(s, who).minion and is_down(s, who)


def _pass_the_fallen(d: Draft) -> None:
    """Their turns start and end as ever, so all that is timed by them runs on."""
    for _ in d.of(Fight, FIGHT).order:
        who = acting(d)
        if not who or not _has_fallen(d, who) or any(each.involves(who) for each in waiting(d)):
            return
        d.headline = len(d.said)
        pass_turn(d)


@section.move
class Next(Settling):
    """Close open rolls, see declared actions through, end the turn and start the next. With `skip-fallen`,
    a minion who is down and has nothing to roll passes their turn at once."""

    verb, rule, by, group = "next", "T-7", "gm", "Turns"
    places = "main quick more"
    skip_fallen: Annotated[bool, Flag("Pass the turns of fallen minions")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        steps = s.ask(_steps_left)
        note = f"The table takes these steps first: {listing(dict.fromkeys(steps))}." if steps else ""
        now = fight(s)
        skips = bool(now and s.ask(_any_fallen, now.order))
        # Between fights it is seldom needed, so it makes room for the rests.
        place = MAIN if now else MORE if rests_matter(s) and not steps else QUICK
        yield cls(skips).offer(s, "Next", place, note)

    def stamp(self, s: State) -> str:
        now = fight(s)
        return f"{now.round} {now.turn}" if now else "no fight"

    def trial(self, s: State) -> Move:
        return Settle()

    def apply(self, d: Draft) -> None:
        if in_fight(d):
            settle(d)
            d.headline = len(d.said)
            pass_turn(d)
            if self.skip_fallen:
                _pass_the_fallen(d)
            return
        starting, had = opened(d, Initiative, FIGHT), d.all(Lastings)
        settle(d)
        if not starting:
            d.headline = len(d.said)
            d.say("Play moves on.")
            fresh = for_next_turn(d, had)
            end_every_round(d)
            for who, each in fresh:
                give(d, who, each)
            NEW_ROUND(d)


@section.on(MOVE_BEGINS, given=Placing)
def _first_turn_begins(d: Draft, move: Move) -> None:
    if placing := d.get(Placing, FIGHT):
        by_first = move.who == acting(d) and not isinstance(move, Spend)
        if by_first or isinstance(move, Next | EndFight | StartFight):
            d.change(placing, begun=True)
        if by_first and not is_hero(d, move.who) and d.of(Roll, move.who).parent == placing.key:
            close_roll(d, move.who)


@section.move
class EndFight(Clearing):
    """End the fight, or outside one, the encounter."""

    verb, rule, by, group = "end-fight", "T-7", "gm", "Turns"
    late = True
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield cls().offer(s, "End fight", QUICK) if in_fight(s) else cls().offer(s, "End the encounter")

    def apply(self, d: Draft) -> None:
        fighting = fight(d)
        clear_the_way(d)
        if not fighting:
            d.say("The encounter is over.")
            end_encounter(d)


@section.move
class Place(Move):
    """Put a character in the order, or move them in it: last, or after someone."""

    verb, rule, by, group = "place", "T-8", "gm", "Turns"
    places = "quick more"
    target: Annotated[str, Name("Who")]
    after: Annotated[str, Name("After", after="after")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if in_fight(s):
            inside = who in order_of(s)
            label = "Move in the order" if inside else "Join the fight"
            yield Offer(cls(who), label, MORE if inside else QUICK, ("after",), at_once=not inside)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (now := fight(s)):
            yield Reason("T-8", "There is no fight.", firm=True)
        elif self.target == now.turn:
            yield Reason(
                "T-8", f"It is {possessive(name(s, self.target))} turn: move them once it has passed."
            )
        elif self.after and (self.after not in now.order or self.after == self.target):
            yield Reason("T-8", f"{subject(s, self.after, 'is')} not someone else in the order.", firm=True)

    def apply(self, d: Draft) -> None:
        place_in_order(d, self.target, self.after)
        when = f"after {name(d, self.after)}" if self.after else "last"
        d.say(f"{name(d, self.target)} now {does(d, self.target, 'acts')} {when}.")


@section.move
class Act(Deed):
    """Spend an action on something that the table does not model."""

    verb, rule, group = "act", "T-1", "Actions"
    places = "turn more"
    action: Annotated[str, Choice("Action", ("standard", "move", "full"))]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for kind in ("standard", "move", "full") if in_fight(s) else ():
            if kind not in UNOFFERED.all(s):
                move = cls(kind, who=who)
                place = place_in_turn(s, move) if who == acting(s) and kind != "full" else MORE
                yield Offer(move, f"{kind.capitalize()} action", place, at_once=True)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, self.action)

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.who, 'takes')} a {self.action} action.")


def _write_turn(d: Draft, text: str) -> None:
    who = must_be_named(d, text).id
    if not (now := fight(d)) or who not in now.order:
        raise Unreadable(f"There is no fight with {character(d, who).name} in it.")
    if who != now.turn:
        d.drop(Actions, FIGHT)
    d.change(now, turn=who, moved={})


def _write_round(d: Draft, text: str) -> None:
    if not (now := fight(d)):
        raise Unreadable("There is no fight, so there is no round to set.")
    d.change(now, round=read_number("The round", text, 1))


@section.fact("turn", _write_turn)
def _turn(s: State) -> str:
    return character(s, acting(s)).name or "none"


@section.fact("round", _write_round)
def _round(s: State) -> int:
    now = fight(s)
    return now.round if now else 0
