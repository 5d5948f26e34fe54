from collections import Counter
from fractions import Fraction
from math import comb

import playing
import pytest

from derring.core.engine import branches
from derring.core.state import GM
from derring.errors import Unreadable
from derring.lab.bag import QUESTION
from derring.lab.questions import Work
from derring.play.facts import answer
from derring.rules.effort_bag.bag import bag
from derring.script.lines import read_line

HOUSES = [
    "",
    "ruling pulled-cubes returned",
    "ruling green-adds-blue 2\nruling veto-red 2\nruling aside-yellow 0",
]


def table(more=""):
    return playing.play(f"game effort-bag\n{more}").state


def ask(house="", work=None, **fields):
    return QUESTION(**fields).answer(table(house), work or Work())


def by_engine(s, lines):
    """Every way that these lines can go, leaving out a pull from an empty bag."""
    paths = [(Fraction(1), s, 0, 0)]
    for line in lines:
        following, pulling = [], line.startswith("Ash pull")
        for so_far, s, blues, reds in paths:
            if pulling and not any(bag(s, "ash").values()):
                following.append((so_far, s, blues, reds))
                continue
            for chance, d in branches(s, read_line(s, line, GM).move):
                cube = answer(d, "Ash.pulled") if pulling else ""
                following.append(
                    (so_far * chance, d.done(), blues + (cube == "blue"), reds + (cube == "red"))
                )
        paths = following
    epiphanies, dooms = Counter(), Counter()
    for chance, _, blues, reds in paths:
        epiphanies[str(blues)] += chance
        dooms[str(reds)] += chance
    return epiphanies, dooms


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("cubes", ["yellow=2,red=1", "green=1", "yellow=1,green=2,blue=1,red=1", "red=0"])
def test_a_run_of_pulls_is_the_engines(house, cubes):
    fill = "\n".join(f"cubes Ash {each.replace('=', ' ')}" for each in cubes.split(",") if "0" not in each)
    s = table(f'{house}\nhero Ash skills="climb 2"\nsession\nset Ash.bag.yellow 0\n{fill}')
    facts = ask(house, cubes=cubes, pulls=4).facts
    assert (facts["epiphanies"], facts["dooms"]) == by_engine(s, ["Ash pull skill=climb"] * 4)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize(("accepts", "vetoes", "pulls"), [(4, 1, 2), (0, 1, 3), (1, 0, 2)])
def test_a_campaign_is_the_engines(house, accepts, vetoes, pulls):
    s = table(f'{house}\nhero Ash skills="climb 2"\nhangup Ash Pride')
    habit = ["invoke Ash Pride", "Ash accept"] * accepts + ["invoke Ash Pride", "Ash veto"] * vetoes
    session = ["session", *habit, *["Ash pull skill=climb"] * pulls]
    facts = ask(house, cubes="", pulls=pulls, sessions=2, accepts=accepts, vetoes=vetoes).facts
    assert (facts["epiphanies"], facts["dooms"]) == by_engine(s, session * 2)


def test_dooms_without_greens_are_hypergeometric():
    assert ask(cubes=" Yellow = 30, red=5", pulls=12).facts["dooms"] == {
        str(reds): Fraction(comb(5, reds) * comb(30, 12 - reds), comb(35, 12)) for reds in range(6)
    }


def test_the_pulls_stop_when_the_bag_is_empty():
    facts = ask(cubes="green=2,red=1", pulls=1_000_000).facts
    assert (facts["pulls_made"], facts["epiphanies"], facts["dooms"]) == (7, {"2": 1}, {"1": 1})


@pytest.mark.parametrize("house", HOUSES[:2])
def test_sampled_agrees_with_exact_within_its_interval(house):
    inside = []
    fields = {"pulls": 3, "sessions": 4, "accepts": 3, "vetoes": 1}
    exact = ask(house, **fields).facts
    for seed in range(10):
        sampled = ask(house, sample=1000, seed=seed, **fields)
        assert sampled.method == "sampled"
        for count, _, low, high, _, least, most in sampled.sheets[0].rows:
            for key, ends in (("epiphanies", (low, high)), ("dooms", (least, most))):
                if chance := exact[key].get(str(count)):
                    inside.append(ends[0] <= chance <= ends[1])
    assert sum(inside) >= 0.9 * len(inside) > 50


def test_a_stopped_sample_keeps_its_runs():
    work = Work(progress=lambda done, total: work.stop.set())
    stopped = ask(work=work, sample=5000)
    assert stopped.stopped_early
    assert stopped.facts == ask(sample=1000).facts


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cubes": "yelow=2"}, "yellow"),
        ({"cubes": "yellow"}, "colours and counts"),
        ({"cubes": "red=1,red=2"}, "twice"),
        ({"cubes": "red=-1"}, "red cubes"),
        ({"cubes": "red=1.5"}, "red cubes"),
        ({"vetoes": 1}, "sessions"),
        ({"cubes": "yellow=500,green=500,red=500", "pulls": 500}, "too large"),
        ({"cubes": "yellow=500", "pulls": 500, "sample": 1_000_000}, "limit"),
    ],
)
def test_what_cannot_be_answered_is_refused_with_its_cause(fields, cause):
    with pytest.raises(Unreadable, match=cause):
        ask(**fields)
