"""The two clocks: the phase cycle (PT-1, PT-2, PT-6, PT-12) and the standard Speed Chart (HC-7)."""

from collections.abc import Iterator
from operator import attrgetter

from derring.core.draft import Draft
from derring.core.engine import FORBID, only_for
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Cost, Move
from derring.core.panels import Meter, Tag
from derring.core.state import Record, State
from derring.core.text import whole
from derring.errors import Reason, Unreadable
from derring.play.characters.character import figure, subject
from derring.play.characters.roster import AddHero
from derring.play.characters.sheet_moves import WriteSheet
from derring.play.characters.traits import trait, trait_called
from derring.play.conditions.condition import is_down
from derring.play.facts import parts
from derring.play.fights.clock import FIGHT, Clock, Fight, Following, acting, fight, order_of, takes_turns
from derring.play.gm.moves import Set
from derring.play.gm.rulings import HouseRules, MakeRuling
from derring.play.hooks import CLOCKS, ENCOUNTER_ENDS, FIGURE_MOVES, PANEL, SPLITS, TURN_ENDS, TURN_STARTS
from derring.rules.phase_turns.characters.sheet import CLOCK, cycling
from derring.rules.phase_turns.characters.vitals import free_recovery, spend_end
from derring.rules.phase_turns.cycle.interruptions import LastAction
from derring.rules.phase_turns.cycle.phases import (
    SHORTEST,
    SPEED_LIMIT,
    Phases,
    capped,
    in_words,
    phases,
    read_halves,
    speed,
)
from derring.rules.phase_turns.cycle.prices import action_price

section = Section()

HELD = section.ruling(
    "held-phases", "PT-2", "What becomes of held phases when a new turn starts?", "lapse", "keep"
)
_ABORTED = attrgetter("aborted_to")
SEGMENTS_A_TURN = 12
SEGMENTS = {
    0: (),
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: tuple(range(2, 13)),
    12: tuple(range(1, 13)),
}


class PhaseCycle(Clock):
    def in_use(self, s: State) -> bool:
        return cycling(s)

    def cost(self, s: State, who: str, action: str, rule: str) -> Cost:
        length = {"standard": "attack", "move": "half"}.get(action, action)
        return action_price(s, who, length, "attack" if length == "attack" else "")

    def surge(self, d: Draft, who: str) -> str:
        held = phases(d, who)
        d.change(held, left=held.left + 2)
        return "one more phase"


@section.record
class Segment(Record, frozen=True):
    kind = "segment"
    number: int = 12
    done: tuple[str, ...] = ()


class SpeedChart(PhaseCycle):
    """Each phase on the chart is a turn of its own, with the same actions and none of the surcharges."""

    def in_use(self, s: State) -> bool:
        return not cycling(s)

    def label(self, s: State, now: Fight) -> str:
        return f"Turn {now.round}, segment {s.of(Segment, FIGHT).number}"

    def advance(self, d: Draft, now: Fight) -> Following | None:
        segment, new_round = d.of(Segment, FIGHT), False
        fighting = sorted(
            (who for who in now.order if takes_turns(d, who)), key=lambda who: -trait(d, who, "dex")
        )
        if not any(speed(d, who) for who in fighting):
            return None
        while True:
            for who in fighting:
                if who not in segment.done and segment.number in SEGMENTS[min(speed(d, who), 12)]:
                    d.change(segment, done=(*segment.done, who))
                    return Following(who, new_round, ("", *now.order) if new_round else ())
            if segment.number == 12:
                new_round = True
                for who in fighting:
                    free_recovery(d, who)
            segment = Segment(FIGHT, segment.number % 12 + 1)


section.has(CLOCKS, PhaseCycle(), SpeedChart())


@section.on(SPLITS, given=Segment)
def _shares_the_segment(d: Draft, mob: str, member: str) -> None:
    if mob in (segment := d.of(Segment, FIGHT)).done:
        d.change(segment, done=(*segment.done, member))


@remembered
def _each_turn(s: State, who: str) -> tuple[int, int]:
    """The END that a phase of constant powers costs, and the Speed."""
    return 0 if is_down(s, who) else trait(s, who, "constant-end"), speed(s, who)


