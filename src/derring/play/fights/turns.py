"""How turns, rounds and encounters begin and end (T-7, T-8)."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.pending import Pending, find, opened, waiting
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import Character, name, plays, subject
from derring.play.characters.lastings import Lastings, expire, keep, lastings
from derring.play.conditions.condition import Condition, Conditions, lift
from derring.play.fights.clock import FIGHT, Actions, Fight, clock, fight, in_fight, takes_turns
from derring.play.hooks import (
    ENCOUNTER_ENDS,
    FIGHT_STARTS,
    KEEPS_TIME,
    NEW_ROUND,
    PLACE_PASSED,
    ROUND_ENDS,
    TURN_ENDS,
    TURN_MISSED,
    TURN_STARTS,
)

section = Section()

ROUND_EDGE = section.ruling(
    "round-edge",
    "T-7",
    "Does a character's round end as their own next turn starts, or at the top of the round?",
    "own-turn",
    "top-of-round",
)


def end_round(d: Draft, who: str, spared: Sequence[Condition] = ()) -> None:
    expire(d, who, "round")
    _end_what_is_timed(d, who, spared)
    ROUND_ENDS(d, who)


@lru_cache(maxsize=4096)
def _timers(held: Conditions) -> tuple[str, ...]:
    return tuple(each.ends_with for each in held.items if each.ends_with)


def _end_what_is_timed(d: Draft, who: str, spared: Sequence[Condition] = ()) -> None:
    for held in d.all(Conditions):
        if who in _timers(held):
            _lift_timed(d, held.id, who, spared)


def _lift_timed(d: Draft, holder: str, who: str, spared: Sequence[Condition]) -> None:
    for ended in lift(d, holder, lambda each: each.ends_with == who and each not in spared):
        d.say(f"{subject(d, holder, 'is')} no longer {ended}.")


def end_every_round(d: Draft) -> None:
    for each in d.all(Character):
        expire(d, each.id, "turn", "turn-end", "next-turn-end")
        end_round(d, each.id)
    for who in timers_who_left(d):
        _end_what_is_timed(d, who)


def outlast_round(d: Draft, who: str) -> None:
    """End all that one character has for a turn or a round, whoever's round that is."""
    expire(d, who, "turn", "turn-end", "next-turn-end", "round")
    for ended in lift(d, who, lambda each: bool(each.ends_with)):
        d.say(f"{subject(d, who, 'is')} no longer {ended}.")
    ROUND_ENDS(d, who)


def timers_who_left(s: State) -> list[str]:
    """The removed characters by whose turn some condition still ends, or anything is counted (T-8)."""
    timers = chain.from_iterable(map(_timers, s.all(Conditions)))
    return [who for who in dict.fromkeys((*timers, *KEEPS_TIME(s))) if who and not s.get(Character, who)]


def close_all(d: Draft, who: str = "") -> None:
    """Close the open rolls, and whatever else closes as they do."""
    for each in waiting(d):
        if each.at_next == "closes" and who in ("", each.who) and (now := opened(d, type(each), each.id)):
            now.finish(d)


def _concerns(s: State, pending: Pending, among: Collection[str]) -> bool:
    parent = find(s, pending.parent)
    return any(map(pending.involves, among)) or (parent is not None and _concerns(s, parent, among))


def settle(d: Draft, among: Collection[str] = ()) -> None:
    """Close every roll and see every declared action through, with the table making the throws.

    Given some characters, it leaves alone whatever concerns none of them.
    """
    if not d.waiting():
        return

    def due(*kinds: str) -> list[Pending]:
        found = (each for each in waiting(d) if each.at_next in kinds)
        return [each for each in found if not among or _concerns(d, each, among)]

    while True:
        for each in due("closes"):
            if now := find(d, each.key):
                now.finish(d)
        left = due("closes", "resolves")
        if not left:
            break
        if all(each.at_next == "resolves" for each in left):
            left[0].finish(d)
    for each in due("lapses"):
        if plays(d, d.seat, each.who) and (now := find(d, each.key)):
            now.cancel(d)


