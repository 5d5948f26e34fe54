"""What a counter against a declared use brings, and the pair that the GM is offered."""

import pytest
from playing import offers, play


def declared(mine, theirs="descriptors=fire"):
    return play(
        f"game powers\nhero Ash strength=4\nnpc Imp\npower Ash Club {mine}\npower Imp Zap rank=9 {theirs}\n"
        "session\nAsh ready Club\nImp use Zap at Ash"
    )


@pytest.mark.parametrize(
    ("mine", "rank"),
    [
        ("rank=2 modifiers=Strength-Based descriptors=water", 6),
        ("rank=2 rank-2=7 descriptors=water", 7),
        ("rank=8 effect-2=Nullify rank-2=3 descriptors=fire", 3),
    ],
)
def test_cn5_the_strongest_effect_that_can_counter_does_with_strength(mine, rank):
    host, plain = declared(mine), declared(f"rank={rank} descriptors=water")
    assert host.fact("Ash.odds.counter.Club") == plain.fact("Ash.odds.counter.Club")
    host.play("Ash counter with Club [0 0 0] [0 0 0]")
    assert host.fact("Ash.roll.total") == rank


@pytest.mark.parametrize(("theirs", "pairs"), [("", []), ("descriptors=curse", ["energy and curse oppose"])])
def test_cn1_the_pair_on_offer_is_never_a_type_of_effect(theirs, pairs):
    host = declared("rank=5 descriptors=energy", theirs)
    assert [each.label for each in offers(host, "oppose") if each.place == "card"] == pairs
