"""Judging a move and carrying it out: the one path that phones, scripts, bots and odds all take."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import wraps
from typing import Any, TypeVar

from msgspec import Struct

from derring.core.assembly import MOVES
from derring.core.chance import Chance, Dice, Throw, every_throw, read_faces
from derring.core.draft import Draft
from derring.core.hooks import Moment, Question
from derring.core.move import Cost, Move
from derring.core.pending import waiting
from derring.core.state import GM, State
from derring.core.text import is_private, private, secret, tell
from derring.errors import Reason, Refused

S = TypeVar("S", bound=State)
M = TypeVar("M", bound=Move)
T = TypeVar("T")

FORBID: Question[[Move], Reason] = Question()
"""Lets a module forbid another's move."""
MOVE_BEGINS: Moment[[Move]] = Moment()
MOVE_ENDS: Moment[[]] = Moment()


def only_for(*kinds: type[M]) -> Callable[[Callable[[S, M], T]], Callable[[S, Move], T]]:
    """Narrow an answer to `FORBID`, or a reaction to `MOVE_BEGINS`. Other moves then pay nothing for it."""

    def narrow(function: Callable[[S, M], T]) -> Callable[[S, Move], T]:
        @wraps(function)
        def narrowed(s: S, move: Move) -> Any:
            return function(s, move) if isinstance(move, kinds) else ()

        vars(narrowed)["kinds"] = kinds
        return narrowed

    return narrow


class _Plan(Struct):
    """All that is the same for every move of one kind."""

    begins: list[Callable[[Draft, Move], None]]
    forbids: list[Callable[[State, Move], Iterable[Reason]]]
    lacking: bool


def _concerns(function: object, kind: type[Move]) -> bool:
    return issubclass(kind, getattr(function, "kinds", Move))


def _plan(s: State, kind: type[Move]) -> _Plan:
    begins = [each for each in s.callers.of.get(MOVE_BEGINS, ()) if _concerns(each, kind)]
    forbids = [each for each in s.callers.of.get(FORBID, ()) if _concerns(each, kind)]
    s.callers.plans[kind] = plan = _Plan(begins, forbids, kind in MOVES(s).lacking)
    return plan


class Verdict(Struct):
    reasons: list[Reason]
    costs: list[Cost]
    state: State
    """The state in which the move was judged."""


def judge(state: State, move: Move) -> Verdict:
    """What a move would cost, and every rule that forbids it."""
    prepared = state
    if move.prepares:
        move.prepare(d := Draft(state, mover=move.who))
        if d.written:  # Otherwise all that is known of the state already will serve.
            prepared = d
    verdict = _judge(prepared, move)
    if not move.by_gm and not verdict.reasons and move.may_hurry(state) and waiting(state):
        try:
            apply(state, move, _Path([]))
        except Refused as refusal:
            verdict.reasons = list(refusal.reasons)
    return verdict


def _judge(s: State, move: Move) -> Verdict:
    reasons: list[Reason] = []
    costs: list[Cost] = []
    for part in MOVES(s).with_riders(move) if move.riders else (move,):
        plan = s.callers.plans.get(type(part)) or _plan(s, type(part))
        if plan.lacking:
            reasons.append(
                Reason(part.rule, f'This game has nothing for "{part.verb}" to work on.', firm=True)
            )
            continue
        # Most are generators, which `+=` takes longer over than a loop does.
        for reason in part.forbid(s):
            reasons.append(reason)
        for forbid in plan.forbids:
            reasons += forbid(s, part)
        for cost in part.price(s):
            costs.append(cost)
    # Riders may draw on one pool, so each is judged with the earlier ones paid.
    purse = Draft(s) if move.riders else None
    for cost in costs:
        for reason in cost.forbid(purse or s):
            reasons.append(reason)
        if purse:
            cost.pay(purse)
    return Verdict(reasons and _as_told(s, reasons, move.by_gm), costs, s)


def _as_told(s: State, reasons: list[Reason], gm: bool) -> list[Reason]:
    cited = ((rule, each.message, each.firm) for each in reasons for rule in s.rules.cited(each.rule))
    return [Reason(rule, tell(message, gm), firm) for rule, message, firm in dict.fromkeys(cited)]


