"""Every mix, with the players and the GM moving in any order. DERRING_SEEDS=50 plays more."""

import os
from random import Random

import pytest
from conformance.absence import branch, check_round_trips
from conformance.fairness import chances, check_fairness
from conformance.scenes import HERO_MOVES, SCENES, in_play
from helpers.mixes import MIX_CASES
from playing import play, refusal
from wandering import fill, pick, start

from derring.core.state import GM
from derring.errors import DerringError
from derring.games import GAMES
from derring.rules.phase_turns.combat.blows import Blow
from derring.store.codec import encode

SEEDS = range(int(os.environ.get("DERRING_SEEDS", "1")))
MOVES = 100
HOUSE = ("ruling effort-after-roll yes", "ruling hero-die-target anyone", "ruling points-start 5")


def attempt(host, line, seat):
    try:
        return host.play(line, seat)
    except DerringError:
        return None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mix", MIX_CASES)
def test_no_tap_takes_a_chance_and_nothing_put_aside_is_lost(mix, seed):
    jostle(start(mix, seed), Random(f"seats {mix} {seed}"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
def test_nor_with_every_power_and_feat_of_supers(seed):
    jostle(in_play("supers", seed), Random(f"seats {seed}"), ("use", "attack", "grab", "feint", "next"))


@pytest.mark.parametrize("seed", SEEDS)
def test_nor_with_every_kind_of_hero_attack(seed):
    jostle(in_play("phase-turns", seed), Random(f"seats {seed}"), HERO_MOVES)


def jostle(host, random, often=()):
    by_players = 0
    for line in HOUSE:
        if random.random() < 0.3:
            attempt(host, line, GM)
    for turn in range(MOVES):
        seat, offer, line = pick(host, random, gm=2, often=often)
        print(f"{seat}: {line}")
        had = chances(host, seat) if seat != GM and offer.verb != "undo" else None
        made = attempt(host, line, seat)
        if line == offer.line:
            assert bool(made) != bool(offer.reasons), "the offer was wrong"
        if made and had:
            by_players += 1
            check_fairness(host, seat, *had)
        if turn % 25 == 24:
            check_round_trips(host, random)
    assert by_players > 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scene", SCENES)
def test_no_tap_takes_a_chance_in_a_crowded_moment(scene, seed):
    """From each scene the players tap on in several ways, while the GM looks away."""
    table, lines = SCENES[scene]
    random, first, at_stake = Random(f"{scene} {seed}"), play(lines, play(table)), 0
    for _ in range(8):
        host = branch(first)
        host.random = Random(random.random())
        print("Afresh")
        chosen = [each.id for each in host.state.all(Blow) if scene == "two claims"]
        for _ in range(6):
            seat = random.choice(list(host.seats()))
            able = [each for each in host.view(seat, ()).offers if each.line and not each.reasons]
            [offer] = random.choices(able, [4 if each.place == "card" else 1 for each in able])
            print(f"{seat}: {offer.line}")
            had = chances(host, seat)
            host.play(offer.line, seat)
            check_fairness(host, seat, *had)
            at_stake += any(had)
            chosen = [id for id in chosen if host.state.get(Blow, id)]
            assert not any(host.state.of(Blow, id).cut_in(host.state) for id in chosen), "PT-8"
    assert at_stake > 5


REPEATS = 60
NEW_EACH_TIME = ("hero", "npc", "stage", "shelf hero", "split", "epiphany")
"""These add a character, of whom a table holds only so many, or a skill, which takes a blue cube."""


@pytest.mark.exhaustive
@pytest.mark.parametrize("mix", [*GAMES, "supers +hero-dice +effort-bag"])
def test_an_entry_does_not_grow_with_what_came_before(mix, monkeypatch):
    """Each move that is offered in the course of a game is made over and over, with new words each time."""
    monkeypatch.setattr("derring.core.limits.LONGEST_LIST", 15)
    random, host, tried = Random(f"size {mix}"), start(mix, 0), set(NEW_EACH_TIME)
    for _ in range(60):
        for offer in host.view(GM).offers:
            if offer.verb not in tried and not offer.reasons:
                tried.add(offer.verb)
                sizes = repeated(branch(host), offer, random)
                early, late = sizes[:40], sizes[40:]
                assert max(late, default=0) < 1.1 * max(early, default=1), offer.verb
        seat, _, line = pick(host, random)
        attempt(host, line, seat)
    assert len(tried) > 25


def repeated(host, offer, random):
    sizes = []
    for n in range(REPEATS):
        words = [
            f'{blank.prefix}"word {n}x"'
            if blank.kind == "text" and not blank.advanced and not blank.value
            else fill(blank, Random(0))
            if blank.kind == "fixed" or blank.required
            else ""
            for blank in offer.blanks
        ]
        line = " ".join(filter(None, words)) or offer.line
        if not (made := attempt(host, f"force {line}", GM)):
            break
        sizes.append(len(encode(made)))
    return sizes


def test_bids_do_not_pile_up():
    host = play("game effort-bag\nhero Ash\nnpc Cliff\nAsh challenge Cliff [1] [2]")
    sizes = [len(encode(host.play(f'{who} bid 2 "{"so " * 100}"'))) for who in ("Ash", "Cliff") * 20]
    assert max(sizes[20:]) < 1.05 * max(sizes[:20])


def test_kept_throws_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("derring.core.history.LONGEST_LIST", 5)
    host = play("game supers\nhero Ash\n" + "Ash roll\n" * 20 + "undo\n" * 20)
    assert len(host.history.last.kept) == 6


def test_skills_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("derring.rules.effort_bag.skills.LONGEST_LIST", 2)
    host = play('game effort-bag\nhero Ash skills="climb 1, lore 1"\nset Ash.skill.lore 2')
    assert refusal(host, "set Ash.skill.swim 1").rules == ("T-6",)
