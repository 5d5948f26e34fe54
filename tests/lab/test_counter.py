from collections import Counter
from fractions import Fraction

import icepool
import playing
import pytest

from derring.core.engine import branches
from derring.core.state import GM
from derring.lab.counter import QUESTION, mean_turns, ranks_left, turns_to_end
from derring.lab.questions import Work
from derring.play.fights.turns import close_all
from derring.play.powers.power import power, rank_now
from derring.play.powers.uses import Use
from derring.rules.powers.uses.checks import CRITICALS
from derring.script.lines import read_line

RULINGS = [f"game powers\nruling {CRITICALS.key} {choice}" for choice in ("yes", "no")]


def play(text):
    return playing.play(text).state


def outcomes(s, line):
    return branches(s, read_line(s, line, GM).move)


@pytest.mark.parametrize("game", [*RULINGS, "game supers"])
@pytest.mark.parametrize(("rank", "against"), [(8, 10), (5, 5), (1, 3), (9, 4)])
def test_the_rank_left_is_the_engines(game, rank, against):
    s = play(f"""{game}
        hero Tide
        npc Cinder
        power Tide Wave rank={rank} range=ranged descriptors=water
        power Cinder Blast rank={against} range=ranged descriptors=fire
        session
        Tide ready Wave
        Cinder use Blast at Tide
    """)
    engine = Counter()
    for chance, d in outcomes(s, "Tide counter with Wave"):
        close_all(d)
        engine[sum(use.rank for use in d.all(Use))] += chance
    assert ranks_left(s, rank, against) == engine


@pytest.mark.parametrize("game", RULINGS)
@pytest.mark.parametrize(("rank", "against"), [(3, 8), (1, 4), (6, 6)])
def test_the_turns_to_wear_down_are_the_engines(game, rank, against):
    s = play(f"""{game}
        hero Lux
        npc Shade
        power Lux Glow effect=Environment rank={rank} descriptors=light
        power Shade Gloom effect=Environment rank={against} descriptors=darkness
        session
        Shade use Gloom
        resolve
    """)
    ends, tables, running = turns_to_end(s, rank, against), {against: s}, {against: 1}
    for turn in range(1, 5):
        after = Counter()
        for left, so_far in running.items():
            for chance, d in outcomes(tables[left], "Lux counter Shade.Gloom with Glow"):
                close_all(d)
                gloom = power(d, "shade", "Gloom")
                now = rank_now(d, "shade", gloom) if gloom.active else 0
                after[now] += so_far * chance
                if now not in tables:
                    [(_, rested)] = outcomes(d.done(), "next")
                    tables[now] = rested.done()
        assert ends.get(turn, 0) == after.pop(0, 0)
        running = after


def test_the_mean_counts_attempts_that_make_no_mark():
    s = play(RULINGS[1])
    assert mean_turns(s, 1, 1) == Fraction(27, 17)
    listed = sum(turn * chance for turn, chance in turns_to_end(s, 1, 9).items())
    assert 0 < mean_turns(s, 1, 9) - listed < 1e-20


def test_the_supers_grid_is_icepools():
    answer = QUESTION(grid=6).answer(play("game supers"), Work())
    assert answer.sheets[-1].rows == tuple(
        (mine, *((icepool.d20 + mine > icepool.d20 + theirs).probability(True) for theirs in range(1, 7)))
        for mine in range(1, 7)
    )
    assert "turns" not in answer.facts


@pytest.mark.parametrize(("rank", "against"), [(1, 100), (100, 1), (8, 10)])
def test_every_chance_is_accounted_for(rank, against):
    facts = QUESTION(rank=rank, against=against).answer(play("game powers"), Work()).facts
    assert sum(facts["rank_left"].values()) == sum(facts["turns"].values()) + facts["turns_beyond"] == 1
