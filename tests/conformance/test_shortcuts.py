"""The memo, the signs and the lab's unworded moves save time, and change nothing that happens."""

import os
from contextlib import contextmanager
from random import Random

import pytest
from conformance.scenes import in_play
from helpers.mixes import cases
from msgspec.structs import replace
from wandering import pick, start

from derring.core import engine, memo
from derring.core.signs import Callers
from derring.core.state import SETUP, Setup, State
from derring.errors import DerringError
from derring.games import GAMES, rules_of
from derring.lab.bots import arena, bot
from derring.lab.bout import BOTS, play_out
from derring.lab.lineup import lined_up, rows_of
from derring.play.characters.lastings import Lastings
from derring.play.fights.last_rolls import Placing
from derring.play.fights.moves import Next
from derring.play.fights.volleys import Volley
from derring.play.rolls.roll import Roll
from derring.play.rolls.spotlight import Spotlight
from derring.play.shelf.encounters import Encounter
from derring.rules.phase_turns.combat.damage import Hit
from derring.rules.phase_turns.combat.declarations import LastAttack
from derring.rules.phase_turns.cycle.interruptions import LastAction
from derring.samples import starters

SEEDS = range(int(os.environ.get("DERRING_SEEDS", "1")))


def afresh(s, work, args):
    """A remembered answer is shared, so it must be frozen all through, as only what has a hash is."""
    found = work(s, *args)
    try:
        hash(found)
    except TypeError as error:
        pytest.fail(f"{work.__module__}.{work.__name__} gives what its callers could change: {error}")
    return found


@contextmanager
def plain_engine():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(memo.MEMO, "answers", {})
        patch.setattr(memo, "_work_out", afresh)
        patch.setattr(arena, "apply", lambda s, move, chance, worded: engine.apply(s, move, chance))
        patch.setattr(Callers, "of", property(lambda self: self.rules.given, Callers.of.__set__))
        patch.setattr(Callers, "plans", property(lambda self: {}, Callers.plans.__set__))
        patch.setattr(engine, "_concerns", lambda function, kind: True)
        patch.setattr(bot, "hurries", lambda s: False)
        yield


def outcome(host, line, seat):
    try:
        said = host.play(line, seat)
    except DerringError as error:
        said = error
    s = host.state
    assert s.waiting() == State.holding(s.records(), rules_of).waiting()
    return str(said) if isinstance(said, DerringError) else host.history.last.log, list(s.records())


def same_play(table, seed, moves):
    quick, random, played = table(), Random(seed), []
    for number in range(moves):
        if number % 3 == 0:  # A table that is reopened has seen only the signs that are on it.
            quick.history.state = State.holding(quick.state.records(), rules_of)
        seat, _, line = pick(quick, random)
        played.append((line, seat, outcome(quick, line, seat)))
    with plain_engine():
        plain = table()
        for line, seat, expected in played:
            assert outcome(plain, line, seat) == expected, line


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", cases(GAMES, ["hero-dice"]))
def test_random_play_goes_the_same_way_without_them(game, seed):
    same_play(lambda: start(game, seed), seed, 40)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["supers", "powers", "phase-turns"])
def test_so_does_play_with_every_effect_on_the_sheets(game, seed):
    same_play(lambda: in_play(game, seed), seed, 60)


def without_display(s):
    """The records, less what a bout may leave out because only a screen or a GM would read it."""
    for each in s.records():
        if isinstance(each, Lastings):
            yield from ((each.id, *item) for item in enumerate(e for e in each.items if e.name != "reminded"))
        elif isinstance(each, Hit):
            yield replace(each, dice=())
        elif isinstance(each, Roll):
            yield from (each,) if each.open and each.sort != "initiative" else ()
        elif not isinstance(each, Spotlight | Placing | Volley | LastAttack | LastAction):
            yield each


def turns(table, seed, most_rounds):
    """How a bout ended, and the table at the start of each turn."""
    states, play = [], arena.Arena.play

    def noting(self, move, *more):
        if (made := play(self, move, *more)) and isinstance(move, Next):
            states.append(set(without_display(self.state)))
        return made

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arena.Arena, "play", noting)
        return play_out(table, seed, most_rounds=most_rounds)._replace(moves=0), states


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tag", cases(["easy", "fair", "hard"], ["fair"]))
@pytest.mark.parametrize("game", BOTS)
def test_a_bout_goes_the_same_way_without_them(game, tag, seed):
    shelf = State.holding([Setup(SETUP, game), *starters(game)], rules_of)
    [encounter] = [each for each in shelf.all(Encounter) if tag in each.tags]
    table, most_rounds = lined_up(shelf, rows_of(shelf, encounter.name), False, 1), 4 if tag == "fair" else 20
    quick, quick_states = turns(table, seed, most_rounds)
    with plain_engine():
        plain, plain_states = turns(table, seed, most_rounds)
    assert len(quick_states) == len(plain_states) > 0
    for ours, theirs in zip(quick_states, plain_states, strict=True):
        assert ours ^ theirs == set()
    assert quick == plain