def apply(state: State, move: Move, chance: Chance, force: bool = False, worded: bool = True) -> Draft:
    """Carry out a move on a draft, or raise `Refused`."""
    d = Draft(state, chance, move.who)
    d.move, d.seat, d.worded = move, GM if force else move.seat, worded
    for react in (d.callers.plans.get(type(move)) or _plan(d, type(move))).begins:
        react(d, move)
    if move.prepares:
        move.prepare(d)
    verdict = _judge(d, move)
    reasons = verdict.reasons
    if reasons and (not force or any(reason.firm for reason in reasons)):
        raise Refused(reasons + _wrong_faces(d, move, chance) if chance.given else reasons)
    for cost in verdict.costs:
        cost.pay(d)
    d.headline = len(d.said)
    move.apply(d)
    if move.riders:
        for rider in MOVES(state).with_riders(move)[1:]:
            rider.apply(d)
    MOVE_ENDS(d)
    if chance.given:
        chance.finish()
    if force:
        _say_forced(d, reasons)
    return d


def _say_forced(d: Draft, reasons: list[Reason]) -> None:
    rules = ", ".join(dict.fromkeys(reason.rule for reason in reasons))
    line = f"The GM allowed this by force{secret(f', against {rules}') if rules else ''}."
    d.say(line if any(tell(said, gm=False) and not is_private(said) for said in d.said) else private(line))


def _wrong_faces(s: State, move: Move, chance: Chance) -> list[Reason]:
    parts = [part for part in MOVES(s).with_riders(move) if type(part) not in MOVES(s).lacking]
    keypads = [keypad for part in parts for keypad in part.throws(s)]
    try:
        for keypad, given in zip(keypads, chance.given, strict=False):
            if isinstance(keypad.source, Dice) and keypad.source.text:
                break  # It may take several pairs of brackets.
            if isinstance(keypad.source, Dice) and given.strip():
                read_faces(move.who, keypad.source, given)
    except Refused as refusal:
        return list(refusal.reasons)
    return []


class _Path(Chance):
    """Takes the given turn at each throw, and the first one after those run out."""

    __slots__ = ("share", "turns", "ways", "whole")

    def __init__(self, turns: list[int]) -> None:
        super().__init__()
        self.turns = turns
        self.ways: list[int] = []
        self.share = self.whole = 1

    def _turn(self, weighed: list[int]) -> int:
        if len(self.turns) == len(self.ways):
            self.turns.append(0)
        turn = self.turns[len(self.ways)]
        self.ways.append(len(weighed))
        self.share, self.whole = self.share * weighed[turn], self.whole * sum(weighed)
        return turn

    def roll(self, who: str, dice: Dice) -> Throw:
        throws = every_throw(who, dice)
        return throws[self._turn([ways for ways, _ in throws])][1]

    def draw(self, who: str, bag: Mapping[str, int]) -> str:
        held = {name: count for name, count in bag.items() if count > 0}
        return list(held)[self._turn(list(held.values()))]


def branches(state: State, move: Move, force: bool = False) -> Iterator[tuple[Fraction, Draft]]:
    """Every way that a move can go, with its exact chance, from the real handlers."""
    return _every_way(lambda path: apply(state, move, path, force))


def effects(state: State, move: Move) -> Iterator[tuple[Fraction, Draft]]:
    """As `branches`, for what the move itself does, with nothing judged or paid."""

    def carry_out(path: Chance) -> Draft:
        move.apply(d := Draft(state, path, move.who))
        return d

    return _every_way(carry_out)


def _every_way(carry_out: Callable[[Chance], Draft]) -> Iterator[tuple[Fraction, Draft]]:
    turns: list[int] = []
    while True:
        path = _Path(turns)
        d = carry_out(path)
        yield Fraction(path.share, path.whole), d
        while turns and turns[-1] + 1 == path.ways[len(turns) - 1]:
            turns.pop()
        if not turns:
            return
        turns[-1] += 1
