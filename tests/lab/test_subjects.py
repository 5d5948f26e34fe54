"""What an answer was asked of, and the examples that the lab offers."""

import json

import pytest
from playing import play

from derring.errors import Unreadable
from derring.lab import catalog, formats
from derring.lab.bag import BagOdds
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.lab.sweep import HERO_POLICIES, NPC_POLICIES, Sweep
from derring.samples import sample


def ask(question, host):
    return catalog.ask(question, host.state, Work(workers=1))


def test_an_answer_names_the_fight_and_the_house_rules():
    host = play("""
        game supers +hero-dice
        hero Ash
        hero Bex
        hero Cor
        npc Thugs count=3
        ruling effort-bonus 5
        ruling dice-cap 10
        inflict Bex unconscious
        absent Cor
        fight Thugs Ash Bex
    """)
    answer = ask(Fight(runs=1), host)
    scene = "Ash and Bex (down) against Thugs ×3, from Thugs' turn in round 1"
    said = f"Asked of Supers + Hero Dice: {scene}. House rules: effort-bonus = 5."
    assert formats.asked_of(answer) == said
    assert said in formats.as_csv(answer, answer.sheets[0])
    assert json.loads(formats.as_json(answer))["asked_of"] == {
        "game": "Supers + Hero Dice",
        "scene": scene,
        "house_rules": {"effort-bonus": 5},
    }


def test_a_games_own_figures_are_no_house_rules():
    answer = ask(catalog.load("counter")(grid=1), play("game powers"))
    assert formats.asked_of(answer) == "Asked of Powers. House rules: none."


@pytest.mark.parametrize("game", Sweep.games)
def test_every_example_of_a_sweep_works_on_the_sample(game):
    host = sample(game)
    hero, npc, policies = Sweep.examples(host.state)["vary"]
    assert policies == HERO_POLICIES
    for vary, by in ((hero, ""), (npc, ""), (policies, NPC_POLICIES)):
        assert ask(Sweep(vary=vary, by=by, runs=1, most_rounds=1), host).facts["runs"] >= 5


def test_an_example_keeps_within_the_tables_limits():
    host = play('game phase-turns\nruling speed-limit 3\nhero "Old Tom" spd=2')
    assert Sweep.examples(host.state)["vary"][0] == '"Old Tom".spd=0..3'


BAGS = "game effort-bag\nhero Ash\nhero Bex\nnpc Cliff\nsession\ncubes Bex red 2"


def test_the_bag_can_be_a_heros_own():
    answer = ask(BagOdds(cubes=" bex ", pulls=1), play(BAGS))
    assert answer.title == "1 pull from Bex's bag of 1 yellow and 2 red"
    assert json.loads(formats.as_json(answer))["dooms"] == {"0": "1/3", "1": "2/3"}


@pytest.mark.parametrize(("cubes", "cause"), [("Bexx", 'Did you mean "Bex"'), ("Cliff", "only heroes")])
def test_a_bag_that_nobody_has_is_refused(cubes, cause):
    with pytest.raises(Unreadable, match=cause):
        ask(BagOdds(cubes=cubes), play(BAGS))
