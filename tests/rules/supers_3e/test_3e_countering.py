"""Countering (ME-16)."""

from fractions import Fraction

import pytest
from playing import offer, play, refusal


def table(lines, rank=10):
    host = play(f"""
        game supers-3e
        hero Ash
        hero Bex
        npc Cinder
        power Ash Wave effect=Damage rank={rank} range=ranged descriptors=water
        power Cinder Blast effect=Damage rank=8 range=ranged descriptors=fire
        power Cinder Cloak effect=Protection rank=8 duration=sustained descriptors=fire
        power Cinder Crust effect=Protection rank=8 descriptors=fire
        power Cinder Sear effect=Affliction rank=8 range=perception defense=will descriptors=fire
        session
        fight Cinder Ash Bex
    """)
    return play(lines, host)


CONTESTS = [(10, 9, 11, True), (8, 11, 11, False), (6, 13, 11, False), (8, 12, 11, True), (1, 20, 14, False)]


@pytest.mark.parametrize(("rank", "mine", "theirs", "wins"), CONTESTS)
def test_a_declared_use(rank, mine, theirs, wins):
    host = table(f"Cinder use Blast at Ash\nAsh counter with Wave instant [{mine}] [{theirs}]\nclose", rank)
    assert host.fact("Cinder.use.result") == ("cancelled" if wins else "declared")


def test_the_odds_count_the_tie():
    host = table("Cinder use Blast at Ash", 9)
    assert Fraction(host.fact("Ash.odds.counter.Wave")) == Fraction(229, 400)


@pytest.mark.parametrize(("rank", "mine", "theirs", "wins"), CONTESTS)
def test_an_active_power(rank, mine, theirs, wins):
    lines = f"Cinder use Cloak\nresolve\nnext\nAsh counter Cinder.Cloak with Wave [{mine}] [{theirs}]\nclose"
    host = table(lines, rank)
    assert host.fact("Cinder.Cloak.active") == ("no" if wins else "yes")
    assert host.fact("Cinder.Cloak.rank") == 8


def test_it_takes_the_usual_action_and_needs_the_range():
    host = table(
        "Cinder use Cloak\nresolve\nnext\nrefuse ME-4 Ash counter Cinder.Cloak with Wave distance=1001"
    )
    assert offer(host, "Counter Cinder's Cloak with Wave").odds.text.startswith("62%")
    play("Ash counter Cinder.Cloak with Wave [1] [20]\nclose", host)
    assert refusal(host, "Ash act standard").reasons


def test_a_permanent_power_is_back_next_round():
    table("""
        next
        Ash counter Cinder.Crust with Wave [15] [2]
        close
        expect Cinder.toughness = 0
        next
        next
        expect Cinder.toughness = 8
    """)


def test_an_affliction_is_rolled_for_by_whoever_caused_it():
    table("""
        Cinder use Sear at Bex
        resolve
        Bex resist [15]
        next
        expect Bex.is.dazed = yes
        Ash counter Bex.dazed with Wave [10] [10]
        expect Cinder.roll.total = 18
        close
        expect Bex.is.dazed = no
    """)


@pytest.mark.parametrize(("face", "still"), [(12, "no"), (13, "yes")])
def test_a_condition_that_nobody_caused(face, still):
    table(f"""
        inflict Bex impaired rank=8 descriptors=fire
        inflict Bex prone
        next
        refuse ME-16 Ash counter Bex.prone with Wave
        Ash counter Bex.impaired with Wave [10] [{face}]
        close
        expect Bex.is.impaired = {still}
    """)
