"""One fight, played to its end by bots through the real engine."""

from importlib import import_module
from math import inf
from random import Random
from time import thread_time
from typing import Literal, NamedTuple, cast

from derring.core.draft import Draft
from derring.core.pending import opened, waiting
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Unreadable
from derring.lab.bots import BOTS, POLICIES, check_policies
from derring.lab.bots.arena import Arena, fighters
from derring.lab.bots.bot import Bots
from derring.lab.bots.turns import next_turn
from derring.play.characters.character import Character
from derring.play.fights.clock import FIGHT, fight, takes_turns
from derring.play.fights.initiative import Initiative
from derring.play.fights.moves import Next, StartFight
from derring.play.fights.settlement import Settle
from derring.play.pools.pool import Pool
from derring.play.rolls.moves import Close
from derring.play.sessions.session import StartSession, session

Winner = Literal["heroes", "npcs", "draws"]
STALEMATE_EVERY = 8
"""Rounds between looks for a stalemate. The first is as the second round starts."""


class Bout(NamedTuple):
    winner: Winner
    rounds: int
    """Counted from the one in which the bots took over."""
    down: tuple[str, ...]
    """Who was down at any time, in seating order. A mob is down when all of it is."""
    spent: dict[str, int]
    moves: int
    used: frozenset[tuple[str, str]] = frozenset()
    """As `Arena.used`."""


class _FirstSession(StartSession):
    """Deals the pools, other than those that were set by hand."""

    def apply(self, d: Draft) -> None:
        by_hand = d.all(Pool)
        super().apply(d)
        for pool in by_hand:
            d.put(pool)


def bots_of(table: State) -> type[Bots]:
    file, name = BOTS[table.rules.mix.game].split(".")
    found: type[Bots] = getattr(import_module(f"derring.lab.bots.{file}"), name)
    return found


def described(table: State, policy: str) -> str:
    """What a policy does in this table's game."""
    habits = POLICIES[policy]
    own = {"phase-turns": habits.phases, "hero-dice": habits.dice, "plain": habits.dice}
    return own.get(table.rules.mix.game, habits.rounds)


def prepare(table: State) -> State:
    """The table, if bots can fight it out. Otherwise `Unreadable` says why not."""
    if table.rules.mix.game not in BOTS:
        raise Unreadable(f"Bots fight in {listing(BOTS)}, and this table plays {table.rules.mix.game}.")
    sides = {each.hero for each in fighters(table)}
    for hero, side in ((True, "hero"), (False, "NPC")):
        if hero not in sides:
            where = "in the order of this one" if fight(table) else "present"
            raise Unreadable(f"A fight needs a hero and an NPC, and no {side} is {where}.")
    bots_of(table).check(table)
    return table


def play_out(
    table: State,
    seed: int,
    heroes: str = "sensible",
    npcs: str = "sensible",
    most_rounds: int = 50,
    until: float = inf,
) -> Bout:
    """Play until one side is all down. It is a draw after `most_rounds`, or if both sides fall together.

    Raises `TimeoutError` once this thread's CPU time has passed `until`.
    """
    check_policies(heroes, npcs)
    # Random ignores the sign of a number, but not of its text.
    random = Random(str(seed))
    arena = Arena(table if fight(prepare(table)) else _reseated(table, random), random)
    bots = bots_of(table)(arena, heroes, npcs)
    bots.answer()
    if not fight(table):
        _start(arena, bots)
    elif waiting(arena.state) and not arena.winner:
        arena.play(Settle())
    rounds = _fight(arena, bots, most_rounds, until)
    down = tuple(each.name for each in table.all(Character) if each.name in arena.fallen)
    winner = cast(Winner, arena.winner or "draws")
    return Bout(winner, rounds, down, dict(arena.spent), arena.moves, frozenset(arena.used))


def _reseated(table: State, random: Random) -> State:
    """Seating breaks ties in the order, so it is drawn afresh for each fight."""
    seated = list(table.all(Character))
    random.shuffle(seated)
    shelf = {each.id: each for each in seated}
    return State({**table.shelves, Character: shelf}, table.rules, table.settings, table)


def _start(arena: Arena, bots: Bots) -> None:
    if not session(arena.state).number:
        arena.play(_FirstSession())
    if not opened(arena.state, Initiative, FIGHT):
        arena.play(StartFight())
    arena.play(Next(), "", bots.opening if bots.hurries else None)
    if waiting(arena.state):
        arena.play(Close())  # No bot spends on initiative.


def _fight(arena: Arena, bots: Bots, most_rounds: int, until: float) -> int:
    """Play the turns, and give the number of rounds that they took."""
    start, rounds = fight(arena.state), 0
    onward, how = Next(), next_turn if bots.hurries else None
    while start and not arena.winner and (now := fight(arena.state)):
        if (reached := now.round - start.round + 1) > rounds:
            if reached > most_rounds or (reached % STALEMATE_EVERY == 2 and _stalemate(arena, bots)):
                return most_rounds
            rounds = reached
        if until < inf and thread_time() > until:
            raise TimeoutError
        bots.take_turn(now.turn)
        if not arena.winner:
            arena.play(onward, "", how)
    return rounds


def _stalemate(arena: Arena, bots: Bots) -> bool:
    everyone = [each for each in fighters(arena.state) if takes_turns(arena.state, each.id)]
    return not any(bots.can_harm(a.id, b.id) for a in everyone for b in everyone if a.hero != b.hero)
