import json
from collections import Counter
from math import comb, sqrt
from pathlib import Path

import pytest

from derring.errors import Unreadable
from derring.lab.bots import POLICIES
from derring.lab.bout import play_out
from derring.lab.fight import Fight, _most_often_down
from derring.lab.fight_tally import Tally, seed_of
from derring.lab.figures import wilson
from derring.lab.questions import Work
from derring.lab.sweep import Sweep, read_axis
from derring.table.host import Host
from derring.table.scripts import Script

DUEL = Path(__file__).parents[2] / "examples" / "duel.play"
ALONE = Work(workers=1)


def duel(*lines):
    script = Script()
    list(script.run_file(DUEL))
    for line in lines:
        script.run_line(line)
    return script.host.state


@pytest.mark.parametrize("policy", POLICIES)
def test_what_is_assumed_speaks_only_of_the_game_in_hand(policy):
    said = Fight().assumed(Host.new("supers").state, {"heroes": [policy]})
    assert [word for word in ("Dodge", "END", "STUN") if word in said] == []
    said = Fight().assumed(duel(), {"heroes": [policy]})
    assert "counter" not in said
    assert "END" in said or "Dodge" in said


def test_wilson_solves_the_score_equation():
    for end in wilson(81, 263):
        assert abs(81 / 263 - end) / sqrt(end * (1 - end) / 263) == pytest.approx(1.95996, abs=1e-4)
    assert (wilson(0, 20)[0], wilson(20, 20)[1], wilson(0, 0)) == (0, 1, (0, 1))


@pytest.mark.parametrize("p", [0.05, 0.5, 0.9])
def test_the_interval_holds_the_truth_about_95_times_in_100(p):
    held = [k for k in range(201) if wilson(k, 200)[0] <= p <= wilson(k, 200)[1]]
    assert 0.93 < sum(comb(200, k) * p**k * (1 - p) ** (200 - k) for k in held) < 0.97


def test_the_answer_counts_the_fights_played_one_by_one():
    bouts = [play_out(duel(), seed_of(5, run), "plain", "guarded", 3) for run in range(20)]
    facts = Fight(runs=20, seed=5, heroes="plain", npcs="guarded", most_rounds=3).answer(duel(), ALONE).facts
    assert facts["wins"] == {s: sum(b.winner == s for b in bouts) for s in ("heroes", "npcs", "draws")}
    assert facts["mean_rounds"] == pytest.approx(sum(bout.rounds for bout in bouts) / 20)
    assert facts["down"] == Counter(name for bout in bouts for name in bout.down)
    assert facts["spent"] == sum((Counter(bout.spent) for bout in bouts), Counter())


def test_seeds_do_not_share_runs():
    assert len({seed_of(seed, run) for seed in (-1, 0, 1, 2, 11) for run in range(200)}) == 1000


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("phase-turns", ["arm Ash Punch 6d6", "arm Thug Club 6d6"]),
        ("supers +hero-dice", ["fight Thug Ash Bo", "Thug attack Ash [19]"]),
        ("powers", ["power Ash Bolt rank=4", "power Thug Club rank=6"]),
    ],
)
def test_one_seed_gives_one_answer_whatever_the_workers(game, lines):
    table = Host.new(game, ["Ash", "Bo"], lines=["npc Thug", *lines]).state
    one, three = (Fight(runs=30, seed=3).answer(table, Work(workers)) for workers in (1, 3))
    assert one == three
    assert json.dumps(one.facts) == json.dumps(three.facts)
    assert one.sheets != Fight(runs=30, seed=4).answer(table, ALONE).sheets


@pytest.mark.parametrize("workers", [1, 2])
def test_stopping_gives_the_answer_of_a_shorter_run(workers):
    seen = []

    def progress(done, total):
        seen.append((done, total))
        if done >= 5:
            work.stop.set()

    work = Work(workers, progress=progress)
    stopped = Fight(runs=10**9).answer(duel(), work)
    assert stopped.stopped_early
    assert seen == sorted(seen)
    assert seen[-1] == (stopped.facts["runs"], 10**9)
    whole = Fight(runs=stopped.facts["runs"]).answer(duel(), ALONE)
    assert (whole.facts, whole.stopped_early) == (stopped.facts, False)


@pytest.mark.parametrize("question", [Fight(), Sweep(vary="Ash.spd=2..3")])
def test_stopping_before_any_fight_claims_nothing(question):
    work = Work()
    work.stop.set()
    answer = question.answer(duel(), work)
    assert (answer.stopped_early, answer.facts["runs"]) == (True, 0)
    assert answer.sheets[0].rows[0].count(None) >= 1


