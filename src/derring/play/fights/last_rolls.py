"""The last initiative rolls stay open once the fight has started, so that they too can take a spend (T-2)."""

from collections.abc import Collection

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Card
from derring.core.pending import Pending, begin, children, end
from derring.core.state import GM, State, hash_by_id
from derring.core.text import listing, possessive
from derring.play.characters.character import is_hero, name, sees
from derring.play.characters.modifiers import Modifier, modifiers, set_modifiers
from derring.play.characters.timer import TURN_START, Timer
from derring.play.conditions.condition import Condition, conditions, has, inflict
from derring.play.fights.clock import FIGHT, Fight, acting, takes_turns
from derring.play.fights.timers import put_off_turn
from derring.play.fights.turns import place_in_order, start_next_turn
from derring.play.hooks import POOLS
from derring.play.pools.pool import holder_of
from derring.play.rolls.roll import Roll

section = Section()

Standings = dict[str, tuple[int, ...]]
"""The greater goes first. Where there is anything to spend, each starts with its roll's total."""


def could_spend(s: State, who: str) -> bool:
    own = holder_of(s, who) or GM
    return any(
        pool.held(s, holder)
        for pool in POOLS.all(s)
        for holder in (own, *(each for each in pool.shared if each != GM and is_hero(s, who)))
    )


@section.record
class Placing(Pending, frozen=True):
    """One whose roll closes higher moves up the order, but never ahead of a turn that has begun."""

    kind = "placing"

    standings: Standings = {}  # noqa: RUF012 - msgspec copies an empty default
    begun: bool = False
    """The first character has moved, or their turn is being ended."""
    ended: tuple[Condition, ...] = ()
    """What the start of the first turn took from its character, who has it back if they are overtaken."""
    lapsed: tuple[Modifier, ...] = ()
    """The same for modifiers."""

    __hash__ = hash_by_id

    def raised(self, s: State) -> list[Roll]:
        rolls = [each for each in children(s, self) if isinstance(each, Roll)]
        return [each for each in rolls if each.total > self.standings[each.who][0]]

    def card(self, s: State, seat: str) -> Card | None:
        names = [possessive(name(s, each.who)) for each in self.raised(s) if sees(s, seat, each.who)]
        lines = ("It counts when the roll closes.",)
        return Card(f"{listing(names)} initiative has gone up", lines, ("the GM",)) if names else None

    def child_cancelled(self, d: Draft, child: Pending) -> None:
        if not children(d, self):
            end(d, self)

    def child_closed(self, d: Draft, child: Pending) -> None:
        first, *ties = self.standings[child.who]
        now = self
        if isinstance(child, Roll) and child.total > first:
            # Whom they pass goes unsaid, as it may be someone hidden.
            d.say(f"{possessive(name(d, child.who))} initiative is now {child.total}.")
            now = d.change(self, standings={**self.standings, child.who: (child.total, *ties)})
            d.change(d.of(Fight, FIGHT), standings=now.standings)
            now = now._move_up(d, child.who)
        now.child_cancelled(d, child)

    def _move_up(self, d: Draft, who: str) -> "Placing":
        fight = d.of(Fight, FIGHT)
        later = fight.order[fight.order.index(fight.turn) :] if fight.turn else ()
        if who not in later[1:]:
            return self
        ahead = later[: later.index(who)]
        better = [each for each in ahead if self.standings.get(each, ()) >= self.standings[who]]
        if not better and not self.begun and takes_turns(d, fight.turn):
            return self._take_first_turn(d, who, fight)
        place_in_order(d, who, (better or [fight.turn])[-1])
        return self

    def _take_first_turn(self, d: Draft, who: str, fight: Fight) -> "Placing":
        put_off_turn(d, fight.turn)
        for each in self.ended:
            inflict(d, fight.turn, each)
        set_modifiers(d, fight.turn, (*modifiers(d, fight.turn), *self.lapsed))
        d.change(fight, order=(who, *(each for each in fight.order if each != who)), turn="")
        before = d.snapshot()
        start_next_turn(d)
        return self.note_first_turn(d, before)

    def note_first_turn(self, d: Draft, before: State) -> "Placing":
        who = acting(d)
        return d.change(
            self,
            ended=tuple(each for each in conditions(before, who) if not has(d, who, each.name)),
            lapsed=tuple(each for each in modifiers(before, who) if each.timer == Timer(TURN_START, 1)),
        )


def is_placed(s: State, roll: Roll) -> bool:
    """Whether it is an initiative roll that the order rests on already, and so can no longer fall."""
    return (placing := s.get(Placing, FIGHT)) is not None and roll.parent == placing.key


def keep_open(d: Draft, rolls: Collection[Roll], standings: Standings) -> None:
    placing = begin(d, Placing(FIGHT, standings))
    for roll in rolls:
        d.change(roll, parent=placing.key)
