"""The fight, the clock that runs it, and what actions cost under plain rounds (T-1)."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Cost, Move, Offer, because
from derring.core.panels import Tag
from derring.core.state import Record, State, aspect_of, hash_by_id
from derring.core.text import listing, possessive
from derring.errors import Reason
from derring.play.characters.character import Character, name, subject
from derring.play.citations import also_under
from derring.play.conditions.condition import Conditions, barred, has, in_effect, unable
from derring.play.hooks import CLOCKS, PANEL, SPLITS, TURN_STARTS

section = Section()

FIGHT = "fight"
_ALLOWS = attrgetter("allows")


@section.record
class Fight(Record, frozen=True):
    kind = "fight"
    order: tuple[str, ...] = ()
    turn: str = ""
    round: int = 0
    moved: dict[str, bool] = {}  # noqa: RUF012 - msgspec copies an empty default
    """Whether each has had this round's turn, where their place in the order no longer tells."""
    gone: dict[str, str] = {}  # noqa: RUF012
    """Those who have left, each with whom they followed; empty for the top of the order."""
    standings: dict[str, tuple[int, ...]] = {}  # noqa: RUF012
    """What the order was sorted by, if it was rolled for. The greater goes first."""

    def __hash__(self) -> int:
        return hash((self.order, self.turn, self.round))

    def has_been(self, who: str) -> bool:
        """Whether their turn in this round is over."""
        return who in self._been()

    def _been(self) -> set[str]:
        ahead = self.order[: self.order.index(self.turn)] if self.turn in self.order else ()
        return {each for each in (*ahead, *self.moved) if self.moved.get(each, True)}

    def reordered(self, order: Sequence[str], who: str) -> "Fight":
        """With one character added, moved or taken out. Nobody gains a turn by it (T-8)."""
        before = ("", *self.order)[self.order.index(who)] if who in self.order else ""
        gone = {each: before if after == who else after for each, after in self.gone.items()}
        if who in self.order and who not in order:
            gone[who] = before
        new = replace(self, order=tuple(order), moved={}, gone=gone)
        had, has = self._been(), new._been()
        moved = {each: each in had for each in order if (each in had) != (each in has)}
        return replace(new, moved=moved)


@section.record
class Actions(Record, frozen=True):
    """What the turn now running has been spent on."""

    kind = "actions"
    spent: tuple[str, ...] = ()
    surges: int = 0
    members: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 - msgspec copies an empty default
    """The same for each who was split off the acting mob, and so still shares its turn."""

    __hash__ = hash_by_id


@aspect_of(Fight)
def _turn(now: Fight | None) -> str:
    return now.turn if now else ""


@aspect_of(Fight)
def _order(now: Fight | None) -> tuple[str, ...]:
    return now.order if now else ()


@aspect_of(Actions)
def _is_shared(turn: Actions | None) -> bool:
    return bool(turn and turn.members)


_is_running = aspect_of(Fight)(bool)


def fight(s: State) -> Fight | None:
    return s.get(Fight, FIGHT)


def acting(s: State) -> str:
    """Whose turn it is; empty outside a fight."""
    return s.aspect(Fight, FIGHT, _turn)


def order_of(s: State) -> tuple[str, ...]:
    """The order of turns; empty outside a fight."""
    return s.aspect(Fight, FIGHT, _order)


def in_fight(s: State) -> bool:
    return s.aspect(Fight, FIGHT, _is_running)


def takes_turns(s: State, who: str) -> bool:
    return not s.of(Character, who).absent and not has(s, who, "dead")


class Following(Struct, frozen=True):
    who: str
    new_round: bool
    passed: tuple[str, ...] = ()
    """The places that play has just left or gone by. The empty one is the top of the order."""


class Clock:
    """Decides who acts next and what an action costs. This one is plain rounds."""

    def in_use(self, s: State) -> bool:
        return True

    def label(self, s: State, now: Fight) -> str:
        return f"Round {now.round}"

    def advance(self, d: Draft, now: Fight) -> Following | None:
        """Find the turn after `now.turn`, which is empty when the fight starts. None if nobody can act."""
        at = now.order.index(now.turn) + 1 if now.turn else 0
        passed, new_round = [now.turn], False
        for who in (*now.order[at:], "", *now.order):
            new_round = new_round or not who
            if who and takes_turns(d, who) and (new_round or not now.moved.get(who)):
                return Following(who, new_round, tuple(passed))
            passed.append(who)
        return None

    def cost(self, s: State, who: str, action: str, rule: str) -> Cost:
        """The price, in a fight, of a standard, move or full action."""
        return Action(who, action, rule)

    def surge(self, d: Draft, who: str) -> str:
        """Give the one who is acting more to do this turn, and say what."""
        turn = d.of(Actions, FIGHT)
        d.change(turn, surges=turn.surges + (who == acting(d)))
        return "one more standard action"


section.has(CLOCKS, ROUNDS := Clock())