def start_fight(d: Draft, order: Sequence[str], standings: dict[str, tuple[int, ...]] | None = None) -> None:
    end_every_round(d)
    d.put(Fight(FIGHT, tuple(order), "", 1, standings=standings or {}))
    d.say("A fight starts.")
    FIGHT_STARTS(d)
    start_next_turn(d)


def pass_turn(d: Draft) -> None:
    if now := fight(d):
        turn = d.get(Actions, FIGHT)
        for who in (now.turn, *turn.members) if turn else (now.turn,):
            TURN_ENDS(d, who)
            expire(d, who, "turn-end")
        start_next_turn(d)


def start_next_turn(d: Draft) -> None:
    following = clock(d).advance(d, d.of(Fight, FIGHT))
    if following is None:
        end_encounter(d)
        return
    who, was = following.who, d.of(Fight, FIGHT)
    moved = {} if following.new_round else was.moved.copy()
    moved.pop(who, None)
    now = d.put(replace(was, turn=who, round=was.round + following.new_round, moved=moved))
    own_turn = ROUND_EDGE(d) == "own-turn"
    if d.worded:
        if following.new_round:
            d.say(f"Round {now.round}.")
        d.say(f"{possessive(name(d, who))} turn.")
    if was.gone or not was.turn or following.passed != (was.turn,):
        _pass_places(d, was, following.passed, own_turn)
    if following.new_round:
        _start_round(d, now, own_turn)
    if own_turn:
        end_round(d, who)
    if (held := d.get(Lastings, who)) and any(each.until in ("turn", "next-turn-end") for each in held.items):
        expire(d, who, "turn")
        due = (replace(e, until="turn-end") if e.until == "next-turn-end" else e for e in lastings(d, who))
        keep(d, who, tuple(due))
    TURN_STARTS(d, who)


def _start_round(d: Draft, now: Fight, own_turn: bool) -> None:
    # Those who have no place in the order have only the top of the round to go by.
    for other in d.all(Character):
        if not own_turn or other.id not in now.order:
            end_round(d, other.id)
        if other.id not in now.order:
            TURN_MISSED(d, other.id)
    for timer in timers_who_left(d):
        if not own_turn or timer not in now.gone:
            _end_what_is_timed(d, timer)
    NEW_ROUND(d)


def _pass_places(d: Draft, was: Fight, passed: Sequence[str], own_turn: bool) -> None:
    if own_turn:
        _pass_empty_places(d, was, passed)
    for each in dict.fromkeys(passed):
        if each and each != was.turn and not takes_turns(d, each):
            TURN_MISSED(d, each)
    for each in dict.fromkeys(KEEPS_TIME(d)) if was.gone or "" in passed else ():
        if not d.get(Character, each) and was.gone.get(each, "") in passed:
            PLACE_PASSED(d, each)


def _pass_empty_places(d: Draft, was: Fight, passed: Sequence[str]) -> None:
    """The round of one who is absent, dead or removed ends where their turn would have started (T-8)."""
    for who in passed:
        if who and who != was.turn and not takes_turns(d, who):
            end_round(d, who)
    if was.gone and (due := [who for who, after in was.gone.items() if after in passed]):
        kept = {who: after for who, after in was.gone.items() if who not in due or who in KEEPS_TIME(d)}
        d.change(d.of(Fight, FIGHT), gone=kept)
        for who in due:
            _end_what_is_timed(d, who)


def end_encounter(d: Draft) -> None:
    if in_fight(d):
        d.say("The fight is over.")
    d.drop(Fight, FIGHT)
    d.drop(Actions, FIGHT)
    end_every_round(d)
    for each in d.all(Character):
        expire(d, each.id, "encounter")
    ENCOUNTER_ENDS(d)


def place_in_order(d: Draft, who: str, after: str = "") -> None:
    """Put a character in the order, last unless told otherwise. Nobody's turn moves."""
    if now := fight(d):
        order = [each for each in now.order if each != who]
        order.insert(order.index(after) + 1 if after in order else len(order), who)
        d.put(now.reordered(order, who))
