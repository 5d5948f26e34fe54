"""Countering as the supers game has it: CN-1 to CN-3, CN-9 and CN-10."""

from fractions import Fraction

import pytest
from playing import offer, play, seat_of

from derring.core.chance import Chance
from derring.core.engine import apply, branches
from derring.core.state import GM
from derring.play.facts import answer
from derring.script.lines import read_line


def table(mine="descriptors=water", theirs="descriptors=fire", rank=8):
    return play(f"""
        game supers
        hero Ash
        hero Bex
        npc Cinder
        power Ash Wave rank={rank} {mine}
        power Bex Rain rank=8 descriptors=water action=reaction
        power Cinder Blast rank=10 {theirs}
        session
        fight Ash Cinder Bex
    """)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("water", "fire"),
        ("Fire", "water"),
        ("cold", "heat"),
        ("light", "darkness"),
        ("magic", "fire,magic"),
        ("mental", "mental"),
    ],
)
def test_cn_1_opposed_descriptors_counter_each_other(mine, theirs):
    host = table(f"descriptors={mine}", f"descriptors={theirs}")
    script = """
        Ash ready Wave
        next
        Cinder use Blast
        Ash counter with Wave [20] [1]
        close
        expect Cinder.use.result = cancelled
    """
    play(script, host)


@pytest.mark.parametrize(("mine", "ruling"), [("fire", "oppose fire fire"), ("cold", "oppose Fire cold")])
def test_cn_1_others_do_not_until_the_gm_says_so(mine, ruling):
    host = table(f"descriptors={mine}")
    script = """
        Ash ready Wave
        next
        Cinder use Blast
        refuse CN-1 Ash counter with Wave
    """
    play(script, host)
    assert offer(host, "Counter with Wave").allow
    script = f"""
        {ruling}
        Ash counter with Wave
    """
    play(script, host)


def test_cn_1_nullify_counters_its_own_descriptors_but_nothing_innate():
    host = table("effect=Nullify descriptors=fire")
    script = """
        Ash ready Wave
        next
        power Cinder Frost rank=3 descriptors=cold action=free
        power Cinder Breath rank=3 descriptors=fire,innate action=free
        Cinder use Frost
        refuse CN-1 Ash counter with Wave
        Cinder use Breath
        refuse CN-1 Ash counter with Wave
        Cinder use Blast
        Ash counter with Wave
    """
    play(script, host)


def test_cn_2_readying_is_a_standard_action_that_leaves_the_move():
    host = table()
    script = """
        Ash ready Wave
        refuse T-1 Ash act standard
        Ash act move
    """
    play(script, host)


def test_cn_2_a_full_action_power_takes_a_full_action_to_ready():
    host = table("descriptors=water action=full")
    script = """
        Ash ready Wave
        refuse T-1 Ash act move
    """
    play(script, host)


def test_cn_2_only_the_readied_power_counters():
    host = table()
    script = """
        power Ash Mist rank=2 descriptors=water
        Ash ready Mist
        next
        Cinder use Blast at Ash
        refuse CN-2 Ash counter with Wave
    """
    play(script, host)


def test_cn_2_one_counter_uses_it_up_and_switches_nothing_on():
    host = table("descriptors=water duration=sustained")
    script = """
        Ash ready Wave
        next
        Cinder use Blast
        Ash counter with Wave [20] [1]
        close
        expect Ash.Wave.active = no
        refuse T-1 Cinder use Blast
        Cinder effort surge
        Cinder use Blast
        refuse CN-2 Ash counter with Wave
    """
    play(script, host)


def test_cn_2_two_readied_actions_are_two_counters():
    host = table()
    script = """
        Ash ready Wave
        Ash effort surge
        Ash ready Wave
        next
        Cinder use Blast
        Ash counter with Wave
        Cinder effort surge
        Cinder use Blast
        Ash counter with Wave [7] [7]
        expect Ash.roll.total = 15
    """
    play(script, host)


@pytest.mark.parametrize("edge", ["own-turn", "top-of-round"])
def test_cn_2_it_lapses_when_the_next_turn_starts_whatever_the_rounds_edge(edge):
    host = table()
    script = f"""
        ruling round-edge {edge}
        fight Cinder Ash
        next
        Ash ready Wave
        next
        Cinder use Blast
    """
    play(script, host)
    assert not offer(host, "Counter with Wave").reasons
    script = """
        next
        next
        Cinder use Blast
        refuse CN-2 Ash counter with Wave
    """
    play(script, host)


def test_cn_2_a_stunned_character_loses_the_readied_action_but_may_react():
    host = table()
    script = """
        Ash ready Wave
        next
        inflict Ash stunned
        inflict Bex stunned
        Cinder use Blast
        refuse T-3 Ash counter with Wave
        Bex counter with Rain
    """
    play(script, host)