def test_a_fight_needs_two_sides():
    with pytest.raises(Unreadable, match="no NPC"):
        Fight().answer(Host.new("phase-turns", ["Ash"]).state, ALONE)


def test_each_point_of_a_sweep_is_the_fight_with_those_lines():
    sweep = Sweep(vary="Ash.spd=3,6", by="clock=phase-cycle,speed-chart", runs=6, seed=2)
    points = sweep.answer(duel(), ALONE).facts["points"]
    assert len(points) == 4
    for point in points:
        table = duel(f"set Ash.spd {point['at']['Ash.spd']}", f"ruling clock {point['at']['clock']}")
        facts = Fight(runs=6, seed=2).answer(table, ALONE).facts
        assert (point["wins"], point["mean_rounds"]) == (facts["wins"], facts["mean_rounds"])


def test_as_the_study_says_a_dodge_is_free_only_while_an_attack_ends_the_phase():
    sweep = Sweep(vary="heroes=plain,guarded", by="attack-ends-phase=yes,no", npcs="plain", runs=20)
    points = sweep.answer(duel("ruling dodge-dcv 0"), ALONE).facts["points"]
    plain, free, hasty, paying = ((point["wins"]["heroes"], point["mean_rounds"]) for point in points)
    assert plain == free
    assert paying[0] < hasty[0]


def test_a_sweep_varies_a_policy():
    answer = Sweep(vary="npcs=plain,Guarded", runs=8).answer(duel(), ALONE)
    assert answer.sheets[0].chart.kind == "bars"
    assert "plain or guarded" in answer.assumes
    for point, policy in zip(answer.facts["points"], ("plain", "guarded"), strict=True):
        facts = Fight(runs=8, npcs=policy).answer(duel(), ALONE).facts
        assert (point["wins"], point["mean_rounds"]) == (facts["wins"], facts["mean_rounds"])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Ash.spd=2..4", (2, 3, 4)),
        (" Ash.ocv = −1 .. 1, 5, 5 ", (-1, 0, 1, 5)),
        ("Ash.dex=10..21 step 5", (10, 15, 20)),
        ("speed-limit=none,3", ("none", "3")),
    ],
)
def test_values_are_read(text, values):
    assert read_axis(duel(), text).values == values


@pytest.mark.parametrize(
    ("vary", "by", "cause"),
    [
        ("", "", "Vary what"),
        ("Ash.spd", "", "NAME=VALUES"),
        ("Ash.spd=8..2", "", "low to high"),
        ("Ash.spd=8..2 step 0", "", "low to high"),
        ("Ash.spd=2..x", "", "range of whole numbers"),
        ("Ash.spd=2,,3", "", "not a value"),
        ("Ash.spd=1..999999999", "", "at most 400"),
        ("Ash.spd=1..30", "Ash.dex=1..30", "has 900"),
        ("Ash.spd=2", "ash.SPD=3", "twice"),
        ("Asj.spd=2", "", "Ash"),
        ("clok=speed-chart", "", "clock"),
        ("clock=sundial", "", "clock=sundial"),
        ("heroes=sensibel", "", "sensible"),
        ("Ash.spd=9", "speed-limit=6", "Ash.spd=9 and speed-limit=6"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(vary, by, cause):
    with pytest.raises(Unreadable, match=cause):
        Sweep(vary=vary, by=by, runs=1).answer(duel(), ALONE)


def test_a_fight_that_was_ever_lost_is_not_called_certain(monkeypatch):
    tally = Tally(10_000, Counter(heroes=9_999, npcs=1), Counter({2: 10_000}))
    monkeypatch.setattr("derring.lab.fight.play_many", lambda *_: [tally])
    table = Host.new("supers", ["Ash"], lines=["npc Thug"]).state
    said = Fight(runs=10_000).answer(table, Work()).summary[0]
    assert said.startswith("The heroes win >99.9% of 10,000 fights") and said.endswith("the NPCs <0.1%.")


@pytest.mark.parametrize(
    ("down", "said"),
    [
        ({"Ash": 1, "Brute": 3}, "Brute goes down most often, in"),
        ({"Ash": 1, "Guards": 3}, "Guards go down most often, in"),
        ({"Brute": 3, "Ash": 3, "Bex": 1}, "Ash and Brute go down most often, each in"),
        (dict.fromkeys("ABCDE", 3), "5 of the fighters go down most often, each in"),
    ],
)
def test_all_who_go_down_most_often_are_told_of(down, said):
    assert _most_often_down(down, 4) == f"{said} 75.0% of fights."
