"""The heroes' chance while fights are still being played, and the first fights of a server's job."""

from concurrent.futures import Future
from contextlib import closing

import pytest

from derring.lab import head_start
from derring.lab.balance import Balance
from derring.lab.bout import play_out
from derring.lab.estimates import estimate
from derring.lab.fight import Fight
from derring.lab.head_start import HeadStart
from derring.lab.questions import Work
from derring.lab.sweep import Sweep
from derring.table.host import Host


@pytest.fixture(scope="module")
def brawl():
    lines = ["hero Ash str=25", "npc Thug str=25", "session", "shelve Thug"]
    return Host.new("phase-turns", lines=lines).state


class SlowPool:
    """Its workers answer nothing until they have been sent so many batches, or are waited for."""

    window = 3

    def __init__(self, asleep_for):
        self.asleep_for, self.sent, self.waited_for = asleep_for, {}, 0

    def submit(self, job, batch):
        future = Future()
        self.sent[future] = lambda: job(batch)
        if len(self.sent) > self.asleep_for:
            future.set_result(job(batch))
        return future

    def result(self, future):
        self.waited_for += 1
        return self.sent[future]()


def watched(question, table):
    seen = []
    return question.answer(table, Work(1, so_far=seen.append)), seen


def test_the_first_figure_is_of_one_fight_and_the_last_is_the_answer(brawl):
    answer, seen = watched(Fight(runs=12), brawl)
    [first], [last] = seen[0], seen[-1]
    assert (first.runs, last.runs, last.wins) == (1, 12, answer.facts["wins"]["heroes"])
    assert [last.low, last.high] == answer.facts["intervals"]["heroes"]


def test_few_fights_give_a_count_and_a_warning_in_place_of_a_percentage():
    few, many = estimate("", 3, 3), estimate("", 30, 40)
    assert few.headline == "Heroes win 3 of 3 fights"
    assert few.detail == "Too few to go by yet: 95% interval 44% to 100%."
    assert many.headline == "Heroes win about 75%"
    assert many.detail == "From 40 fights so far: 95% interval 60% to 86%."


def test_an_answer_that_is_stopped_after_few_fights_says_so(brawl):
    work = Work(1, so_far=lambda _: work.stop.set())
    assert Fight().answer(brawl, work).summary[1] == "That is too few fights to go by."


def test_a_sweep_shows_eight_points_from_end_to_end(brawl):
    _, seen = watched(Sweep(vary="Ash.str=11..20", runs=1, most_rounds=1), brawl)
    assert [each.label[-2:] for each in seen[-1]] == ["11", "12", "14", "15", "16", "17", "19", "20"]


def test_a_search_shows_each_count_with_all_its_fights(brawl):
    answer, seen = watched(Balance(block="Thug", most=2, runs=14, most_rounds=3), brawl)
    assert {each.label: (each.wins, each.runs) for [each] in seen} == {
        f"Trying Thug ×{each['count']}": (each["wins"]["heroes"], sum(each["wins"].values()))
        for each in answer.facts["points"]
    }


@pytest.mark.parametrize(("asleep_for", "seconds", "waits"), [(99, 60, False), (4, 60, True), (99, 0, True)])
def test_a_head_start_does_not_change_the_answer(brawl, monkeypatch, asleep_for, seconds, waits):
    monkeypatch.setattr(head_start, "SECONDS", seconds)
    pool = SlowPool(asleep_for)
    with closing(HeadStart(pool)) as executor:
        answer = Fight(runs=8).answer(brawl, Work(executor=executor))
    assert answer == Fight(runs=8).answer(brawl, Work(1))
    assert bool(pool.waited_for) == waits
    assert all(future.done() for future in pool.sent)


def test_a_fight_that_outlasts_the_head_start_is_left_to_the_workers(brawl):
    executor = HeadStart(SlowPool(99))
    ticket = executor.submit(
        lambda seed, until=None: play_out(brawl, seed, until=0) if until else "theirs", 1
    )
    assert executor.result(ticket) == "theirs"