def test_cn_3_a_reaction_needs_no_readying_and_has_one_attempt_at_each_use():
    host = table()
    script = """
        next
        Cinder use Blast at Ash
        Bex counter with Rain [1] [20]
        refuse CN-3 Bex counter with Rain
        close
        power Bex Mist rank=2 descriptors=water action=reaction
        refuse CN-3 Bex counter with Mist
        Cinder effort surge
        Cinder use Blast
        Bex counter with Rain
        expect Bex.hero-points = 1
    """
    play(script, host)


def test_cn_3_each_character_has_an_attempt_until_the_use_is_resolved():
    host = table()
    script = """
        next
        Cinder use Blast at Ash
        Bex counter with Rain [1] [20]
        Ash counter with Wave instant [20] [1]
        resolve
        expect Cinder.use.result = cancelled
        refuse CN-3 Bex counter with Rain
    """
    play(script, host)


def test_cn_9_a_point_replaces_the_readied_action_against_a_power_aimed_at_the_hero():
    host = table()
    script = """
        next
        Cinder use Blast at Bex
        refuse CN-9 Ash counter with Wave instant
        Cinder effort surge
        Cinder use Blast at Ash
        set Ash.hero-points 0
        refuse HP-2 Ash counter with Wave instant
        award Ash hero-points
    """
    play(script, host)
    seat = seat_of(host, "Ash")
    assert offer(host, "Instant counter", seat).price == ("1 hero point",)
    host.play(offer(host, "Instant counter", seat).line, seat)
    play("expect Ash.hero-points = 0", host)


def test_cn_9_it_is_once_a_round_and_must_still_oppose():
    host = table()
    script = """
        award Ash hero-points 3
        power Ash Rock rank=5 descriptors=earth
        next
        Cinder use Blast at Ash
        refuse CN-1 Ash counter with Rock instant
        Ash counter with Wave instant
        Cinder effort surge
        Cinder use Blast at Ash
        refuse HP-3 Ash counter with Wave instant
    """
    play(script, host)


@pytest.mark.parametrize(
    ("die", "result", "rank"), [(13, "cancelled", 0), (12, "resolved", 10), (11, "resolved", 10)]
)
def test_cn_10_only_a_higher_counter_cancels_and_otherwise_the_power_is_whole(die, result, rank):
    host = table()
    script = f"""
        next
        Cinder use Blast
        Bex counter with Rain [{die}] [10]
        expect Bex.roll.total = {die + 8}
        expect Cinder.roll.total = 20
        expect Cinder.use.result = declared
        next
        expect Cinder.use.result = {result}
        expect Cinder.use.rank = {rank}
    """
    play(script, host)


def test_cn_10_the_counters_roll_can_be_improved():
    host = table()
    script = """
        next
        Cinder use Blast
        Bex counter with Rain [2] [10]
        expect Bex.odds.improve = 4/5
        Bex improve [3]
        close
        expect Cinder.use.result = cancelled
    """
    play(script, host)


@pytest.mark.parametrize("rank", [0, 8, 10, 13, 30])
def test_cn_10_the_odds_are_those_of_playing_out_every_throw(rank):
    host = table(rank=rank)
    script = """
        Ash ready Wave
        next
        Cinder use Blast
    """
    play(script, host)
    counter, close = (read_line(host.state, line, GM).move for line in ("Ash counter with Wave", "close"))
    ends = [(p, apply(d.done(), close, Chance()).done()) for p, d in branches(host.state, counter)]
    cancelled = sum(p for p, state in ends if answer(state, "Cinder.use.result") == "cancelled")
    assert len(ends) == 400
    assert host.fact("Ash.odds.counter.Wave") == cancelled
    assert Fraction(offer(host, "Counter with Wave").odds.exact) == cancelled


def test_a_players_odds_tell_nothing_of_an_npcs_rank():
    host = table()
    other = table()
    other.play("set Cinder.Blast.rank 17")
    for each in (host, other):
        play("next\nCinder use Blast at Ash", each)
    seat = seat_of(host, "Bex")
    assert offer(host, "Counter with Rain", seat).odds.ladder
    assert host.view(seat) == other.view(seat)


def test_a_counter_tells_players_nothing_of_a_hidden_npc():
    host = table()
    script = """
        npc Lurker hidden
        power Lurker Ember rank=700 descriptors=fire action=free
        Lurker use Ember
        Bex counter with Rain [1] [13]
    """
    play(script, host)
    assert not any(word in repr(host.view(seat_of(host, "Bex"))) for word in ("Lurker", "Ember", "713"))