@section.on(TURN_STARTS)
def _deal_phases(d: Draft, who: str) -> None:
    last, (constant, own_speed) = phases(d, who), _each_turn(d, who)
    if cycling(d):
        gained = 2 * own_speed
        shortest = min(2 * SHORTEST(d), gained)
        if constant and last.had_turn:
            spend_end(d, who, constant * max(shortest // 2 - (last.used + 1) // 2, 0))
        free_recovery(d, who)
        short = max(shortest - last.used - last.repaid, 0)
        kept = min(max(last.left - short, 0), gained) if last.left and HELD(d) == "keep" else 0
    else:
        gained, kept = 2, 0
        spend_end(d, who, constant)
    repaid = min(last.debt, gained + kept)
    # On the chart, what was aborted to takes the place of this phase, and so lasts through it.
    defense = last.defense if repaid and not cycling(d) else ""
    d.put(Phases(who, True, gained + kept - repaid, repaid=repaid, debt=last.debt - repaid, defense=defense))
    if repaid and d.worded:
        d.say(figure(d, who, f"{subject(d, who, 'repays')} {in_words(repaid)}."))


@section.on(TURN_ENDS)
def _aborts_end(d: Draft, who: str) -> None:
    d.drop(LastAction, FIGHT)
    for held in filter(_ABORTED, d.all(Phases)):
        d.change(held, aborted_to="")


@section.on(ENCOUNTER_ENDS)
def _forget(d: Draft) -> None:
    for kind in (Phases, Segment, LastAction):
        for each in d.all(kind):
            d.drop(kind, each.id)


@section.on(FIGURE_MOVES)
def _speed_changes(d: Draft, who: str, called: str, before: int) -> None:
    held = phases(d, who)
    if called == "spd" and held.had_turn and cycling(d):
        change = 2 * (speed(d, who) - capped(d, before))
        not_taken = (
            max(held.not_taken - change, 0) if change > 0 else held.not_taken + max(-change - held.left, 0)
        )
        left = held.left + change + not_taken - held.not_taken
        d.change(held, left=left, not_taken=not_taken)


def _changes_clock(s: State, move: Move) -> bool:
    if isinstance(move, HouseRules):
        return move.values.get(CLOCK.key, CLOCK(s)) != CLOCK(s)
    return isinstance(move, MakeRuling) and move.ruling == CLOCK.key


@section.answers(FORBID)
@only_for(AddHero, WriteSheet, Set, MakeRuling, HouseRules)
def _limits(s: State, move: Move) -> Iterator[Reason]:
    asked: int | str | None = None
    if isinstance(move, AddHero | WriteSheet):
        asked = move.traits.get("spd")
    elif isinstance(move, Set) and move.fact and (known := trait_called(s, parts(move.fact)[-1])):
        asked = whole(move.value) if known.name == "spd" else None
    elif _changes_clock(s, move) and fight(s):
        yield Reason("HC-7", "The clock cannot change in the middle of a fight.", firm=True)
    if isinstance(asked, int) and asked > capped(s, asked):
        yield Reason("PT-1", f"This campaign limits Speed to {SPEED_LIMIT(s)}.")


def _declare(fact: str, field: str) -> None:
    def read(s: State, who: str) -> float:
        count: int = getattr(phases(s, who), field)
        return count / 2 if count % 2 else count // 2

    def write(d: Draft, who: str, text: str) -> None:
        count = read_halves(text)
        if not fight(d):
            raise Unreadable("Nobody has phases outside a fight.")
        d.change(phases(d, who), **{field: count})

    section.fact(f"NAME.{fact}", write)(read)


_declare("phases", "left")
_declare("debt", "debt")
section.fact("segment")(lambda s: s.of(Segment, FIGHT).number if fight(s) and not cycling(s) else 0)


@section.answers(PANEL)
def _pips(s: State, who: str) -> Iterator[Meter | Tag]:
    if who in order_of(s):
        held, state = phases(s, who), "left" if who == acting(s) else "held"
        filled = ((state, held.left / 2), ("owed", held.debt / 2))
        top = max(speed(s, who) if cycling(s) else 1, (held.left + held.debt) / 2)
        yield Meter(f"Phases {state}", held.left / 2, "pips", top, tuple(part for part in filled if part[1]))
        if constant := trait(s, who, "constant-end"):
            yield Tag(f"{constant} END a phase", "owed", "For constant powers.")