def clock(s: State) -> Clock:
    for each in reversed(CLOCKS.all(s)):
        if each.in_use(s):
            return each
    return ROUNDS


class Able(Cost):
    """Free, for anyone who can act, or react, at all."""

    who: str
    reacting: bool = False
    action: str = ""
    """The standard, move or full action that goes with it, which counts outside a fight too."""

    def forbid(self, s: State) -> Sequence[Reason]:
        return unable(s, self.who, self.reacting)


def action(s: State, who: str, kind: str, rule: str = "") -> Iterator[Cost]:
    """The price of a reaction, or of a free, move, standard or full action. `rule` is what asks for it."""
    if kind in ("free", "reaction"):
        return iter((Able(who, kind == "reaction"),))
    able = Able(who, False, kind)
    return iter((able, clock(s).cost(s, who, kind, rule)) if in_fight(s) else (able,))


@section.answers(FORBID, given=Conditions)
def _barred(s: State, move: Move) -> Sequence[Reason]:
    kinds = in_effect(s, move.who) if move.who else None
    if not kinds or not any(map(_ALLOWS, kinds.values())) or unable(s, move.who):
        return ()
    timed = (cost for cost in move.price(s) if isinstance(cost, Able) and cost.action)
    return [reason for cost in timed for reason in barred(s, cost.who, cost.action, move.verb)]


def _fits(s: State, who: str, spent: tuple[str, ...]) -> Iterator[Reason]:
    if len(spent) == 1 and spent[0] != "full":
        return
    surges = s.of(Actions, FIGHT).surges
    halves = len(spent) + spent.count("full")
    if halves > 2 + surges or len(spent) - spent.count("move") > 1 + surges:
        yield Reason("T-1", f"{subject(s, who, 'has')} no {spent[-1]} action left this turn.")
    if halves > 1 + surges:
        for kind in in_effect(s, who).values():
            if kind.one_action:
                yield from because(
                    f"T-1 {kind.rule}", f"{subject(s, who, 'is')} {kind.name}, with one action a turn."
                )


class Action(Cost):
    who: str
    kind: str
    rule: str = ""

    def label(self, s: State) -> str:
        return f"{self.kind} action"

    def forbid(self, s: State) -> Iterator[Reason]:
        if (spent := _spent(s, self.who)) is None:
            return iter(because(f"T-1 {self.rule}", f"It is not {possessive(name(s, self.who))} turn."))
        return also_under(self.rule, _fits(s, self.who, (*spent, self.kind)))

    def pay(self, d: Draft) -> None:
        turn = d.of(Actions, FIGHT)
        if acting(d) == self.who:
            d.change(turn, spent=(*turn.spent, self.kind))
        elif self.who in turn.members:
            d.change(turn, members={**turn.members, self.who: (*turn.members[self.who], self.kind)})


def _spent(s: State, who: str) -> tuple[str, ...] | None:
    """None if the turn is not theirs."""
    if acting(s) == who:
        return s.of(Actions, FIGHT).spent
    return s.of(Actions, FIGHT).members.get(who) if s.aspect(Actions, FIGHT, _is_shared) else None


def has_turn(s: State, who: str) -> bool:
    """Whether they are acting, or were split from the mob that is."""
    return _spent(s, who) is not None


@section.on(SPLITS)
def _shares_the_turn(d: Draft, mob: str, member: str) -> None:
    if not (now := fight(d)):
        return
    spent = _spent(d, mob)
    if spent is not None:
        turn = d.of(Actions, FIGHT)
        d.change(turn, members={**turn.members, member: spent})
    if spent is not None or now.has_been(mob):
        d.change(now, moved={**now.moved, member: True})


class Deed(Move):
    """A move whose action may be anything in the story, so that only its player can say how hard it is."""


def place_in_turn(s: State, move: Move) -> str:
    """In sight in a character's own turn while it has room for the move, and otherwise among the others."""
    if _spent(s, move.who) is None or _barred(s, move):
        return MORE
    return MORE if any(any(cost.forbid(s)) for cost in move.price(s) if isinstance(cost, Action)) else QUICK


def leading(s: State, offer: Offer) -> Offer:
    """The likely next step is the first large button, for as long as the turn has room for it."""
    if place_in_turn(s, offer.move) == MORE or any(unable(s, offer.move.who)):
        return replace(offer, place=MORE)
    return replace(offer, place=MAIN, leads=True)


@section.on(TURN_STARTS)
def _fresh_turn(d: Draft, who: str) -> None:
    d.drop(Actions, FIGHT)


@section.answers(PANEL)
def _actions_left(s: State, who: str) -> Iterator[Tag]:
    if (spent := _spent(s, who)) is not None and clock(s) is ROUNDS and not any(unable(s, who)):
        left = []
        for kind in ("standard", "move"):
            while not any(_fits(s, who, (*spent, kind))) and not any(barred(s, who, kind)):
                spent = (*spent, kind)
                left.append(kind)
        yield Tag(f"{listing(left)} left" if left else "no actions left")
